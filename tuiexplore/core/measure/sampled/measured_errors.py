"""Limits on each trial's true errors, where they were measured on fresh points or by draws."""

import math

import numpy as np
import scipy

from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.results.trial_table import UNBOUNDED, Limits, measurement_error_budget


def risk_range(point: Point) -> tuple[float, float]:
    """Return the least and the most that a risk can be, allowing for label noise."""
    least, most = point.loss.range or UNBOUNDED
    return least + point.noise, most - point.noise


def risk_limits(drawn: Columns, point: Point, level: float) -> Limits:
    """Return limits on each risk measured on fresh points, which hold for all trials at once.

    They are Clopper and Pearson's for a count of mistakes, Hoeffding's for any other bounded mean,
    and Student's for an unbounded one.
    """
    risk, measured = drawn["risk"], drawn["risk_error"] > 0
    count, each = fresh_points(point.m), measurement_error_budget(level) / len(risk)
    if point.loss.range is None:
        return student_limits(risk, drawn["risk_error"], count, UNBOUNDED, each)
    if not point.loss.labels or "kl" in drawn:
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


def student_limits(
    means: Array, errors: Array, draws: float, ends: tuple[float, float], each: float
) -> Limits:
    """Return Student's limits on means of `draws` values, from their standard errors.

    Each pair of limits is wrong with probability `each`, and is clipped to the range `ends`.
    """
    slack = -scipy.special.stdtrit(draws - 1, each / 2) * errors
    low, high = np.clip(means - slack, *ends), np.clip(means + slack, *ends)
    return np.minimum(low, means), np.maximum(high, means)
