"""Simulated trials, and the outcomes that they measure."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from tuiexplore.core.bounds.evaluation import unmet
from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.ends import End
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled import replicas
from tuiexplore.core.measure.sampled.certificates import (
    certificate_numbers,
    ids_of,
    posterior_numbers,
    reading,
)
from tuiexplore.core.measure.sampled.fresh_points import NO_LIMITS, risk_limits, risk_range
from tuiexplore.core.measure.sampled.loss_information import estimated_loss_cmi
from tuiexplore.core.measure.sampled.own_values import value_numbers
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.quantities import ENTROPIES, OF_OUTPUT, OUTCOMES

_BRACKET_TRIALS = 10_000


@dataclass(frozen=True)
class Trials(Task):
    kind = "trials"
    urgent = True

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if not point.learner.listed_class(point.problem):
            needs = "needs a finite class on points that can be listed"
            yield Obstacle(["uniform_gap"], unavailable("foreign", needs))
        for bound in BOUNDS.certificates.values():
            if lacking := unmet(bound, point.facts):
                yield Obstacle([bound.id], lacking.number)
        if effort.trials:
            yield cls(point, effort.trials)
        else:
            ids = (*OUTCOMES, "loss_cmi", *point.learner.extras, *_certified(point))
            yield Obstacle(ids, NO_TRIALS)

    @property
    def gives(self) -> tuple[str, ...]:
        point, learner, problem = self.point, self.point.learner, self.point.problem
        ids = [*(OUTCOMES if learner.listed_class(problem) else OF_OUTPUT), "loss_cmi"]
        ids += [*learner.extras, *_certified(point)]
        if point.facts.posterior is True:
            ids.append("mi.kl")
        if problem.distribution.row_counts() is not None:
            ids.append("unseen_risk")
        if problem.support_size:
            ids += ENTROPIES if learner.randomised else (*ENTROPIES, "replicability")
        return tuple(ids)

    def serves(self, ids: Collection[str]) -> bool:
        """Only the trials show which values a user's learner gives, or that it has a posterior."""
        return super().serves(ids) or bool(self.point.learner.file and ids)

    def draw(self, size: int, streams: Streams) -> Columns:
        return self.point.learner.simulate(self.point.problem, self.point.m, size, streams)

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point, risk, train = self.point, columns["risk"], columns["train"]
        added = value_numbers(columns, point, level) | posterior_numbers(columns, point, level)
        added |= certificate_numbers(reading(None, point), point, columns, level)
        if (ends := point.loss.range) is None:
            return _of_unbounded_loss(columns, point, level) | added
        least, most = ends
        scaled_risk, scaled_train = ((each - least) / (most - least) for each in (risk, train))
        numbers = {
            "risk": intervals.mean(risk, level, *risk_range(point)),
            "gap": intervals.mean(risk - train, level, least - most, most - least),
            "loss_cmi": estimated_loss_cmi(scaled_risk, scaled_train, level),
            **_tails(risk, np.abs(risk - train), point, level),
        }
        if "risk_error" in columns and columns["risk_error"].any():
            numbers = _allowing_for_fresh_points(numbers, columns, point, level)
        if "uniform_gap" in columns:
            numbers["uniform_gap"] = intervals.mean(columns["uniform_gap"], level)
        numbers |= added
        if "unseen_risk" in columns:
            numbers["unseen_risk"] = _unseen_risk(columns["unseen_risk"], level)
        if "output" in columns:
            numbers |= replicas.from_fingerprints(
                columns["output"], level, point.learner.randomised
            )
        return numbers | {"train": intervals.mean(train, level, least, most)}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        """The loss is one test of whether an example was seen, so it shows some information."""
        if (ends := self.point.loss.range) is None:
            return
        least, width, level = ends[0], ends[1] - ends[0], 1 - 2 * chance
        risk, train = ((columns[id][:_BRACKET_TRIALS] - least) / width for id in ("risk", "train"))
        gap = intervals.mean(risk - train, level, -1).size()
        yield End("tv_stability", "low", gap.span[0], len(risk))
        yield End("pair_cmi", "low", estimated_loss_cmi(risk, train, level).span[0], len(risk))
        seen, fresh = intervals.mean(train, level).span[1], intervals.mean(risk, level).span[0]
        if seen < fresh < 1:
            divergence = scipy.special.rel_entr([seen, 1 - seen], [fresh, 1 - fresh]).sum()
            yield End("ismi", "low", float(divergence), len(risk))


def _certified(point: Point) -> tuple[str, ...]:
    """The ids of the certificates' rows that the trials give."""
    return ids_of([*reading(None, point), *reading("posterior_kl", point)])


def _unseen_risk(risks: Array, level: float) -> Number:
    if 2 * len(known := risks[~np.isnan(risks)]) <= len(risks):
        return unavailable("undefined", "most samples of this size hold every row of the table")
    return intervals.mean(known, level)


def _of_unbounded_loss(columns: Columns, point: Point, level: float) -> dict[str, Number]:
    """Quantiles and chances need no range. A mean is given only if its interval can be trusted."""
    risk, train = columns["risk"], columns["train"]

    def mean(values: Array) -> Number:
        if interval := intervals.unbounded_mean(values, level):
            return interval.noted("the loss is unbounded, so its tails are taken to be as seen")
        seen = "all gave one value" if not np.ptp(values) else "are too few for a tail this heavy"
        return unavailable(
            "few_trials", f"the loss is unbounded, and {len(values):,} trials {seen}"
        )

    numbers = {"risk": mean(risk), "train": mean(train), "gap": mean(risk - train)}
    numbers["loss_cmi"] = unavailable("assumption", "needs a bounded loss")
    tails = ("abs_gap", "risk_quantile", "gap_quantile", "failure")
    if "risk_error" in columns and columns["risk_error"].any():
        return numbers | dict.fromkeys(tails, NO_LIMITS)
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
        return intervals.upper_quantile(values, delta, level, least, most)

    return {
        "abs_gap": intervals.mean(distance, level, 0, width),
        "risk_quantile": quantile(risk, min(least, risk.min()), most),
        "gap_quantile": quantile(distance, 0, width),
        "failure": intervals.proportion(int(fails(risk, point).sum()), len(risk), level),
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
