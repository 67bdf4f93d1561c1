"""Choosing a table to learn from: a file, and then its label."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import OptionList, Static

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.tables.reading import read_table
from tuiexplore.files.tables.table import CellTable
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import Column, Line, Table

_PREVIEW_ROWS, _MOST_LISTED = 4, 2000


class TableChooser(Dialog[str]):
    """A dialog that browses for a table and its label column, and returns a `data:` SPEC."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "back", show=False),
        Binding("h", "header", show=False),
    ]
    DEFAULT_CSS = """
    TableChooser #preview { height: auto; max-height: 8; margin-bottom: 1; }
    TableChooser OptionList { max-height: 45vh; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._folder, self._paths = Path.cwd(), list[Path]()
        self._table: CellTable | None = None
        self._header: bool | None = None

    def compose(self) -> Iterator[Widget]:
        yield Vertical(Static(id="preview"), OptionList(), classes="box")

    def on_mount(self) -> None:
        self._browse(self._folder)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Enter the chosen folder, open the chosen file, or close with the chosen label."""
        if table := self._table:
            name = table.names[event.option_index]
            label = name if name and ":" not in name else event.option_index + 1
            header = "" if self._header is None else f":header={'yes' if self._header else 'no'}"
            path, here = table.path, Path.cwd()
            path = path.relative_to(here) if path.is_relative_to(here) else path
            self.close(f"data:path={path}:label={label}{header}")
        elif (path := self._paths[event.option_index]).is_dir():
            self._browse(path)
        else:
            self._say(Text(printable(f"Reading {path.name}…"), "dim"))
            self._open(path, None)

    def action_back(self) -> None:
        self._browse(self._folder if self._table else self._folder.parent)

    def action_header(self) -> None:
        """Switch whether the first row is a header, or open the highlighted file with a header.

        The latter opens a file that was refused because its header could not be guessed.
        """
        if self._table:
            self._open(self._table.path, not self._table.header)
        elif (path := self._paths[self.query_one(OptionList).highlighted or 0]).is_file():
            self._open(path, True)

    def _browse(self, folder: Path) -> None:
        found: list[Path] = []
        with suppress(OSError):
            shown = (
                p for p in folder.iterdir() if p.name[0] != "." and (p.is_dir() or p.is_file())
            )
            found = sorted(shown, key=lambda path: (path.is_dir(), path.name.casefold()))
        self._folder, self._table = folder, None
        self._paths = [*found[:_MOST_LISTED], folder.parent]
        names = [f"{path.name}/" if path.is_dir() else path.name for path in self._paths[:-1]]
        self._say(Text(printable(str(folder)), "dim"))
        self._offer("Choose a table", "Enter opens, Bksp goes up, Esc closes", [*names, "../"], 0)

    @work(thread=True, exclusive=True)
    def _open(self, path: Path, header: bool | None) -> None:
        try:
            table = read_table(path, header)
        except InputError as error:
            self.app.call_from_thread(self._say, Text(printable(str(error)), "bold red"))
        else:
            summaries = [
                _summary(table, column) for column in range(len(table.names))[:_MOST_LISTED]
            ]
            self.app.call_from_thread(self._show, table, header, summaries)

    def _show(self, table: CellTable, header: bool | None, summaries: list[str]) -> None:
        if not self.is_active:
            return
        self._table, self._header = table, header
        names = table.names[:_MOST_LISTED]
        rows = zip(*(column.texts(_PREVIEW_ROWS) for column in table.cells[:30]), strict=True)
        preview = Table(
            (*map(Column, [*names[:30], ""]),), (*(Line.of((*row, "")) for row in rows),)
        )
        layout = "; ".join(table.described("h switches"))
        read = f"{table.path.name}: {len(table.lines):,} rows; {layout}"
        lines = [
            Text(printable(read), "dim"),
            *tabulate(preview, min(self.app.size.width, 100) - 4),
        ]
        self._say(Text("\n").join(lines))
        width = min(max(map(len, names)), 30) + 2
        options = [
            f"{name:<{width}}{summary}" for name, summary in zip(names, summaries, strict=True)
        ]
        self._offer(
            "Choose the label", "Enter chooses, Bksp goes back, Esc closes", options, len(names) - 1
        )

    def _say(self, text: Text) -> None:
        for preview in self.query("#preview").results(Static):
            preview.update(text)

    def _offer(self, title: str, keys: str, options: list[str], chosen: int) -> None:
        box, listed = self.query_one(Vertical), self.query_one(OptionList)
        box.border_title, box.border_subtitle = title, keys
        listed.set_options(Text(printable(option)) for option in options)
        listed.highlighted = chosen


def _summary(table: CellTable, column: int) -> str:
    values = table.cells[column].values
    if values is None:
        values = table.categories(column)[1]
    if len(values := [value for value in values if value]) > limits.LABEL_CLASSES:
        return "too many values for a label"
    return f"{len(values)} values: {', '.join(values[:12])}"
