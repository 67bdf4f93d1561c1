"""The loss CMI: what one pair's difference of losses says about its selector."""

import math

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, estimate


def loss_information(a: float, b: float) -> float:
    """Return the loss CMI (a+b)(ln 2 − h(a/(a+b))), for a = E[R(1−R̂)] and b = E[R̂(1−R)]."""
    if min(a, b) <= 1e-16 * max(a, b):
        return (a + b) * math.log(2)
    tilt = (a - b) / (a + b)
    return max(0.0, a * math.log1p(tilt) + b * math.log1p(-tilt))


def estimated_loss_cmi(risk: Array, train: Array, level: float) -> Number:
    """Estimate the loss CMI from each trial's risk and training error, both in [0, 1].

    The interval is the intersection of two, each wide enough alone: one from a and b, and one from
    a − b and a + b. The first is tighter where b is near zero, and the second where a and b move
    together.
    """
    a = intervals.mean(risk * (1 - train), level)
    b = intervals.mean(train * (1 - risk), level)
    total = intervals.mean(risk * (1 - 2 * train) + train, level)
    gap = intervals.mean(risk - train, level, least=-1)
    # It is convex in (a, b) and zero where they are equal, so the corners give its range.
    by_parts = [loss_information(first, second) for first in a.span for second in b.span]
    by_gap = [
        loss_information((max(s, abs(g)) + g) / 2, (max(s, abs(g)) - g) / 2)
        for s in total.span
        for g in gap.span
    ]
    low = 0.0
    if a.span[0] > b.span[1] or b.span[0] > a.span[1]:
        low = min(by_parts)
    if gap.differs_from_zero:
        low = max(low, min(by_gap))
    value = loss_information(a.value or 0.0, b.value or 0.0)
    return estimate(value, min(low, value), max(min(max(by_parts), max(by_gap)), value), len(risk))
