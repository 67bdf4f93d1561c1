"""Certificates on drawn samples: their mean, their spread, and how often they fail."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import scipy

from tuiexplore.core.bounds.certificates import CERTIFICATES, certified, sharpnesses, unmet
from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.bounds.registry import Bound
from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.measure.fresh_points import chance_of_risk_above
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics import intervals
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import Score
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.numbers import NotApplicable, Number, estimate, unavailable
from tuiexplore.core.specs import limits

MOST_SAMPLES = 2000
_MOST_WITH_MARGINS, _FEWEST = 200, 16
_TASK_NANOSECONDS, _DEAREST = 5e7, 2e9
_MARGIN_GROUPS = 256


def needing(column: str | None) -> list[Bound]:
    """The certificates that need this column. None means those that the trials alone serve."""

    def own_column(bound: Bound) -> str | None:
        return next((c for c in ("divergence", "smoothed_errors") if c in bound.parameters), None)

    return [bound for bound in CERTIFICATES.values() if own_column(bound) == column]


def reading(column: str | None, point: Point) -> list[Bound]:
    """Those of them that apply."""
    return [bound for bound in needing(column) if not unmet(bound, point.facts)]


def ids_of(bounds: list[Bound]) -> tuple[str, ...]:
    return tuple(b.id.replace("certificate", row, 1) for b in bounds for row in CERTIFICATE_ROWS)


def certificate_numbers(
    bounds: list[Bound], point: Point, columns: Columns, level: float, facts: Facts | None = None
) -> dict[str, Number]:
    columns = {name: column[:MOST_SAMPLES] for name, column in columns.items()}
    numbers: list[Number] = []
    for bound in bounds:
        values = certified(bound, point.settings, facts or point.facts, columns)
        least, most = point.loss.range or (0, 0)
        # A rare sample could change a certificate by about the range of the loss.
        ceiling = max(float(values.max()), float(values.min()) + most - least)
        failure = chance_of_risk_above(values, columns, point, level)
        mean = estimate(*intervals.long_tailed_mean(values, level, least, ceiling))
        numbers += [mean, failure, _spread(values, level, ceiling - least)]
    return dict(zip(ids_of(bounds), numbers, strict=True))


def _spread(values: Array, level: float, width: float) -> Number:
    if (count := len(values)) < _FEWEST:
        return unavailable("few_trials", f"needs at least {_FEWEST} trials")
    squares = (values - values.mean()).round(12) ** 2 * count / (count - 1)
    *ends, _ = intervals.long_tailed_mean(squares, level, 0, max(width**2, float(squares.max())))
    value, low, high = (math.sqrt(max(end, 0)) for end in ends)
    return estimate(value, low, high, count)


@dataclass(frozen=True)
class Divergences(Task):
    """Each sample's posterior: its divergence from the prior, and its mean errors."""

    kind = "posteriors"

    @property
    def gives(self) -> tuple[str, ...]:
        return ("mi.kl", *ids_of(reading("divergence", self.point)))

    @property
    def nanoseconds(self) -> float:
        return 2 * self.point.learner.cost(self.point.problem, self.point.m).nanoseconds

    def draw(self, size: int, streams: Streams) -> Columns:
        return self.point.learner.posterior_trials(self.point.problem, self.point.m, size, streams)

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point, size = self.point, self.point.facts.log_class_size
        most = 0.0 if isinstance(size, NotApplicable) else size
        return posterior_numbers(point, columns, level, most)


def posterior_numbers(
    point: Point, columns: Columns, level: float, most: float
) -> dict[str, Number]:
    """From each posterior's `divergence`, which is at most `most`, and its mean errors."""
    facts, most = replace(point.facts, posterior=True), max(most, columns["divergence"].max())
    numbers = {
        "mi.kl": estimate(*intervals.long_tailed_mean(columns["divergence"], level, 0, most))
    }
    for bound in needing("divergence"):
        if lacking := unmet(bound, facts):
            numbers[bound.id] = lacking.number
        else:
            numbers |= certificate_numbers([bound], point, columns, level, facts)
    return numbers


