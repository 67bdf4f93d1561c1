"""A user's claim, laid over the chart and the table of a view."""

from dataclasses import replace

from tuiexplore.core.claims import LEFT, RIGHT, Claim
from tuiexplore.core.claims.claim import Side
from tuiexplore.core.display import VIEW_ROOTS, Display
from tuiexplore.core.errors import InputError
from tuiexplore.core.quantities import in_nats, root
from tuiexplore.core.rows import Number, Where, unavailable
from tuiexplore.views.grid import Grid
from tuiexplore.views.page import Line, Page, Series
from tuiexplore.views.text import factor, in_unit, provenance, shown

_KEYS = {LEFT: "#", RIGHT: "*"}
_COLOUR = 6


def with_claim(page: Page, grid: Grid, display: Display) -> Page:
    """A claim about one quantity is drawn only in the view that has that quantity."""
    claim, chart = display.claim, page.chart
    if not (claim and chart) or (
        claim.subject and root(claim.subject) not in VIEW_ROOTS[display.view]
    ):
        return page
    information = in_nats(claim.subject) if claim.subject else display.view == "entropy"
    unit = display.unit if information else ""
    drawn, series, lines = {each.id for each in chart.series}, [], []
    truth = in_unit(grid.number(claim.subject or ""), unit)
    for id, side in claim.sides.items():
        if side.id in drawn:
            continue
        along = {x: in_unit(_number(side, grid, at), unit) for x, at in grid.curve.points.items()}
        here, label = along[grid.x], f"your {side.text}"
        series.append(Series(id, side.text, _KEYS[id], _COLOUR, "line", tuple(along.items())))
        cells = (
            label,
            shown(here),
            "" if side.id == claim.subject else factor(here, truth),
            "",
            "",
        )
        details = (provenance(here, unit), "In a formula, information is in nats.")
        width = len(page.tables[0].columns)
        lines.append(Line(cells[:width], id, _KEYS[id], _COLOUR, details, pinned=True))
    first, *others = page.tables
    table = replace(first, lines=(*first.lines[:1], *lines, *first.lines[1:]))
    chart = replace(chart, series=(*chart.series, *series))
    page = replace(page, chart=chart, tables=(table, *others))
    if claim.left is None:
        return page
    return replace(page, sentence=_sentence(claim, grid), remarks=(page.sentence, *page.remarks))


def _number(side: Side, grid: Grid, where: Where) -> Number:
    """A row that arrives late can still make it overflow."""
    try:
        return side.number(grid.report, where)
    except InputError:
        return unavailable("it overflows")


def _sentence(claim: Claim, grid: Grid) -> str:
    """At 95% for each point, which is a first look. A verdict is for `check` to give."""
    pairs: list[list[Number]] = [
        [_number(side, grid, where) for side in claim.sides.values()][:: 1 if claim.at_most else -1]
        for where in dict.fromkeys(grid.curve.points.values())
    ]
    known = [
        (small.span, large.span) for small, large in pairs if None not in (small.value, large.value)
    ]
    if not known:
        reason = next(number.note for number in pairs[0] if number.value is None)
        return f"Your claim cannot be compared here: {reason}."
    fails = sum(small[0] > large[1] + 1e-9 * abs(large[1]) for small, large in known)
    clear = sum(small[1] <= large[0] + 1e-9 * abs(large[0]) for small, large in known)
    seems = f"fail at {fails}" if fails else f"hold at {clear}"
    return f"Your claim seems to {seems} of {len(pairs)} points; `check` gives a verdict."
