"""Array types and small array helpers, including the convention that sgn(0) = +1."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Columns = dict[str, Array]
"""Named arrays of equal length, with an entry for each draw."""
Rng = np.random.Generator

_CACHE_ELEMENTS = 1 << 16


def sgn(scores: Array, tolerance: float = 0.0) -> Array:
    """Return the sign of each score as ±1. A score of −`tolerance` or more gives +1."""
    return np.where(scores >= -tolerance, 1.0, -1.0)


def tie_tolerance(weights: Array) -> Array:
    """Return how far below zero a score from these real weights still counts as zero."""
    return np.asarray(1e-9 * np.abs(weights).sum(axis=-1))


def chunks(rows: int, width: int, least: int = 1) -> Iterator[slice]:
    """Split `rows` rows of `width` entries into slices that fit in the processor's cache.

    Every slice but the last has at least `least` rows.
    """
    step = max(least, _CACHE_ELEMENTS // max(width, 1))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def blanks(like: Array, count: int) -> Array:
    """Return `count` missing values for a column like this one.

    They are NaN for numbers, empty for text, and 0 for fingerprints.
    """
    return np.zeros(count, like.dtype) if like.dtype.kind in "Su" else np.full(count, np.nan)


def joined(parts: list[Columns]) -> Columns:
    """Concatenate the parts column by column, with `blanks` where a part lacks a column."""
    if len(parts) == 1:
        return parts[0]

    seen = {name: column for part in parts for name, column in part.items()}

    def column(part: Columns, name: str) -> Array:
        return part[name] if name in part else blanks(seen[name], len(next(iter(part.values()))))

    return {name: np.concatenate([column(part, name) for part in parts]) for name in seen}


def count_true(flags: Array) -> Array:
    """Count the True entries in each row. Packing bits is several times as fast as a sum."""
    return np.asarray(np.bitwise_count(as_words(np.packbits(flags, axis=1))).sum(axis=1, dtype=int))


def histograms(rows: Array, kinds: int, dtype: type = np.int64) -> Array:
    """Count how often each of 0 … kinds−1 occurs in each row. The shape is (rows, kinds)."""
    cells = rows + kinds * np.arange(len(rows))[:, None]
    counts: Array = np.zeros((len(rows), kinds), dtype=dtype)
    np.add.at(counts.ravel(), cells.ravel(), dtype(1))  # `bincount` counts only in 64 bits.
    return counts


def as_words(rows: Array) -> Array:
    """Return the bytes of each row as 64-bit words, padded with zeros."""
    raw = np.ascontiguousarray(rows).view(np.uint8)
    padded = np.zeros((len(raw), -(-raw.shape[1] // 8) * 8), dtype=np.uint8)
    padded[:, : raw.shape[1]] = raw
    return padded.view(np.uint64)


def fingerprints(tables: Array) -> Array:
    """Return a 64-bit hash of each row of booleans. Rows of up to 64 entries never collide."""
    words = as_words(np.packbits(tables, axis=1))
    words += np.arange(words.shape[1], dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for odd in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # The mixing of SplitMix64.
        words ^= words >> np.uint64(29)
        words *= np.uint64(odd)
    return np.asarray((words ^ words >> np.uint64(32)).sum(axis=1, dtype=np.uint64))


# Differences of sums of this size or less are rounding error, and are reported as 0.
ROUNDING = 1e-13


def beyond_rounding(value: float) -> float:
    """Return the value if it exceeds `ROUNDING`, and otherwise 0."""
    return float(value) if value > ROUNDING else 0.0


def difference(first: Array, second: Array) -> Array:
    """Return first − second, with exactly 0 where they differ only by rounding."""
    found = np.asarray(first - second)
    if found.size <= _CACHE_ELEMENTS or found.shape != np.shape(first):
        return np.where(np.abs(found) < ROUNDING * np.abs(first), 0.0, found)
    for rows in chunks(len(found), 1):  # In chunks, to avoid another long array.
        found[rows][np.abs(found[rows]) < ROUNDING * np.abs(first[rows])] = 0.0
    return found
