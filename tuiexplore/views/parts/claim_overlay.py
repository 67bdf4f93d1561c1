"""A user's claim, laid over the chart and the table of a view."""

from collections import Counter
from dataclasses import replace

from tuiexplore.core.analyses.claims.claim import Claim, Side
from tuiexplore.core.analyses.claims.verdict import compared
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import ABSENT, Number, unavailable
from tuiexplore.core.results.quantities import in_nats, root
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT
from tuiexplore.core.specs.errors import InputError
from tuiexplore.views.display import Display
from tuiexplore.views.page import Line, Page, Series
from tuiexplore.views.parts.curves import MOST_CURVES
from tuiexplore.views.parts.grid import Grid
from tuiexplore.views.parts.wording import factor, in_unit, provenance, shown
from tuiexplore.views.view import VIEWS, view_of

_KEYS = {CLAIM_LEFT: "#$!?", CLAIM_RIGHT: "*%&@"}
_COLOUR = 6


def with_claim(page: Page, grid: Grid, display: Display) -> Page:
    """A claim is drawn only in the view that has the quantity which it is about."""
    claim, chart = display.claim, page.chart
    if not (claim and chart):
        return page
    roots = VIEWS[display.view].roots
    home = view_of(claim.ids[0]) if claim.ids else None
    if home and root(claim.ids[0]) not in roots:
        return replace(page, remarks=(*page.remarks, f"The {home} view draws your claim."))
    information = in_nats(claim.subject or roots[0])
    unit = display.unit if information else ""
    drawn, series, lines = {each.id for each in chart.series}, [], []
    for id, side in claim.sides.items():
        courses = _courses(side, grid, unit) if side.id not in drawn else {}
        for key, (points, curve) in zip(_KEYS[id], courses.items(), strict=False):
            label = f"{side.text}, {curve}" if len(courses) > 1 else side.text
            # A logarithmic axis would show a negative value by its size.
            positive = tuple((x, n if (n.value or 0) >= 0 else ABSENT) for x, n in points)
            series.append(
                Series(id, label, key, _COLOUR, "line", points if chart.linear else positive)
            )
            here = dict(points).get(grid.x, ABSENT)
            chosen = claim.subject not in (None, side.id) and curve == grid.curve.label
            times = factor(here, in_unit(grid.number(claim.ids[0]), unit)) if chosen else ""
            cells = (f"your {label}", shown(here), times, "", "")[: len(page.tables[0].columns)]
            details = (provenance(here, unit), "In a formula, information is in nats.")
            lines.append(Line(cells, id, key, _COLOUR, details, pinned=True))
    first, *others = page.tables
    table = replace(first, lines=(*first.lines[:1], *lines, *first.lines[1:]))
    page = replace(
        page, chart=replace(chart, series=(*chart.series, *series)), tables=(table, *others)
    )
    if claim.left is None:
        return page
    return replace(page, sentence=_sentence(claim, grid), remarks=(page.sentence, *page.remarks))


def _courses(side: Side, grid: Grid, unit: str) -> dict[tuple[tuple[float, Number], ...], str]:
    """Each distinct line that it makes, with the first curve that has it; the chosen one first."""
    start = grid.curves.index(grid.curve) // MOST_CURVES * MOST_CURVES
    courses: dict[tuple[tuple[float, Number], ...], str] = {}
    for curve in (grid.curve, *grid.curves[start : start + MOST_CURVES]):
        points = tuple(
            (x, in_unit(_number(side, grid, at), unit)) for x, at in curve.points.items()
        )
        courses.setdefault(points, curve.label)
    return courses


def _number(side: Side, grid: Grid, where: Where) -> Number:
    """A row that arrives late can still make it overflow."""
    try:
        return side.number(grid.report, where)
    except InputError:
        return unavailable("overflow", "it overflows")


def _sentence(claim: Claim, grid: Grid) -> str:
    """At 95% for each point, which is a first look. A verdict is for `check` to give."""
    try:
        points = [compared(claim, grid.report, where)[0] for where in grid.report.points]
    except InputError as error:
        return str(error)
    count = Counter(point.status for point in points)
    if count["unavailable"] == len(points):
        return f"Your claim cannot be compared here: {points[0].note}."
    if not (count["refuted"] or count["confirmed"] or count["open"]):
        return "Your claim is vacuous here: it holds only through an infinite row."
    seems = f"fail at {count['refuted']}" if count["refuted"] else f"hold at {count['confirmed']}"
    return f"Your claim seems to {seems} of {len(points)} points; `check` gives a verdict."
