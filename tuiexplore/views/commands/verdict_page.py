"""What `check` found, as a chart and as tables."""

from dataclasses import replace

from tuiexplore.core.analyses.claims.judging.comparison import reads_bracket
from tuiexplore.core.analyses.claims.judging.record import GrowthOfC, Judgement
from tuiexplore.core.analyses.claims.judging.tails import Spread, spread_of
from tuiexplore.core.analyses.claims.judging.verdict import as_judged
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.results.indices import SlopeOf
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT, Report
from tuiexplore.core.specs.ranges import written
from tuiexplore.views.commands.verdict_words import (
    joint,
    place_of,
    shown_side,
    tally,
    verdict_headline,
)
from tuiexplore.views.display import Display
from tuiexplore.views.page import Chart, Page, Series
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.spreads import how_it_is_drawn, spread_series
from tuiexplore.views.parts.pages.chain import chain_table
from tuiexplore.views.parts.words.experiments import learning
from tuiexplore.views.parts.words.wording import (
    Numeral,
    equation,
    rounded,
    short,
    shown,
    shown_slope,
    side_name,
    symbol,
)
from tuiexplore.views.table import Column, Line, Table, in_order

_MOST_CURVES = 4
_SIDES = {CLAIM_LEFT: "left side", CLAIM_RIGHT: "right side"}


def verdict_page(report: Report, display: Display) -> Page:
    """Build the page of a check: both sides of the deciding inequality, along the worst curve."""
    found: Judgement = report.about["check"]
    whole = as_judged(found)
    link, grid = whole.links[found.link], _worst_curve(report, display.against)
    judged = {point.point: point for point in found.points}
    lines = (
        Line(
            Numeral(written(x)),
            in_order(
                *(shown_side(s, reads_bracket(link, report, where)) for s in (at.left, at.right)),
                at.status,
            ),
        )
        for x, where in grid.curve.points.items()
        for at in [judged[where]]
    )
    titles = (symbol(grid.axis), *map(side_name, link.formulas), "")
    tables = [Table(tuple(map(Column, titles)), tuple(lines))]
    if whole.is_chain:
        title = f"the chain {grid.place}, with 95% intervals"
        tables.append(chain_table(whole, report, grid.where, title))
    which = "The worst curve" if found.smallest is None else "The smallest counterexample's curve"
    remark = f"{which}: {place_of(grid.coordinate.dropped(grid.where))}"
    if not (spread := spread_of(whole)):
        return Page(_chart(link, report, grid), verdict_headline(found), tuple(tables), (remark,))
    chart, remarks = _spread_chart(whole, spread, report, grid), (remark, how_it_is_drawn(spread))
    return Page(chart, verdict_headline(found), tuple(tables), remarks)


def _spread_chart(claim: Claim, spread: Spread, report: Report, grid: Grid) -> Chart:
    """Chart the spread of the runs beside the limit, for a claim about each sample."""
    along = grid.curve.points
    runs = replace(spread_series(claim, spread, report, along, "●"), colour=1)
    points = tuple((x, spread.mean_limit.number(report, where)) for x, where in along.items())
    label = side_name(spread.limit) if len(spread.limit.text) < 40 else "your bound"
    limit = Series(CLAIM_RIGHT, label, "A", 2, "line", points, alias="claim", formula=spread.limit)
    signed = any((n.value or 0) < 0 for each in (runs, limit) for _, n in each.points)
    caveat = learning(grid.coordinate.dropped(grid.where))
    name = claim.subject or "the two sides"
    return Chart(grid.axis, name, grid.xs, (runs, limit), grid.x, caveat=caveat, linear=signed)


def _worst_curve(report: Report, against: str | None) -> Grid:
    """Return a grid whose chosen curve passes through the point that the verdict focuses on.

    If the search drew no curve there, the nearest curve of the original grid is chosen.
    """
    found: Judgement = report.about["check"]
    focus, usual = found.focus.point, report.as_run()
    axis = Grid(usual, against, focus).coordinate
    line = {where for where in report.points if axis.dropped(where) == axis.dropped(focus)}
    if focus not in found.searched or (len(line) < 3 and found.smallest is None):
        return Grid(usual, against, focus)
    rows = [row for row in report.rows if row.where in line]
    return Grid(replace(report, rows=rows), axis.full_name, focus)


