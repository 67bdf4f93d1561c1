"""Learners that can be run on many samples from a listed support at once."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.problems.tally import Tally, draw_examples


class Fits(NamedTuple):
    """A learner's results on a batch of samples."""

    tables: Array
    """[sample, point]: True where the hypothesis is +1."""
    columns: Mapping[str, Array] = {}
    """An array for each of the learner's `extras`, with one entry for each sample."""


class Batched(Learner):
    """Base class for learners that can fit many samples at once.

    A subclass implements `fit_each`, and a plain `fit` whose output has the same distribution.
    """

    @abstractmethod
    def fit_each(self, examples: Array, problem: Problem, coins: Rng) -> Fits:
        """Fit a batch of samples. Each row of `examples` holds indices into `example_chances`."""

    def batches_on(self, problem: Problem) -> bool:
        """Return whether `fit_each` can be used on this problem."""
        return bool(problem.support_size) and not problem.distribution.repeats_points

    def fit_drawn(
        self, problem: Problem, m: int, size: int, streams: Streams
    ) -> tuple[Tally, Fits]:
        """Draw `size` samples of m examples, and return their counts and their fits.

        A subclass may save time by drawing only the part of each sample that it uses.
        """
        examples = draw_examples(problem, (size, m), streams.data)
        return Tally.of_examples(examples, problem), self.fit_each(examples, problem, streams.coins)

    def case_cells(self, problem: Problem, m: int) -> int:
        """Estimate the cost in cells of fitting one sample that has already been drawn."""
        return self.cells(problem, m)

    def scoring_cells(self, problem: Problem, m: int) -> int:
        """Return 0 for a batch, whose fits are already truth tables, or else the usual cost."""
        return 0 if self.batches_on(problem) else super().scoring_cells(problem, m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if not self.batches_on(problem):
            return super().simulate(problem, m, size, streams)
        tally, fits = self.fit_drawn(problem, m, size, streams)
        return self.scored(tally, fits, streams)

    def scored(self, tally: Tally, fits: Fits, streams: Streams) -> Columns:
        """Score a batch of fits, and return columns with one entry for each trial."""
        columns = tally.score(fits.tables, streams.fresh) | dict(fits.columns)
        members = self.listed_class(tally.problem)
        return columns | {"uniform_gap": members.uniform_gaps(tally)} if members else columns
