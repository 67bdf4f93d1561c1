"""From estimated Fourier coefficients to the weights of a threshold function.

The weights minimise E_x ln cosh(w·χ(x)) − w·means + (ridge/2)‖w‖², with x drawn from the cube.
The sample enters through `means` alone, which is what every cap on information needs.
"""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from tuiexplore.core.fourier.cube_points import cube_chances, draw_packed, unpacked
from tuiexplore.core.fourier.parities import Parities, parities
from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.numerics.arrays import Array, chunks
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.specs import limits

# For a batch of weights: E ln cosh(w·χ), its gradient and its Hessian.
Moments = tuple[Array, Array, Array]

_MOST_STEPS = 500
_LAST_NODE = 18.0  # 1/sinh(πt/2) is about 1e-12 here.


class Expectation(NamedTuple):
    """How the expectation over x is taken, on the cube with P(x_i = +1) = p."""

    p: float = 0.5
    points: int = 0
    """The number of fixed random points to average over, or 0 to use an exact method."""
    seed: int = 0


UNIFORM = Expectation()


def reconstruct(
    basis: Parities,
    means: Array,
    ridge: float,
    over: Expectation = UNIFORM,
    start: Array | None = None,
) -> Array:
    """Return the optimal weights for each row of means.

    `start` is an initial guess, which affects only the running time.
    """
    start = first_guess(means, ridge) if start is None else start
    moments, width = _method(basis, ridge, over)
    batches = chunks(len(means), (width + basis.size**2) // 2)
    return np.concatenate([_newton(moments, means[rows], ridge, start[rows]) for rows in batches])


def first_guess(means: Array, ridge: float) -> Array:
    """Return the weights that would be optimal if ln cosh z were z²/2.

    They stay small even when noise makes the means large.
    """
    return means / (1 + ridge)


def cells(n: int, degree: int, size: int, ridge: float, over: Expectation) -> int:
    """Estimate the cost of one reconstruction in cells: roughly how many numbers it handles."""
    if over.points:
        return over.points * (size + size**2 // 64) + size**3 // 64
    integral = _integral_width(size, ridge) if (degree, over.p) == (1, 0.5) else math.inf
    return int(min(_table_width(n), integral) * (2 + size // 24)) + size**2 // 2 + size**3 // 64


def _method(
    basis: Parities, ridge: float, over: Expectation
) -> tuple[Callable[[Array], Moments], int]:
    """Return the cheapest function for the moments, and how many numbers it holds for each row."""
    if over.points:
        return partial(moments_by_points, _sampled_parities(basis, over)), over.points
    width = _integral_width(basis.size, ridge)
    if (basis.degree, over.p) == (1, 0.5) and width < _table_width(basis.n):
        return moments_by_integral, width
    return partial(moments_by_table, basis, p=over.p), 1 << basis.n


@lru_cache(maxsize=1)
def _sampled_parities(basis: Parities, over: Expectation) -> Array:
    """Return χ_S at the fixed random points that replace the cube, as [point, subset]."""
    packed = draw_packed(over.points, basis.n, generator(over.seed, "reconstruction"), over.p)
    parts = chunks(over.points, basis.size)
    return np.vstack([basis.values(unpacked(packed[r], basis.n)).astype(np.int8) for r in parts])


def _table_width(n: int) -> float:
    return 2**n if n <= limits.TRUTH_TABLE_DIMENSION else math.inf


def _integral_width(size: int, ridge: float) -> int:
    """Estimate the numbers that the integral holds for each row, taking ‖w‖₂ ≲ 1/√ridge."""
    return round(size * _LAST_NODE / _spacing(min(math.sqrt(size), 8) / math.sqrt(ridge) / 2))


def _spacing(reach: float) -> float:
    """Return the spacing of the quadrature nodes, for scores with |w·χ| at most `reach`.

    The trapezoid rule's error is about exp(−2(2π/spacing − |w·χ|)), which this makes e⁻³⁰.
    """
    return 2 * math.pi / (reach + 15)


def _newton(moments: Callable[[Array], Moments], means: Array, ridge: float, start: Array) -> Array:
    """Minimise by damped Newton's method on all rows at once, dropping each as it converges."""
    weights = start.copy()
    objective = np.full(len(means), np.inf)
    step, expected_decrease = np.zeros_like(means), np.zeros(len(means))
    active = np.arange(len(means))
    for _ in range(_MOST_STEPS):
        tried = weights[active] + step[active]
        value, gradient, hessian = moments(tried)
        value += np.einsum("ij,ij->i", tried, ridge / 2 * tried - means[active])
        rounding = 1e-11 * (1 + np.abs(tried).sum(axis=1))
        accepted = value <= objective[active] - 1e-4 * expected_decrease[active] + rounding

        # The line search. Without it Newton's method overshoots when the ridge is small.
        step[active[~accepted]] /= 2
        expected_decrease[active[~accepted]] /= 2

        moved, tried = active[accepted], tried[accepted]
        gradient = gradient[accepted] + ridge * tried - means[moved]
        hessian = hessian[accepted] + ridge * np.eye(means.shape[1])
        newton = -np.linalg.solve(hessian, gradient[..., None])[..., 0]
        length, norm = np.linalg.norm(newton, axis=1), np.linalg.norm(tried, axis=1)
        step[moved] = newton / np.maximum(1, length / (2 * norm + 1))[:, None]
        expected_decrease[moved] = -np.einsum("ij,ij->i", gradient, step[moved])
        weights[moved], objective[moved] = tried, value[accepted]

        # Convergence is quadratic, so the last step leaves far less than the tie tolerance.
        done = moved[length <= 1e-6 * norm]
        weights[done] += step[done]
        objective[done] = np.nan
        active = active[~np.isnan(objective[active])]
        if not len(active):
            return weights
    raise ArithmeticError("The reconstruction of a threshold function did not converge.")


def moments_by_table(basis: Parities, weights: Array, p: float = 0.5) -> Moments:
    """Return E ln cosh(w·χ), its gradient and its Hessian, by summing over the cube.

    Since χ_S χ_T = χ_{S△T}, the Hessian takes only one more Walsh transform.
    """
    n, degree, chances = basis.n, basis.degree, cube_chances(basis.n, p)
    scores = walsh(basis).synthesise(weights)
    soft = np.tanh(scores)
    value = (np.abs(scores) - np.log1p(np.abs(soft))) @ chances
    weighted = soft * chances
    curvature = walsh(parities(n, 2 * degree)).analyse(chances - soft * weighted)
    return value, walsh(basis).analyse(weighted), curvature[:, _products(n, degree)]


def moments_by_points(values: Array, weights: Array) -> Moments:
    """Return the mean of ln cosh(w·χ) over some points, with its gradient and Hessian.

    `values` holds χ_S at those points, as [point, subset].
    """
    value, gradient = np.zeros(len(weights)), np.zeros(weights.shape)
    hessian = np.zeros((*weights.shape, weights.shape[1]))
    for rows in chunks(len(values), weights.size // 8):
        part = values[rows].astype(float)
        scores = weights @ part.T
        soft = np.tanh(scores)
        value += (np.abs(scores) - np.log1p(np.abs(soft))).sum(axis=1)
        gradient += soft @ part
        hessian += (part.T * (1 - soft * soft)[:, None]) @ part
    return value / len(values), gradient / len(values), hessian / len(values)


@lru_cache(maxsize=4)
def _products(n: int, degree: int) -> Array:
    """Return the index of S△T among the subsets of up to twice the degree, for each S and T."""
    masks = parities(n, degree).masks
    return parities(n, 2 * degree).find(masks[:, None] ^ masks)


def moments_by_integral(weights: Array) -> Moments:
    """Return E ln cosh(w·χ), its gradient and its Hessian, by a one-dimensional integral.

    This works at degree 1 on the uniform cube, for any n, because
    ln cosh z = ∫₀^∞ (1 − cos tz) / (t sinh(πt/2)) dt, and E cos(t w·χ) = Π cos(t w_j).
    """
    squares = np.einsum("ij,ij->i", weights, weights)
    # By Hoeffding's inequality |w·χ| exceeds 8‖w‖₂ with probability under 1e-13.
    spacing = _spacing(np.minimum(np.abs(weights).sum(axis=1), 8 * np.sqrt(squares)).max())
    nodes = spacing * np.arange(1, math.ceil(_LAST_NODE / spacing) + 1)
    turns = _powers(np.exp(1j * spacing * weights), len(nodes))  # node, row, coordinate
    tangents = np.ascontiguousarray((turns.imag / turns.real).transpose(1, 2, 0))
    kernel = spacing / np.sinh(np.pi / 2 * nodes)
    characteristic = turns.real.prod(axis=2).T
    mass = characteristic * kernel
    origin = spacing / np.pi  # Half the spacing, times the limit of t / sinh(πt/2).

    value = (1 - characteristic) @ (kernel / nodes) + origin * squares / 2
    gradient = (tangents @ mass[..., None])[..., 0] + origin * weights
    hessian = (tangents * (-mass * nodes)[:, None]) @ tangents.transpose(0, 2, 1)
    np.einsum("bii->bi", hessian)[...] = (mass @ nodes + origin)[:, None]
    return value, gradient, hessian


def _powers(base: Array, count: int) -> Array:
    """Return base¹ … base^count by doubling. A product is far cheaper than a sine and a cosine."""
    powers = np.empty((count, *base.shape), dtype=base.dtype)
    powers[0], known = base, 1
    while known < count:
        more = min(known, count - known)
        np.multiply(powers[:more], powers[known - 1], out=powers[known : known + more])
        known += more
    return powers
