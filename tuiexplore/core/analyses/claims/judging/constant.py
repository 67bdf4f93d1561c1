"""The free constant C: the value that each point needs, and the ranges over which it is compared.

To treat `gap <= C n/m` and `gap >= C n/m` alike, everything works on the *need*: the least C where
a larger one weakens the claim, and otherwise the least 1/C. The argument `least` is True in the
first case.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tuiexplore.core.analyses.claims.judging.axes import SearchAxis
from tuiexplore.core.analyses.claims.judging.comparison import pair_at, widen_for_quadrature
from tuiexplore.core.analyses.claims.judging.tails import Tail
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Adjustment
from tuiexplore.core.analyses.claims.reading.spans import Span, UndefinedError
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report

_LARGEST_LOG, _ROUNDING_LOG = 100.0, 10.0
_LOG_TOLERANCE = 1e-10


def larger_c_weakens(link: Claim, report: Report, points: Sequence[Where]) -> bool:
    """Return whether a larger C weakens the claim, at most of the points where C matters."""

    def margin(where: Where, constant: float) -> float:
        small, large = pair_at(link.with_constant(constant), report, where, widen_for_quadrature)
        return large.value - small.value

    votes = 0
    for where in points[:: 1 + len(points) // 30]:
        try:
            rise = margin(where, 2) - margin(where, 1) or margin(where, 1e4) - margin(where, 1e-4)
        except UndefinedError:
            continue
        votes += (rise > 0) - (rise < 0)
    return votes >= 0


def need_at(link: Claim, report: Report, where: Where, least: bool, adjust: Adjustment) -> Span:
    """Return the need at one point: 0 if any C will do, and infinite if none will.

    Raises UndefinedError if a side has no value.
    """
    if (tail := Tail.of(link)) and tail.has_own_constant:
        found = tail.need(report, where, least, adjust)[1]
        return Span(found.value or 0.0, *found.span)

    def sides(log: float, end: int) -> tuple[float, float]:
        given = link.with_constant(math.exp(log if least else -log))
        small, large = pair_at(given, report, where, adjust)
        return small[end], large[(0, 2, 1)[end]]

    def holds(log: float, end: int) -> bool:
        try:
            small, large = sides(log, end)
        except UndefinedError:
            return log > 0  # An overflow at a huge C, or a root below zero at a tiny one.
        return small <= large

    def need(end: int) -> float:
        first, second = sides(0, end), sides(1, end)
        low, high = -_LARGEST_LOG, _LARGEST_LOG
        if all(0 < side < math.inf for side in (*first, *second)):
            # Where C enters as a power, as it nearly always does, this is the answer.
            start, then = (math.log(small) - math.log(large) for small, large in (first, second))
            guess = start / (start - then) if start > then else math.inf
            near = guess - _LOG_TOLERANCE, guess + _LOG_TOLERANCE
            if low < guess < high and holds(near[1], end) and not holds(near[0], end):
                return math.exp(guess)
        if holds(low, end) or not holds(high, end):
            return 0.0 if holds(high, end) else math.inf
        while high - low > 1e4 * _LOG_TOLERANCE:
            middle = (low + high) / 2
            low, high = (low, middle) if holds(middle, end) else (middle, high)
        # If it holds only once C is so small that rounding hides it, no C will do.
        if not least and high > _ROUNDING_LOG and _agree(sides(high, end), sides(high + 10, end)):
            return math.inf
        return math.exp(high)

    value = need(0)
    return Span.of(value) if sides(0, 1) == sides(0, 2) else Span(value, need(1), need(2))


def _agree(first: tuple[float, float], second: tuple[float, float]) -> bool:
    return all(math.isclose(a, b, rel_tol=1e-14) for a, b in zip(first, second, strict=True))


def needs_at(
    link: Claim, report: Report, least: bool, adjust: Adjustment = widen_for_quadrature
) -> dict[Where, Span]:
    """Return the need at each of the report's points where the sides have values."""
    found = {}
    for where in report.points:
        try:
            found[where] = need_at(link, report, where, least, adjust)
        except UndefinedError:
            continue
    return found


def fitted(claim: Claim, report: Report) -> Claim:
    """Return the claim with the C at which it just holds on the report's estimates.

    The claim is unchanged if it has no C, or no point has a finite need that is surely positive.
    """
    for link in (link for link in claim.links if link.has_constant):
        least = larger_c_weakens(link, report, report.points)
        spans = needs_at(link, report, least).values()
        if most := max((s.value for s in spans if 0 < s.low <= s.value < math.inf), default=None):
            return claim.with_constant(most if least else 1 / most)
    return claim


class NestedRanges(NamedTuple):
    """Three nested ranges of the axes, at levels 0, 1 and 2. The widest is all that was tried."""

    edges: dict[SearchAxis, tuple[float, ...]]
    """For each axis, the largest `reach` in each range."""

    def contains(self, where: Where, level: int) -> bool:
        """Return whether a point lies in the range at this level."""
        return level == 2 or not self.passed(where, level)

    def passed(self, where: Where, level: int) -> list[SearchAxis]:
        """Return the axes on which a point is outside the range at this level."""
        return [
            axis
            for axis, edges in self.edges.items()
            if (x := axis.of(where)) is not None and axis.reach(x) > 1.001 * edges[level]
        ]

    def edge(self, axis: SearchAxis, level: int, where: Where) -> float:
        """Return the axis's outermost value in the range at this level.

        A parameter has one on each side of its usual value, and this is the one on the point's
        side.
        """
        within = [x for x in axis.values if axis.reach(x) <= 1.001 * self.edges[axis][level]]
        if axis.coordinate.part:
            within = [x for x in within if x] or within
            return max(within) if (axis.of(where) or 0) >= axis.usual else min(within)
        return max(within, key=axis.reach)

    def step_back(self, axis: SearchAxis, start: Where, among: Iterable[Where]) -> Where | None:
        """Return the nearest point that differs only on this axis, and is in its middle range.

        The point is chosen from `among`. Returns None if there is none.
        """
        line = (w for w in among if axis.coordinate.dropped(w) == axis.coordinate.dropped(start))
        inside = (where for where in line if axis not in self.passed(where, 1))
        return min(inside, key=start.distance, default=None)


def widening_of(axes: Sequence[SearchAxis], needs: Mapping[Where, Span]) -> NestedRanges:
    """Choose three nested ranges, counting back from the furthest informative points.

    Those are found by varying one axis at a time from the point with the largest need. Beyond them
    the rows say nothing, so C would only seem to settle. The ranges are a decade apart, but an axis
    of under three decades is cut into three equal parts.
    """
    edges: dict[SearchAxis, tuple[float, ...]] = {}
    if not needs:
        return NestedRanges(edges)
    worst = max(needs, key=lambda where: needs[where].low)
    informative = [where for where, s in needs.items() if s.low > 0 or s.high <= needs[worst].high]
    for axis in axes:
        line = [
            w for w in informative if axis.coordinate.dropped(w) == axis.coordinate.dropped(worst)
        ]
        reaches = [axis.reach(x) for where in line if (x := axis.of(where)) is not None]
        nearest = min(map(axis.reach, axis.values))
        if reaches and (furthest := max(reaches)) > nearest:
            step = min(10.0, (furthest / nearest) ** (1 / 3))
            edges[axis] = furthest / step**2, furthest / step, furthest
    return NestedRanges(edges)
