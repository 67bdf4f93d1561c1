"""Certificates on drawn samples: their mean, their spread, and how often they fail."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from tuiexplore.core.bounds.certificates import posterior_scales
from tuiexplore.core.bounds.evaluation import unmet
from tuiexplore.core.bounds.registry import BOUNDS, Bound
from tuiexplore.core.learners.learner import CALL_CELLS
from tuiexplore.core.measure.budget import Effort, auxiliary_fits, too_large
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.tabling import certificate_column, trial_table
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import Score
from tuiexplore.core.results import intervals
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.numbers import NotApplicable, Number, estimate, infinite, unavailable
from tuiexplore.core.results.reasons import REASONS
from tuiexplore.core.results.trial_table import TrialColumn, TrialTable
from tuiexplore.core.specs import limits

MOST_SAMPLES = 2000
_MOST_WITH_MARGINS, _FEWEST = 200, 16
_MARGIN_GROUPS = 256
OVER_POSTERIOR = "risk and train are averaged over the posterior"
_FROM_DRAWS = "it reads errors that are estimated in each trial"
_LARGEST_TASK = 4 * 10**8
"""The most cells for the smallest task of margins, unless the trials take more."""


def from_trials() -> list[Bound]:
    """Return the certificates that can be computed from the usual trials, without margins."""
    return [b for b in BOUNDS.certificates.values() if "smoothed_errors" not in b.columns]


def margin_certificates(point: Point) -> list[Bound]:
    """Return the certificates that read margins and whose assumptions hold at this point."""
    reading = (b for b in BOUNDS.certificates.values() if "smoothed_errors" in b.columns)
    return [bound for bound in reading if not unmet(bound, point.facts)]


def ids_of(bounds: Iterable[Bound]) -> tuple[str, ...]:
    """Return the row ids of each certificate's mean, chance of failure and spread."""
    return tuple(b.id.replace("certificate", row, 1) for b in bounds for row in CERTIFICATE_ROWS)


def certificate_numbers(
    bounds: list[Bound], point: Point, drawn: Columns, level: float
) -> dict[str, Number]:
    """Return the rows of these certificates, by id, from the first `MOST_SAMPLES` trials.

    A certificate that does not apply gets an unavailable number that says why.
    """
    if not bounds:
        return {}
    table = trial_table(point, {name: column[:MOST_SAMPLES] for name, column in drawn.items()})
    averaged = table.over_posterior
    numbers: dict[str, Number] = {}
    for bound in bounds:
        of_posterior = averaged.columns if averaged else None
        column = certificate_column(bound, point, table.columns, of_posterior)
        if isinstance(column, NotApplicable):
            ids = [bound.id] if unmet(bound, point.facts) else ids_of([bound])
            numbers |= dict.fromkeys(ids, column.number)
            continue
        is_averaged = averaged is not None and "posterior_kl" in bound.columns
        found = _summary(column, averaged if averaged and is_averaged else table, point, level)
        if is_averaged and bound.file:
            found = [n if n.value is None else n.noted(OVER_POSTERIOR) for n in found]
        numbers |= dict(zip(ids_of([bound]), found, strict=True))
    return numbers


def _summary(column: TrialColumn, table: TrialTable, point: Point, level: float) -> list[Number]:
    """Return a certificate's mean, its chance of failure, and its standard deviation."""
    values = column.values
    if lacking := np.count_nonzero(np.isnan(values)):
        why = f"it gave no number in {lacking:,} of {len(values):,} trials"
        return [unavailable("undefined", why)] * 3
    failure = _failure(column, table, level)
    if np.abs(values).max() > 1e100:
        unbounded = infinite("overflow", "it is infinite, or nearly so, in some trials")
        return [unbounded, failure, unbounded]
    least, most = point.loss.range or (0, 0)
    # A rare sample could change a certificate by about the range of the loss.
    ceiling = max(float(values.max()), float(values.min()) + most - least)
    least = min(least, float(values.min()))
    mean = intervals.long_tailed_mean(values, level, least, ceiling)
    if column.is_measured:
        mean = mean.noted(_FROM_DRAWS)
    return [mean, failure, _spread(values, level, ceiling - least)]


