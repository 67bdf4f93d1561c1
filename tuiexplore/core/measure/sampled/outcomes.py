"""The outcomes that a table of simulated trials gives: means, quantiles and chances of failure."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.quantities import OF_OUTPUT
from tuiexplore.core.results.trial_table import (
    Limits,
    TrialColumn,
    TrialTable,
    measurement_error_budget,
)

_NORMAL = "the loss is unbounded, so their mean is taken to be normal"


def misses(risk: Array, goal: float) -> Array:
    """Return whether each risk is above the goal by more than rounding."""
    return risk > goal * (1 + 1e-12)


def outcomes_at(point: Point) -> tuple[str, ...]:
    """Return the ids of the outcomes that trials or enumeration give at this point.

    `excess_risk` is left out, since it follows from `risk`.
    """
    uniform = ("uniform_gap",) if point.learner.listed_class(point.problem) else ()
    median = () if point.loss.range else ("gap_median",)
    return *OF_OUTPUT, *uniform, *median, *(() if point.least_risk is None else ("excess_failure",))


@dataclass(frozen=True)
class Outcomes:
    """An estimator of the outcomes in one point's table of trials.

    It computes one outcome at a time, so that a search pays only for those that it reads.
    """

    table: TrialTable
    point: Point
    level: float
    fresh_error: float
    """The mean standard error of the trials' risks. It is 0 unless they were measured."""

    def number(self, id: str) -> Number:
        """Estimate one outcome, with a note if the risks were measured on fresh points."""
        found = self._unnoted(id)
        if not self.fresh_error or found.value is None or id in ("train", "uniform_gap"):
            return found
        if id in ("risk", "gap"):  # Noise leaves a mean unbiased, but it fattens tails.
            return self.noted(found)
        found = self.noted(found).noted("interval widened for it")
        return found if self.point.loss.range else found.noted(_NORMAL)

    def noted(self, number: Number) -> Number:
        """Add a note on the fresh points to a number, if the risks were measured on any."""
        if not self.fresh_error or number.value is None:
            return number
        note = f"each trial's risk is measured on {fresh_points(self.point.m):,} fresh points"
        return number.noted(note, "fresh_points")

    def _unnoted(self, id: str) -> Number:
        point, risk = self.point, self.table.columns["risk"]
        if id in ("failure", "excess_failure"):
            best = point.noise if id == "failure" else point.least_risk or 0.0
            return self._share_above(risk, best + point.epsilon)
        if id in ("risk_quantile", "risk_median"):
            return self._quantile(risk, point.delta if id == "risk_quantile" else 0.5)
        if id == "gap_median":
            return self._quantile(self.table.columns["gap"], 0.5)
        if id == "gap_quantile":
            return self._quantile(_absolute(self.table.columns["gap"]), point.delta)
        if id in ("risk", "gap", "abs_gap") and point.has_infinite_variance:
            return unavailable("heavy_tail", "its variance is infinite, so trials give no interval")
        if id == "abs_gap":
            return self._mean_absolute_gap()
        return self._mean(self.table.columns[id])

    def _mean(self, column: TrialColumn) -> Number:
        """Estimate a column's mean. If it is unbounded, the interval must be trustworthy."""
        if math.isfinite(column.range[1]):
            return intervals.mean(column.values, self.level, *column.range)
        scale = float(np.median(np.abs(self.table.columns["risk"].values)))
        if interval := intervals.unbounded_mean(column.values, self.level, scale):
            return interval.noted("the loss is unbounded, so its tails are taken to be as seen")
        few = f"{self.table.size:,} trials are too few for a tail this heavy"
        return unavailable("few_trials", f"the loss is unbounded, and {few}")

    def _mean_absolute_gap(self) -> Number:
        """Estimate the mean absolute gap, with the low end lowered for noise in the risks.

        Noise can only raise the mean of |G|, and by no more than its own standard deviation.
        """
        found = self._mean(_absolute(self.table.columns["gap"]))
        if found.value is None or not self.fresh_error:
            return found
        return found._replace(low=max(found.span[0] - self.fresh_error, 0.0))

    def _share_above(self, risk: TrialColumn, goal: float) -> Number:
        def share(risks: Array, level: float) -> Number:
            return intervals.proportion(int(misses(risks, goal).sum()), len(risks), level)

        return self._widened(share, risk)

    def _quantile(self, column: TrialColumn, delta: float) -> Number:
        def quantile(values: Array, level: float) -> Number:
            return intervals.quantile_or_reason(values, delta, level, column.range)

        return self._widened(quantile, column)

    def _widened(self, statistic: Callable[[Array, float], Number], column: TrialColumn) -> Number:
        """Estimate a statistic, and widen its interval by the limits on each measured value.

        The statistic must be nondecreasing in each value.
        """
        found = statistic(column.values, self.level)
        if not column.is_measured or found.value is None:
            return found
        level = self.level + measurement_error_budget(self.level)
        below, above = (statistic(end, level) for end in column.limits(self.level))
        return below if below.value is None else found._replace(low=below.low, high=above.high)


def _absolute(column: TrialColumn) -> TrialColumn:
    """Return the absolute value of a column, with its limits."""

    def limits(level: float) -> Limits:
        low, high = column.limits(level)
        return np.maximum(np.maximum(low, -high), 0), np.maximum(high, -low)

    return TrialColumn(
        lambda: np.abs(column.values), (0, column.range[1]), limits if column.is_measured else None
    )
