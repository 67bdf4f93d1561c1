"""How many fits a point may use. That follows from the trials and the problem's size alone.

A size is counted in cells: roughly how many numbers a computation handles. An auxiliary task is any
task other than the trials.
"""

import math
from typing import NamedTuple

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.specs import limits

_SPARE_CELLS = 12 * 10**6
"""The cells that any one auxiliary task may handle, however few the trials are."""
_CASE_CELLS = 2048
"""A case with more cells than this counts as several against the exact limit."""
COUNTED_TRIALS = 2000
"""Trials beyond this number do not raise an auxiliary task's allowance of cells."""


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
        """Return the limits that an experiment's settings impose."""
        fits = experiment.fits or math.inf
        pairs = experiment.selectors, experiment.supersamples
        return cls(experiment.trials, experiment.exact_limit, experiment.m, fits, *pairs)


def auxiliary_fits(point: Point, trials: int, cells: float) -> int:
    """Return how many fits of `cells` cells each one auxiliary task may make.

    Its allowance of cells grows as the square root of the trials' total size. It is also limited to
    two fits for each trial, or 32 for a built-in learner that runs on count vectors.
    """
    of_trials = min(trials, COUNTED_TRIALS) * point.trial_cells
    room = max(_SPARE_CELLS, math.sqrt(of_trials * _SPARE_CELLS) / 2)
    for_each_trial = 32 if point.by_counts and not point.is_external else 2
    return min(int(room / cells), for_each_trial * trials)


def as_cases(fits: float, cells: float) -> float:
    """Convert `fits` fits of `cells` cells each into cases, the unit of the exact limit."""
    return fits * cells / _CASE_CELLS


def too_large(why: str) -> Number:
    """Return an unavailable number whose note asks for a smaller problem, and says why."""
    return unavailable("too_large", f"needs a smaller problem: {why}")


def too_large_to_draw(point: Point) -> Number | None:
    """Return an unavailable number if a sample is too large to hold in full, or else None."""
    name, cells = ("m", point.m) if point.by_counts else ("m·n", point.m * point.n)
    if cells > limits.SUPERSAMPLE_CELLS:
        return too_large(f"{name} is above {limits.SUPERSAMPLE_CELLS:,}")
    return None


def over_exact_limit(cases: float, limit: int) -> Number | None:
    """Return an unavailable number if `cases` exceeds the exact limit, or else None."""
    if cases <= limit:
        return None
    count = f"{cases:,.0f}" if cases < 1e9 else f"{cases:.0e}" if cases < 1e18 else "over 1e+18"
    return too_large(f"this has {count} cases, and the exact limit is {limit:,}")


def over_fits(needed: float, effort: Effort) -> Number:
    """Return the unavailable number for a row that needs more fits than are left."""
    return unavailable(
        "over_budget",
        f"needs {needed:,.0f} fits, and the limit of {effort.fits:,.0f} fits has no room for them",
    )
