"""What `check` found, in words, as a table and as a chart."""

from collections.abc import Iterator
from dataclasses import replace

from rich.text import Text

from tuiexplore.core.claims import LEFT, RIGHT, Claim
from tuiexplore.core.claims.verdict import CONFIDENCE, Judged, Judgement, Triple
from tuiexplore.core.display import Display
from tuiexplore.core.numbers import written
from tuiexplore.core.rows import Number, Report, Where, estimate, exact, unavailable
from tuiexplore.core.slopes import RANDOM_TARGET
from tuiexplore.views.canvas import draw
from tuiexplore.views.grid import Grid
from tuiexplore.views.page import Chart, Column, Line, Page, Series, Table
from tuiexplore.views.printout import heading
from tuiexplore.views.tabulate import tabulate
from tuiexplore.views.text import equation, printable, rounded, shown, shown_slope, symbol

_MOST_CURVES, _CHART_HEIGHT = 4, 18
_STYLES = {"holds": "bold green", "violated": "bold red", "inconclusive": "bold yellow"}


def verdict_page(report: Report, display: Display) -> Page:
    """Drawn at the worst point's target, for each n."""
    found = Judgement.model_validate(report.about["check"])
    claim, worst = Claim.read(found.claim), found.points[found.worst].where
    grid = Grid(report, display.against, worst)
    other = "n" if grid.axis != "n" else "m"
    peers = [
        curve
        for curve in grid.curves
        if grid.x in curve.points
        and curve.points[grid.x]._replace(**{other: None}) == worst._replace(**{other: None})
    ]
    caveat = f"{worst.learner} learning {worst.target}"
    if len(peers) > _MOST_CURVES:
        peers, caveat = [grid.curve], f"{caveat}; the worst {other} of {len(peers)}"
    series = []
    for place, curve in enumerate(peers):
        value = equation(other, getattr(curve.points[grid.x], other))
        for id, side in claim.sides.items():
            points = tuple((x, report.number(where, id)) for x, where in curve.points.items())
            dots = side.id == claim.subject is not None or any(n.trials for _, n in points)
            key = "●◆■▲"[place] if dots else ("ABCD" if id == RIGHT else "abcd")[place]
            label = f"{side.text if len(side.text) < 30 else id[6:] + ' side'}, {value}"
            series.append(Series(id, label, key, place + 1, "dots" if dots else "line", points))
    signed = any(n.differs_from_zero and n.span[1] < 0 for s in series for _, n in s.points)
    label = claim.subject or "the two sides"
    chart = Chart(grid.axis, label, grid.xs, tuple(series), grid.x, caveat=caveat, linear=signed)
    judged = {point.where: point for point in found.points}
    lines = (
        Line((written(x), *(shown(_joint(side)) for side in (at.left, at.right)), at.status))
        for x, where in grid.curve.points.items()
        for at in [judged[where]]
    )
    titles = (symbol(grid.axis), *(side.text for side in claim.sides.values()), "")
    table = Table(tuple(map(Column, titles)), tuple(lines))
    return Page(
        chart, _headline(found), (table,), (f"The worst curve: {_place(worst, grid.axis)}",)
    )


def verdict_printout(report: Report, display: Display, width: int) -> Iterator[Text]:
    found, page = Judgement.model_validate(report.about["check"]), verdict_page(report, display)
    worst = found.points[found.worst]
    yield from heading(report)
    if page.chart and len(page.chart.xs) > 1 and worst.left:
        yield from draw(page, width, _CHART_HEIGHT).lines
        legend = (Line((s.label, ""), key=s.key, colour=s.colour) for s in page.chart.series)
        yield from tabulate(Table((Column(""), Column("")), tuple(legend)), width)[1:]
    yield Text(printable(f"\n{page.remarks[0]}"))
    yield from tabulate(page.tables[0], width)
    yield Text()
    yield from verdict_summary(report, width)


