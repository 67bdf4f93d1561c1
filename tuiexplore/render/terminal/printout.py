"""A view as text to print: the settings, the chart, a sentence and the tables."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from rich.text import Text

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.quantities import AGAINST_THE_BEST, OUTCOMES
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.ranges import written
from tuiexplore.render.terminal.canvas import draw
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.views.display import Display
from tuiexplore.views.page import Chart, Page
from tuiexplore.views.pages import page
from tuiexplore.views.parts.charts.curves import MOST_CURVES
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.pages.folding import drawn_rows_only
from tuiexplore.views.parts.words.experiments import counted, settings_lines
from tuiexplore.views.parts.words.labels import is_information, numbers_of
from tuiexplore.views.parts.words.sentences import data_remarks
from tuiexplore.views.parts.words.wording import printable, shown, symbol, words
from tuiexplore.views.table import Column, Line, Table, in_order
from tuiexplore.views.view import VIEWS

_CHART_HEIGHT, _FOUR_CHARTS_HEIGHT = 20, 30
_MEASURES: tuple[str, ...] = (*OUTCOMES, "compression_size", "mistakes", "side_information")
_MEASURES += ("voters", "subsample_size", "scheme_size")

Find = Callable[[Where], Any]
"""A function that returns the result of the view's study at a point."""


def pages_of(
    report: Report, display: Display, find: Find, cursor: Where
) -> Iterator[tuple[Grid, Page]]:
    """Yield the grid and the page of each curve in turn."""
    for where in Grid(report, display.against, cursor).on_each_curve():
        grid = Grid(report, display.against, where)
        grid.findings = find(grid.where)
        yield grid, page(grid, display)


def heading(report: Report) -> Iterator[Text]:
    """Yield a printout's heading: the settings, notes on the data, and whether it is partial."""
    yield Text("\n".join(settings_lines(report.experiment)), "bold")
    yield from map(Text, map(printable, data_remarks(report)))
    if report.partial:
        yield Text("Partial: the run was stopped before it had finished.")


def printout(
    report: Report, display: Display, find: Find, cursor: Where, width: int
) -> Iterator[Text]:
    """Yield the lines that `run` prints: the heading, then each curve's chart and tables.

    Without `display.details`, the tables have only the rows that the chart draws.
    """
    yield from heading(report)
    display, hidden = replace(display, medium="shell"), 0
    for index, (grid, each) in enumerate(pages_of(report, display, find, cursor)):
        if each.leads:
            yield from _words_and_tables(each, width, True, display.details)
            if each.chart and each.chart.series:
                yield from (Text(), *_chart_lines(each, width, display.details))
            continue
        if not (VIEWS[display.view].sweeps and each.chart):
            yield Text(printable(grid.curve.label), "bold")
            yield from whole_page(each, width, display.details)
            continue
        if index % MOST_CURVES == 0:
            chart = each.chart
            if len(chart.xs) > 1 and chart.series:
                if grid.axis != "m":  # A reader would assume m.
                    yield Text(f"The chart is against {symbol(grid.axis)}.")
                yield from _chart_lines(each, width, display.details)
            elif display.against:
                yield Text(f"No chart: {symbol(grid.axis)} has one value. Give it a list or range.")
        # A mark means something only if it is the same on the chart that is printed.
        marked = len(chart.xs) > 1 and each.chart.series == chart.series
        if display.details:
            each = replace(each, tables=(*each.tables, _outcomes(grid, display.unit)))
        else:
            each, folded = drawn_rows_only(each)
            hidden += folded
        yield from _words_and_tables(each, width, marked, display.details)
    if hidden:
        more = counted(hidden, "more row")
        yield from (Text(), Text(f"--details adds {more}, and the chart's numbers.", "dim"))


def _chart_lines(shown_page: Page, width: int, details: bool) -> Iterator[Text]:
    yield from draw(shown_page, width, _CHART_HEIGHT).lines
    if details and shown_page.chart:
        yield from _sweep(shown_page.chart, width)


def whole_page(shown_page: Page, width: int, details: bool = True) -> Iterator[Text]:
    """Yield the lines of a page that is not about a sweep, with all its tables."""
    height = _FOUR_CHARTS_HEIGHT if len(shown_page.insets) > 1 else _CHART_HEIGHT
    yield from draw(shown_page, width, height).lines
    yield from _words_and_tables(shown_page, width, True, details)


def _words_and_tables(shown_page: Page, width: int, marked: bool, details: bool) -> Iterator[Text]:
    """Yield a page's sentence and tables, and with `details` why each missing row is missing."""
    yield Text()
    yield Text(printable(" ".join([shown_page.sentence, *shown_page.remarks])))
    reasons: list[str] = []
    for table in shown_page.tables:
        lines = [line for line in table.lines if line.where is None]
        reasons += [reason for line in lines if not line.cells for reason in line.details]
        kept = [line if marked else Line(line.label, line.cells) for line in lines]
        if kept:
            yield Text()
            yield from tabulate(Table(table.columns, tuple(kept)), width)
    if reasons and details:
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
    """Yield the legend, and the chart's numbers in as many tables as the width needs."""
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
