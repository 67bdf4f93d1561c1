"""How many fits a point may use. That follows from the trials and the problem's size alone.

A size is counted in cells: roughly how many numbers are handled.
"""

import math
from typing import NamedTuple

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.specs import limits

_SPARE_CELLS = 12 * 10**6
"""What any one task beside the trials may handle, however few the trials are."""
_CASE_CELLS = 2048
"""A larger case than this counts as several against the exact limit."""
COUNTED_TRIALS = 2000
"""More trials than this buy nothing but trials."""


class Effort(NamedTuple):
    """What the user is willing to spend at each point."""

    trials: int
    exact_limit: int
    tested_at: tuple[int, ...]
    """The values of m from which to choose those for self-tests of a user's learner."""
    fits: float = math.inf
    """The most fits of all kinds."""
    selectors: int | None = None
    supersamples: int | None = None

    @classmethod
    def of(cls, experiment: Experiment) -> "Effort":
        fits = experiment.fits or math.inf
        pairs = experiment.selectors, experiment.supersamples
        return cls(experiment.trials, experiment.exact_limit, experiment.m, fits, *pairs)


def spare_fits(point: Point, trials: int, cells: float) -> int:
    """How many fits of this size one task beside the trials may make.

    Its room grows as the root of the trials' size. Fits that are made one by one are also held to
    two for each trial.
    """
    of_trials = min(trials, COUNTED_TRIALS) * point.trial_cells
    room = max(_SPARE_CELLS, math.sqrt(of_trials * _SPARE_CELLS) / 2)
    for_each_trial = 32 if point.by_counts and not point.is_foreign else 2
    return min(int(room / cells), for_each_trial * trials)


def as_cases(fits: float, cells: float) -> float:
    """What this many fits, each of this size, count as against the exact limit."""
    return fits * cells / _CASE_CELLS


def too_large(why: str) -> Number:
    return unavailable("too_large", f"needs a smaller problem: {why}")


def too_large_to_draw(point: Point) -> Number | None:
    """The reason for a row that needs each example of a sample, if there are too many to hold."""
    name, cells = ("m", point.m) if point.by_counts else ("m·n", point.m * point.n)
    if cells > limits.SUPERSAMPLE_CELLS:
        return too_large(f"{name} is above {limits.SUPERSAMPLE_CELLS:,}")
    return None


def over_exact_limit(cases: float, limit: int) -> Number | None:
    """The reason for a row that needs this many cases, or None if they are within the limit."""
    if cases <= limit:
        return None
    count = f"{cases:,.0f}" if cases < 1e9 else f"{cases:.0e}" if cases < 1e18 else "over 1e+18"
    return too_large(f"this has {count} cases, and the exact limit is {limit:,}")


def over_fits(needed: float, effort: Effort) -> Number:
    """The reason for a row that needs more fits than are left."""
    return unavailable(
        "over_budget",
        f"needs {needed:,.0f} fits, and the limit of {effort.fits:,.0f} fits has no room for them",
    )
