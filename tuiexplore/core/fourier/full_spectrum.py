"""The whole Fourier spectrum of a truth table under the uniform distribution."""

from functools import cached_property

import numpy as np

from tuiexplore.core.numerics.arrays import Array


class FullSpectrum:
    """All 2ⁿ Fourier coefficients of a truth table of ±1.

    Subsets are indexed by bit mask, with x₁ as the highest bit. Up to n = 20 all sums are exact.
    """

    def __init__(self, labels: Array) -> None:
        self.labels, self.n = labels, len(labels).bit_length() - 1
        sums = labels.astype(np.int32)
        for i in range(self.n):
            pairs = sums.reshape(1 << i, 2, -1)
            pairs[:, 0], pairs[:, 1] = pairs[:, 1] + pairs[:, 0], pairs[:, 1] - pairs[:, 0]
        self.coefficients: Array = sums / len(labels)
        self.sizes: Array = np.bitwise_count(np.arange(len(labels)))
        self.weights: Array = np.bincount(self.sizes, self.coefficients**2)
        """The sum of the squared coefficients of each degree."""

    @cached_property
    def heaviest(self) -> Array:
        """The masks of all subsets, in decreasing order of absolute coefficient.

        Ties go to the smaller subset, and then to the first in dictionary order.
        """
        order = -np.arange(len(self.sizes))
        return np.lexsort((order, self.sizes, -np.abs(self.coefficients)))

    @property
    def degree(self) -> int:
        """The highest degree with a nonzero coefficient."""
        return int(np.flatnonzero(self.weights)[-1])

    @property
    def influences(self) -> Array:
        """For each coordinate, the chance that flipping it changes the function."""
        return np.array([np.count_nonzero(step) / step.size for step in self._differences()])

    @property
    def is_monotone(self) -> bool:
        """Whether changing a coordinate from −1 to +1 never lowers the function."""
        return all(step.min() >= 0 for step in self._differences())

    def _differences(self) -> list[Array]:
        """Return f(x with x_i = +1) − f(x with x_i = −1), as an array for each coordinate i."""
        return [np.diff(self.labels.reshape(1 << i, 2, -1), axis=1) for i in range(self.n)]


def concentration_degree(weights: Array, epsilon: float) -> int | None:
    """Return the least degree with weight at most ε above it, or None if `weights` ends first."""
    enough = 1 - np.cumsum(weights) <= epsilon * (1 + 1e-12)
    return int(enough.argmax()) if enough.any() else None


def noise_sensitivity(weights: Array, gamma: float) -> float:
    """Return P(f(x) ≠ f(x′)), where x′ flips each coordinate of x with probability γ ≤ ½.

    `weights` holds the Fourier weight of f at each degree.
    """
    if gamma == 0.5:
        return float(1 - weights[0]) / 2
    return float(weights @ -np.expm1(np.arange(len(weights)) * np.log1p(-2 * gamma))) / 2
