"""The Walsh–Hadamard transform of a batch of truth tables, on some subsets."""

from functools import lru_cache

import numpy as np

from tuiexplore.core.fourier.cube_points import characters
from tuiexplore.core.fourier.parities import Basis
from tuiexplore.core.numerics.arrays import Array

_ONE_PRODUCT = 6  # Up to this n, one product with the whole matrix beats two small ones.


class Walsh:
    """The Walsh–Hadamard transform on n bits, restricted to the subsets with these masks.

    A table is reshaped to a matrix (first half of the bits by second half), and multiplied by one
    small matrix on each side. Both directions keep the floating-point type of their input.
    """

    def __init__(self, n: int, masks: Array) -> None:
        low_bits = n if n <= _ONE_PRODUCT else n - n // 2
        high, rows = np.unique(masks >> low_bits, return_inverse=True)
        low, columns = np.unique(masks % (1 << low_bits), return_inverse=True)
        self._left = characters(np.arange(1 << n - low_bits), high)
        self._right = characters(np.arange(1 << low_bits), low)
        self._cells = rows * len(low) + columns

    def analyse(self, tables: Array) -> Array:
        """Return Σ_x t(x) χ_S(x) for each table t (a row) and each subset S."""
        left, right = self._factors(tables)
        half = tables if len(left) == 1 else left.T @ tables.reshape(-1, len(left), len(right))
        whole = half.reshape(-1, len(right)) @ right
        return np.asarray(whole.reshape(len(tables), -1)[:, self._cells])

    def synthesise(self, weights: Array) -> Array:
        """Return the table of values of Σ_S w_S χ_S, for each row w of weights."""
        left, right = self._factors(weights)
        cells = np.zeros((len(weights), left.shape[1] * right.shape[1]), dtype=weights.dtype)
        cells[:, self._cells] = weights
        half = cells if len(left) == 1 else left @ cells.reshape(len(weights), left.shape[1], -1)
        return np.asarray((half.reshape(-1, right.shape[1]) @ right.T).reshape(len(weights), -1))

    def _factors(self, like: Array) -> tuple[Array, Array]:
        """Return the left and right matrices, in the floating-point type of `like`."""
        return self._left.astype(like.dtype, copy=False), self._right.astype(like.dtype, copy=False)


@lru_cache(maxsize=16)
def walsh(basis: Basis) -> Walsh:
    """Return the transform for the subsets of a basis, from a cache."""
    return Walsh(basis.n, basis.masks)


def exact_floats(integers: Array, largest_sum: float) -> Array:
    """Cast integers to the fastest float type that adds them exactly up to `largest_sum`."""
    return integers.astype(np.float32 if largest_sum < 2**24 else np.float64, copy=False)
