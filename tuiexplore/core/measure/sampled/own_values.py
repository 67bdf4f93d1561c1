"""Rows for the values that a learner reports about its own fits."""

import numpy as np

from tuiexplore.core.learners.learner import OWN_VALUE
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.reasons import REASONS


def extra_numbers(columns: Columns, point: Point, level: float) -> dict[str, Number]:
    """Estimate the mean of each of a built-in learner's `extras`, which are sizes.

    The interval allows for an unseen size of about twice the largest that was seen.
    """
    return {
        id: intervals.mean(columns[id], level, most=2 * columns[id].max() + 1)
        if id in columns
        else unavailable("too_large", "needs a problem whose points can be listed")
        for id in point.learner.extras
    }


def own_numbers(columns: Columns, level: float) -> dict[str, Number]:
    """Estimate the mean of each value that a user's learner reported, by name."""
    own = sorted(name for name in columns if name.startswith(OWN_VALUE))
    return {name.removeprefix(OWN_VALUE): _mean(columns[name], level) for name in own}


def _mean(values: Array, level: float) -> Number:
    """Estimate the mean of values whose range is unknown.

    The interval allows for unseen values up to one observed range beyond those that were seen.
    """
    if lacking := np.count_nonzero(~(np.abs(values) < 1e100)):
        why = f"{lacking:,} of {len(values):,} trials gave no finite number for it"
        return unavailable("own_value", why)
    if len(values) < 2:
        return unavailable("own_value", "needs at least 2 trials")
    lowest, highest = float(values.min()), float(values.max())
    reach = highest - lowest or abs(highest) or 1
    least = max(lowest - reach, 0) if lowest >= 0 else lowest - reach
    interval = intervals.long_tailed_mean(values, level, least, highest + reach)
    return interval.noted(REASONS["own_value"], "own_value")
