"""Simulated trials, and the outcomes that they measure."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from tuiexplore.core.measure import replicas
from tuiexplore.core.measure.certifying import certificate_numbers, ids_of, reading
from tuiexplore.core.measure.ends import End
from tuiexplore.core.measure.fresh_points import risk_limits, risk_range
from tuiexplore.core.measure.loss_information import estimated_loss_cmi
from tuiexplore.core.measure.own_values import own_numbers, possible_ids
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.supersamples import in_batches
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics import intervals
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.results.numbers import Number, estimate, unavailable
from tuiexplore.core.results.quantities import ENTROPIES, OF_OUTPUT, OUTCOMES

_BRACKET_TRIALS = 10_000


@dataclass(frozen=True)
class Trials(Task):
    kind = "trials"
    urgent = True

    @property
    def gives(self) -> tuple[str, ...]:
        learner, problem = self.point.learner, self.point.problem
        ids: tuple[str, ...] = (
            *(OUTCOMES if learner.listed_class(problem) else OF_OUTPUT),
            "loss_cmi",
        )
        ids += (*learner.extras, *ids_of(reading(None, self.point)))
        if problem.distribution.row_counts() is not None:
            ids += ("unseen_risk",)
        return (*ids, *ENTROPIES) if problem.support_size else ids

    @property
    def may_give(self) -> tuple[str, ...]:
        return possible_ids() if self.point.learner.file else ()

    @property
    def nanoseconds(self) -> float:
        return self.point.learner.cost(self.point.problem, self.point.m).nanoseconds

    def slowdown(self, size: int) -> float:
        if not (learner := in_batches(self.point)):
            return 1.0
        each = partial(learner.batch_nanoseconds, self.point.problem, self.point.m)
        return each(min(size, self.largest_block)) / each(self.largest_block)

    def draw(self, size: int, streams: Streams) -> Columns:
        return self.point.learner.simulate(self.point.problem, self.point.m, size, streams)

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point, risk, train = self.point, columns["risk"], columns["train"]
        added = _extras(columns, point, level) | own_numbers(columns, point, level)
        if (ends := point.loss.range) is None:
            return _of_unbounded_loss(columns, point, level) | added
        least, most = ends
        scaled_risk, scaled_train = ((each - least) / (most - least) for each in (risk, train))
        numbers = {
            "risk": estimate(*intervals.mean(risk, level, *risk_range(point))),
            "gap": estimate(*intervals.mean(risk - train, level, least - most, most - least)),
            "loss_cmi": estimated_loss_cmi(scaled_risk, scaled_train, level),
            **_tails(risk, np.abs(risk - train), point, level),
        }
        if "risk_error" in columns and columns["risk_error"].any():
            numbers = _allowing_for_fresh_points(numbers, columns, point, level)
        if "uniform_gap" in columns:
            numbers["uniform_gap"] = estimate(*intervals.mean(columns["uniform_gap"], level))
        numbers |= added
        numbers |= certificate_numbers(reading(None, point), point, columns, level)
        if "unseen_risk" in columns:
            numbers["unseen_risk"] = _unseen_risk(columns["unseen_risk"], level)
        if "output" in columns:
            numbers |= replicas.from_fingerprints(
                columns["output"], level, point.learner.randomised
            )
        return numbers | {"train": estimate(*intervals.mean(train, level, least, most))}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        """The loss is one test of whether an example was seen, so it shows some information."""
        if (ends := self.point.loss.range) is None:
            return
        least, width, level = ends[0], ends[1] - ends[0], 1 - 2 * chance
        risk, train = ((columns[id][:_BRACKET_TRIALS] - least) / width for id in ("risk", "train"))
        gap = estimate(*intervals.mean(risk - train, level, -1)).size()
        yield End("tv_stability", "low", gap.span[0], len(risk))
        yield End("pair_cmi", "low", estimated_loss_cmi(risk, train, level).span[0], len(risk))
        seen, fresh = intervals.mean(train, level).high, intervals.mean(risk, level).low
        if seen < fresh < 1:
            divergence = scipy.special.rel_entr([seen, 1 - seen], [fresh, 1 - fresh]).sum()
            yield End("ismi", "low", float(divergence), len(risk))


def _unseen_risk(risks: Array, level: float) -> Number:
    if 2 * len(known := risks[~np.isnan(risks)]) <= len(risks):
        return unavailable("undefined", "most samples of this size hold every row of the table")
    return estimate(*intervals.mean(known, level))


def _extras(columns: Columns, point: Point, level: float) -> dict[str, Number]:
    """A size has no useful ceiling, so a rare large one is allowed twice the largest seen."""
    return {
        id: estimate(*intervals.mean(columns[id], level, most=2 * columns[id].max() + 1))
        for id in point.learner.extras
    }


def _of_unbounded_loss(columns: Columns, point: Point, level: float) -> dict[str, Number]:
    """Quantiles and chances need no range. A mean is given only if its interval can be trusted."""
    risk, train = columns["risk"], columns["train"]

    def mean(values: Array) -> Number:
        if interval := intervals.unbounded_mean(values, level):
            return estimate(
                *interval, "the loss is unbounded, so its tails are taken to be as seen"
            )
        seen = "all gave one value" if not np.ptp(values) else "are too few for a tail this heavy"
        return unavailable(
            "few_trials", f"the loss is unbounded, and {len(values):,} trials {seen}"
        )

    numbers = {"risk": mean(risk), "train": mean(train), "gap": mean(risk - train)}
    numbers["loss_cmi"] = unavailable("assumption", "needs a bounded loss")
    tails = ("abs_gap", "risk_quantile", "gap_quantile", "failure")
    if "risk_error" in columns and columns["risk_error"].any():
        why = "the loss is unbounded, so fresh points set no limits on one trial's risk"
        return numbers | dict.fromkeys(tails, unavailable("assumption", why))
    distance = np.abs(risk - train)
    return numbers | _tails(risk, distance, point, level) | {"abs_gap": mean(distance)}


def fails(risk: Array, point: Point) -> Array:
    """R > η + ε, where a risk that only rounding puts above does not count."""
    return risk > (point.noise + point.epsilon) * (1 + 1e-12)


def _tails(risk: Array, distance: Array, point: Point, level: float) -> dict[str, Number]:
    """The outcomes that are not linear in a trial's risk."""
    if ends := point.loss.range:
        least, most, width = risk_range(point)[0], ends[1], ends[1] - ends[0]
    else:
        least, most, width = risk.min(), risk.max(), distance.max()
    delta, needed = point.delta, intervals.trials_for_quantile(point.delta, level)

    def quantile(values: Array, least: float, most: float) -> Number:
        if len(values) < needed:
            count = f"{math.ceil(needed):,}" if needed < 1e12 else f"{needed:.1e}"
            return unavailable("few_trials", f"δ = {delta:g} needs at least {count} trials")
        return estimate(*intervals.upper_quantile(values, delta, level, least, most))

    return {
        "abs_gap": estimate(*intervals.mean(distance, level, 0, width)),
        "risk_quantile": quantile(risk, min(least, risk.min()), most),
        "gap_quantile": quantile(distance, 0, width),
        "failure": estimate(*intervals.proportion(int(fails(risk, point).sum()), len(risk), level)),
    }


