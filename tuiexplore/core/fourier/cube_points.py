"""Points of the cube. Row i of a truth table is i in binary, x₁ first, with digit 1 for +1."""

from functools import lru_cache

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Rng, chunks

_SIGNS_OF_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1) * 2.0 - 1.0


def cube_points(n: int, rows: slice = slice(None)) -> Array:
    """Return the points of {±1}ⁿ for these rows of a truth table, one point per row."""
    indices = np.arange(*rows.indices(1 << n))
    return (indices[:, None] >> np.arange(n - 1, -1, -1) & 1) * 2.0 - 1.0


@lru_cache(maxsize=8)
def cube_chances(n: int, p: float) -> Array:
    """Return each point's probability, if coordinates are independently +1 with probability p."""
    ones = np.bitwise_count(np.arange(1 << n)).astype(int)
    return np.asarray(p**ones * (1 - p) ** (n - ones))


def characters(points: Array, masks: Array) -> Array:
    """Return χ_S(x) as a (points, subsets) matrix. Both are given as integer bit masks."""
    return np.asarray(1.0 - 2.0 * (np.bitwise_count(~points[:, None] & masks) & 1))


def draw_packed(count: int, n: int, rng: Rng, p: float = 0.5) -> Array:
    """Draw points whose coordinates are +1 with probability p, packed at one bit each."""
    if p != 0.5:
        parts = (rng.random((rows.stop - rows.start, n)) < p for rows in chunks(count, n))
        return np.concatenate([np.packbits(part, axis=1) for part in parts])
    width = -(-n // 8)
    words = rng.bit_generator.random_raw(-(-count * width // 8))
    return words.view(np.uint8)[: count * width].reshape(count, width)


def unpacked(packed: Array, n: int) -> Array:
    """Expand points from `draw_packed` into rows of n values ±1."""
    return _SIGNS_OF_BYTE.take(packed, axis=0).reshape(len(packed), -1)[:, :n]


def as_binary(flags: Array) -> Array:
    """Read each row of booleans as a binary number, most significant bit first."""
    return np.asarray(flags @ (1 << np.arange(flags.shape[1] - 1, -1, -1)))
