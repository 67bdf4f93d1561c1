"""A page with only the rows that its chart draws. The rest are one key or option away."""

from dataclasses import replace

from tuiexplore.views.page import Page
from tuiexplore.views.table import Line, Table

_OF_FOLDED_ROWS = "to parent"


def drawn_rows_only(page: Page) -> tuple[Page, int]:
    """Fold a page's tables down to its legend. Returns that page, and how many rows are hidden.

    A page whose tables are no legend stays whole.
    """
    if page.leads or not any(line.key for table in page.tables[:1] for line in table.lines):
        return page, 0
    first = page.tables[0]
    kept = sorted(filter(_is_kept, first.lines), key=_place)
    columns = tuple(column for column in first.columns if column.id != _OF_FOLDED_ROWS)
    rows = sum(bool(line.cells) for table in page.tables for line in table.lines)
    hidden = rows - sum(bool(line.cells) for line in kept)
    return replace(page, tables=(Table(columns, tuple(kept)),)), hidden


def _is_kept(line: Line) -> bool:
    """Whether a line survives folding: it is in the legend, or it is pinned.

    A pinned line that only stands for rows without a value is dropped.
    """
    return bool(line.key or (line.pinned and (line.cells or not line.details)))


def _place(line: Line) -> tuple[int, str]:
    """The sort key of a line: measured rows, then lettered lines in order, then undrawn rows."""
    if not line.key:
        return 2, ""
    return (1, line.key) if line.key.isupper() else (0, "")