def _chart(link: Claim, report: Report, grid: Grid) -> Chart:
    other, worst = "n" if grid.axis != "n" else "m", grid.where
    peers = [
        curve
        for curve in grid.curves
        if grid.x in curve.points
        and curve.points[grid.x]._replace(**{other: None}) == worst._replace(**{other: None})
    ]
    caveat = learning(grid.coordinate.dropped(worst))
    if len(peers) > _MOST_CURVES:
        peers, caveat = [grid.curve], f"{caveat}; the worst {other} of {len(peers)}"
    series = []
    for place, curve in enumerate(peers):
        value = equation(other, getattr(curve.points[grid.x], other))
        for id, side in link.sides.items():
            points = tuple((x, side.number(report, where)) for x, where in curve.points.items())
            dots = side.id == link.subject is not None or any(n.trials for _, n in points)
            key = "●◆■▲"[place] if dots else ("ABCD" if id == CLAIM_RIGHT else "abcd")[place]
            label = f"{side_name(side) if len(side.text) < 40 else _SIDES[id]}, {value}"
            drawn = Series(id, label, key, place + 1, "dots" if dots else "line", points)
            alias = side.id or ("claim" if id == CLAIM_RIGHT else "")
            series.append(replace(drawn, formula=side, alias=alias, curve=value))
    signed = any(n.differs_from_zero and n.span[1] < 0 for s in series for _, n in s.points)
    label = link.subject or "the two sides"
    return Chart(grid.axis, label, grid.xs, tuple(series), grid.x, caveat=caveat, linear=signed)


def links_table(found: Judgement) -> Table:
    """Tabulate the verdict on each link of a chain of inequalities."""
    lines = (
        Line(link.reading, in_order(link.verdict, "see C below" if link.constant else tally(link)))
        for link in found.links
    )
    return Table((Column("link"), Column("verdict"), Column("points", optional=True)), tuple(lines))


def constant_table(growth: GrowthOfC) -> Table:
    """Tabulate the constant C that the claim needs, as the range of the settings widens."""
    names = list(growth.ranges[-1].edges)
    columns = [Column(f"{symbol(name)} out to") for name in names]
    columns += [
        Column("least C" if growth.least else "greatest C"),
        Column("needed at", optional=True),
    ]
    lines = (
        Line.of(
            (
                *map(short, each.edges.values()),
                _needed(each.needed, growth.least),
                ", ".join(
                    f"{symbol(name)} = {short(value)}"
                    for name in dict.fromkeys(["n", "m", *names])
                    if (value := getattr(each.point, name, None)) is not None
                ),
            )
        )
        for each in growth.ranges
    )
    return Table(tuple(columns), tuple(lines))


def _needed(needed: Span, least: bool) -> str:
    number = joint(needed, False)
    if number.method != "exact":
        return shown(number)
    return Numeral(rounded(number.value or 0, 1 if least else -1, 4))


def verdict_slopes(report: Report, display: Display) -> Table:
    """Tabulate the slopes of both sides in m and in n, through the worst point."""
    lines, worst = [], _worst_curve(report, display.against).where
    for axis in ("m", "n"):
        curve = worst._replace(**{axis: None})
        slopes = [
            report.number(curve, "slope", SlopeOf(id, axis)) for id in (CLAIM_LEFT, CLAIM_RIGHT)
        ]
        line = Line(f"in {axis}", in_order(*(shown_slope(slope) or "–" for slope in slopes)))
        if curve not in report.index:
            line = Line(f"in {axis}: it has one value")
        elif missing := next((slope for slope in slopes if slope.value is None), None):
            lines.append(line)
            line = Line(missing.note or "")
        elif slopes[0].reason == "random_target":
            line = replace(line, label=f"in {axis}, each with its own target")
        lines.append(line)
    return Table((Column("slope on that curve"), Column("left"), Column("right")), (*lines,))