def verdict_summary(report: Report, width: int) -> Iterator[Text]:
    found = Judgement.model_validate(report.about["check"])
    worst = found.points[found.worst]
    yield from tabulate(_slopes(report, worst.where), width)
    yield Text(
        f"\nIntervals on the two sides hold together at {CONFIDENCE:.1%}, and those on slopes "
        "at 95% each. A number without one is exact. gap means |E G|, and information is in "
        "nats.\n",
        "dim",
    )
    yield Text(printable(_headline(found)), _STYLES[found.verdict])
    yield from (Text(printable(sentence)) for sentence in _details(found, worst))
    if found.verdict == "violated":
        yield Text(printable(f"Reproduce it:\n{found.reproduce}"), no_wrap=True, overflow="ignore")


def _headline(found: Judgement) -> str:
    counts = {"refuted": 0, "open": 0, "unavailable": 0, "confirmed": 0, "vacuous": 0}
    for point in found.points:
        counts[point.status] += 1
    tally = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    only = " This covers only the points tried, and is no proof." * (found.verdict == "holds")
    return f"{found.claim}: {found.verdict}. Of the points: {tally}.{only}"


def _details(found: Judgement, worst: Judged) -> Iterator[str]:
    if worst.left and worst.status != "vacuous":
        sides = " against ".join(shown(_joint(side)) for side in (worst.left, worst.right))
        which = "closest" if found.verdict == "holds" else "worst"
        yield f"The {which} point is {_place(worst.where)}: {sides}."
    for missing in {point.status: point for point in found.points[::-1] if point.note}.values():
        yield f"At {_place(missing.where)}, {missing.note}."
    if found.verdict == "inconclusive" and worst.status == "open":
        needed = found.trials_to_settle
        yield (
            f"About {needed:,} trials might settle it."
            if needed
            else "The sides may be equal there."
        ) + " Try --trials with fewer points, or a larger --exact-limit."
    if found.factor or found.verdict == "violated":
        yield _factor(found.factor, Claim.read(found.claim).at_most)


def _factor(factor: Triple | None, at_most: bool) -> str:
    if factor is None or (value := factor[0]) is None:
        return "No positive factor on the right side mends it, or that side is negative."
    outward, low, high = 1 if at_most else -1, factor[1], factor[2]
    span = f"from {rounded(low or 0, -1, 3)} to {'∞' if high is None else rounded(high, 1, 3)}"
    return (
        f"The {'least' if at_most else 'greatest'} factor on the right side that makes it hold at "
        f"the points compared is {rounded(value, outward, 4 if low == high else 3)} "
        f"({'exact' if low == high else f'an estimate, {span}'})."
    )


def _joint(side: Triple | None) -> Number:
    if side is None:
        return unavailable("")
    value, low, high = side
    if value is None or low is None or high is None:
        return Number("infinite" if value is None else "unavailable")
    return exact(value) if low == high else estimate(value, low, high, 1)


def _place(where: Where, without: str = "") -> str:
    usual = Where(epsilon=0.1, delta=0.05, noise=0)
    names = [name for name in Where._fields[2:] if getattr(where, name) != getattr(usual, name)]
    values = [equation(name, getattr(where, name)) for name in names if name != without]
    return ", ".join([f"{where.learner} learning {where.target}", *values])


def _slopes(report: Report, worst: Where) -> Table:
    lines = []
    for axis in ("m", "n"):
        curve = worst._replace(**{axis: None})
        slopes = [report.number(curve, "slope", f"{id}:{axis}") for id in (LEFT, RIGHT)]
        line = Line((f"in {axis}", *(shown_slope(slope) or "–" for slope in slopes)))
        if curve not in report.index:
            line = replace(line, cells=(f"in {axis}: it has one value",))
        elif missing := next((slope for slope in slopes if slope.value is None), None):
            lines.append(line)
            line = Line((missing.note or "",))
        elif RANDOM_TARGET in (slopes[0].note or ""):
            line = replace(line, cells=(f"in {axis}, each with its own target", *line.cells[1:]))
        lines.append(line)
    return Table(
        (Column("slope through the worst point"), Column("left"), Column("right")), (*lines,)
    )
