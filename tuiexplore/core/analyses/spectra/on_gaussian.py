"""The Hermite spectrum of a halfspace on Gaussian points."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import scipy

from tuiexplore.core.analyses.spectra import by_degree
from tuiexplore.core.analyses.spectra.by_degree import SpectrumQuery, TargetSpectrum
from tuiexplore.core.fourier.full_spectrum import concentration_degree
from tuiexplore.core.fourier.hermite_weights import halfspace_weights
from tuiexplore.core.numerics.arrays import Array, chunks, sgn
from tuiexplore.core.numerics.half_normals import HALF_NORMAL_MEAN, HalfNormalSum
from tuiexplore.core.problems.hypotheses import Halfspace
from tuiexplore.core.results.indices import Subset
from tuiexplore.core.results.numbers import Number, estimate, exact, infinite, unavailable
from tuiexplore.core.results.rows import Row

_LISTED_DEGREE, _SEARCHED_DEGREE, _LISTED = 20, 10**6, 64
_MOST_TRIALS, _MOST_DRAWS = 400, 10**7
_SIZES = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
SQUARED_SKEWNESS = HalfNormalSum(1).skewness ** 2


def described(asked: SpectrumQuery) -> TargetSpectrum:
    """Return the halfspace's spectrum: its summary, its coefficients and data for the charts."""
    truth, sampled = asked.problem.truth, asked.where._replace(m=asked.m)
    assert isinstance(truth, Halfspace)
    rows = [
        *summary(asked),
        Row(sampled, "divergence", _divergence(asked.m)),
        Row(sampled, "divergence_limit", exact(SQUARED_SKEWNESS / (12 * asked.m))),
        *_coefficients(asked, truth),
    ]
    return TargetSpectrum(
        rows,
        {gamma: _sensitivity(truth.bias, gamma) for gamma in by_degree.CURVE},
        None if truth.bias or asked.m > _MOST_DRAWS else _errors(asked),
        {m: HalfNormalSum(m).divergence() for m in _SIZES},
    )


def summary(asked: SpectrumQuery) -> list[Row]:
    """Return the rows for the halfspace's degrees, noise sensitivity and Hermite weights."""
    problem, where, truth = asked.problem, asked.where, asked.problem.truth
    assert isinstance(truth, Halfspace)
    sensitivity = partial(_sensitivity, truth.bias)
    weights = halfspace_weights(truth.bias, asked.epsilon, _LISTED_DEGREE, _SEARCHED_DEGREE)
    least = concentration_degree(weights, asked.epsilon)
    beyond = unavailable("not_reached", f"it is above {_SEARCHED_DEGREE:,}")
    degrees = {"concentration_degree": beyond if least is None else exact(least)}
    listed = f"the degrees up to {_LISTED_DEGREE} are listed"
    return [
        Row(where, "degree", infinite("not_reached", "a halfspace is no polynomial")),
        *by_degree.degree_rows(
            asked,
            degrees | by_degree.noise_caps(asked, sensitivity),
            lambda k: _count_polynomials(problem.n, k),
        ),
        *by_degree.noise_rows(asked, sensitivity),
        *(
            Row(where, "weight", exact(weight, listed, "listed_in_part"), degree)
            for degree, weight in enumerate(weights[: _LISTED_DEGREE + 1])
        ),
    ]


def _sensitivity(bias: float, gamma: float) -> float:
    """Return the noise sensitivity of sgn(z + bias), for two points with correlation 1 − 2γ."""
    return float(4 * scipy.special.owens_t(bias, math.sqrt(gamma / (1 - gamma))))


def _count_polynomials(n: int, degree: int) -> Number:
    """Return C(n + k, k), the number of Hermite polynomials of degree at most k."""
    if min(n, degree) > 1000 or (count := math.comb(n + degree, min(n, degree))) > 1e300:
        return infinite("overflow", "above 1e300")
    return exact(count)


def _divergence(m: int) -> Number:
    if m > 10**5:
        return unavailable("too_large", "beyond m = 1e5 it is below the error of the quadrature")
    return exact(HalfNormalSum(m).divergence(), "by quadrature")


def _sample_means(asked: SpectrumQuery, bias: float, trials: int) -> tuple[Array, Array]:
    """Draw each trial's mean of y, and of y times the component of x along the target."""
    rng, sums = asked.rng, np.zeros((2, trials))
    for rows in chunks(asked.m, trials):
        z = rng.standard_normal((trials, rows.stop - rows.start))
        y = sgn(z + bias) * sgn(rng.random(z.shape) - asked.problem.noise)
        sums += y.sum(axis=1), (y * z).sum(axis=1)
    return sums[0] / asked.m, sums[1] / asked.m


def _coefficients(asked: SpectrumQuery, truth: Halfspace) -> Iterator[Row]:
    """Yield the coefficients of degree 1 and the mean, and then estimates from a single sample."""
    n, m, rho, w = asked.problem.n, asked.m, asked.problem.rho, truth.weights
    labels = [*(Subset((i + 1,)) for i in range(min(n, _LISTED))), Subset(())]
    slopes = HALF_NORMAL_MEAN * math.exp(-(truth.bias**2) / 2) * w[:_LISTED]
    true = np.append(slopes, math.erf(truth.bias / math.sqrt(2)))
    note = f"the first {_LISTED} of degree 1 are listed" if n > _LISTED else None
    yield from (
        Row(asked.where, "coefficient", exact(v, note), at)
        for at, v in zip(labels, true, strict=True)
    )
    if m > _MOST_DRAWS:
        return
    mean, along = _sample_means(asked, truth.bias, 1)
    across = asked.rng.spawn(1)[0].standard_normal(n) / math.sqrt(m)
    found = np.append((across + (along - across @ w) * w)[:_LISTED], mean)
    # Each term has a mean square of 1, so a variance of at most that.
    half, note = 1.96 / math.sqrt(m) / rho, by_degree.ONE_SAMPLE
    for at, value in zip(labels, found / rho, strict=True):
        yield Row(
            asked.sampled, "coefficient", estimate(value, value - half, value + half, m, note), at
        )


def _errors(asked: SpectrumQuery) -> tuple[Array, Array]:
    """Draw, for some trials, ‖μ̂ − ρcw‖ and the angle between μ̂ and w over π. Here c = √(2/π)."""
    trials = min(_MOST_TRIALS, _MOST_DRAWS // asked.m)
    _, along = _sample_means(asked, 0.0, trials)
    squares = 2 * asked.rng.spawn(1)[0].standard_gamma((asked.problem.n - 1) / 2, trials)
    across = np.sqrt(squares / asked.m)
    radius = asked.problem.rho * HALF_NORMAL_MEAN
    return np.hypot(along - radius, across), np.arctan2(across, along) / math.pi


def envelope(error: float, rho: float) -> float:
    """Return the largest P(h ≠ f) that is possible with this error ‖μ̂ − ρcw‖, where c = √(2/π).

    This is the sharp form of Tan (2023), Theorem 29. The error must be at most ρc.
    """
    return math.asin(min(error / (rho * HALF_NORMAL_MEAN), 1)) / math.pi
