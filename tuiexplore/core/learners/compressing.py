"""Learners that keep a few of their examples, and rebuild the hypothesis from those alone."""

from abc import abstractmethod
from typing import Any, NamedTuple

from tuiexplore.core.learners.learner import Fit, Learner
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Hypothesis


class Compressed(NamedTuple):
    kept: Array
    """Places in the sample."""
    side: Any = None
    """Side information: what else the reconstruction is told."""


class Compressing(Learner):
    @abstractmethod
    def compress(self, sample: Sample) -> Compressed: ...

    @abstractmethod
    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis: ...

    def sizes(self, compressed: Compressed) -> dict[str, float]:
        """A value for each of its `extras`."""
        return {"compression_size": len(compressed.kept)} if self.extras else {}

    def workings(self, sample: Sample) -> list[tuple[str, str]]:
        """Steps worth showing for one sample, as names and values."""
        return []

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.trial(sample, coins).hypothesis

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        compressed = self.compress(sample)
        rebuilt = self.reconstruct(sample.only(compressed.kept), compressed.side)
        return Fit(rebuilt, self.sizes(compressed))
