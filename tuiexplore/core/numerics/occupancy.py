"""How many of c equally likely items are hit by k independent draws."""

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Rng

_WAITS_AT_ONCE = 2**20


def items_hit(items: Array, draws: Array, rng: Rng) -> Array:
    """Draw the number of distinct items hit, for each pair of c `items` and k `draws`.

    The arrays are broadcast together. A pair costs min(c, k), however large the other is.
    """
    items, draws = np.broadcast_arrays(items, draws)
    hit = np.minimum(items, draws).astype(np.int64)
    uncertain = hit > 1
    if uncertain.any():
        starts = np.flatnonzero(np.diff(hit[uncertain].cumsum() // _WAITS_AT_ONCE)) + 1
        batches = zip(*(np.split(each[uncertain], starts) for each in (items, draws)), strict=True)
        hit[uncertain] = np.concatenate([_by_waiting_times(c, k, rng) for c, k in batches])
    return np.asarray(hit)


def _by_waiting_times(items: Array, draws: Array, rng: Rng) -> Array:
    """Draw the number of items hit, by summing the waits between one new item and the next.

    With j items hit, the wait for a new one is geometric, with success probability 1 − j/c.
    """
    most = np.minimum(items, draws).astype(np.int64)
    # The waits of all the pairs are concatenated in one array.
    firsts = most.cumsum() - most
    already_hit = np.arange(most.sum()) - firsts.repeat(most)
    arrivals = rng.geometric(1 - already_hit / items.repeat(most)).cumsum()
    arrivals -= (arrivals[firsts] - 1).repeat(most)  # Each pair's first item comes at draw 1.
    return np.add.reduceat(arrivals <= draws.repeat(most), firsts, dtype=np.int64)
