"""The Walsh–Hadamard transform of a batch of truth tables, up to a degree."""

from functools import lru_cache

import numpy as np

from tuiexplore.core.arrays import Array
from tuiexplore.core.boolean.cube import cube_points
from tuiexplore.core.boolean.parities import Parities, parities

_ONE_PRODUCT = 6  # Up to this n, one product with the whole matrix beats two small ones.


class Walsh:
    """Seen as a matrix (first half of the bits by second half), a table is transformed by one
    small matrix on each side. Both directions keep the floating-point type of their input.
    """

    def __init__(self, n: int, degree: int) -> None:
        low_bits = n if n <= _ONE_PRODUCT else n - n // 2
        high, low = Parities(n - low_bits, degree), Parities(low_bits, degree)
        self._left = high.values(cube_points(high.n))
        self._right = low.values(cube_points(low.n))
        masks = parities(n, degree).masks
        self._cells = high.find(masks >> low_bits) * low.size + low.find(masks % (1 << low_bits))

    def analyse(self, tables: Array) -> Array:
        """Σ_x t(x) χ_S(x) for each table t (a row) and each subset S."""
        left, right = self._sides(tables)
        half = (tables.reshape(-1, len(right)) @ right).reshape(len(tables), len(left), -1)
        whole = half if len(left) == 1 else left.T @ half
        return np.asarray(whole.reshape(len(tables), -1)[:, self._cells])

    def synthesise(self, weights: Array) -> Array:
        """The table of Σ_S w_S χ_S for each row w."""
        left, right = self._sides(weights)
        cells = np.zeros((len(weights), left.shape[1] * right.shape[1]), dtype=weights.dtype)
        cells[:, self._cells] = weights
        half = cells if len(left) == 1 else left @ cells.reshape(len(weights), left.shape[1], -1)
        return np.asarray((half.reshape(-1, right.shape[1]) @ right.T).reshape(len(weights), -1))

    def _sides(self, like: Array) -> tuple[Array, Array]:
        return self._left.astype(like.dtype, copy=False), self._right.astype(like.dtype, copy=False)


@lru_cache(maxsize=16)
def walsh(n: int, degree: int) -> Walsh:
    return Walsh(n, degree)


def exact_floats(integers: Array, largest_sum: float) -> Array:
    """Whole numbers in the fastest type that adds them exactly up to `largest_sum`."""
    return integers.astype(np.float32 if largest_sum < 2**24 else np.float64, copy=False)
