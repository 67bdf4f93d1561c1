"""A page as a step of a lecture shows it."""

from collections.abc import Collection
from dataclasses import replace

from tuiexplore.core.results.quantities import root
from tuiexplore.views.page import Line, Page, Table

_RATIOS = ("×truth", "×step")


def slide(page: Page, rows: Collection[str], plain: bool) -> Page:
    """With only the legend and these rows. A proof is whole.

    A `plain` one has only its first chart, no sentence, and no ratio to a truth that it hides.
    """

    beside = {series.id for inset in page.insets for series in inset.series}
    beside -= {series.id for series in page.chart.series} if page.chart else set()

    def kept(line: Line) -> bool:
        folded_infinity = line.pinned and len(line.cells) == 1 and bool(rows)
        is_drawn = bool(line.key) and not (plain and line.id in beside)
        return is_drawn or page.leads or line.id in rows or folded_infinity

    tables = [replace(t, lines=tuple(filter(kept, t.lines))) for t in page.tables]
    tables = [table for table in tables if table.lines]
    if not plain:
        return replace(page, tables=tuple(tables))
    return replace(page, tables=tuple(map(_without_hints, tables)), sentence="", insets=())


def _without_hints(table: Table) -> Table:
    ids = {line.id for line in table.lines}
    ratios = [place for place, column in enumerate(table.columns) if column.title in _RATIOS]

    def cells(line: Line) -> tuple[str, ...]:
        hidden = () if root(line.id) in ids else ratios
        return tuple("" if place in hidden else cell for place, cell in enumerate(line.cells))

    return replace(table, lines=tuple(replace(line, cells=cells(line)) for line in table.lines))
