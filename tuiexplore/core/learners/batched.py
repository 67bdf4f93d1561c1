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
    """What a learner gives for each sample of a batch."""

    tables: Array
    """[sample, point]: True where the hypothesis is +1."""
    columns: Mapping[str, Array] = {}
    """One for each of its `extras`."""


class Batched(Learner):
    """Derive from this and write `fit_each`, beside a plain `fit` with the same law."""

    @abstractmethod
    def fit_each(self, examples: Array, problem: Problem, coins: Rng) -> Fits:
        """Fits each row of `examples`, which is a sample, as places in `example_chances`."""

    def batches_on(self, problem: Problem) -> bool:
        """Whether `fit_each` works on this problem."""
        return bool(problem.support_size) and not problem.distribution.repeats_points

    def fit_drawn(
        self, problem: Problem, m: int, size: int, streams: Streams
    ) -> tuple[Tally, Fits]:
        """Draws `size` samples and fits them. A learner may draw only what it reads of them."""
        examples = draw_examples(problem, (size, m), streams.data)
        return Tally.of_examples(examples, problem), self.fit_each(examples, problem, streams.coins)

    def case_cells(self, problem: Problem, m: int) -> int:
        """Roughly how many numbers it handles to fit one sample that is already drawn."""
        return self.cells(problem, m)

    def scoring_cells(self, problem: Problem, m: int) -> int:
        """A batch's truth tables are already there."""
        return 0 if self.batches_on(problem) else super().scoring_cells(problem, m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if not self.batches_on(problem):
            return super().simulate(problem, m, size, streams)
        tally, fits = self.fit_drawn(problem, m, size, streams)
        return self.scored(tally, fits, streams)

    def scored(self, tally: Tally, fits: Fits, streams: Streams) -> Columns:
        """The columns of a batch of trials."""
        columns = tally.score(fits.tables, streams.fresh) | dict(fits.columns)
        members = self.listed_class(tally.problem)
        return columns | {"uniform_gap": members.uniform_gaps(tally)} if members else columns
