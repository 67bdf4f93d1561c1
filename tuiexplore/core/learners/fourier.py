"""What learners on the cube share when they see a sample only through its low-degree sums."""

from abc import abstractmethod
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core import limits
from tuiexplore.core.arrays import Array, Columns, Rng, chunks
from tuiexplore.core.boolean.cube import draw_packed, unpacked
from tuiexplore.core.boolean.parities import Parities, count_subsets, parities
from tuiexplore.core.boolean.walsh import exact_floats, walsh
from tuiexplore.core.errors import InputError
from tuiexplore.core.facts import Facts, NotApplicable, Spectrum
from tuiexplore.core.hypotheses import Polynomial
from tuiexplore.core.learners.base import Cost, Learner, as_columns
from tuiexplore.core.numbers import Range
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.problem import Score, fresh_points
from tuiexplore.core.problems.tally import Tally, tally_bytes, tally_nanoseconds
from tuiexplore.core.seeds import Streams

LARGE_CUBE = NotApplicable(
    f"the target's coefficients are computed only up to n = {limits.TRUTH_TABLE_DIMENSION}"
)


class FourierLearner(Learner):
    distributions: ClassVar[tuple[str, ...]] = ("cube",)
    most_coefficients: ClassVar[int] = limits.COEFFICIENTS

    degree: Annotated[int, Range("degree", 0, limits.DIMENSION, whole=True)] = Field(
        1, description="the largest subsets whose coefficients are estimated", examples=["0,1,2,3"]
    )

    @abstractmethod
    def weigh(self, sums: Array, problem: Problem, m: int, coins: Rng) -> tuple[Array, Array]:
        """For each row of sums Σ y·χ_S(x): the output's weights, and its tolerance for ties."""

    def basis(self, problem: Problem) -> Parities:
        return parities(problem.n, self.degree)

    def size(self, problem: Problem) -> int:
        """N, without listing the subsets."""
        return count_subsets(problem.n, self.degree, self.most_coefficients)

    def check(self, problem: Problem) -> None:
        if self.size(problem) > self.most_coefficients:
            raise InputError(
                f"{self.spec} at n = {problem.n} needs more than {self.most_coefficients:,} "
                f"coefficients, the limit for {self.name}. Lower the degree or n."
            )

    def facts(self, problem: Problem, m: int) -> Facts:
        size = self.size(problem)
        known = _spectrum(problem, self.degree) if problem.support_size else LARGE_CUBE
        return Facts(counts=size, vc=size, spectrum=known)

    def cost(self, problem: Problem, m: int) -> Cost:
        n, size = problem.n, self.size(problem)
        if points := problem.support_size:
            transforms = points * count_subsets(n - n // 2, self.degree, size) / 5
            return Cost(tally_nanoseconds(points, m) + transforms, tally_bytes(points, m))
        products = n * count_subsets(n, self.degree - 1, size)
        time = (2 * m + fresh_points(m)) * (2 * n + products / 10)
        return Cost(time, m * (n / 8 + 2) + 16 * products + 64 * size + 200 * n)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if problem.support_size:
            tally = Tally.draw(problem, m, size, streams.data)
            return tally.score(self.decide(tally, streams.coins))
        return as_columns(self._on_large_cube(problem, m, streams) for _ in range(size))

    def decide(self, tally: Tally, coins: Rng) -> Array:
        """The output's truth table for each sample of a batch: True where it is +1."""
        transform = walsh(tally.problem.n, self.degree)
        sums = transform.analyse(exact_floats(tally.signed, tally.m))
        weights, tolerance = self.weigh(sums, tally.problem, tally.m, coins)
        return np.asarray(transform.synthesise(weights) >= -tolerance[:, None])

    def _on_large_cube(self, problem: Problem, m: int, streams: Streams) -> tuple[Score, float]:
        """One trial that keeps its sample at a bit a coordinate."""
        n, basis = problem.n, self.basis(problem)
        packed, y = draw_packed(m, n, streams.data), np.empty(m, dtype=np.int8)
        sums = np.zeros(basis.size)
        for rows in chunks(m, n // 2):
            x = unpacked(packed[rows], n)
            y[rows] = problem.label(x, streams.data)
            sums += basis.sums(x, y[rows])
        weights, tolerance = self.weigh(sums[None], problem, m, streams.coins)
        hypothesis = Polynomial(basis, weights[0].astype(float), float(tolerance[0]))
        mistakes = sum(
            np.count_nonzero(hypothesis.predict(unpacked(packed[rows], n)) != y[rows])
            for rows in chunks(m, n // 2)
        )
        return problem.score(hypothesis, m, streams.fresh), int(mistakes) / m


@lru_cache(maxsize=32)
def _spectrum(problem: Problem, degree: int) -> Spectrum:
    labels = problem.labels
    sums = walsh(problem.n, degree).analyse(exact_floats(labels[None], len(labels)))[0]
    return Spectrum(parities(problem.n, degree), sums.astype(float) / len(labels), problem.rho)
