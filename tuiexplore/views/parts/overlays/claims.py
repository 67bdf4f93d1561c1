"""A user's claims, laid over the chart and the table of a view."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tuiexplore.core.analyses.claims.judging.comparison import compared
from tuiexplore.core.analyses.claims.judging.constant import fitted
from tuiexplore.core.analyses.claims.judging.tails import Spread, spread_of
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.analyses.claims.reading.notices import notices
from tuiexplore.core.analyses.inequalities import as_bounded
from tuiexplore.core.measure.sampled.certificates import OVER_POSTERIOR
from tuiexplore.core.results.numbers import ABSENT, Number
from tuiexplore.core.results.quantities import in_nats, root
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT
from tuiexplore.views.display import Display
from tuiexplore.views.page import Chart, Page, Series
from tuiexplore.views.parts.charts.curves import MOST_CURVES
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.spreads import how_it_is_drawn, spread_series
from tuiexplore.views.parts.words.wording import (
    factor,
    how_often,
    in_unit,
    provenance,
    side_name,
    significant,
)
from tuiexplore.views.table import Cell, Line, Written
from tuiexplore.views.view import VIEWS, home_of_claim

_KEYS = "*%&@#$!?"
_COLOURS = (6, 5, 4, 3)


def with_claims(page: Page, grid: Grid, display: Display) -> Page:
    """Add the user's claims to a page's chart, table and sentence.

    A claim is drawn only in the view that has the quantity which it is about.
    """
    if not (display.claims and (chart := page.chart)) or page.leads:
        return page
    roots, here, remarks = VIEWS[display.view].roots, [], []
    for claim in display.claims:
        home = home_of_claim(claim)
        if home and home != display.view and root(claim.ids[0]) not in roots:
            remarks.append(f"The {home} view draws your claim, {claim.reading}.")
        else:
            here.append(fitted(claim, grid.report))
            remarks += [*notices(claim), f"Your claim is read as {reading_of(here[-1])}."]
            remarks += [how_it_is_drawn(spread)] if (spread := spread_of(claim)) else []
    chart = replace(chart, linear=display.scale == "linear") if display.scale else chart
    keys, lines = iter(_KEYS), []
    for place, (claim, colour) in enumerate(zip(here, _COLOURS, strict=False)):
        unit = display.unit if in_nats(claim.subject or roots[0]) else ""
        for series, line in _drawn(claim, chart, grid, unit, keys):
            alias = f"claim{place + 1 if place else ''}" if series.id == CLAIM_RIGHT else ""
            drawn = replace(series, colour=colour, alias=alias)
            chart = replace(chart, series=(*chart.series, drawn))
            lines.append(replace(line, colour=colour))
    first, *others = page.tables
    table = replace(first, lines=(*first.lines[:1], *lines, *first.lines[1:]))
    page = replace(page, chart=chart, tables=(table, *others), remarks=(*page.remarks, *remarks))
    if not (stated := [claim for claim in here if claim.relations]):
        return page
    names = ["Your claim"] if len(stated) == 1 else [f"‘{claim.reading}’" for claim in stated]
    looks = [first_look(claim, grid, name) for claim, name in zip(stated, names, strict=True)]
    sentence = f"{'. '.join(looks)}; `check` gives a verdict."
    return replace(page, sentence=sentence, remarks=(page.sentence, *page.remarks))


def reading_of(claim: Claim) -> str:
    """Say how a claim is interpreted, including any fitted value of C."""
    said = claim.reading
    if claim.term_count and claim.formulas[0].averaged:
        said += f", where {OVER_POSTERIOR}"
    if (constant := claim.formulas[0].constant) is None:
        return said
    return f"{said}, with C = {significant(constant, 3)} fitted to these points"


def first_look(claim: Claim, grid: Grid, name: str) -> str:
    """Say at how many points a claim seems to hold or fail, at 95% confidence for each.

    This is no verdict: only `check` gives one.
    """
    report = grid.report
    points = [[compared(link, report, at)[0] for link in claim.links] for at in report.points]
    order = ("refuted", "unavailable", "open", "confirmed", "vacuous")
    worst = [min(links, key=lambda each: order.index(each.status)) for links in points]
    count = Counter(point.status for point in worst)
    if count["unavailable"] == len(points):
        return f"{name} cannot be compared here: {worst[0].note}"
    if not (count["refuted"] or count["confirmed"] or count["open"]):
        return f"{name} is vacuous here: it holds only through an infinite row"
    if claim.has_constant and not count["refuted"]:
        return f"{name} needs C ≈ {significant(claim.formulas[0].constant or 0, 3)} at these points"
    seems = f"fail at {count['refuted']}" if count["refuted"] else f"hold at {count['confirmed']}"
    return f"{name} seems to {seems} of {len(points)} points{_failures_here(claim, grid)}"


def _failures_here(claim: Claim, grid: Grid) -> str:
    """Say how often a claim about each sample fails at the chosen point; "" for other claims."""
    if not claim.allowed or claim.is_chain:
        return ""
    fails, allowed = (side.number(grid.report, grid.where) for side in claim.links[0].formulas)
    if fails.value is None or allowed.value is None:
        return ""
    return f" ({grid.place} it fails {how_often(fails)}, and {100 * allowed.value:g}% may)"


def _drawn(
    claim: Claim, chart: Chart, grid: Grid, unit: str, keys: Iterator[str]
) -> Iterator[tuple[Series, Line]]:
    """Yield a series and a table line for each of the claim's formulas that the chart lacks."""
    ids, labels = {each.id for each in chart.series}, {each.label for each in chart.series}
    spread = spread_of(claim)
    for side in [spread.limit] if spread else reversed(claim.formulas):
        if side.id in ids:
            continue
        is_left = claim.relations and side is claim.formulas[0]
        id = CLAIM_LEFT if is_left else CLAIM_RIGHT
        courses = _distinct_lines(claim.on_average(side), grid, unit)
        for points, curve in courses.items():
            label = f"{side_name(side)}, {curve}" if len(courses) > 1 else side_name(side)
            if label in labels or not (key := next(keys, None)):
                continue
            # A logarithmic axis would show a negative value by its size.
            positive = tuple((x, n if (n.value or 0) >= 0 else ABSENT) for x, n in points)
            here = dict(points).get(grid.x, ABSENT)
            is_held = claim.subject not in (None, side.id) and not claim.allowed
            chosen = is_held and curve == grid.curve.label
            cells: dict[str | int, Cell] = {"value": here}
            if chosen:
                subject = as_bounded(claim.ids[0], grid.number(claim.ids[0]))
                cells["to truth"] = Written(factor, here, in_unit(subject, unit))
            read = f"It is read as {reading_of(claim)}. In a formula, information is in nats."
            yield (
                Series(
                    id, label, key, 0, "line", points if chart.linear else positive, formula=side
                ),
                Line(
                    f"your {label}",
                    cells,
                    id,
                    key,
                    details=(provenance(here, unit), read),
                    pinned=True,
                ),
            )
    if spread and (key := next(keys, None)):
        yield _drawn_spread(claim, spread, chart, grid, key)