def _failure(column: TrialColumn, table: TrialTable, level: float) -> Number:
    """Estimate how often a trial's true risk is above its certificate.

    Noise in a measured risk would bias a plain count. So the low end counts the trials that are
    above beyond that noise, and the high end those that may be.
    """
    risk = table.columns["risk"]
    (low, high), (least, most) = risk.limits(level), column.limits(level)
    surely = low > most + 1e-12
    if not (risk.is_measured or column.is_measured):
        return table.chance(surely, surely, level)
    found = table.chance(surely, high > least + 1e-12, level)
    note = _FROM_DRAWS if column.is_measured else REASONS["fresh_points"]
    return found.noted(note, None if found.is_bracket else "fresh_points")


def _spread(values: Array, level: float, width: float) -> Number:
    if (count := len(values)) < _FEWEST:
        return unavailable("few_trials", f"needs at least {_FEWEST} trials")
    squares = (values - values.mean()).round(12) ** 2 * count / (count - 1)
    variance = intervals.long_tailed_mean(squares, level, 0, max(width**2, float(squares.max())))
    value, low, high = (math.sqrt(max(end or 0, 0)) for end in (variance.value, *variance.span))
    return estimate(value, low, high, count)


@dataclass(frozen=True)
class Margins(Task):
    """A task whose trials record margins, for the certificates that read them.

    It fits samples one by one, since the fast paths never form the margins.
    """

    kind = "margins"
    low_priority = True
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
            fits = auxiliary_fits(point, trials, 3 * one.size)
            yield cls(point, min(trials, _MOST_WITH_MARGINS, max(fits, _FEWEST)))

    @property
    def gives(self) -> tuple[str, ...]:
        return ids_of(margin_certificates(self.point))

    @cached_property
    def size(self) -> float:
        """The cells of a plain fit, each example's features, and each margin at each t."""
        point, vc = self.point, self.point.facts.vc
        features = max(point.n, 0 if isinstance(vc, NotApplicable) else vc)
        plain = point.n * (point.m + (point.problem.support_size or 0))
        return point.trial_cells + plain + 12 * CALL_CELLS + 2 * point.m * features

    @property
    def cells(self) -> int:
        return 2**16 + self.point.m * self.point.n + (self.point.problem.support_size or 0)

    def draw(self, size: int, streams: Streams) -> Columns:
        scores, trains, errors = zip(*(self._trial(streams) for _ in range(size)), strict=True)
        risk, error, _ = zip(*scores, strict=True)
        return {
            "risk": np.array(risk),
            "risk_error": np.array(error),
            "train": np.array(trains),
            "smoothed_errors": np.array(errors),
        }

    def table(self, columns: Columns) -> TrialTable:
        return trial_table(self.point, columns)

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        bounds = margin_certificates(self.point)
        return certificate_numbers(bounds, self.point, columns, level)

    def _trial(self, streams: Streams) -> tuple[Score, float, Array]:
        learner, problem, m = self.point.learner, self.point.problem, self.point.m
        sample = problem.draw(m, streams.data)
        hypothesis = learner.fit(sample, streams.coins)
        errors = smoothed_errors(sample.y * hypothesis.cosines(sample.x))
        train = float(sample.losses(hypothesis).mean())
        return problem.score(hypothesis, m, streams.fresh), train, errors


def smoothed_errors(margins: Array) -> Array:
    """Return the mean of Φ(−tγ) over the margins γ, for each t in `posterior_scales(m)`.

    For speed, margins that are close in rank are replaced by their mean.
    """
    margins, m = np.sort(margins), len(margins)
    groups = min(m, max(_MARGIN_GROUPS, 2 * math.isqrt(m)))
    starts = np.arange(groups) * m // groups
    # A group never spans a wide step, as the margins on a small cube have.
    steps = np.flatnonzero(np.diff(margins) > np.ptp(margins) / groups) + 1
    starts = np.union1d(starts, steps)
    sizes = np.diff(starts, append=m)
    means = np.add.reduceat(margins, starts) / sizes
    return np.asarray(scipy.special.ndtr(-np.outer(posterior_scales(m), means)) @ sizes / m)
