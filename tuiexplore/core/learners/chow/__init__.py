"""Learning a threshold function from its Chow parameters."""

import numpy as np

from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.learners.chow import fast_solver, reconstruction
from tuiexplore.core.learners.counts_learner import UpToDegree, tilt
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng, tie_tolerance
from tuiexplore.core.numerics.grouping import as_keys
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis, Polynomial
from tuiexplore.core.problems.targets.nonlinear_on_cube import RandomPtf
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.specs import limits


@LEARNERS.add
class Chow(UpToDegree):
    """Estimates the Chow parameters and rebuilds a threshold function that has them.

    With μ̂ the N estimated coefficients and ρ = 1 − 2·noise, the weights w minimise
    E ln cosh(w·χ(x)) − w·μ̂/ρ + (λ/2)‖w‖², where λ = N/(ρ²m) and x ranges over the whole cube.
    The hypothesis is sgn(w·χ(x)), a polynomial threshold function of the degree. It depends on
    the sample through μ̂ alone. Above n = 20, unless the degree is 1 and p = ½, the expectation
    is over 10m points, and at least 10,000, that depend on the seed and not on the sample.

    With Δ its chow_error and g = tanh(w·χ), the coefficients of g are within
    Δ + (Δ + √(Δ² + 1.114λ))/2 of the target's. From there to the risk, no constant is known.
    """

    name = "chow"
    group = "By Fourier or Hermite coefficients"
    source = "Chow (1961); Tannenbaum (1961); after Tan (2023), chapter 4"
    needs = UpToDegree.needs | {Trait.INDEPENDENT_SIGNS}
    hints = Hints(
        bounds=("gap.mi.massey", "gap.cmi.massey", "gap.vc", "gap.mi", "risk.mi.massey"),
        headline="Tan's Theorem 14",
        headline_above_degree_one="Tan's eq. 4.93",
    )
    most_coefficients = limits.RECONSTRUCTED_COEFFICIENTS

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        problem, m = sample.problem, len(sample.y)
        basis = self.basis(problem)
        means = basis.sums(sample.x, sample.y) / (m * problem.rho)
        (weights,) = self._reconstruct(means[None], problem, m)
        return Polynomial(basis, weights, float(tie_tolerance(weights)))

    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        # On a small cube most samples of a batch share their sums with another.
        _, first, inverse = np.unique(as_keys(sums), return_index=True, return_inverse=True)
        means = sums[first].astype(float) / (m * problem.rho)
        weights = self._reconstruct(means, problem, m)
        return weights[inverse], tie_tolerance(weights)[inverse]

    def tables_of(self, sums: Array, problem: Problem, m: int, coins: Array) -> Array:
        """Return the truth tables, using the fast approximate solver where it applies.

        A sample with any score too near 0 for its sign to be certain is solved again at full
        precision.
        """
        if not self._suits_fast_solver(problem, m):
            return super().tables_of(sums, problem, m, coins)
        basis, ridge = self.basis(problem), self._ridge(problem, m)
        transform, means = walsh(basis), sums.astype(float) / (m * problem.rho)
        weights, error = fast_solver.rough_weights(means, ridge)
        scores = transform.synthesise(weights)
        tables = np.asarray(scores >= 0)
        if (doubtful := ~(np.abs(scores, out=scores).min(axis=1) > error)).any():
            guess = reconstruction.first_guess(means, ridge)
            start = np.where((error < 0.1 / ridge)[:, None], weights, guess)[doubtful]
            weights = reconstruction.reconstruct(basis, means[doubtful], ridge, start=start)
            tables[doubtful] = transform.synthesise(weights) >= -tie_tolerance(weights)[:, None]
        return tables

    def _suits_fast_solver(self, problem: Problem, m: int) -> bool:
        """Return whether to use `fast_solver`. With a small n or m, too many scores are ties."""
        suits = (self.degree, tilt(problem)) == (1, 0.5) and 7 <= problem.n <= 13 and m >= 30
        return suits and self._ridge(problem, m) >= fast_solver.LEAST_RIDGE

    def is_meant_for(self, problem: Problem) -> bool:
        target = problem.target
        return target.linear or (isinstance(target, RandomPtf) and target.degree <= self.degree)

    def case_cells(self, problem: Problem, m: int) -> int:
        if self._suits_fast_solver(problem, m):
            return super().case_cells(problem, m)
        return super().case_cells(problem, m) + self._newton_cells(problem, m)

    def cells(self, problem: Problem, m: int) -> int:
        if self._suits_fast_solver(problem, m):  # It takes many small steps for each block.
            return super().cells(problem, m) // 2
        alone = 0 if problem.support_size else self._newton_cells(problem, m)
        return super().cells(problem, m) + alone

    def memory(self, problem: Problem, m: int) -> float:
        size, points = self.size(problem), self._expectation(problem, m).points
        return super().memory(problem, m) + 40 * size**2 + points * (2 * size + problem.n / 4)

    def _newton_cells(self, problem: Problem, m: int) -> int:
        size, ridge, over = (
            self.size(problem),
            self._ridge(problem, m),
            self._expectation(problem, m),
        )
        return reconstruction.cells(problem.n, self.degree, size, ridge, over)

    def _reconstruct(self, means: Array, problem: Problem, m: int) -> Array:
        ridge, over = self._ridge(problem, m), self._expectation(problem, m)
        return reconstruction.reconstruct(self.basis(problem), means, ridge, over)

    def _expectation(self, problem: Problem, m: int) -> reconstruction.Expectation:
        """Return how to average over x: exactly if possible, or else on fixed random points."""
        summed = problem.support_size or (self.degree, tilt(problem)) == (1, 0.5)
        points = 0 if summed else max(10 * m, 10_000)
        return reconstruction.Expectation(tilt(problem) or 0.5, points, problem.seed)

    def _ridge(self, problem: Problem, m: int) -> float:
        return self.size(problem) / (problem.rho**2 * m)
