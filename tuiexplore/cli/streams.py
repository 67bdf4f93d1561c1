"""Keeps standard output for a command's result, and sends all else to standard error."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tuiexplore.render.terminal.glyphs import in_ascii
from tuiexplore.views.parts.words.wording import printable

_SPELT_IN_ASCII = "tuiexplore.ascii"


class OutputError(Exception):
    """Standard output cannot be written to.

    This is not an OSError, which Typer and Rich would turn into exit status 1.
    """


class _Results:
    """A wrapper of the real standard output, which raises OutputError when a write fails.

    It stands in for `sys.stdout`, and keeps the real stream after `divert_prints`.
    """

    def __init__(self) -> None:
        self.stream: Any = None
        self.fault: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        """Write text, and return the number of characters written."""
        with self._as_output_error():
            return int(self.stream.write(text))

    def write_utf8(self, data: bytes) -> None:
        """Write data, such as JSON, as UTF-8 whatever the locale. A terminal gets it as text."""
        if self.stream.isatty():
            self.write(printable(data.decode(errors="replace")))
        elif not hasattr(self.stream, "buffer"):
            self.write(data.decode())
        else:
            self.flush()
            with self._as_output_error():
                self.stream.buffer.write(data)

    def flush(self) -> None:
        """Flush the stream."""
        with self._as_output_error():
            self.stream.flush()

    def finish(self) -> None:
        """Flush, and raise OutputError if any write has failed, since Typer ignores the first."""
        self.flush()
        if self.fault:
            raise OutputError(self.fault.strerror) from self.fault

    @property
    def can_draw(self) -> bool:
        """Whether the stream's encoding has the characters of a chart."""
        try:
            "⣿▄┤ε".encode(self.stream.encoding or "utf-8")
        except UnicodeEncodeError:
            return False
        return True

    @contextmanager
    def _as_output_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.fault = error
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            raise OutputError(error.strerror) from error


results: Any = _Results()


def open_streams() -> None:
    """Install `results` as `sys.stdout`, and spell in ASCII what a stream cannot encode."""
    codecs.register_error(_SPELT_IN_ASCII, _spelt_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_SPELT_IN_ASCII)
    results.fault = None
    results.stream, sys.stdout = sys.stdout or io.StringIO(), results


def _spelt_in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return in_ascii(error.object[error.start : error.end]), error.end


def divert_prints() -> None:
    """From now on, send all output but that of `results` to standard error, even from C."""
    if not isinstance(sys.stdout, _Results):
        return
    real = results.stream
    if sys.__stderr__ and sys.__stdout__ and real is sys.__stdout__:
        results.stream = os.fdopen(os.dup(1), "w", encoding=real.encoding, errors=real.errors)
        os.dup2(2, 1)
    sys.stdout = sys.stderr


def is_watched() -> bool:
    """Return whether standard error is a terminal."""
    return bool(sys.stderr and sys.stderr.isatty())


def status(text: str) -> None:
    """Replace the progress line, if standard error is a terminal. Empty text clears it."""
    with suppress(OSError):
        if is_watched():
            width = min((os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1, 78)
            print(f"\r{printable(text):{width}.{width}}", end="\r", file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """Print a lasting line on standard error, above the progress line."""
    status("")
    try:
        if sys.stderr:
            print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
