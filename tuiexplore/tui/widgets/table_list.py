"""The tables under the chart, as one scrolling list with a chosen row."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rich.text import Text
from textual.events import Click, MouseScrollDown, MouseScrollUp
from textual.message import Message

from tuiexplore.render.terminal.palette import SELECTED
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.tui.widgets.lines import Lines
from tuiexplore.views.table import Line, Table


class _ListedLine(NamedTuple):
    text: Text
    header: Text
    line: Line | None


def _identity(line: Line) -> tuple[str, str]:
    """What stays the same while a row's numbers change."""
    return line.id, line.label if line.cells else ""


def _inviting(line: Line) -> Line:
    is_folded = not line.cells and line.details
    return replace(line, label=f"{line.label} Enter says why.") if is_folded else line


class TableList(Lines):
    class Selected(Message):
        """The user has chosen another row."""

    tables: tuple[Table, ...] = ()
    _entries: Sequence[_ListedLine] = ()
    _chosen: tuple[str, str] | None = None
    _top = 0
    _plain = False

    @property
    def chosen(self) -> Line | None:
        return self._entries[self._index()].line if self._entries else None

    @property
    def picked(self) -> Line | None:
        """The chosen row, unless it is only the first by default."""
        return line if (line := self.chosen) and _identity(line) == self._chosen else None

    def show(self, tables: tuple[Table, ...], plain: bool) -> None:
        """With `plain`, no row is marked until one has been chosen."""
        if (tables, plain) != (self.tables, self._plain):
            self.tables, self._plain = tables, plain
            self.redraw()

    def select(self, step: int) -> None:
        lines = [entry.line for entry in self._entries if entry.line]
        if (chosen := self.chosen) is not None:
            index = min(max(lines.index(chosen) + step, 0), len(lines) - 1)
            self._choose(lines[index])

    def _choose(self, line: Line) -> None:
        self._chosen = _identity(line)
        self.redraw()
        self.post_message(self.Selected())

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        entries = []
        for table in self.tables:
            # The table is the chart's legend too, so drawn rows must not hide below the fold.
            if any(line.pinned for line in table.lines[height - 1 :]):
                lines = sorted(table.lines, key=lambda line: (not line.key, not line.pinned))
                table = replace(table, lines=tuple(lines))
            header, *texts = tabulate(
                replace(table, lines=(*map(_inviting, table.lines),)), width - 1
            )
            entries += [
                _ListedLine(text, header, line)
                for text, line in zip([header, *texts], [None, *table.lines], strict=True)
            ]
        self._entries = entries
        if not entries:
            return []
        index = self._index()
        self._top = max(
            0, min(max(self._top, index - height + 1), index - 1, len(entries) - height)
        )
        shown = entries[self._top : self._top + height]
        texts = [shown[0].header.copy(), *(entry.text.copy() for entry in shown[1:])]
        few = self.app.no_color or self.app.console.color_system == "standard"
        for y, text in enumerate(texts):
            text.align("left", width - 1)
            if y and y + self._top == index and (self._chosen or not self._plain):
                text.stylize("bold underline" if few else "on rgb({},{},{})".format(*SELECTED))
        texts[0].append("↑" if self._top else "")
        texts[-1].append("↓" if self._top + height < len(entries) else "")
        return texts

    def _index(self) -> int:
        places = {_identity(e.line): i for i, e in enumerate(self._entries) if e.line}
        return places.get(self._chosen or ("", "?"), min(1, len(self._entries) - 1))

    async def on_click(self, event: Click) -> None:
        entries = self._entries[self._top + event.y :][:1]
        if event.y and entries and (line := entries[0].line):
            self._choose(line)
            if event.chain == 2:
                await self.run_action("screen.explain")

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        self.select(1)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        self.select(-1)
