"""Array types, and the one rule for signs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Columns = dict[str, Array]
Rng = np.random.Generator

_CACHE_ELEMENTS = 1 << 16


def sgn(scores: Array, tolerance: float = 0.0) -> Array:
    """Labels ±1, with sgn(0) = +1."""
    return np.where(scores >= -tolerance, 1.0, -1.0)


def tie_tolerance(weights: Array) -> Array:
    """How far below zero a score from real weights still counts as zero."""
    return np.asarray(1e-9 * np.abs(weights).sum(axis=-1))


def chunks(rows: int, width: int, least: int = 1) -> Iterator[slice]:
    """Slices of `rows` rows, each small enough to stay in the processor's cache."""
    step = max(least, _CACHE_ELEMENTS // max(width, 1))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))
