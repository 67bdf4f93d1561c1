"""Where a command's result goes, and in what format."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.text import Text

from tuiexplore.cli.streams import divert_prints, remark, results
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import check_writable, free_name, refuse_to_overwrite
from tuiexplore.files.home import remembered_look
from tuiexplore.files.trial_frames import NO_TRIALS_KEPT
from tuiexplore.render import formats
from tuiexplore.render.terminal.glyphs import drawing_with
from tuiexplore.views.parts.words.sentences import data_remarks, repeated_rows_in_sweep, warnings_of

if TYPE_CHECKING:
    from tuiexplore.render.documents import Document

_WIDEST = 120
_STANDARD_OUTPUT = ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")

FormatOption = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help=f"{', '.join(formats.TEXTS)}. [default: table]"),
]
FileOption = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help=f"Write here, in the format of the extension: {' '.join(formats.EXTENSIONS)}",
    ),
]


DetailsOption = Annotated[
    bool, typer.Option("--details", help="Print every row and finding, and why a row has no value.")
]


def console() -> Console:
    """Return a Rich console for standard output, with a fixed width if that is no terminal."""
    return Console(
        file=results, width=None if results.isatty() else formats.FILE_WIDTH, highlight=False
    )


class Output:
    """The format and the destination of a command's result.

    It is made before the computing starts, so that a wrong format or path wastes no work. `path` is
    None for standard output. It may not be one of the `inputs`, which the command reads.
    """

    def __init__(
        self,
        format: str | None,
        file: str | None,
        inputs: Iterable[Path] = (),
        charted: bool = True,
        glyphs: str | None = None,
        has_trials: bool = False,
    ) -> None:
        path = None if file in (None, "-") else Path(file or "").expanduser()
        self._format = formats.choose_format(format, path, charted)
        if self.is_of_trials and not has_trials:
            raise InputError(NO_TRIALS_KEPT)
        self.path = None if str(path) in _STANDARD_OUTPUT else path
        self._glyphs = glyphs or remembered_look().glyphs
        if self.path:
            refuse_to_overwrite(self.path, inputs)
            check_writable(self.path)
        divert_prints()

    @property
    def is_drawn(self) -> bool:
        """Whether the format shows a view, and not plain rows as JSON and CSV do."""
        return self._format not in ("json", "csv", "trials")

    @property
    def is_of_trials(self) -> bool:
        """Whether the format has a line for each trial."""
        return self._format == "trials"

    @property
    def has_tables(self) -> bool:
        """Whether the format shows the tables of numbers at one point, and not only a chart."""
        return self._format in ("table", "latex")

    def spare_existing_file(self) -> None:
        """Switch to a new file name, so that a partial result overwrites no existing file."""
        if self.path and self.path.is_file() and self.path.stat().st_size:
            self.path = free_name(self.path, "partial")

    def write(self, document: "Document") -> None:
        """Write the document to the file or to standard output, and then any warnings."""
        if self.path:
            formats.export(document, self._format, self.path, self._glyphs)
        elif self._format == "table":
            with drawing_with(self._shown_glyphs):
                self.say(list(document.text(min(console().width, _WIDEST))))
        else:
            results.write_utf8(formats.exported(document, self._format))
        results.flush()
        if self.path:  # A printout says this itself.
            for said in (*data_remarks(document.report), *repeated_rows_in_sweep(document.report)):
                remark(said)
        for warning in warnings_of(document.report):
            remark(f"Warning: {warning}")

    @property
    def _shown_glyphs(self) -> str:
        return self._glyphs if results.can_draw else "ascii"

    def say(self, lines: Iterable[Text]) -> None:
        """Print lines on standard output, in ASCII if its encoding lacks the chart characters."""
        formats.print_lines(console(), lines, self._shown_glyphs)
