"""A whole view as text to print: settings, chart, ladders and the numbers behind the chart."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rich.text import Text

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.quantities import AGAINST_THE_BEST, OUTCOMES
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.ranges import written
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.render.terminal.canvas import draw
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.views.display import Display
from tuiexplore.views.page import Chart, Page
from tuiexplore.views.pages import page
from tuiexplore.views.parts.charts.curves import MOST_CURVES
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.labels import is_information, numbers_of
from tuiexplore.views.parts.words.sentences import data_remarks
from tuiexplore.views.parts.words.wording import brief, printable, shown, symbol, words
from tuiexplore.views.table import Column, Line, Table, in_order
from tuiexplore.views.view import VIEWS

_CHART_HEIGHT, _FOUR_CHARTS_HEIGHT = 20, 30
_MEASURES: tuple[str, ...] = (*OUTCOMES, "compression_size", "mistakes", "side_information")
_MEASURES += ("voters", "subsample_size", "scheme_size")

Find = Callable[[Where], Any]
"""The findings of the view's study at a point."""


def settings_lines(experiment: Mapping[str, Any]) -> tuple[str, str]:
    names = ("n", "m", "epsilon", "delta", "noise", "trials", "seed")
    numbers = ", ".join(f"{SETTINGS[name].label} {brief(experiment[name])}" for name in names)
    learner, target, law = (brief(experiment[k]) for k in ("learner", "target", "distribution"))
    return printable(f"{learner} learning {target} on {law}"), numbers


def pages_of(
    report: Report, display: Display, find: Find, cursor: Where
) -> Iterator[tuple[Grid, Page]]:
    """The page of each curve in turn."""
    for where in Grid(report, display.against, cursor).on_each_curve():
        grid = Grid(report, display.against, where)
        grid.findings = find(grid.where)
        yield grid, page(grid, display)


def heading(report: Report) -> Iterator[Text]:
    yield Text("\n".join(settings_lines(report.experiment)), "bold")
    yield from map(Text, map(printable, data_remarks(report)))
    if report.partial:
        yield Text("Partial: the run was stopped before it had finished.")


def printout(
    report: Report, display: Display, find: Find, cursor: Where, width: int
) -> Iterator[Text]:
    yield from heading(report)
    for index, (grid, each) in enumerate(pages_of(report, display, find, cursor)):
        if each.leads:
            yield from _words_and_tables(each, width, True)
            if each.chart and each.chart.series:
                yield from (Text(), *draw(each, width, _CHART_HEIGHT).lines)
                yield from _sweep(each.chart, width)
            continue
        if not (VIEWS[display.view].sweeps and each.chart):
            yield Text(printable(grid.curve.label), "bold")
            yield from whole_page(each, width)
            continue
        if index % MOST_CURVES == 0:
            chart = each.chart
            if len(chart.xs) > 1 and chart.series:
                yield from draw(each, width, _CHART_HEIGHT).lines
                yield from _sweep(chart, width)
            elif display.against:
                yield Text(f"No chart: {symbol(grid.axis)} has one value. Give it a list or range.")
        # A mark means something only if it is the same on the chart that is printed.
        marked = len(chart.xs) > 1 and each.chart.series == chart.series
        yield from _words_and_tables(each, width, marked, _outcomes(grid, display.unit))


def whole_page(shown_page: Page, width: int) -> Iterator[Text]:
    height = _FOUR_CHARTS_HEIGHT if len(shown_page.insets) > 1 else _CHART_HEIGHT
    yield from draw(shown_page, width, height).lines
    yield from _words_and_tables(shown_page, width, True)


def _words_and_tables(shown_page: Page, width: int, marked: bool, *more: Table) -> Iterator[Text]:
    yield Text()
    yield Text(printable(" ".join([shown_page.sentence, *shown_page.remarks])))
    reasons: list[str] = []
    for table in (*shown_page.tables, *more):
        lines = [line for line in table.lines if line.where is None]
        reasons += [reason for line in lines if not line.cells for reason in line.details]
        kept = [line if marked else Line(line.label, line.cells) for line in lines]
        if kept:
            yield Text()
            yield from tabulate(Table(table.columns, tuple(kept)), width)
    if reasons:
        yield Text()
        yield from (Text(printable(f"No value: {reason}"), "dim") for reason in reasons)


def _outcomes(grid: Grid, unit: str) -> Table:
    columns = (Column(f"outcomes {grid.place}"), Column("measured ± 95%"), Column("exact"))
    lines = []
    # With the target in the class, the rows against its best say nothing new.
    is_realisable = grid.number("least_risk").value == grid.where.noise
    for id in (id for id in _MEASURES if not (is_realisable and id in AGAINST_THE_BEST)):
        found = numbers_of(grid.report, grid.where, id, unit)
        values = {number.method: number for number in found}
        if "estimate" in values or "exact" in values:
            name = f"{words(id)}, {unit}" if is_information(id) else words(id)
            lines.append(Line(name, in_order(values.get("estimate", ""), values.get("exact", ""))))
    return Table(columns, tuple(lines))


def _sweep(chart: Chart, width: int) -> Iterator[Text]:
    """The legend, and the chart's numbers in as many tables as the width needs."""
    yield from tabulate(
        Table(
            (Column("curve"), Column("id")),
            tuple(Line(s.label, in_order(s.id), key=s.key, colour=s.colour) for s in chart.series),
        ),
        width,
    )
    first = [symbol(chart.x_label), *map(written, chart.xs)]
    tables: list[list[list[str]]] = []
    for series in chart.series:
        values = dict(series.points)
        column = [series.key, *(shown(values[x]) if x in values else "" for x in chart.xs)]
        if not tables or sum(max(map(len, c)) + 2 for c in (*tables[-1], column)) > width:
            tables.append([first])
        tables[-1].append(column)
    for table in tables:
        titles, *cells = zip(*table, strict=True)
        columns = (Column(titles[0], "right"), *map(Column, titles[1:]))
        yield Text()
        yield from tabulate(Table(columns, tuple(map(Line.of, cells))), width)
