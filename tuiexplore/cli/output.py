"""Where a command's result goes, and in what format."""

import io
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from tuiexplore.core.errors import InputError, unknown
from tuiexplore.core.rows import Report
from tuiexplore.files.disk import check_writable, write_text
from tuiexplore.files.results import WRITERS
from tuiexplore.views.text import printable

_FORMATS = ("table", *WRITERS)
_EXTENSIONS = {".json": "json", ".csv": "csv", ".txt": "table", "": "table"}
_FILE_WIDTH, _WIDEST = 100, 120

FormatOption = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help=f"{', '.join(_FORMATS)}. [default: table]"),
]
FileOption = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="FILE", help="Write here, in the extension's format."),
]


def console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _FILE_WIDTH, highlight=False)


class Output:
    """Made before the computing starts, so that a wrong format or path wastes nothing."""

    def __init__(self, format: str | None, file: str | None, inputs: Iterable[Path] = ()) -> None:
        self._path = None if file in (None, "-") else Path(file or "").expanduser()
        suffix = self._path.suffix.lower() if self._path else ""
        if format is None and suffix not in _EXTENSIONS:
            raise InputError(
                f"The extension of {file} names no format. Use "
                f"{', '.join(filter(None, _EXTENSIONS))}, or give --format."
            )
        self._format = _EXTENSIONS[suffix] if format is None else format.lower()
        if self._format not in _FORMATS:
            raise unknown("format", self._format, _FORMATS)
        if suffix and _EXTENSIONS.get(suffix, "table") not in (self._format, "table"):
            raise InputError(f"{file} is no name for the format {self._format}. Change either.")
        if self._path:
            if self._path.resolve() in (path.resolve() for path in inputs):
                raise InputError(f"{file} is also the input. Write to another file.")
            check_writable(self._path)

    def write(self, report: Report, table: Callable[[int], Iterable[Text]]) -> None:
        """`table` gives the table format's lines for a width."""
        if self._format in WRITERS:
            text = WRITERS[self._format](report)
        elif self._path is None:
            screen = console()
            screen.print(*table(min(screen.width, _WIDEST)), sep="\n")
            return
        else:
            page = io.StringIO()
            plain = Console(file=page, width=_FILE_WIDTH, color_system=None)
            plain.print(*table(_FILE_WIDTH), sep="\n")
            text = page.getvalue()
        if self._path:
            write_text(self._path, text)
        else:
            sys.stdout.write(text)
            sys.stdout.flush()


def status(text: str) -> None:
    """One line of progress, if standard error is a terminal."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{printable(text)[:78]}", end="", file=sys.stderr, flush=True)
