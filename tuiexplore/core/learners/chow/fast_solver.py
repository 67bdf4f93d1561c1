"""The weights of `reconstruction` at degree 1, quickly and roughly, with a limit on their error.

A score further from 0 than that limit has the sign that the exact weights would give it.
"""

import math

import numpy as np

from tuiexplore.core.numerics.arrays import Array

LEAST_RIDGE = 5e-4
"""Below it, the limit is too wide to settle anything."""
GRADIENT_ERROR = 1e-6
"""In each coordinate, from single precision and the shorter integral together."""

_LAST_NODE, _MARGIN, _MOST_STEPS = 10.5, 8.5, 9
_EARLY_ACCURACY = (0.3, 0.6)
"""The first steps are far from the answer, so they need only this share of the digits."""


def rough_weights(means: Array, ridge: float) -> tuple[Array, Array]:
    """For each row of means, weights and the most by which any of their scores can be off."""
    size, wanted = means.shape[1], means.T.astype(np.float32)
    weights = (means * _gaussian_scale(np.linalg.norm(means, axis=1), ridge)[:, None]).T
    weights = np.ascontiguousarray(weights, dtype=np.float32)
    for step in range(_MOST_STEPS):
        is_early = step < len(_EARLY_ACCURACY)
        integral = Integral(weights, _EARLY_ACCURACY[step] if is_early else 1)
        gradient = integral.gradient + np.float32(ridge) * weights - wanted
        left = np.linalg.norm(gradient, axis=0)
        is_settled = not is_early and np.mean(left < 4 * GRADIENT_ERROR) > 0.95
        if is_settled or step == _MOST_STEPS - 1:
            break
        newton = _solved(integral.hessian(ridge), gradient)
        stride = np.linalg.norm(newton, axis=0) / (0.1 + np.linalg.norm(weights, axis=0) / 3)
        weights = weights - newton / np.maximum(stride, 1)
    # The objective is strongly convex, so ‖w − w*‖₂ ≤ ‖gradient‖₂/ridge; and ‖χ(x)‖₂ = √N.
    # Noise makes the means large, and their rounding with them.
    slack = GRADIENT_ERROR * math.sqrt(size) * np.maximum(1, np.linalg.norm(means, axis=1))
    summing = 2e-7 * size * np.abs(weights).sum(axis=0)  # A score's own rounding, and a tie's.
    return weights.T, (left + slack) * math.sqrt(size) / ridge + summing


def _solved(hessian: Array, gradient: Array) -> Array:
    """Gaussian elimination on all rows at once, which for small systems beats LAPACK on each.

    The Hessian is positive definite, so it needs no pivots.
    """
    size = len(gradient)
    system = np.empty((size, size + 1, gradient.shape[1]), dtype=np.float32)
    system[:, :-1], system[:, -1] = hessian.transpose(1, 2, 0), gradient
    for i in range(size):
        system[i, i + 1 :] /= system[i, i]
        system[i + 1 :, i + 1 :] -= system[i + 1 :, i, None] * system[i, i + 1 :]
    for i in range(size - 1, 0, -1):
        system[:i, -1] -= system[:i, i] * system[i, -1]
    return system[:, -1]


def _gaussian_scale(length: Array, ridge: float) -> Array:
    """The best multiple of the means, were the score Gaussian: E z·tanh(tz) ≈ t/√(1 + πt²/2)."""
    t = np.zeros_like(length)
    for _ in range(8):
        root = np.sqrt(1 + math.pi / 2 * t * t)
        t -= (t / root + ridge * t - length) / (root**-3 + ridge)
    return np.asarray(np.minimum(t, 2 * length + 3.5) / np.maximum(length, 1e-30))


class Integral:
    """`moments_by_integral` in single precision, for weights indexed [coordinate, row]."""

    def __init__(self, weights: Array, accuracy: float = 1) -> None:
        spacing = 2 * math.pi / (float(np.abs(weights).sum(axis=0).max()) + accuracy * _MARGIN)
        nodes = spacing * np.arange(1, math.ceil(accuracy * _LAST_NODE / spacing) + 1)
        self._nodes, self._origin = nodes.astype(np.float32), spacing / math.pi
        angles = weights[..., None] * self._nodes
        cosines = np.cos(angles)
        self._tangents = np.divide(np.sin(angles, out=angles), cosines, out=angles)
        self._mass = cosines.prod(axis=0) * (spacing / np.sinh(np.pi / 2 * nodes)).astype(
            np.float32
        )
        self._weighted = np.multiply(self._tangents, self._mass, out=cosines)
        self.gradient: Array = self._weighted @ np.ones_like(self._nodes) + self._origin * weights

    def hessian(self, ridge: float) -> Array:
        hessian = (self._weighted * -self._nodes).transpose(1, 0, 2) @ self._tangents.transpose(
            1, 2, 0
        )
        np.einsum("bii->bi", hessian)[...] = (self._mass @ self._nodes + self._origin + ridge)[
            :, None
        ]
        return np.asarray(hessian)
