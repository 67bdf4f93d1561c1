"""Learners that see a sample from a listed support only through its counts.

They can be run on a whole batch of samples at once, and on every possible sample.
"""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

import numpy as np

from tuiexplore.core.learners.batched import Batched, Fits
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.tally import Tally, tally_bytes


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


class OrderBlind(Batched):
    """Derive from this and write `decide`, beside a plain `fit` with the same law.

    Its coins, if it has any, are one uniform number: `coins.random()` in `fit`.
    """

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

    def branches(self, problem: Problem) -> int:
        """How many choices a sample has."""
        return 1

    def fit_each(self, examples: Array, problem: Problem, coins: Rng) -> Fits:
        return Fits(self.decide(Tally.of_examples(examples, problem), coins.random(len(examples))))

    def fit_drawn(
        self, problem: Problem, m: int, size: int, streams: Streams
    ) -> tuple[Tally, Fits]:
        tally = Tally.draw(problem, m, size, streams.data)
        return tally, Fits(self.decide(tally, streams.coins.random(size)))

    def case_cells(self, problem: Problem, m: int) -> int:
        return (problem.support_size or 0) + 4 * self.branches(problem)

    def cells(self, problem: Problem, m: int) -> int:
        if not self.batches_on(problem):
            return super().cells(problem, m)
        points = problem.support_size or 0
        return self.case_cells(problem, m) + points * bool(problem.noise) + min(m, 64 * points) // 8

    def memory(self, problem: Problem, m: int) -> float:
        if not self.batches_on(problem):
            return super().memory(problem, m)
        return tally_bytes(problem.support_size or 0, m)
