"""Lays a table out as lines of text of a given width."""

from rich.cells import cell_len
from rich.text import Text

from tuiexplore.render.terminal.palette import style_of
from tuiexplore.render.terminal.waterfall import bars, ruler
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import Line, Table

_GAP = 2
_LEAST_LABEL = 36
_LEAST_BAR, _MOST_BAR = 20, 60


def tabulate(table: Table, width: int) -> list[Text]:
    """Lay out a table as a header and one text for each line.

    Numbers are never cut. To fit the width, columns are dropped, and then labels are shortened.
    """
    titles = tuple(column.title for column in table.columns)
    texts = [table.texts(line) for line in table.lines]
    full = [cells for cells in texts if cells[1:]]
    widths = {
        index: max(cell_len(cells[index]) for cells in (titles, *full))
        for index in range(len(table.columns))
        if not index or any(cells[index] for cells in full)
    }
    header, stretches = Line(""), [line.stretch for line in table.lines if line.stretch]
    least_bar = min(_LEAST_BAR, width // 4)
    reserved = least_bar + _GAP if stretches else 0

    def room() -> int:
        return width - 2 - reserved - sum(size + _GAP for index, size in widths.items() if index)

    for index in [index for index in widths if table.columns[index].optional]:
        if room() < min(widths[0], _LEAST_LABEL):
            del widths[index]
    while len(widths) > 1 and room() < min(widths[0], 8):
        widths.popitem()
    widths[0] = max(1, min(widths[0], room()))
    bar_width = min(least_bar + max(room() - widths[0], 0), _MOST_BAR)
    drawn = bars(stretches, bar_width) if stretches else {}

    def laid_out(line: Line, cells: tuple[str, ...]) -> Text:
        text = Text.assemble((line.key or " ", f"bold {style_of(line.colour)}"), " ", no_wrap=True)
        if len(cells) == 1:
            text.append(printable(cells[0]), style_of(line.colour) if line.cells else "dim")
            text.truncate(width, overflow="ellipsis")
            return text
        for index, size in widths.items():
            cell = Text(printable(cells[index]), "" if index else style_of(line.colour))
            cell.truncate(size, overflow="ellipsis")
            cell.align(table.columns[index].align, size)
            text.append(" " * _GAP if index else "").append_text(cell)
            if drawn and not index:
                scale = ruler(stretches, bar_width) if line is header else ""
                bar = drawn[line.stretch] if line.stretch else scale.ljust(bar_width)
                text.append(" " * _GAP + bar, style_of(line.colour) if line.stretch else "dim")
        text.rstrip()
        return text

    title = laid_out(header, titles)
    title.stylize("bold")
    return [title, *map(laid_out, table.lines, texts)]
