"""Points of the cube. Row i of a truth table is i in binary, x₁ first, with digit 1 for +1."""

import numpy as np

from tuiexplore.core.arrays import Array, Rng

_SIGNS_OF_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1) * 2.0 - 1.0


def cube_points(n: int, rows: slice = slice(None)) -> Array:
    indices = np.arange(*rows.indices(1 << n))
    return (indices[:, None] >> np.arange(n - 1, -1, -1) & 1) * 2.0 - 1.0


def draw_packed(count: int, n: int, rng: Rng) -> Array:
    """Uniform points, at a bit a coordinate."""
    width = -(-n // 8)
    words = rng.bit_generator.random_raw(-(-count * width // 8))
    return words.view(np.uint8)[: count * width].reshape(count, width)


def unpacked(packed: Array, n: int) -> Array:
    return _SIGNS_OF_BYTE.take(packed, axis=0).reshape(len(packed), -1)[:, :n]


def as_binary(flags: Array) -> Array:
    """Each row as a number, with its first flag highest."""
    return np.asarray(flags @ (1 << np.arange(flags.shape[1] - 1, -1, -1)))
