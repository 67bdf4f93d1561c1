"""The tables under the chart, as one scrolling list in a box, with a chosen row."""

import re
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


def _with_enter_hint(line: Line) -> Line:
    is_folded = not line.cells and line.details
    return replace(line, label=f"{line.label} Enter says why.") if is_folded else line


def _edge(left: str, words: Text, last: str, right: str, width: int) -> Text:
    """A side of the box, whose rule runs through the spaces between these words."""
    words = Text.assemble(" ", words)
    words.align("left", width - 3)
    words.plain = re.sub(r"(?<!\S) (?!\S)", "─", words.plain)
    for rule in re.finditer("─+", words.plain):
        words.stylize("not bold", *rule.span())
    return Text.assemble(left, words, last, right)


class TableList(Lines):
    """The widget that lists a page's tables, and lets the user select a row."""

    class Selected(Message):
        """The chosen row has changed."""

    tables: tuple[Table, ...] = ()
    _entries: Sequence[_ListedLine] = ()
    _chosen: tuple[str, str] | None = None
    _top = 0
    _plain = False
    _footer = ""

    @property
    def chosen(self) -> Line | None:
        """The selected row, by default the first, or None if there are no rows."""
        return self._entries[self._index()].line if self._entries else None

    @property
    def picked(self) -> Line | None:
        """The chosen row, unless it is only the first by default."""
        return line if (line := self.chosen) and _identity(line) == self._chosen else None

    def show(self, tables: tuple[Table, ...], plain: bool, footer: str = "") -> None:
        """Show these tables, with `footer` in the box's lower edge.

        With `plain`, no row is marked until the user selects one.
        """
        if (tables, plain, footer) != (self.tables, self._plain, self._footer):
            self.tables, self._plain, self._footer = tables, plain, footer
            self.redraw()

    def select(self, step: int) -> None:
        """Move the selection by so many rows."""
        lines = [entry.line for entry in self._entries if entry.line]
        if (chosen := self.chosen) is not None:
            index = min(max(lines.index(chosen) + step, 0), len(lines) - 1)
            self._choose(lines[index])

    def _choose(self, line: Line) -> None:
        self._chosen = _identity(line)
        self.redraw()
        self.post_message(self.Selected())

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        """Draw the tables in a box, scrolled so that the selected row is in sight."""
        entries = []
        height -= 1  # The lower edge. The upper one holds the titles.
        for table in self.tables:
            # The table is the chart's legend too, so drawn rows must not hide below the fold.
            if any(line.pinned for line in table.lines[height - 1 :]):
                lines = sorted(table.lines, key=lambda line: (not line.key, not line.pinned))
                table = replace(table, lines=tuple(lines))
            header, *texts = tabulate(
                replace(table, lines=(*map(_with_enter_hint, table.lines),)), width - 4
            )
            entries += [
                _ListedLine(text, header, line)
                for text, line in zip([header, *texts], [None, *table.lines], strict=True)
            ]
        before, self._entries = self.chosen, entries
        if self.chosen != before:  # The rows are laid out only now, after they were handed over.
            self.post_message(self.Selected())
        if not entries or height < 1:
            return []
        index = self._index()
        self._top = max(
            0, min(max(self._top, index - height + 1), index - 1, len(entries) - height)
        )
        shown = entries[self._top : self._top + height]
        few = self.app.no_color or self.app.console.color_system == "standard"
        chosen = "bold underline" if few else "on rgb({},{},{})".format(*SELECTED)
        texts = [_edge("┌", shown[0].header, "↑" if self._top else "─", "┐", width)]
        for y, entry in enumerate(shown[1:], 1):
            text = entry.text.copy()
            text.align("left", width - 3)
            if entry.line and entry.line.lit and not self._chosen:
                text.stylize(f"bold {chosen}")
            elif y + self._top == index and (self._chosen or not self._plain):
                text.stylize(chosen)
            texts.append(Text.assemble("│ ", text, "│"))
        more = "↓" if self._top + height < len(entries) else "─"
        return [*texts, _edge("└", Text(f"  {self._footer}"), more, "┘", width)]

    def _index(self) -> int:
        places = {_identity(e.line): i for i, e in enumerate(self._entries) if e.line}
        return places.get(self._chosen or ("", "?"), min(1, len(self._entries) - 1))

    async def on_click(self, event: Click) -> None:
        """Select the clicked row, and explain it on a double click. A click on the footer zooms."""
        entries = self._entries[self._top + event.y :][:1]
        if self._footer and (not entries or event.y == self.size.height - 1):
            await self.run_action("screen.zoom")
        elif event.y and entries and (line := entries[0].line):
            self._choose(line)
            if event.chain == 2:
                await self.run_action("screen.explain")

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        self.select(1)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        self.select(-1)
