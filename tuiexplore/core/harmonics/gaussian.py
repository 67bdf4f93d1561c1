"""The Hermite spectrum of a halfspace on Gaussian points."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
import scipy

from tuiexplore.core.arrays import Array, chunks, sgn
from tuiexplore.core.boolean.spectra import concentration_degree
from tuiexplore.core.exact.half_normals import HALF_NORMAL_MEAN, HalfNormalSum
from tuiexplore.core.harmonics import shared
from tuiexplore.core.harmonics.shared import Harmonics, Question
from tuiexplore.core.hypotheses import Halfspace
from tuiexplore.core.rows import Number, Row, estimate, exact, infinite, unavailable

_LISTED_DEGREE, _SEARCHED_DEGREE, _LISTED = 20, 10**6, 64
_MOST_TRIALS, _MOST_DRAWS = 400, 10**7
_SIZES = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
SQUARED_SKEWNESS = HalfNormalSum(1).skewness ** 2


def described(asked: Question) -> Harmonics:
    problem, where, truth = asked.problem, asked.where, asked.problem.truth
    assert isinstance(truth, Halfspace)
    bias = truth.bias

    def sensitivity(gamma: float) -> float:
        """For points with correlation 1 − 2γ."""
        return float(4 * scipy.special.owens_t(bias, math.sqrt(gamma / (1 - gamma))))

    weights = _weights(bias, asked.epsilon)
    least = concentration_degree(weights, asked.epsilon)
    beyond = unavailable(f"it is above {_SEARCHED_DEGREE:,}")
    degrees = {"concentration_degree": beyond if least is None else exact(least)}
    sampled = where._replace(m=asked.m)
    rows = [
        Row(where, "degree", infinite("a halfspace is no polynomial")),
        *shared.degree_rows(
            asked, degrees | shared.noise_caps(asked, sensitivity), lambda k: _count(problem.n, k)
        ),
        *shared.noise_rows(asked, sensitivity),
        *(
            Row(where, "weight", exact(v), str(k))
            for k, v in enumerate(weights[: _LISTED_DEGREE + 1])
        ),
        Row(sampled, "divergence", _divergence(asked.m)),
        Row(sampled, "divergence_limit", exact(SQUARED_SKEWNESS / (12 * asked.m))),
        *_coefficients(asked, truth),
    ]
    return Harmonics(
        rows,
        {gamma: sensitivity(gamma) for gamma in shared.CURVE},
        None if bias or asked.m > _MOST_DRAWS else _errors(asked),
        {m: HalfNormalSum(m).divergence() for m in _SIZES},
    )


def _weights(bias: float, epsilon: float) -> Array:
    """Of sgn(z + b), until ε is left. Its coefficient k is 2φ(b)·h_{k−1}(−b)/√k, where the h are
    the orthonormal Hermite polynomials.
    """
    weights = [math.erf(bias / math.sqrt(2)) ** 2]
    before, now, left = 0.0, HALF_NORMAL_MEAN * math.exp(-bias * bias / 2), 1 - weights[0]
    for k in itertools.count(1):
        if k > _SEARCHED_DEGREE or (k > _LISTED_DEGREE and left < 0.999 * epsilon):
            break
        weights.append(now * now / k)
        left -= weights[-1]
        before, now = now, (-bias * now - math.sqrt(k - 1) * before) / math.sqrt(k)
    return np.array(weights)


def _count(n: int, degree: int) -> Number:
    """C(n + k, k) polynomials have degree at most k."""
    if min(n, degree) > 1000 or (count := math.comb(n + degree, min(n, degree))) > 1e300:
        return infinite("above 1e300")
    return exact(count)


def _divergence(m: int) -> Number:
    if m > 10**5:
        return unavailable("beyond m = 1e5 it is below the error of the quadrature")
    return exact(HalfNormalSum(m).divergence(), "by quadrature")


def _along(asked: Question, bias: float, trials: int) -> tuple[Array, Array]:
    """Each trial's mean of y, and of y times the part of x along the target."""
    rng, sums = asked.rng, np.zeros((2, trials))
    for rows in chunks(asked.m, trials):
        z = rng.standard_normal((trials, rows.stop - rows.start))
        y = sgn(z + bias) * sgn(rng.random(z.shape) - asked.problem.noise)
        sums += y.sum(axis=1), (y * z).sum(axis=1)
    return sums[0] / asked.m, sums[1] / asked.m


def _coefficients(asked: Question, truth: Halfspace) -> Iterator[Row]:
    """Those of degree 1, then the mean."""
    n, m, rho, w = asked.problem.n, asked.m, asked.problem.rho, truth.weights
    labels = [*map(str, range(1, min(n, _LISTED) + 1)), ""]
    slopes = HALF_NORMAL_MEAN * math.exp(-(truth.bias**2) / 2) * w[:_LISTED]
    true = np.append(slopes, math.erf(truth.bias / math.sqrt(2)))
    note = f"the first {_LISTED} of degree 1 are listed" if n > _LISTED else None
    yield from (
        Row(asked.where, "coefficient", exact(v, note), at)
        for at, v in zip(labels, true, strict=True)
    )
    if m > _MOST_DRAWS:
        return
    mean, along = _along(asked, truth.bias, 1)
    across = asked.rng.spawn(1)[0].standard_normal(n) / math.sqrt(m)
    found = np.append((across + (along - across @ w) * w)[:_LISTED], mean)
    # Each term has a mean square of 1, so a variance of at most that.
    half, note = 1.96 / math.sqrt(m) / rho, shared.ONE_SAMPLE
    for at, value in zip(labels, found / rho, strict=True):
        yield Row(
            asked.sampled, "coefficient", estimate(value, value - half, value + half, m, note), at
        )


def _errors(asked: Question) -> tuple[Array, Array]:
    """‖μ̂ − ρcw‖, and the angle between μ̂ and w over π."""
    trials = min(_MOST_TRIALS, _MOST_DRAWS // asked.m)
    _, along = _along(asked, 0.0, trials)
    squares = 2 * asked.rng.spawn(1)[0].standard_gamma((asked.problem.n - 1) / 2, trials)
    across = np.sqrt(squares / asked.m)
    radius = asked.problem.rho * HALF_NORMAL_MEAN
    return np.hypot(along - radius, across), np.arctan2(across, along) / math.pi


def envelope(error: float, rho: float) -> float:
    """Theorem 29, sharp. The error must be at most ρc."""
    return math.asin(min(error / (rho * HALF_NORMAL_MEAN), 1)) / math.pi
