"""A fast, approximate version of `reconstruction` at degree 1, with a bound on its error.

A score further from 0 than that bound has the sign that the exact weights would give it.
"""

import math

import numpy as np

from tuiexplore.core.numerics.arrays import Array

LEAST_RIDGE = 5e-4
"""The smallest usable ridge. Below it, the error bound is too wide to determine any sign."""
GRADIENT_ERROR = 1e-6
"""The error in each coordinate of the gradient, from single precision and the shorter integral."""

_LAST_NODE, _MARGIN, _MOST_STEPS = 10.5, 8.5, 9
_EARLY_ACCURACY = (0.3, 0.6)
"""The first steps are far from the answer, so they need only this fraction of the digits."""


def rough_weights(means: Array, ridge: float) -> tuple[Array, Array]:
    """Return approximate weights for each row of means, and a bound on their scores' error."""
    size, lengths = means.shape[1], _lengths(means.T)
    wanted = np.ascontiguousarray(means.T, dtype=np.float32)
    weights: Array = wanted * _gaussian_scale(lengths, ridge).astype(np.float32)
    for step in range(_MOST_STEPS):
        is_early = step < len(_EARLY_ACCURACY)
        integral = Integral(weights, _EARLY_ACCURACY[step] if is_early else 1)
        gradient = integral.gradient + np.float32(ridge) * weights - wanted
        norms = _lengths(gradient)
        if (not is_early and _mostly(norms < 4 * GRADIENT_ERROR)) or step == _MOST_STEPS - 1:
            break
        # This near the answer, the last low-accuracy Hessian can be reused for one more step.
        if not (step == len(_EARLY_ACCURACY) and _mostly(norms < 1e-4)):
            factors = _ldl_factor(integral.hessian(ridge))
        newton = _ldl_solve(factors, gradient)
        stride = _lengths(newton) / (0.1 + _lengths(weights) / 3)
        weights = weights - newton / np.maximum(stride, 1)
    # The objective is strongly convex, so ‖w − w*‖₂ ≤ ‖gradient‖₂/ridge; and ‖χ(x)‖₂ = √N.
    # Noise makes the means large, and their rounding with them.
    slack = GRADIENT_ERROR * math.sqrt(size) * np.maximum(1, lengths)
    summing = 2e-7 * size * np.abs(weights).sum(axis=0)  # Rounding in a score, and tie tolerance.
    return weights.T, (norms + slack) * math.sqrt(size) / ridge + summing


def _lengths(columns: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ir,ir->r", columns, columns)))


def _mostly(flags: Array) -> bool:
    return bool(np.count_nonzero(flags) > 0.95 * len(flags))


def _ldl_factor(hessian: Array) -> Array:
    """Compute the LDLᵀ factorisation of each Hessian in place. The last axis is the batch.

    For small systems this is faster than calling LAPACK on each. It reads the lower triangle, and
    leaves LD there and Lᵀ above. The Hessian is positive definite, so no pivoting is needed.
    """
    for i in range(len(hessian)):
        hessian[i:, i] -= np.einsum("jkr,kr->jr", hessian[i:, :i], hessian[:i, i])
        np.divide(hessian[i + 1 :, i], hessian[i, i], out=hessian[i, i + 1 :])
    return hessian


def _ldl_solve(factors: Array, gradient: Array) -> Array:
    """Solve Hessian · x = gradient for the whole batch, given the factors from `_ldl_factor`."""
    solution, size = gradient.copy(), len(gradient)
    for i in range(size - 1):
        solution[i + 1 :] -= factors[i, i + 1 :] * solution[i]
    solution /= np.einsum("iir->ir", factors)
    for i in range(size - 1, 0, -1):
        solution[:i] -= factors[:i, i] * solution[i]
    return solution


def _gaussian_scale(length: Array, ridge: float) -> Array:
    """Return the multiple of the means that would be optimal if the score were Gaussian.

    It uses the approximation E z·tanh(tz) ≈ t/√(1 + πt²/2).
    """
    t = np.zeros_like(length)
    for _ in range(8):
        shrunk = 1 / np.sqrt(1 + math.pi / 2 * t * t)
        t -= (t * (shrunk + ridge) - length) / (shrunk * shrunk * shrunk + ridge)
    return np.asarray(np.minimum(t, 2 * length + 3.5) / np.maximum(length, 1e-30))


class Integral:
    """The gradient and Hessian of `moments_by_integral`, in single precision.

    Arrays are indexed by quadrature node, coordinate and row of the batch, in that order.
    """

    def __init__(self, weights: Array, accuracy: float = 1) -> None:
        spacing = 2 * math.pi / (float(np.abs(weights).sum(axis=0).max()) + accuracy * _MARGIN)
        # The far nodes weigh least, and adding them first loses the fewest digits.
        nodes = spacing * np.arange(math.ceil(accuracy * _LAST_NODE / spacing), 0, -1)
        kernel = (spacing / np.sinh(np.pi / 2 * nodes)).astype(np.float32)
        self._nodes, self._origin = nodes.astype(np.float32), spacing / math.pi
        angles = np.multiply.outer(self._nodes, weights)
        cosines = np.cos(angles)
        self._tangents = np.divide(np.sin(angles, out=angles), cosines, out=angles)
        self._mass = cosines.prod(axis=1) * kernel[:, None]
        total = np.einsum("nir,nr->ir", self._tangents, self._mass)
        self.gradient: Array = total + self._origin * weights

    def hessian(self, ridge: float) -> Array:
        """Return the Hessians plus ridge·I, as [i, j, row], with only the lower triangle filled."""
        tangents, (_, size, rows) = self._tangents, self._tangents.shape
        weighted = tangents * (self._mass * -self._nodes[:, None])[:, None]
        hessian = np.empty((size, size, rows), dtype=np.float32)
        for i in range(size - 1):
            np.einsum("nr,njr->jr", weighted[:, i], tangents[:, i + 1 :], out=hessian[i + 1 :, i])
        np.einsum("iir->ir", hessian)[...] = self._nodes @ self._mass + self._origin + ridge
        return hessian
