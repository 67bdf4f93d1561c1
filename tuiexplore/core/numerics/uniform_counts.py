"""Multinomial counts on equally likely points, at a cost that hardly grows with their total."""

from functools import lru_cache

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Rng

MAX_MEAN_COUNT = 64
"""The largest mean count per point that `uniform_counts` supports.

Up to this mean, a count of `_UNDECIDED` or more has probability below 1e-70.
"""

_UNDECIDED = 255
_SLOTS = 1 << 16
_DEVIATIONS_SHORT = 2.5


def uniform_counts(totals: Array, points: int, rng: Rng) -> Array:
    """Draw, for each total, a row of counts from the uniform multinomial on `points` points.

    Independent Poisson counts are multinomial given their sum, whatever that sum is. So Poisson
    counts are drawn with a sum a little below the total, redrawn if they exceed it, and then topped
    up with single examples.
    """
    least = int(totals.min())
    mean = max(least - _DEVIATIONS_SHORT * least**0.5, 0) / points
    counts = _poisson(mean, len(totals), points, rng)
    lacking = totals - np.einsum("ij->i", counts)
    while len(over := np.flatnonzero(lacking < 0)):
        counts[over] = _poisson(mean, len(over), points, rng)
        lacking[over] = totals[over] - counts[over].sum(axis=1)
    cells = np.arange(0, counts.size, points).repeat(lacking)
    cells += rng.integers(points, size=len(cells))
    np.add.at(counts.ravel(), cells, np.int32(1))
    return counts


def random_shorts(size: int, rng: Rng) -> Array:
    """Draw `size` uniform unsigned 16-bit integers."""
    return np.asarray(rng.bit_generator.random_raw(-(-size // 4)).view(np.uint16)[:size])


def _poisson(mean: float, rows: int, columns: int, rng: Rng) -> Array:
    """Draw a matrix of Poisson counts, by looking up 16 random bits for each in a table."""
    slots, remainders = _poisson_table(mean)
    counts = slots.take(random_shorts(rows * columns, rng))
    if len(undecided := np.flatnonzero(counts == _UNDECIDED)):
        counts[undecided] = rng.choice(_UNDECIDED, len(undecided), p=remainders / remainders.sum())
    return counts.astype(np.int32).reshape(rows, columns)


@lru_cache(maxsize=16)
def _poisson_table(mean: float) -> tuple[Array, Array]:
    """Return a lookup table of Poisson counts, and each count's leftover fraction of a slot.

    Each count gets as many whole slots as its probability fills. The other slots hold `_UNDECIDED`,
    and a draw that lands on one is redrawn in proportion to the leftover fractions.
    """
    counts = np.arange(_UNDECIDED, dtype=np.uint8)
    chances = np.append(np.exp(-mean), mean / counts[1:]).cumprod()
    remainders, whole = np.modf(_SLOTS * chances)
    decided = counts.repeat(whole.astype(int))
    return np.pad(decided, (0, _SLOTS - len(decided)), constant_values=_UNDECIDED), remainders
