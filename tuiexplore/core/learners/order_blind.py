"""Learners that see a sample from a listed support only through its counts.

They can be run on a whole batch of samples at once, and on every possible sample.
"""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

import numpy as np

from tuiexplore.core.learners.learner import Cost, Learner
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.tally import Tally, tally_bytes, tally_nanoseconds


class Choices(NamedTuple):
    """P(W | counts) for a batch. The coins pick among a sample's choices in their order.

    In both arrays the first axis is the sample, and has length 1 if all samples agree.
    """

    tables: Array
    """[sample, choice, point]: True where the hypothesis is +1."""
    log_chances: Array
    """[sample, choice]."""
    distinct: bool = True
    """Whether one sample's choices are all different functions."""

    def ids(self, number: Callable[[Array], Array], samples: int) -> Array:
        """[sample, choice]: what `number` calls each table, given it as packed bits."""
        packed = np.packbits(self.tables.reshape(-1, self.tables.shape[2]), axis=1)
        ids = number(packed).reshape(len(self.tables), -1)
        return np.broadcast_to(ids, (samples, self.tables.shape[1]))

    def mistakes(self, tally: Tally) -> Array:
        if len(self.tables) == 1:
            right = (tally.signed.astype(float) @ self.tables[0].T).astype(int)
        else:
            right = np.einsum("sp,scp->sc", tally.signed, self.tables)
        return np.asarray(tally.positives[:, None] - right)


class OrderBlind(Learner):
    """Its coins, if it has any, are one uniform number: `coins.random()` in `fit`."""

    has_statistic: ClassVar[bool] = False

    @abstractmethod
    def decide(self, tally: Tally, coins: Array) -> Array:
        """The truth table that `fit` gives for each sample of a batch: True where it is +1."""

    def choices(self, tally: Tally) -> Choices:
        """A randomised learner must replace this."""
        return Choices(self.decide(tally, np.zeros(len(tally.seen)))[:, None], np.zeros((1, 1)))

    def log_posterior(self, tally: Tally) -> Array | None:
        """[sample, output]: ln P(W | counts), if it is known over one list of distinct outputs."""
        return None

    def statistic(self, tally: Tally) -> Array:
        """The whole numbers through which it reads each sample, if it `has_statistic`."""
        raise NotImplementedError

    def counts_on(self, problem: Problem) -> bool:
        return bool(problem.support_size) and not problem.distribution.repeats_points

    def decision_nanoseconds(self, problem: Problem, m: int) -> float:
        """What `decide` costs a sample."""
        return 0.0

    def branches(self, problem: Problem) -> int:
        """How many choices a sample has."""
        return 1

    def case_nanoseconds(self, problem: Problem, m: int) -> float:
        """What one enumerated sample costs."""
        points = problem.support_size or 0
        return self.decision_nanoseconds(problem, m) + 25 * points + 400 * self.branches(problem)

    def case_cells(self, problem: Problem) -> int:
        """Roughly how many numbers one enumerated sample holds."""
        return problem.example_kinds + 4 * self.branches(problem)

    def cost(self, problem: Problem, m: int) -> Cost:
        if not self.counts_on(problem):
            return super().cost(problem, m)
        points = problem.support_size or 0
        time = tally_nanoseconds(points, m) + self.decision_nanoseconds(problem, m)
        return Cost(time, tally_bytes(points, m))

    def cells(self, problem: Problem, m: int) -> int:
        if not self.counts_on(problem):
            return super().cells(problem, m)
        return self.case_cells(problem) + min(m, 64 * (problem.support_size or 0)) // 8

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if not self.counts_on(problem):
            return super().simulate(problem, m, size, streams)
        tally = Tally.draw(problem, m, size, streams.data)
        columns = tally.score(self.decide(tally, streams.coins.random(size)), streams.fresh)
        members = self.listed_class(problem)
        return columns | {"uniform_gap": members.uniform_gaps(tally)} if members else columns

    def replicate(self, problem: Problem, m: int, size: int, streams: Streams) -> Array:
        if not self.counts_on(problem):
            return super().replicate(problem, m, size, streams)
        coins = streams.coins.random(size)
        first, second = (
            self.decide(Tally.draw(problem, m, size, streams.data), coins) for _ in range(2)
        )
        return np.asarray((first == second).all(axis=1))
