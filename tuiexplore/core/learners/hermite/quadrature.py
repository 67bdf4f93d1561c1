"""The errors of sgn(μ̂·x) on Gaussian points with an unbiased target, by quadrature.

The sum of y·x has a component T along the target, and an orthogonal part of length √(m·Q), with Q ~
χ²_{n−1}. Its angle to the target is atan2(√(m·Q), T).
"""

import math

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.half_normals import HalfNormalSum, normal_density, tanh_sinh

_REACH = 9.0
_SMALLEST = 1e-12
LEAST_DELTA = 1e-6


def means(n: int, m: int, noise: float) -> tuple[float, float, float]:
    """Return the expected risk, training error and gap: E R, E R̂ and E G."""
    squares, square_chances = _chi_square(n - 1)
    totals, chances = HalfNormalSum(m, noise).nodes()
    angle = chances @ np.arctan2(np.sqrt(m * squares), totals[:, None]) @ square_chances
    risk = noise + (1 - 2 * noise) * _clipped(angle / math.pi)
    if m == 1:
        return risk, 0.0, risk
    others, chances = HalfNormalSum(m - 1, noise).nodes()
    others, chances = others[chances > 1e-17], chances[chances > 1e-17]
    mistaken = [chances @ _mistake_probability(others, square, m, noise) for square in squares]
    train = _clipped(square_chances @ mistaken)
    return risk, train, math.copysign(_clipped(abs(risk - train)), risk - train)


def failure(n: int, m: int, noise: float, epsilon: float) -> float:
    """Return P(R > η + ε), where η is the noise rate."""
    return _clipped(_angle_tail(math.pi * epsilon / (1 - 2 * noise), n, HalfNormalSum(m, noise)))


def risk_quantile(n: int, m: int, noise: float, delta: float) -> float:
    """Return the (1 − δ)-quantile of the risk. δ must be at least `LEAST_DELTA` from 0 and 1."""
    law, rho = HalfNormalSum(m, noise), 1 - 2 * noise
    if n == 1:
        return 1 - noise if reversal(m, noise) > delta else noise
    log_angle = scipy.optimize.brentq(
        lambda log: _angle_tail(math.exp(log), n, law) - delta, -60, math.log(math.pi), xtol=1e-10
    )
    return noise + rho * math.exp(log_angle) / math.pi


def reversal(m: int, noise: float) -> float:
    """Return P(T < 0). In one dimension, this is the probability of outputting minus the target."""
    totals, chances = HalfNormalSum(m, noise).nodes()
    return _clipped(chances @ (totals < 0))


def least_information(n: int, m: int, noise: float) -> list[float]:
    """Return lower bounds on ISMI and on TV stability, for n and m of at least 2.

    Orthogonally to the target, y·x is standard normal, so its cumulant generating function is Λ(θ)
    = ‖θ‖²/2. The output gives the direction of the sum's orthogonal part, and θ points that way,
    with a length proportional to the sine of the output's angle. Along θ, an example of the sample
    is N(√(Q/m), 1 − 1/m).
    """
    squares, square_chances = _chi_square(n - 1)
    totals, chances = HalfNormalSum(m, noise).nodes()
    shifts, weights = np.sqrt(squares / m), np.outer(chances, square_chances)
    sines = np.sin(np.arctan2(m * shifts, totals[:, None]))
    lengths = sines * (weights * sines * shifts).sum() / (weights * sines**2).sum()
    seen = scipy.special.ndtr((shifts - lengths / 2) / math.sqrt(1 - 1 / m))
    excess = seen - scipy.special.ndtr(-lengths / 2)
    return [float((weights * lengths**2).sum() / 2), float((weights * excess).sum())]


def _clipped(chance: float | Array) -> float:
    """Clip a probability to at most 1, and to 0 if it is below the quadrature's accuracy."""
    return min(float(chance), 1.0) if chance > _SMALLEST else 0.0


def _angle_tail(angle: float, n: int, law: HalfNormalSum) -> float:
    """Return the probability that the output's angle to the target exceeds `angle`."""
    if angle >= math.pi * (1 - 1e-15):
        return 0.0
    if n == 1:
        return reversal(law.m, law.noise)
    slope = math.tan(angle)
    totals, chances = law.nodes(math.sqrt(law.m * (n - 1)) / slope)
    squares = (totals * slope) ** 2 / law.m
    if angle <= math.pi / 2:
        return float(chances @ np.where(totals > 0, scipy.special.chdtrc(n - 1, squares), 1))
    return float(chances @ np.where(totals < 0, scipy.special.chdtr(n - 1, squares), 0))


def _chi_square(degrees: int) -> tuple[Array, Array]:
    """Return quadrature nodes and weights for the χ² distribution with these degrees of freedom."""
    if not degrees:
        return np.zeros(1), np.ones(1)
    nodes, weights = tanh_sinh(41)
    squares: Array = 2 * scipy.special.gammaincinv(degrees / 2, nodes)
    return squares, weights / weights.sum()


def _mistake_probability(others: Array, square: float, m: int, noise: float) -> Array:
    """Return the probability that one example is misclassified, for each sum T of the others.

    The example has the component a along the target, and an orthogonal part of squared length Q. It
    is misclassified when a² + aT + Q + √((m−1)Q)·ξ < 0, that is, when a lies between two roots.
    """
    total = others[:, None]

    def between_roots(constant: Array) -> Array:
        root = np.sqrt(np.maximum(total**2 - 4 * constant, 0))
        far = -(total + np.copysign(root, total)) / 2
        return np.asarray(np.abs(_signed_mass(far, noise) - _signed_mass(constant / far, noise)))

    if not square:
        return between_roots(np.zeros(1))[:, 0]
    spread = math.sqrt((m - 1) * square)
    # In ξ there is a kink where a root crosses 0, and another where the roots meet.
    crossing, meeting = -square / spread + 0 * total, (total**2 / 4 - square) / spread
    edges = np.clip([crossing - np.inf, crossing, meeting], -_REACH, _REACH)
    nodes, weights = tanh_sinh(65)
    chances = np.zeros(len(others))
    for start, end in [edges[:2], edges[1:]][: 2 if noise else 1]:
        xi = start + (end - start) * nodes
        chances += (
            between_roots(square + spread * xi) * normal_density(xi) * (end - start)
        ) @ weights
    return chances


def _signed_mass(a: Array, noise: float) -> Array:
    """Return the probability that one term of T lies between 0 and a, with the sign of a."""
    return np.asarray(scipy.special.erf(a / math.sqrt(2)) * np.where(a > 0, 1 - noise, noise))
