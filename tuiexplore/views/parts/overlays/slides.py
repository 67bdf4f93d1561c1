"""A page as a step of a lecture shows it."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from tuiexplore.core.results.quantities import root
from tuiexplore.views.page import Page
from tuiexplore.views.table import Line, Table

_RATIOS = ("to truth", "to parent")


class SlideLook(NamedTuple):
    """Which parts of its page a lecture's step shows."""

    rows: Collection[str] = ()
    """The ids of rows to list beside the legend."""
    plain: bool = False
    """Whether to drop the insets, the sentence, and any ratio to a truth that is not listed."""
    sentence: bool = True
    light: str = ""
    """The id of the row to highlight."""
    asking: bool = False
    """Whether it is a question whose answer is still hidden."""


def slide(page: Page, look: SlideLook) -> Page:
    """Reduce a page to its legend and the rows that a step asks for. A proof keeps every row."""
    beside = {series.id for inset in page.insets for series in inset.series}
    beside -= {series.id for series in page.chart.series} if page.chart else set()
    without_value = {*look.rows} - {line.id for table in page.tables for line in table.lines}

    def kept(line: Line) -> bool:
        folded_infinity = line.pinned and not line.cells and bool(without_value)
        is_drawn = bool(line.key) and not (look.plain and line.id in beside)
        return is_drawn or page.leads or line.id in look.rows or folded_infinity

    tables = [replace(t, lines=tuple(filter(kept, t.lines))) for t in page.tables]
    page = replace(page, tables=tuple(table for table in tables if table.lines), panes=())
    if look.plain:
        page = replace(page, tables=tuple(map(_without_hints, page.tables)), insets=())
    if look.plain or not look.sentence:
        page = replace(page, sentence="")
    return unanswered(page) if look.asking else _lit(page, look.light)


def unanswered(page: Page) -> Page:
    """The page without its sentence or any number. Its chart stays, unless that shows factors."""

    def blank(line: Line) -> Line:
        return replace(line, cells={"": ""}, details=(), stretch=None)

    tables = (
        Table(table.columns[:1], tuple(blank(line) for line in table.lines if line.cells))
        for table in page.tables
    )
    page = replace(page, tables=tuple(tables), sentence="", remarks=(), panes=())
    if not page.leads:
        return page
    unmarked = (
        replace(table, lines=tuple(replace(line, key="", colour=None) for line in table.lines))
        for table in page.tables
    )
    return replace(page, chart=None, tables=tuple(unmarked))


def _lit(page: Page, id: str) -> Page:
    """Highlight the page's first row with this id, and its curve."""
    line = next((line for t in page.tables for line in t.lines if id and line.id == id), None)
    if line is None:
        return page
    tables = (
        replace(t, lines=tuple(replace(e, lit=True) if e is line else e for e in t.lines))
        for t in page.tables
    )
    chart = page.chart and replace(page.chart, lit=(line.key, line.colour))
    return replace(page, tables=tuple(tables), chart=chart)


def _without_hints(table: Table) -> Table:
    ids = {line.id for line in table.lines}

    def plain(line: Line) -> Line:
        hidden = () if root(line.id) in ids else _RATIOS
        return replace(line, cells={k: cell for k, cell in line.cells.items() if k not in hidden})

    return replace(table, lines=tuple(map(plain, table.lines)))