@dataclass(frozen=True)
class Margins(Task):
    """Plain fits, since the fast paths never form the margins."""

    kind = "margins"
    patient = True

    @property
    def gives(self) -> tuple[str, ...]:
        return ids_of(reading("smoothed_errors", self.point))

    @property
    def nanoseconds(self) -> float:
        learner, problem, m = self.point.learner, self.point.problem, self.point.m
        plain = Learner.cost(learner, problem, m).nanoseconds + 400_000
        return plain + 20 * m * _features(self.point) + learner.fit_nanoseconds(problem, m)

    @property
    def cells(self) -> int:
        return 2**16 + self.point.m * self.point.n + (self.point.problem.support_size or 0)

    def draw(self, size: int, streams: Streams) -> Columns:
        scores, errors = zip(*(self._trial(streams) for _ in range(size)), strict=True)
        risk, error, _ = zip(*scores, strict=True)
        return {
            "risk": np.array(risk),
            "risk_error": np.array(error),
            "smoothed_errors": np.array(errors),
        }

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        bounds = reading("smoothed_errors", self.point)
        return certificate_numbers(bounds, self.point, columns, level)

    def _trial(self, streams: Streams) -> tuple[Score, Array]:
        learner, problem, m = self.point.learner, self.point.problem, self.point.m
        sample = problem.draw(m, streams.data)
        hypothesis = learner.fit(sample, streams.coins)
        errors = smoothed_errors(learner.margins(hypothesis, sample))
        return problem.score(hypothesis, m, streams.fresh), errors


def smoothed_errors(margins: Array) -> Array:
    """The mean of Φ(−tγ) at each t. Margins that are close in rank are taken at their mean."""
    margins, m = np.sort(margins), len(margins)
    groups = min(m, max(_MARGIN_GROUPS, 2 * math.isqrt(m)))
    starts = np.arange(groups) * m // groups
    # A group never spans a wide step, as the margins on a small cube have.
    steps = np.flatnonzero(np.diff(margins) > np.ptp(margins) / groups) + 1
    starts = np.union1d(starts, steps)
    sizes = np.diff(starts, append=m)
    means = np.add.reduceat(margins, starts) / sizes
    return np.asarray(scipy.special.ndtr(-np.outer(sharpnesses(m), means)) @ sizes / m)


def _features(point: Point) -> int:
    return max(point.n, 0 if isinstance(point.facts.vc, NotApplicable) else point.facts.vc)


def certifying_tasks(point: Point, trials: int) -> Iterator[Task]:
    """Their trials follow from cost formulas, so that they take only a moment."""
    if trials and point.facts.posterior is True:
        yield Divergences(point, _count(Divergences(point, 1), trials, MOST_SAMPLES))
    if trials and reading("smoothed_errors", point) and not margins_obstacle(point, trials):
        yield Margins(point, _count(Margins(point, 1), trials, _MOST_WITH_MARGINS))


def margins_obstacle(point: Point, trials: int) -> Number | None:
    usual = min(trials, MOST_SAMPLES) * point.learner.cost(point.problem, point.m).nanoseconds
    too_dear = _FEWEST * Margins(point, 1).nanoseconds > max(_DEAREST, usual)
    if too_dear or point.m * point.n > limits.MARGIN_CELLS:
        return unavailable("too_large", "needs a smaller problem: it fits whole samples one by one")
    return None


def _count(task: Task, trials: int, most: int) -> int:
    point = task.point
    usual = min(trials, MOST_SAMPLES) * point.learner.cost(point.problem, point.m).nanoseconds
    affordable = int(max(_TASK_NANOSECONDS, usual / 20) / task.nanoseconds)
    return min(trials, most, max(affordable, _FEWEST))
