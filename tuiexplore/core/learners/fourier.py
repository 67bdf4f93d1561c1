"""What learners on the cube share when they see a sample only through its low-degree sums."""

from abc import abstractmethod
from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core import limits
from tuiexplore.core.arrays import Array, Columns, chunks
from tuiexplore.core.boolean.cube import draw_packed, unpacked
from tuiexplore.core.boolean.parities import Parities, count_subsets, parities
from tuiexplore.core.boolean.walsh import exact_floats, walsh
from tuiexplore.core.errors import InputError
from tuiexplore.core.facts import Facts, NotApplicable, Spectrum
from tuiexplore.core.hypotheses import Polynomial
from tuiexplore.core.learners.base import Cost, as_columns
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numbers import Range
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.problem import Score, fresh_points
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.seeds import Streams

LARGE_CUBE = NotApplicable(
    f"the target's coefficients are computed only up to n = {limits.TRUTH_TABLE_DIMENSION}"
)


class FourierLearner(OrderBlind):
    distributions: ClassVar[tuple[str, ...]] = ("cube",)
    most_coefficients: ClassVar[int] = limits.COEFFICIENTS
    has_statistic: ClassVar[bool] = True

    degree: Annotated[int, Range("degree", 0, limits.DIMENSION, whole=True)] = Field(
        1, description="the largest subsets whose coefficients are estimated", examples=["0,1,2,3"]
    )

    @abstractmethod
    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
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
        return Facts(counts=size, vc=size, exact_vc=size, spectrum=known)

    def decision_nanoseconds(self, problem: Problem, m: int) -> float:
        half = count_subsets(problem.n - problem.n // 2, self.degree, self.most_coefficients)
        return (problem.support_size or 0) * half / 5

    def cost(self, problem: Problem, m: int) -> Cost:
        if problem.support_size:
            return super().cost(problem, m)
        n, size = problem.n, self.size(problem)
        products = n * count_subsets(n, self.degree - 1, size)
        time = (2 * m + fresh_points(m)) * (2 * n + products / 10)
        time += self.decision_nanoseconds(problem, m)
        return Cost(time, m * (n / 8 + 2) + 16 * products + 64 * size + 200 * n)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if problem.support_size:
            return super().simulate(problem, m, size, streams)
        return as_columns(self._on_large_cube(problem, m, streams) for _ in range(size))

    def statistic(self, tally: Tally) -> Array:
        return walsh(tally.problem.n, self.degree).analyse(exact_floats(tally.signed, tally.m))

    def decide(self, tally: Tally, coins: Array) -> Array:
        weights, tolerance = self.weigh(self.statistic(tally), tally.problem, tally.m, coins)
        scores = walsh(tally.problem.n, self.degree).synthesise(weights)
        return np.asarray(scores >= -tolerance[:, None])

    def _on_large_cube(
        self, problem: Problem, m: int, streams: Streams
    ) -> tuple[Score, dict[str, float]]:
        """One trial that keeps its sample at a bit a coordinate."""
        n, basis = problem.n, self.basis(problem)
        packed, y = draw_packed(m, n, streams.data), np.empty(m, dtype=np.int8)
        sums = np.zeros(basis.size)
        for rows in chunks(m, n // 2):
            x = unpacked(packed[rows], n)
            y[rows] = problem.label(x, streams.data)
            sums += basis.sums(x, y[rows])
        weights, tolerance = self.weigh(sums[None], problem, m, streams.coins.random(1))
        hypothesis = Polynomial(basis, weights[0].astype(float), float(tolerance[0]))
        mistakes = sum(
            np.count_nonzero(hypothesis.predict(unpacked(packed[rows], n)) != y[rows])
            for rows in chunks(m, n // 2)
        )
        return problem.score(hypothesis, m, streams.fresh), {"train": int(mistakes) / m}


@lru_cache(maxsize=32)
def _spectrum(problem: Problem, degree: int) -> Spectrum:
    labels = problem.labels
    sums = walsh(problem.n, degree).analyse(exact_floats(labels[None], len(labels)))[0]
    return Spectrum(parities(problem.n, degree), sums.astype(float) / len(labels), problem.rho)
