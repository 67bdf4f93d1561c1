"""Base classes for learners on the cube that use a sample only through the sums Σ y·χ_S(x)."""

from abc import abstractmethod
from functools import lru_cache
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core.bounds.facts import Facts, Spectrum
from tuiexplore.core.fourier.cube_points import draw_packed, unpacked
from tuiexplore.core.fourier.parities import Basis, Parities, count_subsets, parities
from tuiexplore.core.fourier.walsh import exact_floats, walsh
from tuiexplore.core.learners.batched import Fits
from tuiexplore.core.learners.learner import Fit, as_columns
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numerics.arrays import Array, Columns, Rng, chunks
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.distribution import OnCube
from tuiexplore.core.problems.hypotheses import Hypothesis, Polynomial
from tuiexplore.core.problems.problem import Score, fresh_points
from tuiexplore.core.problems.statistics import ParityStatistics
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range

LARGE_CUBE = NotApplicable(
    f"the target's coefficients are computed only up to n = {limits.TRUTH_TABLE_DIMENSION}",
    "too_large",
)


class CountsLearner(OrderBlind):
    """A learner that outputs the sign of a polynomial computed from the sums Σ y·χ_S(x).

    A subclass chooses the N subsets S in `basis`, and turns the sums into weights in `weigh`.
    """

    needs: ClassVar[Traits] = traits(Trait.SIGNS, Trait.ZERO_ONE_LOSS)
    most_coefficients: ClassVar[int] = limits.COEFFICIENTS
    has_statistic: ClassVar[bool] = True
    extras: ClassVar[tuple[str, ...]] = ("chow_error",)

    @abstractmethod
    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        """Return the polynomial's weights and a tolerance for ties, for each row of sums.

        The hypothesis is +1 where the polynomial is at least −tolerance. `coins` holds one uniform
        number for each row.
        """

    @abstractmethod
    def basis(self, problem: Problem) -> Basis:
        """Return the parities χ_S whose coefficients the learner estimates."""

    @abstractmethod
    def reach(self, problem: Problem) -> int:
        """Return an upper bound on the degree of `basis`, without examining the target."""

    def size(self, problem: Problem) -> int:
        """Return an upper bound on N, the size of `basis`, without listing the subsets.

        Counting may stop once it passes `most_coefficients`.
        """
        return count_subsets(problem.n, self.reach(problem), self.most_coefficients)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        """Estimate the coefficients, turn them into weights, and return the polynomial's sign."""
        problem, basis = sample.problem, self.basis(sample.problem)
        sums = basis.sums(sample.x, sample.y)[None]
        weights, tolerance = self.weigh(sums, problem, len(sample.y), coins.random(1))
        return Polynomial(basis, weights[0].astype(float), float(tolerance[0]))

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        problem, hypothesis = sample.problem, self.fit(sample, coins)
        if not problem.support_size:
            return Fit(hypothesis)
        sums = self.basis(problem).sums(sample.x, sample.y)[None]
        return Fit(hypothesis, {"chow_error": self._errors(sums, problem, len(sample.y))[0]})

    def _errors(self, sums: Array, problem: Problem, m: int) -> Array:
        """Return the error ‖μ̂/ρ − f̂‖₂ of the estimated coefficients, for each row of sums."""
        difference = (
            sums / np.float64(m * problem.rho)
            - _spectrum(problem, self.basis(problem)).coefficients
        )
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", difference, difference)))

    def check(self, problem: Problem) -> None:
        if self.size(problem) > self.most_coefficients:
            raise InputError(
                f"{self.spec} at n = {problem.n} needs more than {self.most_coefficients:,} "
                f"coefficients, the limit for {self.name}. Lower the degree or n."
            )

    def facts(self, problem: Problem, m: int) -> Facts:
        known = _spectrum(problem, self.basis(problem)) if problem.support_size else LARGE_CUBE
        size = len(known.coefficients) if isinstance(known, Spectrum) else self.size(problem)
        variances = _variances(problem, known) if isinstance(known, Spectrum) else known
        return Facts(
            counts=size, vc=size, exact_vc=size, spectrum=known, variances=variances, halfspace=True
        )

    def holds_target(self, problem: Problem) -> bool:
        """Return whether the target is known to be the sign of a polynomial of this degree."""
        target, degree = problem.target, getattr(self, "degree", None)
        return isinstance(degree, int) and target.sign_degree(problem.n) <= degree

    def is_meant_for(self, problem: Problem) -> bool:
        return problem.target.has_low_degree_weight

    def scoring_cells(self, problem: Problem, m: int) -> int:
        if problem.support_size:
            return super().scoring_cells(problem, m)
        # A matrix product counts for a sixty-fourth of its multiplications.
        products = self._products(problem) * (2 * m + fresh_points(m)) // 64
        return super().scoring_cells(problem, m) + products

    def memory(self, problem: Problem, m: int) -> float:
        if problem.support_size or tilt(problem) is None:
            return super().memory(problem, m)
        n = problem.n
        return m * (n / 8 + 2) + 16 * self._products(problem) + 64 * self.size(problem) + 200 * n

    def _products(self, problem: Problem) -> int:
        """Return the number of multiplications needed to compute the parities of one point."""
        return problem.n * count_subsets(problem.n, self.reach(problem) - 1, self.size(problem))

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if problem.support_size or (p := tilt(problem)) is None:
            return super().simulate(problem, m, size, streams)
        return as_columns(self._on_large_cube(problem, p, m, streams) for _ in range(size))

    def statistic(self, tally: Tally) -> Array:
        return walsh(self.basis(tally.problem)).analyse(exact_floats(tally.signed, tally.m))

    def decide(self, tally: Tally, coins: Array) -> Array:
        return self.tables_of(self.statistic(tally), tally.problem, tally.m, coins)

    def tables_of(self, sums: Array, problem: Problem, m: int, coins: Array) -> Array:
        """Return the output's truth table for each row of sums: True where it is +1."""
        weights, tolerance = self.weigh(sums, problem, m, coins)
        scores = walsh(self.basis(problem)).synthesise(weights)
        return np.asarray(scores >= -tolerance[:, None])

    def fit_drawn(
        self, problem: Problem, m: int, size: int, streams: Streams
    ) -> tuple[Tally, Fits]:
        tally = Tally.draw(problem, m, size, streams.data)
        sums = self.statistic(tally)
        errors = {"chow_error": self._errors(sums, problem, m)}
        return tally, Fits(self.tables_of(sums, problem, m, streams.coins.random(size)), errors)

    def _on_large_cube(
        self, problem: Problem, p: float, m: int, streams: Streams
    ) -> tuple[Score, dict[str, float]]:
        """Run one trial, storing the sample with one bit for each coordinate to save memory."""
        n, basis = problem.n, self.basis(problem)
        packed, y = draw_packed(m, n, streams.data, p), np.empty(m, dtype=np.int8)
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


