"""Samples from a listed support, kept as counts: all that an order-blind learner sees."""

from typing import NamedTuple

import numpy as np

from tuiexplore.core.arrays import Array, Columns, Rng, fingerprints
from tuiexplore.core.problems.problem import Problem, Sample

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
        chances = problem.distribution.support_chances(problem.n)
        if m > _EXAMPLES_A_POINT * points:
            seen = rng.multinomial(m, problem.chances, size=size)
            if problem.noise:
                flipped = rng.binomial(seen, problem.noise)
        else:
            cells = rng.choice(points, size=(size, m), p=chances)
            cells += points * np.arange(size)[:, None]
            seen = np.bincount(cells.ravel(), minlength=size * points).reshape(size, points)
            if problem.noise:
                chosen = cells[rng.random((size, m), dtype=np.float64) < problem.noise]
                flipped = np.bincount(chosen, minlength=size * points).reshape(size, points)
        agreeing = seen if flipped is None else seen - 2 * flipped
        return cls(seen, agreeing * problem.labels, m, problem)

    @classmethod
    def of(cls, counts: Array, problem: Problem, m: int) -> "Tally":
        """From how often each example was drawn, in the order of `example_chances`."""
        if not problem.noise:
            return cls(counts, counts * problem.labels, m, problem)
        clean, flipped = np.hsplit(counts, 2)
        return cls(clean + flipped, (clean - flipped) * problem.labels, m, problem)

    @classmethod
    def of_sample(cls, sample: Sample) -> "Tally":
        places = sample.problem.distribution.support_index(sample.x)
        size = len(sample.problem.labels)
        seen, signed = (np.bincount(places, y, size).astype(int)[None] for y in (None, sample.y))
        return cls(seen, signed, len(places), sample.problem)

    @classmethod
    def of_target(cls, problem: Problem) -> "Tally":
        """The sample that holds every point once, with the target's label."""
        labels = problem.labels[None].astype(int)
        return cls(np.abs(labels), labels, labels.size, problem)

    @property
    def positives(self) -> Array:
        """How many examples are labelled +1. A table's mistakes are these, less the label sum
        where it says +1.
        """
        return np.asarray((self.m + np.einsum("ij->i", self.signed)) // 2)

    def score(self, tables: Array) -> Columns:
        """The columns of one truth table a sample, given as True where it is +1."""
        mistakes = self.positives - np.einsum("ij,ij->i", self.signed, tables)
        risks = self.problem.risks(tables)
        return {"risk": risks, "train": mistakes / self.m, "output": fingerprints(tables)}


def example_chances(problem: Problem) -> Array:
    """Each point with the target's label; then, under noise, each with the other label."""
    shares = [1 - problem.noise, problem.noise] if problem.noise else [1.0]
    return np.concatenate([share * problem.chances for share in shares])


def tally_nanoseconds(points: int, m: int) -> float:
    return 8 * min(m, _EXAMPLES_A_POINT * points) + 10 * points + 300


def tally_bytes(points: int, m: int) -> float:
    return 17 * min(m, _EXAMPLES_A_POINT * points) + 64 * points
