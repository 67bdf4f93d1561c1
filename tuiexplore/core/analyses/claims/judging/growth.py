"""Whether the C that a claim needs settles as the range widens, or grows as a power."""

import math
from collections.abc import Mapping, Sequence

from tuiexplore.core.analyses.claims.judging.axes import SearchAxis
from tuiexplore.core.analyses.claims.judging.constant import NestedRanges
from tuiexplore.core.analyses.claims.judging.record import GrowthOfC, RangeOfC
from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report

_SETTLED, _SETTLED_WITHIN_ERROR, _SLOWING = 1.02, 1.1, 1.15
_LEAST_WIDENING = 10
Needs = Mapping[Where, Span]


def growth_of(
    needs: Needs, axes: Sequence[SearchAxis], widening: NestedRanges, least: bool, report: Report
) -> GrowthOfC:
    """Return the C that each range needs, and classify its trend as the ranges widen.

    Each range is represented by the point whose need has the highest low end.
    """

    def as_c(need: Span) -> Span:
        value, high, low = (1 / end if end else math.inf for end in need)
        return need if least else Span(value, low, high)

    ranges: list[RangeOfC] = []
    points = []
    for level in (0, 1, 2) if widening.edges else (2,):
        if inside := [where for where in needs if widening.contains(where, level)]:
            points.append(worst := max(inside, key=lambda where: needs[where].low))
            edges = {axis.name: widening.edge(axis, level, worst) for axis in widening.edges}
            # The widest range holds every point, even one beyond where the coarse search could see.
            edges |= {axis.name: axis.of(worst) or 0 for axis in widening.passed(worst, level)}
            ranges = [each for each in ranges if each.edges != edges]
            ranges.append(RangeOfC(edges=edges, needed=as_c(needs[worst]), point=worst))
    overall = Span(*map(max, zip(*needs.values(), strict=True)))
    growth = GrowthOfC(least=least, needed=as_c(overall), ranges=ranges, trend="fixed")
    if not widening.edges:
        return growth
    if not overall.low or (len(points) > 1 and _settles([needs[where] for where in points])):
        return growth.model_copy(update={"trend": "settles"})
    drivers = _drivers(needs, widening, points[-1])
    if len(points) < 3 or not drivers or _too_narrow(next(iter(drivers)), axes, points, report):
        return growth.model_copy(update={"trend": "narrow"})
    main = next(iter(drivers))
    early, late = (_exponent(main, needs, *points[level : level + 2]) for level in (0, 1))
    if not (early and late and _is_power_law(early, late)):
        return growth.model_copy(update={"trend": "slower"})
    powers = drivers if len(drivers) > 1 else {main: late}
    named = {a.factor_name(a.of(points[-1]) or 0): p for a, p in powers.items() if p}
    return growth.model_copy(update={"trend": "power", "powers": named})


def _settles(needs: Sequence[Span]) -> bool:
    """Return whether the need has stopped rising, or is slowing as a convergent series does.

    It is slowing if its last rise is small, and in logarithms at most a third of the one before.
    """
    *earlier, before, last = needs
    if last.value <= _SETTLED * before.value:
        return True
    if last.low <= before.high and last.value <= _SETTLED_WITHIN_ERROR * before.value:
        return True
    if not (earlier and before.value):
        return False
    rise = last.value / before.value
    return rise <= _SLOWING and rise**3 * earlier[0].value <= before.value


def _drivers(needs: Needs, widening: NestedRanges, worst: Where) -> dict[SearchAxis, Span | None]:
    """Return the axes that drive the need's growth, with their exponents, steepest first.

    Each exponent comes from moving that axis alone from the worst point back to the middle range.
    """
    found: dict[SearchAxis, Span | None] = {}
    for axis in widening.passed(worst, 1):
        back = widening.step_back(axis, worst, needs)
        found[axis] = _exponent(axis, needs, back, worst) if back else None
    slopes = {axis: power.value if power else 0 for axis, power in found.items()}
    ranked = sorted(found, key=lambda axis: -slopes[axis])
    return {axis: found[axis] for axis in ranked if axis is ranked[0] or slopes[axis] >= 0.15}


def _exponent(axis: SearchAxis, needs: Needs, inner: Where, outer: Where) -> Span | None:
    """Return the need's exponent in an axis between two points, or None if it is unmeasurable."""
    near, far = (axis.reach(axis.of(where) or 0) for where in (inner, outer))
    before, after = needs[inner], needs[outer]
    if far < 1.5 * near or not all(0 < end < math.inf for end in (*before, *after)):
        return None
    rises = after.value / before.value, after.low / before.high, after.high / before.low
    return Span(*(math.log(rise) / math.log(far / near) for rise in rises))


def _is_power_law(early: Span, late: Span) -> bool:
    """Return whether the exponents in two successive ranges show a power, and not a logarithm.

    The apparent exponent of a logarithm is small, and falls from one decade to the next.
    """
    steady = late.low >= 0.08 and late.value >= 0.92 * early.value
    steep = late.low >= 0.2 and late.value >= max(0.3, 0.75 * early.value)
    return early.low > 0 and (steady or steep or late.low >= 1.5)


def _too_narrow(
    axis: SearchAxis, axes: Sequence[SearchAxis], points: Sequence[Where], report: Report
) -> bool:
    """Return whether the growth may yet end beyond these points.

    Many true bounds are approached as a power until m has passed n, N and d, or n has passed m. At
    a given m the same holds for any other axis, since beyond some point the noise, ε or δ no longer
    affects a learner.
    """
    first, last = points[0], points[-1]
    if axis.reach(axis.of(last) or 0) < _LEAST_WIDENING * axis.reach(axis.of(first) or 0):
        return True
    free, n, m = {each.name for each in axes if each.free}, last.n or 1, last.m or 1
    if axis.name == "m":
        sizes = (report.number(last, id).value or 0 for id in ("coefficient_count", "vc"))
        return "n" not in free and m < 100 * max(n, *sizes)
    return "m" not in free and (axis.name != "n" or n < 10 * m)
