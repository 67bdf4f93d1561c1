"""Where a command's result goes, and in what format."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.text import Text

from tuiexplore import exports
from tuiexplore.core.errors import InputError
from tuiexplore.files.disk import check_writable
from tuiexplore.files.home import remembered_look
from tuiexplore.views.glyphs import drawing_with
from tuiexplore.views.text import printable

if TYPE_CHECKING:
    from tuiexplore.views.documents import Document

_WIDEST = 120

FormatOption = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help=f"{', '.join(exports.TEXTS)}. [default: table]"),
]
FileOption = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help=f"Write here, in the format of the extension: {' '.join(exports.EXTENSIONS)}",
    ),
]


def console() -> Console:
    return Console(width=None if sys.stdout.isatty() else exports.FILE_WIDTH, highlight=False)


class Output:
    """Made before the computing starts, so that a wrong format or path wastes nothing."""

    def __init__(
        self,
        format: str | None,
        file: str | None,
        inputs: Iterable[Path] = (),
        charted: bool = True,
        glyphs: str | None = None,
    ) -> None:
        self.path = None if file in (None, "-") else Path(file or "").expanduser()
        self._glyphs = glyphs or remembered_look().glyphs
        self._format = exports.choose_format(format, self.path, charted)
        if self.path:
            if self.path.resolve() in (path.resolve() for path in inputs):
                raise InputError(f"{file} is also the input. Write to another file.")
            check_writable(self.path)

    def write(self, document: "Document") -> None:
        if self.path:
            exports.export(document, self._format, self.path, self._glyphs)
        elif self._format == "table":
            with drawing_with(self._glyphs):
                self.say(list(document.text(min(console().width, _WIDEST))))
        else:
            sys.stdout.write(exports.exported(document, self._format).decode())
            sys.stdout.flush()

    def say(self, lines: Iterable[Text]) -> None:
        exports.print_lines(console(), lines, self._glyphs)


def status(text: str) -> None:
    """One line of progress, if standard error is a terminal that is still there."""
    with suppress(OSError):
        if sys.stderr.isatty():
            print(f"\r\x1b[K{printable(text)[:78]}", end="", file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """A line on standard error that stays, above the line of progress."""
    status("")
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)
