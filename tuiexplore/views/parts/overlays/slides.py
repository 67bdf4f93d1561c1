"""A page as a step of a lecture shows it."""

from collections.abc import Collection
from dataclasses import replace

from tuiexplore.core.results.quantities import root
from tuiexplore.views.page import Page
from tuiexplore.views.table import Line, Table

_RATIOS = ("to truth", "to parent")


def slide(page: Page, rows: Collection[str], plain: bool) -> Page:
    """With only the legend and these rows. A proof is whole.

    A `plain` one has only its first chart, no sentence, and no ratio to a truth that it hides.
    """

    beside = {series.id for inset in page.insets for series in inset.series}
    beside -= {series.id for series in page.chart.series} if page.chart else set()

    def kept(line: Line) -> bool:
        folded_infinity = line.pinned and not line.cells and bool(rows)
        is_drawn = bool(line.key) and not (plain and line.id in beside)
        return is_drawn or page.leads or line.id in rows or folded_infinity

    tables = [replace(t, lines=tuple(filter(kept, t.lines))) for t in page.tables]
    tables = [table for table in tables if table.lines]
    if not plain:
        return replace(page, tables=tuple(tables))
    return replace(page, tables=tuple(map(_without_hints, tables)), sentence="", insets=())


def _without_hints(table: Table) -> Table:
    ids = {line.id for line in table.lines}

    def plain(line: Line) -> Line:
        hidden = () if root(line.id) in ids else _RATIOS
        return replace(line, cells={k: cell for k, cell in line.cells.items() if k not in hidden})

    return replace(table, lines=tuple(map(plain, table.lines)))
