"""Limits on each trial's true risk, where that was only measured, on fresh points."""

import math

import numpy as np
import scipy

from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.problems.losses import ZERO_ONE
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, bracket, unavailable
from tuiexplore.core.results.reasons import REASONS

NO_LIMITS = unavailable(
    "assumption", "the loss is unbounded, so fresh points set no limits on one trial's risk"
)


def risk_range(point: Point) -> tuple[float, float]:
    """The least and the most that a risk can be, under a bounded loss."""
    loss = point.loss
    assert loss.range is not None
    return (point.noise, 1 - point.noise) if loss == ZERO_ONE else loss.range


def risk_limits(columns: Columns, point: Point, chance: float) -> tuple[Array, Array]:
    """Limits on each trial's risk. With all but this chance, they hold for every trial at once.

    They are Clopper and Pearson's for a count of mistakes, and Hoeffding's for another loss or for
    a risk that is averaged over a posterior.
    """
    risk, measured = columns["risk"], columns["risk_error"] > 0
    count, each = fresh_points(point.m), chance / len(risk)
    if point.problem.loss != ZERO_ONE or "posterior_kl" in columns:
        floor, ceiling = risk_range(point)
        slack = measured * (ceiling - floor) * math.sqrt(math.log(2 / each) / (2 * count))
        return np.maximum(risk - slack, floor), np.minimum(risk + slack, ceiling)
    seen = np.rint((risk - point.noise) / point.problem.rho * count)
    mistakes, places = np.unique(seen, return_inverse=True)

    def least(events: Array) -> Array:
        limits = scipy.special.betaincinv(np.maximum(events, 1), count - events + 1, each / 2)
        return np.where(events > 0, limits, 0)

    low, high = (
        np.where(measured, point.noise + point.problem.rho * share[places], risk)
        for share in (least(mistakes), 1 - least(count - mistakes))
    )
    return low, high


def chance_of_risk_above(limits: Array, columns: Columns, point: Point, level: float) -> Number:
    """How often a trial's true risk is above its own limit.

    Noise in a measured risk would bias a plain count. So the low end counts the trials that are
    above beyond that noise, and the high end those that may be. If they differ, it is a bracket.
    """
    trials, limits = len(limits), limits + 1e-12
    if "risk_error" not in columns or not columns["risk_error"].any():
        return intervals.proportion(int(np.sum(columns["risk"] > limits)), trials, level)
    if point.loss.range is None:
        return NO_LIMITS
    spare = (1 - level) / 10
    surely, maybe = (
        intervals.proportion(int(np.sum(risk > limits)), trials, level + spare)
        for risk in risk_limits(columns, point, spare)
    )
    if surely == maybe:
        return surely.noted(REASONS["fresh_points"], "fresh_points")
    return bracket(surely.span[0], maybe.span[1], trials).noted(REASONS["fresh_points"])
