"""Rows that describe a point's target or class. They are made only when a claim reads them."""

import math
from collections.abc import Collection, Iterator

from tuiexplore.core.analyses.claims.reading.names import SPECTRAL
from tuiexplore.core.analyses.spectra import target_summary
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.special_functions import log_growth
from tuiexplore.core.results.numbers import (
    NotApplicable,
    Number,
    bracket,
    exact,
    infinite,
    unavailable,
)
from tuiexplore.core.results.rows import Row
from tuiexplore.core.specs.errors import InputError

DESCRIBED = frozenset((*SPECTRAL, "weight", "influence", "size", "growth"))
_ON_CUBE_ONLY = "it is defined on the cube"


def described_rows(point: Point, ids: Collection[str]) -> Iterator[Row]:
    """Yield those rows in `ids` that describe the class's size or growth, or the spectrum."""
    if "size" in ids and not isinstance(log := point.facts.log_class_size, NotApplicable):
        size = exact(round(math.exp(log))) if log < 700 else infinite("overflow")
        yield Row(point.where, "size", size)
    for count in dict.fromkeys((point.m, 2 * point.m, point.m**2)) if "growth" in ids else ():
        if found := _growth(point, count):
            yield Row(point.where, "growth", found, count)
    if not (spectral := DESCRIBED & {*ids} - {"size", "growth"}):
        return
    try:
        rows, why = [row for row in target_summary(point) if row.id in spectral], _ON_CUBE_ONLY
    except InputError as error:
        rows, why = [], str(error).rstrip(".")
    yield from (row._replace(where=point.where) for row in rows)
    for id in sorted(spectral - {row.id for row in rows}):
        yield Row(point.where, id, unavailable("assumption", why))


def _growth(point: Point, count: int) -> Number | None:
    """Return the growth function of the learner's class at `count` points, or limits on it.

    It is at most |H| and Sauer's bound. A class of s members has at least min(s, count + 1), and
    one that meets Sauer's bound on all points meets it on any of them.
    """
    facts, problem = point.facts, point.problem
    d, log_size = facts.vc, facts.log_class_size
    size = math.inf if isinstance(log_size, NotApplicable) else _exp(log_size)
    points = problem.support_size or math.inf
    count = int(min(count, points))
    most = size if isinstance(d, NotApplicable) else min(size, _exp(log_growth(d, count)))
    if math.isinf(most):
        return None
    least = 1.0
    if not isinstance(shattered := facts.exact_vc, NotApplicable):
        least = 2.0 ** min(shattered, count)
        if shattered and problem.distribution.continuous:
            least = max(least, min(count + 1, size))
        if point.learner.listed_class(problem):
            is_maximum = size == _exp(log_growth(shattered, int(points)))
            least = most if is_maximum or count == points else max(least, min(count + 1, size))
    return exact(most) if least >= most else bracket(least, most, None)


def _exp(log: float) -> float:
    """Return a whole count from its logarithm, or infinity if it would overflow."""
    return float(round(math.exp(log))) if log < 700 else math.inf
