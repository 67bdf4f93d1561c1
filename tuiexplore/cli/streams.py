"""Standard output, which holds a command's result and nothing else."""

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
    """Standard output takes no more. Typer and Rich would turn an OSError into exit status 1."""


class _Results:
    """Stands in for `sys.stdout`, and keeps the real one when that is handed to a learner."""

    def __init__(self) -> None:
        self.stream: Any = None
        self.fault: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        with self._explained():
            return int(self.stream.write(text))

    def write_utf8(self, data: bytes) -> None:
        """For data, whose encoding is not the terminal's to choose."""
        if self.stream.isatty():
            self.write(printable(data.decode(errors="replace")))
        elif not hasattr(self.stream, "buffer"):
            self.write(data.decode())
        else:
            self.flush()
            with self._explained():
                self.stream.buffer.write(data)

    def flush(self) -> None:
        with self._explained():
            self.stream.flush()

    def finish(self) -> None:
        """Raises for a failure that was overlooked, as Typer overlooks the first."""
        self.flush()
        if self.fault:
            raise OutputError(self.fault.strerror) from self.fault

    @property
    def can_draw(self) -> bool:
        """Whether its encoding has the characters of a chart."""
        try:
            "⣿▄┤ε".encode(self.stream.encoding or "utf-8")
        except UnicodeEncodeError:
            return False
        return True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.fault = error
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            raise OutputError(error.strerror) from error


results: Any = _Results()


def open_streams() -> None:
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
    """From now on, all that is not written to `results` goes to standard error, even from C."""
    if not isinstance(sys.stdout, _Results):
        return
    real = results.stream
    if sys.__stderr__ and sys.__stdout__ and real is sys.__stdout__:
        results.stream = os.fdopen(os.dup(1), "w", encoding=real.encoding, errors=real.errors)
        os.dup2(2, 1)
    sys.stdout = sys.stderr


def is_watched() -> bool:
    """Whether standard error is a terminal."""
    return bool(sys.stderr and sys.stderr.isatty())


def status(text: str) -> None:
    """One line of progress, if standard error is a terminal that is still there."""
    with suppress(OSError):
        if is_watched():
            width = min((os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1, 78)
            print(f"\r{printable(text):{width}.{width}}", end="\r", file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """A line on standard error that stays, above the line of progress."""
    status("")
    try:
        if sys.stderr:
            print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
