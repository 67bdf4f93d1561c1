"""Learners without coins that can be run on many samples from a listed support at once.

Unlike an order-blind learner, such a learner is given each sample's examples in order.
"""

from abc import abstractmethod
from typing import NamedTuple

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.tally import Tally, draw_examples


class Fits(NamedTuple):
    """What `trial` gives for each sample of a batch."""

    tables: Array
    """[sample, point]: True where the hypothesis is +1."""
    extras: Columns


class Batched(Learner):
    @abstractmethod
    def fit_each(self, examples: Array, problem: Problem) -> Fits:
        """Each row is a sample, as places in `example_chances`."""

    def batches_on(self, problem: Problem) -> bool:
        return bool(problem.support_size) and not problem.distribution.repeats_points

    def batch_nanoseconds(self, problem: Problem, m: int, size: int) -> float:
        """What `fit_each` costs for each sample, when it is given this many."""
        return self.cost(problem, m).nanoseconds + 5 * m

    def fit_drawn(self, problem: Problem, m: int, size: int, rng: Rng) -> tuple[Tally, Fits]:
        examples = draw_examples(problem, (size, m), rng)
        return Tally.of_examples(examples, problem), self.fit_each(examples, problem)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if not self.batches_on(problem):
            return super().simulate(problem, m, size, streams)
        tally, fits = self.fit_drawn(problem, m, size, streams.data)
        columns = tally.score(fits.tables, streams.fresh) | fits.extras
        members = self.listed_class(problem)
        return columns | {"uniform_gap": members.uniform_gaps(tally)} if members else columns
