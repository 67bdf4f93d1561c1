"""Samples from a listed support, kept as counts: all that an order-blind learner sees."""

from typing import NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Columns, Rng, fingerprints, histograms
from tuiexplore.core.numerics.uniform_counts import MAX_MEAN_COUNT, random_shorts, uniform_counts
from tuiexplore.core.problems.problem import Problem, Sample

# A multinomial draw costs about as much for each point as this many single examples.
_EXAMPLES_PER_POINT = 16


class Tally(NamedTuple):
    """A batch of samples of size m: a row for each sample and a column for each point."""

    seen: Array
    """How many times each point was drawn."""
    signed: Array
    """The sum of the labels seen at the point."""
    m: int
    problem: Problem

    @classmethod
    def draw(cls, problem: Problem, m: int, size: int, rng: Rng) -> "Tally":
        """Draw `size` samples of m examples, by the fastest method for this m and support."""
        points, noise = len(problem.labels), problem.noise
        chances = problem.distribution.support_chances(problem.n)
        flipped: Array | None = None
        if chances is None and points // 2 <= m <= MAX_MEAN_COUNT * points:
            flips = rng.binomial(m, noise, size) if noise else np.zeros(size, dtype=int)
            seen = uniform_counts(m - flips, points, rng)
            if noise:
                seen += (flipped := uniform_counts(flips, points, rng))
        elif m > _EXAMPLES_PER_POINT * points:
            seen = rng.multinomial(m, problem.chances, size=size)
            flipped = rng.binomial(seen, noise) if noise else None
        else:
            if chances is None and points.bit_count() == 1 and points <= 2**16:
                cells = random_shorts(size * m, rng).reshape(size, m) & (points - 1)
            else:
                cells = rng.choice(points, size=(size, m), p=chances)
            seen = histograms(cells, points, np.int32)
            if noise:  # The examples that keep their label go to a spare column.
                cells = np.where(rng.random((size, m)) < noise, cells, np.int64(points))
                flipped = histograms(cells, points + 1, np.int32)[:, :-1]
        agreeing = seen if flipped is None else seen - 2 * flipped
        return cls(seen, agreeing * problem.labels.astype(agreeing.dtype), m, problem)

    @classmethod
    def of(cls, counts: Array, problem: Problem, m: int) -> "Tally":
        """Build a Tally from counts of labelled examples, in the order of `example_chances`."""
        if not problem.noise:
            return cls(counts, counts * problem.labels, m, problem)
        clean, flipped = np.hsplit(counts, 2)
        return cls(clean + flipped, (clean - flipped) * problem.labels, m, problem)

    @classmethod
    def of_examples(cls, examples: Array, problem: Problem) -> "Tally":
        """Build a Tally from samples given as rows of indices into `example_chances`."""
        return cls.of(histograms(examples, problem.example_kinds), problem, examples.shape[1])

    @classmethod
    def of_sample(cls, sample: Sample) -> "Tally":
        """Build a Tally that holds one sample."""
        places = sample.problem.distribution.support_index(sample.x)
        size = len(sample.problem.labels)
        seen, signed = (np.bincount(places, y, size).astype(int)[None] for y in (None, sample.y))
        return cls(seen, signed, len(places), sample.problem)

    @classmethod
    def of_target(cls, problem: Problem) -> "Tally":
        """Build a Tally of the sample that has every point once, with the target's label."""
        labels = problem.labels[None].astype(int)
        return cls(np.abs(labels), labels, labels.size, problem)

    def sample(self, row: int, rng: Rng) -> Sample:
        """Return one sample of the batch, with its examples in a random order."""
        seen, signed = self.seen[row], self.signed[row]
        counts = np.append(seen + signed, seen - signed) // 2
        is_negative, places = np.divmod(
            rng.permutation(np.arange(len(counts)).repeat(counts)), len(seen)
        )
        return Sample(self.problem.domain.points[places], 1.0 - 2 * is_negative, self.problem)

    @property
    def positives(self) -> Array:
        """The number of examples labelled +1 in each sample.

        A truth table's mistakes are this number minus the sum of `signed` where the table is +1.
        """
        return np.asarray((self.m + np.einsum("ij->i", self.signed)) // 2)

    def score(self, tables: Array, rng: Rng) -> Columns:
        """Return the risk, training error and fingerprint of one truth table for each sample.

        Each row of `tables` is True where it is +1. On a user's table there is also `unseen_risk`.
        """
        mistakes = self.positives - np.einsum("ij,ij->i", self.signed, tables)
        risks = self.problem.risks(tables)
        columns = {"risk": risks, "train": mistakes / self.m, "output": fingerprints(tables)}
        if self.problem.distribution.row_counts() is not None:
            wrong = tables != (self.problem.labels > 0)
            columns["unseen_risk"] = self.problem.unseen_risks(wrong, self.seen, rng)
        return columns


def example_chances(problem: Problem) -> Array:
    """Return the probability of each labelled example.

    Every point comes first with the target's label and then, under noise, with the other label.
    """
    shares = [1 - problem.noise, problem.noise] if problem.noise else [1.0]
    return np.concatenate([share * problem.chances for share in shares])


def draw_examples(problem: Problem, shape: tuple[int, ...], rng: Rng) -> Array:
    """Draw an array of independent examples, as indices into `example_chances`."""
    points = len(problem.labels)
    places = rng.choice(points, shape, p=problem.distribution.support_chances(problem.n))
    return places + points * (rng.random(shape) < problem.noise) if problem.noise else places


def tally_bytes(points: int, m: int) -> float:
    """Estimate the memory needed to draw and score one sample of a Tally, in bytes."""
    return 17 * min(m, _EXAMPLES_PER_POINT * points) + 64 * points
