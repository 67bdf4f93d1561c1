"""Any command's result, with the ways to show it: as text, as charts and as tables."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rich.text import Text

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import index_text
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.ranges import written
from tuiexplore.core.specs.spec import Spec
from tuiexplore.render.terminal import printout
from tuiexplore.render.terminal.command_printouts import (
    columns_printout,
    samples_printout,
    verdict_printout,
)
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.views.commands.sample_sizes import samples_tables
from tuiexplore.views.commands.table_entropy import columns_tables
from tuiexplore.views.commands.verdict_page import verdict_page
from tuiexplore.views.display import Display
from tuiexplore.views.page import GOAL, Chart, Page
from tuiexplore.views.pages import page
from tuiexplore.views.parts.charts.curves import MOST_CURVES
from tuiexplore.views.parts.charts.grid import START, Grid
from tuiexplore.views.parts.overlays.styling import styled
from tuiexplore.views.parts.words.wording import Numeral, printable, symbol, words
from tuiexplore.views.record import recorded
from tuiexplore.views.table import Column, Line, Table, in_order
from tuiexplore.views.tabs.classes import page_of_class
from tuiexplore.views.view import VIEWS


class Document(NamedTuple):
    """A report, with functions that show it as text of a given width, as tables and as a page."""

    report: Report
    text: Callable[[int], Iterable[Text]]
    tables: Callable[[], Iterable[Table]]
    page: Callable[[], Page] | None = None
    """Builds the page whose charts make the figure. None if the result has no chart."""
    width: float | None = None
    """The figure's width in inches, if one was asked for."""


def document(
    report: Report, display: Display, find: printout.Find = lambda _: None, cursor: Where = START
) -> Document:
    """Build the document for a report of any command. `find` gives a view's study at a point."""
    report = recorded(report, display, cursor)
    if report.command == "run":

        def chosen() -> Page:
            grid = Grid(report, display.against, cursor)
            grid.findings = find(grid.where)
            return page(grid, display)

        text = partial(printout.printout, report, display, find, cursor)
        tables = partial(_run_tables, report, display, find, cursor)
        return Document(report, text, tables, chosen, display.inches)
    if report.command == "check":

        def judged() -> Page:
            return styled(verdict_page(report, display), display)

        text = partial(verdict_printout, report, display)
        return Document(report, text, lambda: _with_remarks(judged()), judged, display.inches)
    if report.command == "samples":
        return Document(
            report,
            partial(samples_printout, report),
            partial(samples_tables, report),
        )
    if report.command == "entropy":
        text = partial(columns_printout, report, display.unit)
        return Document(report, text, partial(columns_tables, report, display.unit))
    if report.command == "class":
        about = report.experiment
        whole = page_of_class(Spec.read(about["class"]).name, report.rows)
        title = f"{about['class']} on {about['distribution']}, n {about['n'][0]}"
        return of_pages(report, {": ".join(filter(None, [title, about.get("read")])): whole})
    table = _all_rows(report)
    return Document(report, partial(tabulate, table), lambda: [table])


def of_pages(report: Report, pages: dict[str, Page]) -> Document:
    """Build a document from pages keyed by their headings. Its figure shows the first page."""

    def text(width: int) -> Iterator[Text]:
        for title, each in pages.items():
            yield from (Text(printable(title), "bold"), *printout.whole_page(each, width), Text())

    tables = [table for each in pages.values() for table in each.tables]
    return Document(report, text, lambda: tables, lambda: next(iter(pages.values())))


def _with_remarks(judged: Page) -> list[Table]:
    said = (*judged.remarks, judged.sentence, "A bare gap means |E G|. Information is in nats.")
    *others, last = judged.tables
    return [*others, replace(last, lines=(*last.lines, *(Line(each) for each in said)))]


def _run_tables(
    report: Report, display: Display, find: printout.Find, cursor: Where
) -> Iterator[Table]:
    """Yield the numbers behind each chart, or the tables at the point where there is no sweep."""
    for index, (_, each) in enumerate(printout.pages_of(report, display, find, cursor)):
        if each.leads:
            yield from (replace(t, lines=(*t.lines, Line(each.sentence))) for t in each.tables)
        elif not (VIEWS[display.view].sweeps and each.chart and len(each.chart.xs) > 1):
            yield from each.tables if not index or not each.chart else each.tables[:1]
        elif index % MOST_CURVES == 0:
            yield _numbers(each.chart)


def _numbers(chart: Chart) -> Table:
    """Tabulate a chart, with a column for each curve. The goal is a setting, and is left out."""
    drawn = [series for series in chart.series if series.id != GOAL]
    values = [dict(series.points) for series in drawn]
    lines = (Line(Numeral(written(x)), in_order(*(v.get(x, "") for v in values))) for x in chart.xs)
    titles = (
        symbol(chart.x_label),
        *(words(s.id) if s.style == "band" else s.label for s in drawn),
    )
    notes = [f"Values: {', '.join(filter(None, [chart.y_label, chart.caveat]))}."]
    if chart.holes:
        notes.append("Where a heavy tail leaves the mean without a value, the median stands in.")
    fcmi = (n.note for s in drawn if s.id == "gap.fcmi" for _, n in s.points if n.value is not None)
    notes += dict.fromkeys(f"The f-CMI bound is {note.partition(',')[0]}." for note in fcmi if note)
    return Table(tuple(Column(t, "right") for t in titles), (*lines, *map(Line, notes)))


def _all_rows(report: Report) -> Table:
    lines = (
        Line(
            r.id, in_order(index_text(r.at) or "", *(str(v or "") for v in r.where[1:5]), r.number)
        )
        for r in report.rows
    )
    return Table(tuple(map(Column, ("id", "at", "target", "n", "m", "ε", "value"))), tuple(lines))