def _allowing_for_fresh_points(
    numbers: dict[str, Number], columns: Columns, point: Point, level: float
) -> dict[str, Number]:
    """Noise in each trial's risk leaves means unbiased but fattens tails, so widen those.

    A tenth of the chance of error goes to limits that hold for every trial's risk at once.
    """
    train, error = columns["train"], columns["risk_error"]
    spare = (1 - level) / 10
    low, high = risk_limits(columns, point, spare)
    nearest = np.maximum(np.maximum(low - train, train - high), 0)
    farthest = np.maximum(high - train, train - low)
    below = _tails(low, nearest, point, level + spare)
    above = _tails(high, farthest, point, level + spare)
    # Noise can only raise the mean of |G|, and by no more than its own standard deviation.
    measured = numbers["abs_gap"]
    below["abs_gap"] = measured._replace(low=max(measured.span[0] - float(error.mean()), 0.0))
    above["abs_gap"] = measured

    note = f"each trial's risk is measured on {fresh_points(point.m):,} fresh points"
    noted = {
        id: n if n.value is None else n.noted(note, "fresh_points") for id, n in numbers.items()
    }
    for id, lower in below.items():
        if lower.value is None:
            noted[id] = lower
        else:
            widened = noted[id]._replace(low=lower.span[0], high=above[id].span[1])
            noted[id] = widened.noted("interval widened for it")
    return noted
