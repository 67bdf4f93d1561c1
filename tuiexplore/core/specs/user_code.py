"""A user's function, and errors that point at its file and line."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from tuiexplore.core.specs.errors import InputError, quoted

_CELL = "Cell In["


def is_in_no_file(file: str) -> bool:
    """Whether this names a notebook's cell, or a prompt such as <stdin>."""
    return file.startswith((_CELL, "<"))


def user_error(file: str, module: str, line: int | None, error: BaseException) -> InputError:
    """Names the last line of the module that the error passed through.

    Code that has travelled to a worker no longer knows its file, so frames are told by module.
    """
    frames, inside = traceback.walk_tb(error.__traceback__), ""
    for frame, at in frames:
        if frame.f_globals.get("__name__") == module:
            file, line = _cell(frame.f_code.co_filename) or file, at
            # On a worker, a notebook's cells cannot be told apart.
            is_unsure = file.startswith(_CELL) and not _cell(frame.f_code.co_filename)
            inside = frame.f_code.co_name if is_unsure else ""
    place = f"{file}, line {line}" if line else file
    place = f"the function {inside}, at line {line} of its cell" if inside else place
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return CodeError(f"{place}: {kind}{str(error)[:500]}")


def _cell(file: str) -> str | None:
    """What a notebook calls the cell that has this file name."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    named = shell.compile.format_code_name(file) if shell else None
    return " ".join(named) if named else None


class CodeError(InputError):
    """A mistake in a user's code. Its message begins with the file and the line."""

    def _render_traceback_(self) -> list[str]:
        """All that a notebook shows of it."""
        return [str(self)]


class Definition(NamedTuple):
    function: Callable[..., Any]
    file: str
    stated: dict[str, Any]
    """What its decorator was given."""

    @classmethod
    def of(cls, decorator: str, function: Any, stated: dict[str, Any]) -> "Definition":
        if not hasattr(function, "__code__") or not function.__name__.isidentifier():
            raise InputError(f"{decorator} decorates a named function, not {quoted(function)}.")
        given = {name: value for name, value in stated.items() if value is not None}
        file = function.__code__.co_filename
        return cls(function, _cell(file) or file, given)

    def fault(self, cause: str, function: object = None) -> InputError:
        own = getattr(function, "__module__", None) == self.function.__module__
        code = getattr(function if own else None, "__code__", self.function.__code__)
        return CodeError(f"{self.file}, line {code.co_firstlineno}: {cause}")

    @contextmanager
    def running(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            module, line = self.function.__module__, self.function.__code__.co_firstlineno
            raise CodeError(f"{user_error(self.file, module, line, error)}{place}") from error
