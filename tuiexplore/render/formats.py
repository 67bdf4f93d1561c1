"""A result in every format, and written whole to a file."""

import io
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from tuiexplore.core.specs.errors import InputError, unknown
from tuiexplore.files.disk import write_bytes
from tuiexplore.files.result_files import as_csv, as_json
from tuiexplore.files.trial_frames import trials_frame
from tuiexplore.render.terminal.glyphs import ascii_text, drawing_with

if TYPE_CHECKING:
    from tuiexplore.render.documents import Document

FILE_WIDTH = 100
FIGURES = ("pdf", "svg", "png")
TEXTS = ("table", "json", "csv", "latex", "pgfplots", "trials")
# The first format of each extension is the one that it means alone.
EXTENSIONS = {
    ".json": ("json",),
    ".csv": ("csv", "trials"),
    ".tex": ("latex", "pgfplots"),
    ".tikz": ("pgfplots",),
    ".pgf": ("pgfplots",),
    **{f".{name}": (name,) for name in FIGURES},
    ".txt": TEXTS,
    "": TEXTS,
}


def choose_format(typed: str | None, path: Path | None, charted: bool = True) -> str:
    """Return the format that was typed, or else the one that the file's extension implies.

    Raises InputError now for anything that would otherwise fail after the computing is done.
    """
    suffix = path.suffix.lower() if path else ""
    if typed is None and suffix not in EXTENSIONS:
        raise InputError(
            f"The extension of {path} names no format. Use "
            f"{', '.join(filter(None, EXTENSIONS))}, or give --format."
        )
    name = EXTENSIONS[suffix][0] if typed is None else typed.lower()
    if name not in (*TEXTS, *FIGURES):
        raise unknown("format", name, (*TEXTS, *FIGURES))
    if name in FIGURES and path is None:
        raise InputError(f"A figure needs a file: -o figure.{name}.")
    if suffix and name not in EXTENSIONS.get(suffix, (name,)):
        raise InputError(f"{path} is no name for the format {name}. Change either.")
    if name in (*FIGURES, "pgfplots") and not charted:
        raise InputError(
            f"This result has no chart to write as {name}. Use latex for its tables. A spectrum's "
            "charts come from `tuiexplore fourier` itself."
        )
    if name in FIGURES:
        check_matplotlib()
    return name


def check_matplotlib() -> None:
    """Raise InputError if matplotlib is not installed."""
    if not find_spec("matplotlib"):
        raise InputError("A figure needs matplotlib. Install it: pip install matplotlib")


def exported(document: "Document", format: str, glyphs: str = "braille") -> bytes:
    """Return the document as the bytes of a file in this format."""
    if format in FIGURES:
        from tuiexplore.render.figure import as_figure

        return as_figure(document, format)
    return _text(document, format, glyphs).encode(errors="replace")


def export(document: "Document", format: str, path: Path, glyphs: str = "braille") -> None:
    """Write the document to a file in this format."""
    write_bytes(path, exported(document, format, glyphs))


def _text(document: "Document", format: str, glyphs: str) -> str:
    if format in ("json", "csv"):
        return (as_json if format == "json" else as_csv)(document.report)
    if format == "trials":
        return str(trials_frame(document.report).to_csv(index=False, lineterminator="\n"))
    if format == "table":
        with drawing_with(glyphs):
            page, lines = io.StringIO(), list(document.text(FILE_WIDTH))
        print_lines(
            Console(file=page, width=FILE_WIDTH, color_system=None, force_jupyter=False),
            lines,
            glyphs,
        )
        return page.getvalue()
    from tuiexplore.render.latex import booktabs, pgfplots

    return (booktabs.as_booktabs if format == "latex" else pgfplots.as_pgfplots)(document)


def print_lines(console: Console, lines: Iterable[Text], glyphs: str) -> None:
    """Print lines, converted to ASCII if `glyphs` says so. A command to copy is never wrapped."""
    for line in lines:
        shown = ascii_text(line) if glyphs == "ascii" else line
        console.print(shown, soft_wrap=line.overflow == "ignore")