def _drawn_spread(
    claim: Claim, spread: Spread, chart: Chart, grid: Grid, key: str
) -> tuple[Series, Line]:
    """The spread of the runs on the chosen curve, and its line in the table."""
    series = spread_series(claim, spread, grid.report, grid.curve.points, key)
    if not chart.linear:
        positive = tuple((x, n if (n.value or 0) >= 0 else ABSENT) for x, n in series.points)
        series = replace(series, points=positive)
    edge = spread.edge.number(grid.report, grid.where)
    details = provenance(edge), how_it_is_drawn(spread)
    line = Line(series.label, {"value": edge}, CLAIM_LEFT, key, details=details, pinned=True)
    return series, line


def _distinct_lines(
    side: Side, grid: Grid, unit: str
) -> dict[tuple[tuple[float, Number], ...], str]:
    """Map each distinct line that a formula makes to the label of the first curve that has it.

    The chosen curve comes first.
    """
    start = grid.curves.index(grid.curve) // MOST_CURVES * MOST_CURVES
    courses: dict[tuple[tuple[float, Number], ...], str] = {}
    for curve in (grid.curve, *grid.curves[start : start + MOST_CURVES]):
        points = tuple(
            (x, in_unit(side.number(grid.report, at), unit)) for x, at in curve.points.items()
        )
        courses.setdefault(points, curve.label)
    return courses