DEGREE: Any = Field(
    1, description="the largest subsets whose coefficients are estimated", examples=["0,1,2,3"]
)


class UpToDegree(CountsLearner):
    """A `CountsLearner` that estimates every coefficient up to its parameter `degree`."""

    degree: Annotated[int, Range("degree", 0, limits.DIMENSION, whole=True)] = DEGREE

    def basis(self, problem: Problem) -> Parities:
        return parities(problem.n, self.degree)

    def reach(self, problem: Problem) -> int:
        return self.degree


def tilt(problem: Problem) -> float | None:
    """Return P(x_i = +1) for a problem on the cube, or None if the coordinates are dependent."""
    assert isinstance(problem.distribution, OnCube)
    return problem.distribution.tilt


@lru_cache(maxsize=32)
def _spectrum(problem: Problem, basis: Basis) -> Spectrum:
    """Return the target's coefficients E f·χ_S under the problem's distribution."""
    means = walsh(basis).analyse((problem.labels * problem.chances)[None])[0]
    return Spectrum(np.clip(means, -1, 1), problem.rho, basis)


@lru_cache(maxsize=32)
def _variances(problem: Problem, spectrum: Spectrum) -> Array | NotApplicable:
    """Return the eigenvalues of the covariance of y·χ(x), which is I − μμᵀ on the uniform cube."""
    means = spectrum.means
    if tilt(problem) == 0.5:
        return np.append(np.ones(len(means) - 1), max(1 - means @ means, 0.0))
    if len(means) > limits.COVARIANCE_COEFFICIENTS:
        most = limits.COVARIANCE_COEFFICIENTS
        return NotApplicable(f"needs the uniform cube, or at most {most} coefficients", "too_large")
    assert spectrum.basis is not None
    return np.maximum(np.linalg.eigvalsh(ParityStatistics(problem, spectrum.basis).covariance), 0)
