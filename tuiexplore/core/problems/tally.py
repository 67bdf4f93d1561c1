"""Samples from a listed support, kept as counts: all that an order-blind learner sees."""

from typing import NamedTuple

import numpy as np

from tuiexplore.core.arrays import Array, Columns, Rng
from tuiexplore.core.problems.problem import Problem

# A multinomial draw costs about as much for each point as this many single examples.
_EXAMPLES_A_POINT = 16


class Tally(NamedTuple):
    """A batch of samples of size m: a row for each sample and a column for each point."""

    seen: Array
    signed: Array
    """The sum of the labels seen at the point."""
    m: int
    problem: Problem

    @classmethod
    def draw(cls, problem: Problem, m: int, size: int, rng: Rng) -> "Tally":
        points = len(problem.labels)
        flipped: Array | None = None
        if m > _EXAMPLES_A_POINT * points:
            seen = rng.multinomial(m, np.full(points, 1 / points), size=size)
            if problem.noise:
                flipped = rng.binomial(seen, problem.noise)
        else:
            cells = rng.integers(points, size=(size, m))
            cells += points * np.arange(size)[:, None]
            seen = np.bincount(cells.ravel(), minlength=size * points).reshape(size, points)
            if problem.noise:
                chosen = cells[rng.random((size, m), dtype=np.float64) < problem.noise]
                flipped = np.bincount(chosen, minlength=size * points).reshape(size, points)
        agreeing = seen if flipped is None else seen - 2 * flipped
        return cls(seen, agreeing * problem.labels, m, problem)

    def score(self, positive: Array) -> Columns:
        """Risk and training error of one truth table a sample, given as True where it is +1."""
        problem = self.problem
        wrong = np.count_nonzero(positive != (problem.labels > 0), axis=1) / len(problem.labels)
        # Mistakes are the positive examples, less the label sum where the table says +1.
        positives = (self.m + self.signed.sum(axis=1)) // 2
        mistakes = positives - np.einsum("ij,ij->i", self.signed, positive)
        return {"risk": problem.noise + problem.rho * wrong, "train": mistakes / self.m}


def tally_nanoseconds(points: int, m: int) -> float:
    return 8 * min(m, _EXAMPLES_A_POINT * points) + 10 * points + 300


def tally_bytes(points: int, m: int) -> float:
    return 17 * min(m, _EXAMPLES_A_POINT * points) + 64 * points
