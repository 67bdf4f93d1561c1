"""Boxes round the panes beside a chart."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.views.page import Pane
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import text_of

_LEAST_FOR_A_TABLE = (44, 6)


def fits(pane: Pane, width: int, height: int) -> bool:
    """Whether a pane can be shown in this much room. Only a table can be too large."""
    return not pane.table or (width >= _LEAST_FOR_A_TABLE[0] and height >= _LEAST_FOR_A_TABLE[1])


def pane_column(panes: Sequence[Pane], width: int, height: int) -> list[Text]:
    """Draw as many panes as fit, one under another. The last is padded or cut to fit."""
    contents: list[tuple[str, list[Text]]] = []
    left = height
    for pane in panes:
        if fits(pane, width, left):
            contents.append((pane.title, lines := _inside(pane, width - 2, left - 2)))
            left -= len(lines) + 2
    if contents:
        contents[-1][1].extend(Text() for _ in range(left))
    return [line for title, lines in contents for line in _boxed(title, lines, width)]


def _inside(pane: Pane, width: int, height: int) -> list[Text]:
    if pane.table:
        lines = tabulate(pane.table, width - 1)
        hidden = len(lines) - height + 1
        return lines if hidden < 2 else [*lines[: height - 1], Text(f"  and {hidden} more", "dim")]
    lines = []
    for words, cell in pane.facts:
        value = text_of(cell)
        if cell_len(words) + cell_len(value) + 3 > width:
            lines.append(Text(f" {words}"))
            words = ""
        lines.append(Text.assemble(f" {words}", (value.rjust(width - 2 - len(words)), "bold")))
    if pane.sentence:
        said = Text(printable(pane.sentence)).wrap(Console(), width - 2)
        lines += [Text()] if lines and len(lines) + len(said) < height else []
        lines += [Text.assemble(" ", line) for line in said]
    return lines[: max(height, 0)]


def _boxed(title: str, lines: list[Text], width: int) -> list[Text]:
    heading = Text(f"─ {printable(title)} ")
    heading.truncate(width - 2, overflow="ellipsis")
    for line in lines:
        line.align("left", width - 2)
    return [
        Text.assemble("┌", heading, "─" * (width - 2 - heading.cell_len), "┐"),
        *(Text.assemble("│", line, "│") for line in lines),
        Text(f"└{'─' * (width - 2)}┘"),
    ]
