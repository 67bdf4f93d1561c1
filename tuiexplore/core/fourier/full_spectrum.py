"""The whole Fourier spectrum of a truth table under the uniform distribution."""

from functools import cached_property

import numpy as np

from tuiexplore.core.numerics.arrays import Array


class FullSpectrum:
    """Subsets are numbered by their bits, with x₁ highest. Up to n = 20 all sums are exact."""

    def __init__(self, labels: Array) -> None:
        self.labels, self.n = labels, len(labels).bit_length() - 1
        sums = labels.astype(np.int32)
        for i in range(self.n):
            pairs = sums.reshape(1 << i, 2, -1)
            pairs[:, 0], pairs[:, 1] = pairs[:, 1] + pairs[:, 0], pairs[:, 1] - pairs[:, 0]
        self.coefficients: Array = sums / len(labels)
        self.sizes: Array = np.bitwise_count(np.arange(len(labels)))
        self.weights: Array = np.bincount(self.sizes, self.coefficients**2)
        """By degree."""

    @cached_property
    def heaviest(self) -> Array:
        """Every subset. Ties go to the smaller, and then to the first in dictionary order."""
        order = -np.arange(len(self.sizes))
        return np.lexsort((order, self.sizes, -np.abs(self.coefficients)))

    @property
    def degree(self) -> int:
        return int(np.flatnonzero(self.weights)[-1])

    @property
    def influences(self) -> Array:
        """For each coordinate, the chance that flipping it changes the function."""
        return np.array([np.count_nonzero(step) / step.size for step in self._steps()])

    @property
    def is_monotone(self) -> bool:
        return all(step.min() >= 0 for step in self._steps())

    def _steps(self) -> list[Array]:
        return [np.diff(self.labels.reshape(1 << i, 2, -1), axis=1) for i in range(self.n)]


def concentration_degree(weights: Array, epsilon: float) -> int | None:
    """The least degree with weight at most ε above it, if these weights reach that far."""
    enough = 1 - np.cumsum(weights) <= epsilon * (1 + 1e-12)
    return int(enough.argmax()) if enough.any() else None


def noise_sensitivity(weights: Array, gamma: float) -> float:
    """P(f(x) ≠ f(x′)), where x′ is x with each coordinate flipped with probability γ ≤ ½."""
    if gamma == 0.5:
        return float(1 - weights[0]) / 2
    return float(weights @ -np.expm1(np.arange(len(weights)) * np.log1p(-2 * gamma))) / 2
