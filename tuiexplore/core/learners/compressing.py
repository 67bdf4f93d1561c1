"""Learners that keep a few of their examples, and rebuild the hypothesis from those alone."""

from abc import abstractmethod
from typing import Any, NamedTuple

from tuiexplore.core.learners.learner import Fit, Learner
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Hypothesis


class Compressed(NamedTuple):
    """A compressed sample: the examples that were kept, and any side information."""

    kept: Array
    """The indices in the sample of the kept examples."""
    side: Any = None
    """Any side information that `reconstruct` needs besides the kept examples."""


class Compressing(Learner):
    """Base class for compression schemes. A subclass implements `compress` and `reconstruct`."""

    @abstractmethod
    def compress(self, sample: Sample) -> Compressed:
        """Choose the examples to keep, and any side information."""

    @abstractmethod
    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        """Return the hypothesis, built from only the kept examples and the side information."""

    def sizes(self, compressed: Compressed) -> dict[str, float]:
        """Return the value of each of the learner's `extras` for one compressed sample."""
        return {"compression_size": len(compressed.kept)} if self.extras else {}

    def workings(self, sample: Sample) -> list[tuple[str, str]]:
        """Return intermediate results for the Sample view to show, as (label, text) pairs."""
        return []

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.trial(sample, coins).hypothesis

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        compressed = self.compress(sample)
        rebuilt = self.reconstruct(sample.only(compressed.kept), compressed.side)
        return Fit(rebuilt, self.sizes(compressed))
