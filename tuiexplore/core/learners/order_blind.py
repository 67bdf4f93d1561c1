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
    """The distribution P(W | counts) of the output, for each sample of a batch.

    The learner's uniform random number picks among a sample's choices in their order. In both
    arrays the first axis is the sample, and has length 1 if all samples agree.
    """

    tables: Array
    """[sample, choice, point]: True where the hypothesis is +1."""
    log_chances: Array
    """[sample, choice]: the natural logarithm of the choice's probability."""
    distinct: bool = True
    """Whether one sample's choices are all different functions."""

    def ids(self, number: Callable[[Array], Array], samples: int) -> Array:
        """Return an integer id for each truth table, as [sample, choice].

        `number` assigns the ids, given the tables as rows of packed bits.
        """
        packed = np.packbits(self.tables.reshape(-1, self.tables.shape[2]), axis=1)
        ids = number(packed).reshape(len(self.tables), -1)
        return np.broadcast_to(ids, (samples, self.tables.shape[1]))

    def mistakes(self, tally: Tally) -> Array:
        """Return the number of mistakes of each choice on its sample, as [sample, choice]."""
        if len(self.tables) == 1:
            right = (tally.signed.astype(float) @ self.tables[0].T).astype(int)
        else:
            right = np.einsum("sp,scp->sc", tally.signed, self.tables)
        return np.asarray(tally.positives[:, None] - right)


class OrderBlind(Batched):
    """Base class for learners whose output does not depend on the order of the examples.

    A subclass implements `decide`, and a plain `fit` whose output has the same distribution. Its
    only randomness, if it has any, is one uniform number: `coins.random()` in `fit`.
    """

    has_statistic: ClassVar[bool] = False
    """Whether the learner implements `statistic`."""

    @abstractmethod
    def decide(self, tally: Tally, coins: Array) -> Array:
        """Return the truth table that `fit` gives for each sample of a batch: True where it is +1.

        `coins` holds one uniform number for each sample.
        """

    def choices(self, tally: Tally) -> Choices:
        """Return each sample's possible outputs and their probabilities.

        The default is for deterministic learners, so a randomised one must override it.
        """
        if self.randomised:
            raise NotImplementedError(f"{self.name} is randomised, so it must give its choices.")
        return Choices(self.decide(tally, np.zeros(len(tally.seen)))[:, None], np.zeros((1, 1)))

    def log_posterior(self, tally: Tally) -> Array | None:
        """Return ln P(W | counts) as [sample, output], over one shared list of distinct outputs.

        Return None if the learner has no such list.
        """
        return None

    def statistic(self, tally: Tally) -> Array:
        """Return the integers through which the output depends on each sample, a row for each.

        Only a learner that sets `has_statistic` implements this.
        """
        raise NotImplementedError

    def branches(self, problem: Problem) -> int:
        """Return the number of possible outputs that `choices` lists for each sample."""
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
