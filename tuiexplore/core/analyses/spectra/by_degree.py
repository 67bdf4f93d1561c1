"""Rows that follow from a spectrum's weights by degree, on the cube or on Gaussian points."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import scipy

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.problems import Problem
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number, exact, unavailable
from tuiexplore.core.results.rows import Row

ONE_SAMPLE = "from one sample of m examples, and divided by ρ = 1 − 2·noise"
_NO_HALFSPACES = unavailable(
    "assumption", "needs a target that is made of a known number of halfspaces"
)


class SpectrumQuery(NamedTuple):
    """A request for a target's spectrum.

    `m` is the size of the sample that estimates the coefficients, `epsilon` is the weight allowed
    above the concentration degree, and `gammas` are the flip probabilities for noise sensitivity.
    """

    problem: Problem
    m: int
    epsilon: float
    gammas: Sequence[float]

    @property
    def where(self) -> Where:
        """The point for rows that depend only on the target, n and the distribution."""
        problem = self.problem
        return Where(
            target=problem.target.spec, n=problem.n, distribution=problem.distribution.spec
        )

    @property
    def sampled(self) -> Where:
        """The point for rows that are estimated from a sample, which also has m and the noise."""
        return self.where._replace(m=self.m, noise=self.problem.noise)

    @property
    def rng(self) -> Rng:
        """A new generator for the sample, which starts from the same state on every access."""
        return generator(self.problem.seed, f"spectrum|{self.problem.identity}|{self.m}")


class TargetSpectrum(NamedTuple):
    """The rows of a target's spectrum, with further data for its charts."""

    rows: list[Row]
    sensitivity: dict[float, float]
    """The noise sensitivity at enough values of γ for a curve."""
    errors: tuple[Array, Array] | None = None
    """For some trials, the error of the estimated coefficients, and P(h ≠ f)."""
    divergences: dict[int, float] | None = None
    """On Gaussian points, the KL divergence of a sum of m half-normals from a Gaussian, by m."""


CURVE = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
"""The values of γ on the curve of noise sensitivity."""


def peres(halfspaces: int, gamma: float) -> float:
    """Return Peres's bound s/√⌊1/γ⌋ on the noise sensitivity of a function of s halfspaces."""
    return halfspaces / math.sqrt(math.floor(min(1 / gamma, 1e300) * (1 + 1e-12)))


def noise_rows(asked: SpectrumQuery, sensitivity: Callable[[float], float]) -> Iterator[Row]:
    """Yield the noise sensitivity, and Peres's bound on it, at each γ of the query."""
    count = asked.problem.target.halfspaces(asked.problem.n)
    for gamma in asked.gammas:
        bound = exact(peres(count, gamma)) if count else _NO_HALFSPACES
        yield Row(asked.where, "noise_sensitivity", exact(sensitivity(gamma)), gamma)
        yield Row(asked.where, "noise_sensitivity.peres", bound, gamma)


def noise_caps(asked: SpectrumQuery, sensitivity: Callable[[float], float]) -> dict[str, Number]:
    """Return two upper bounds on the concentration degree, by Tan (2023), Lemma 12.

    One uses the true noise sensitivity, and the other uses Peres's bound on it.
    """
    epsilon, count = asked.epsilon, asked.problem.target.halfspaces(asked.problem.n)
    log_gamma = math.log(0.5)
    if 3 * sensitivity(0.5) > epsilon:
        log_gamma = scipy.optimize.brentq(
            lambda log: 3 * sensitivity(math.exp(log)) - epsilon, -700, log_gamma, xtol=1e-13
        )
    peres_degree = count and math.ceil((3 * count / epsilon) ** 2 * (1 - 1e-14))
    return {
        "concentration_degree.noise": exact(
            math.exp(-log_gamma), f"at γ = {math.exp(log_gamma):.4g}"
        ),
        "concentration_degree.peres": exact(peres_degree) if peres_degree else _NO_HALFSPACES,
    }


def degree_rows(
    asked: SpectrumQuery, degrees: dict[str, Number], count: Callable[[int], Number]
) -> Iterator[Row]:
    """Yield a row for each degree, and one for the number of coefficients at or below it."""
    where = asked.where._replace(epsilon=asked.epsilon)
    for id, degree in degrees.items():
        cost = degree if degree.value is None else count(math.floor(degree.value * (1 + 1e-12)))
        yield from (Row(where, id, degree), Row(where, "coefficient_count", cost, id))
