"""What `check` found, in words, as a table and as a chart."""

from collections.abc import Iterator
from dataclasses import replace

from tuiexplore.core.analyses.claims.claim import Claim
from tuiexplore.core.analyses.claims.verdict import Judgement, Triple, reads_bracket
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import SlopeOf
from tuiexplore.core.results.numbers import ABSENT, Number, bracket, estimate, exact
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT, Report
from tuiexplore.core.specs.ranges import written
from tuiexplore.views.display import Display
from tuiexplore.views.page import Chart, Column, Line, Page, Series, Table
from tuiexplore.views.parts.grid import Grid
from tuiexplore.views.parts.wording import (
    Numeral,
    equation,
    learning,
    rounded,
    shown,
    shown_slope,
    symbol,
)

_MOST_CURVES = 4
_SIDES = {CLAIM_LEFT: "left side", CLAIM_RIGHT: "right side"}


def verdict_page(report: Report, display: Display) -> Page:
    """Drawn at the worst point's target, for each n."""
    found = report.about["check"]
    claim, worst = Claim.read(found.claim), found.points[found.worst].point
    grid = Grid(report, display.against, worst)
    other = "n" if grid.axis != "n" else "m"
    peers = [
        curve
        for curve in grid.curves
        if grid.x in curve.points
        and curve.points[grid.x]._replace(**{other: None}) == worst._replace(**{other: None})
    ]
    along = grid.coordinate.dropped(worst)
    caveat = learning(along)
    if len(peers) > _MOST_CURVES:
        peers, caveat = [grid.curve], f"{caveat}; the worst {other} of {len(peers)}"
    series = []
    for place, curve in enumerate(peers):
        value = equation(other, getattr(curve.points[grid.x], other))
        for id, side in claim.sides.items():
            points = tuple((x, report.number(where, id)) for x, where in curve.points.items())
            dots = side.id == claim.subject is not None or any(n.trials for _, n in points)
            key = "●◆■▲"[place] if dots else ("ABCD" if id == CLAIM_RIGHT else "abcd")[place]
            label = f"{side.text if len(side.text) < 30 else _SIDES[id]}, {value}"
            series.append(Series(id, label, key, place + 1, "dots" if dots else "line", points))
    signed = any(n.differs_from_zero and n.span[1] < 0 for s in series for _, n in s.points)
    label = claim.subject or "the two sides"
    chart = Chart(grid.axis, label, grid.xs, tuple(series), grid.x, caveat=caveat, linear=signed)
    judged = {point.point: point for point in found.points}
    lines = (
        Line(
            (
                Numeral(written(x)),
                *(
                    shown(_joint(side, reads_bracket(claim, report, where)))
                    for side in (at.left, at.right)
                ),
                at.status,
            )
        )
        for x, where in grid.curve.points.items()
        for at in [judged[where]]
    )
    titles = (symbol(grid.axis), *(side.text for side in claim.sides.values()), "")
    table = Table(tuple(map(Column, titles)), tuple(lines))
    return Page(chart, verdict_headline(found), (table,), (f"The worst curve: {_place(along)}",))


def verdict_headline(found: Judgement) -> str:
    counts = {"refuted": 0, "open": 0, "unavailable": 0, "confirmed": 0, "vacuous": 0}
    for point in found.points:
        counts[point.status] += 1
    tally = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    only = (
        " This covers only the points tried, and is no proof." if found.verdict == "holds" else ""
    )
    return f"{found.claim}: {found.verdict}. Of the points: {tally}.{only}"


def verdict_details(report: Report) -> Iterator[str]:
    found: Judgement = report.about["check"]
    claim, worst = Claim.read(found.claim), found.points[found.worst]
    bracketed = reads_bracket(claim, report, worst.point)
    if worst.left and worst.status != "vacuous":
        sides = " against ".join(
            shown(_joint(side, bracketed)) for side in (worst.left, worst.right)
        )
        which = "closest" if found.verdict == "holds" else "worst"
        yield f"The {which} point is {_place(worst.point)}: {sides}."
    for id in dict.fromkeys(claim.ids):
        if report.number(worst.point, id).reason == "given_coins":
            yield f"{id} is given the learner's coins, so the prediction CMI can exceed the CMI."
    for missing in {point.status: point for point in found.points[::-1] if point.note}.values():
        yield f"At {_place(missing.point)}, {missing.note}."
    if found.verdict == "inconclusive" and worst.status == "open" and bracketed:
        yield "A bracket is too wide to settle it. Lower n and m, or raise --exact-limit."
    elif found.verdict == "inconclusive" and worst.status == "open":
        needed = found.trials_to_settle
        yield (
            f"About {needed:,} trials might settle it."
            if needed
            else "The sides may be equal there."
        ) + " Try --trials with fewer points, or a larger --exact-limit."
    if found.factor or found.verdict == "violated":
        yield _factor(
            found.factor,
            claim.at_most,
            any(reads_bracket(claim, report, p.point) for p in found.points),
        )


def _factor(factor: Triple | None, at_most: bool, bracketed: bool) -> str:
    if factor is None or (value := factor[0]) is None:
        return "No positive factor on the right side mends it, or that side is negative."
    outward, low, high = 1 if at_most else -1, factor[1], factor[2]
    span = f"from {rounded(low or 0, -1, 3)} to {'∞' if high is None else rounded(high, 1, 3)}"
    kind = "exact" if low == high else f"an estimate, {span}"
    found = f"{rounded(value, outward, 4 if low == high else 3)} ({kind})"
    return (
        f"The {'least' if at_most else 'greatest'} factor on the right side that makes it hold at "
        f"the points compared is {span if bracketed and low != high else found}."
    )


def _joint(side: Triple | None, bracketed: bool) -> Number:
    if side is None:
        return ABSENT
    value, low, high = side
    if value is None or low is None or high is None:
        return Number("infinite" if value is None else "unavailable")
    if low == high:
        return exact(value)
    return bracket(low, high, 1) if bracketed else estimate(value, low, high, 1)


def _place(where: Where) -> str:
    usual = Where(epsilon=0.1, delta=0.05, noise=0)
    names = [
        name
        for name in ("n", "m", "epsilon", "delta", "noise")
        if getattr(where, name) not in (None, getattr(usual, name))
    ]
    values = [equation(name, getattr(where, name)) for name in names]
    return ", ".join([learning(where), *values])


def verdict_slopes(report: Report, worst: Where) -> Table:
    lines = []
    for axis in ("m", "n"):
        curve = worst._replace(**{axis: None})
        slopes = [
            report.number(curve, "slope", SlopeOf(id, axis)) for id in (CLAIM_LEFT, CLAIM_RIGHT)
        ]
        line = Line((f"in {axis}", *(shown_slope(slope) or "–" for slope in slopes)))
        if curve not in report.index:
            line = replace(line, cells=(f"in {axis}: it has one value",))
        elif missing := next((slope for slope in slopes if slope.value is None), None):
            lines.append(line)
            line = Line((missing.note or "",))
        elif slopes[0].reason == "random_target":
            line = replace(line, cells=(f"in {axis}, each with its own target", *line.cells[1:]))
        lines.append(line)
    return Table(
        (Column("slope through the worst point"), Column("left"), Column("right")), (*lines,)
    )
