"""Simulated trials, and the outcomes that they measure."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from tuiexplore.core import intervals, stability
from tuiexplore.core.arrays import Array, Columns
from tuiexplore.core.point import Point
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.quantities import ENTROPIES, OF_OUTPUT, OUTCOMES
from tuiexplore.core.rows import Number, estimate
from tuiexplore.core.seeds import Streams
from tuiexplore.core.tasks import Task


@dataclass(frozen=True)
class Trials(Task):
    kind = "trials"
    urgent = True

    @property
    def gives(self) -> tuple[str, ...]:
        learner, problem = self.point.learner, self.point.problem
        ids = (*(OUTCOMES if learner.listed_class(problem) else OF_OUTPUT), "loss_cmi")
        return (*ids, *learner.extras, *ENTROPIES * bool(problem.support_size))

    @property
    def nanoseconds(self) -> float:
        return self.point.learner.cost(self.point.problem, self.point.m).nanoseconds

    def draw(self, size: int, streams: Streams) -> Columns:
        return self.point.learner.simulate(self.point.problem, self.point.m, size, streams)

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point, risk, train = self.point, columns["risk"], columns["train"]
        numbers = {
            "risk": intervals.mean(risk, level, point.noise, 1 - point.noise),
            "gap": intervals.mean(risk - train, level, least=-1),
            "loss_cmi": _loss_cmi(risk, train, level),
            **_tails(risk, np.abs(risk - train), point, level),
        }
        if "risk_error" in columns and columns["risk_error"].any():
            numbers = _allowing_for_fresh_points(numbers, columns, point, level)
        if "uniform_gap" in columns:
            numbers["uniform_gap"] = intervals.mean(columns["uniform_gap"], level)
        for id in point.learner.extras:
            # A size has no useful ceiling, so a rare large one is allowed twice the largest seen.
            numbers[id] = intervals.mean(columns[id], level, most=2 * columns[id].max() + 1)
        if "output" in columns:
            numbers |= stability.from_fingerprints(
                columns["output"], level, point.learner.randomised
            )
        return numbers | {"train": intervals.mean(train, level)}


def fails(risk: Array, point: Point) -> Array:
    """R > η + ε, where a risk that only rounding puts above does not count."""
    return risk > (point.noise + point.epsilon) * (1 + 1e-12)


def _tails(risk: Array, distance: Array, point: Point, level: float) -> dict[str, Number]:
    """The outcomes that are not linear in a trial's risk."""
    return {
        "abs_gap": intervals.mean(distance, level),
        "risk_quantile": intervals.upper_quantile(
            risk, point.delta, level, min(point.noise, risk.min())
        ),
        "gap_quantile": intervals.upper_quantile(distance, point.delta, level),
        "failure": intervals.proportion(int(fails(risk, point).sum()), len(risk), level),
    }


def _allowing_for_fresh_points(
    numbers: dict[str, Number], columns: Columns, point: Point, level: float
) -> dict[str, Number]:
    """Noise in each trial's risk leaves means unbiased but fattens tails, so widen those.

    A tenth of the chance of error goes to limits that hold for every trial's risk at once.
    """
    risk, train, error = columns["risk"], columns["train"], columns["risk_error"]
    spare = (1 - level) / 10
    low, high = _risk_limits(risk, error > 0, point, spare / len(risk))
    nearest = np.maximum(np.maximum(low - train, train - high), 0)
    farthest = np.maximum(high - train, train - low)
    below = _tails(low, nearest, point, level + spare)
    above = _tails(high, farthest, point, level + spare)
    # Noise can only raise the mean of |G|, and by no more than its own standard deviation.
    measured = numbers["abs_gap"]
    below["abs_gap"] = measured._replace(low=max(measured.span[0] - float(error.mean()), 0.0))
    above["abs_gap"] = measured

    note = f"each trial's risk is measured on {fresh_points(point.m):,} fresh points"
    noted = {id: n if n.value is None else n._replace(note=note) for id, n in numbers.items()}
    for id, lower in below.items():
        if lower.value is None:
            noted[id] = lower
        else:
            widened = f"{note}; interval widened for it"
            noted[id] = numbers[id]._replace(
                low=lower.span[0], high=above[id].span[1], note=widened
            )
    return noted


def _risk_limits(risk: Array, measured: Array, point: Point, chance: float) -> tuple[Array, Array]:
    """Clopper and Pearson's limits on each measured risk. One is wrong with at most this chance."""
    count, inverse = fresh_points(point.m), scipy.special.betaincinv
    seen = np.rint((risk - point.noise) / point.rho * count)
    mistakes, places = np.unique(seen, return_inverse=True)

    def least(events: Array) -> Array:
        return np.where(
            events > 0, inverse(np.maximum(events, 1), count - events + 1, chance / 2), 0
        )

    low, high = (
        np.where(measured, point.noise + point.rho * share[places], risk)
        for share in (least(mistakes), 1 - least(count - mistakes))
    )
    return low, high


def loss_information(a: float, b: float) -> float:
    """(a+b)(ln 2 − h(a/(a+b))), for a = E[R(1−R̂)] and b = E[R̂(1−R)]."""
    if min(a, b) <= 1e-16 * max(a, b):
        return (a + b) * math.log(2)
    tilt = (a - b) / (a + b)
    return max(0.0, a * math.log1p(tilt) + b * math.log1p(-tilt))


def _loss_cmi(risk: Array, train: Array, level: float) -> Number:
    """Two ways to bracket it, each wide enough alone: by a and b, and by a − b and a + b.

    The first is the tighter where b is near zero, the second where a and b move together.
    """
    lost, won = risk * (1 - train), train * (1 - risk)
    a, b, total = (intervals.mean(values, level) for values in (lost, won, lost + won))
    gap = intervals.mean(lost - won, level, least=-1)
    # It is convex in (a, b) and zero where they are equal, so the corners give its range.
    by_parts = [loss_information(first, second) for first in a.span for second in b.span]
    by_gap = [
        loss_information((max(s, abs(g)) + g) / 2, (max(s, abs(g)) - g) / 2)
        for s in total.span
        for g in gap.span
    ]
    apart = a.span[0] > b.span[1] or b.span[0] > a.span[1]
    low = max(min(by_parts) * apart, min(by_gap) * gap.differs_from_zero)
    value = loss_information(float(lost.mean()), float(won.mean()))
    return estimate(value, min(low, value), max(min(max(by_parts), max(by_gap)), value), len(risk))
