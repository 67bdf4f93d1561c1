"""Certificates on drawn samples: their mean, their spread, and how often they fail."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from tuiexplore.core.bounds.certificates import certified, sharpnesses
from tuiexplore.core.bounds.evaluation import unmet
from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.bounds.registry import BOUNDS, Bound
from tuiexplore.core.learners.learner import CALL_CELLS
from tuiexplore.core.learners.posterior_averages import POSTERIOR
from tuiexplore.core.measure.budget import Effort, spare_fits, too_large
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.fresh_points import chance_of_risk_above
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import Score
from tuiexplore.core.results import intervals
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.numbers import NotApplicable, Number, estimate, unavailable
from tuiexplore.core.specs import limits

MOST_SAMPLES = 2000
_MOST_WITH_MARGINS, _FEWEST = 200, 16
_MARGIN_GROUPS = 256
_LARGEST_TASK = 4 * 10**8
"""In cells, unless the trials are larger."""


def needing(column: str | None) -> list[Bound]:
    """The certificates that need this column. None means those that the trials alone serve."""

    def own_column(bound: Bound) -> str | None:
        return next((c for c in bound.columns if c != "train"), None)

    return [bound for bound in BOUNDS.certificates.values() if own_column(bound) == column]


def reading(column: str | None, point: Point) -> list[Bound]:
    """Those of them that apply."""
    return [bound for bound in needing(column) if not unmet(bound, point.facts)]


def ids_of(bounds: Iterable[Bound]) -> tuple[str, ...]:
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
        mean = intervals.long_tailed_mean(values, level, least, ceiling)
        numbers += [mean, failure, _spread(values, level, ceiling - least)]
    return dict(zip(ids_of(bounds), numbers, strict=True))


def _spread(values: Array, level: float, width: float) -> Number:
    if (count := len(values)) < _FEWEST:
        return unavailable("few_trials", f"needs at least {_FEWEST} trials")
    squares = (values - values.mean()).round(12) ** 2 * count / (count - 1)
    variance = intervals.long_tailed_mean(squares, level, 0, max(width**2, float(squares.max())))
    value, low, high = (math.sqrt(max(end or 0, 0)) for end in (variance.value, *variance.span))
    return estimate(value, low, high, count)


def posterior_numbers(trials: Columns, point: Point, level: float) -> dict[str, Number]:
    """`mi.kl` and the PAC-Bayes certificates, if every trial gave a posterior."""
    if POSTERIOR + "kl" not in trials or np.isnan(kl := trials[POSTERIOR + "kl"]).any():
        return {}
    columns = {k.removeprefix(POSTERIOR): v for k, v in trials.items() if k.startswith(POSTERIOR)}
    most = max(columns["largest kl"].max(), kl.max())
    numbers = {"mi.kl": intervals.long_tailed_mean(kl, level, 0, most)}
    facts, columns["posterior_kl"] = replace(point.facts, posterior=True), kl
    for bound in needing("posterior_kl"):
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
    fewest = _FEWEST

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        one, trials = cls(point, 1), effort.trials
        if not one.gives:
            return
        largest = max(_LARGEST_TASK, min(trials, MOST_SAMPLES) * point.trial_cells)
        if not trials:
            yield Obstacle(one.gives, NO_TRIALS)
        elif _FEWEST * one.size > largest or point.m * point.n > limits.MARGIN_CELLS:
            yield Obstacle(one.gives, too_large("it fits whole samples one by one"))
        else:
            fits = spare_fits(point, trials, 3 * one.size)
            yield cls(point, min(trials, _MOST_WITH_MARGINS, max(fits, _FEWEST)))

    @property
    def gives(self) -> tuple[str, ...]:
        return ids_of(reading("smoothed_errors", self.point))

    @cached_property
    def size(self) -> float:
        """A plain fit, each example's features, and each margin at each value of t."""
        point, vc = self.point, self.point.facts.vc
        features = max(point.n, 0 if isinstance(vc, NotApplicable) else vc)
        plain = point.n * (point.m + (point.problem.support_size or 0))
        return point.trial_cells + plain + 12 * CALL_CELLS + 2 * point.m * features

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
        errors = smoothed_errors(sample.y * hypothesis.cosines(sample.x))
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
