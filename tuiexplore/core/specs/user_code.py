"""A user's function, and errors that point at its file and line."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from tuiexplore.core.specs.errors import InputError, quoted

_CELL = "Cell In["


def is_in_no_file(file: str) -> bool:
    """Return whether a code location is a notebook cell or a prompt such as <stdin>."""
    return file.startswith((_CELL, "<"))


def user_error(file: str, module: str, line: int | None, error: BaseException) -> InputError:
    """Turn an exception into a CodeError that names the last line of `module` in its traceback.

    Code that was sent to a worker no longer knows its file, so frames are matched by module name.
    `file` and `line` are used if no frame matches.
    """
    frames, inside = traceback.walk_tb(error.__traceback__), ""
    for frame, at in frames:
        if frame.f_globals.get("__name__") == module:
            file, line = _cell_name(frame.f_code.co_filename) or file, at
            # On a worker, a notebook's cells cannot be told apart.
            is_cell_unknown = file.startswith(_CELL) and not _cell_name(frame.f_code.co_filename)
            inside = frame.f_code.co_name if is_cell_unknown else ""
    place = f"{file}, line {line}" if line else file
    place = f"the function {inside}, at line {line} of its cell" if inside else place
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return CodeError(f"{place}: {kind}{str(error)[:500]}")


def _cell_name(file: str) -> str | None:
    """Return a notebook's name for the cell with this file name, or None if it is not a cell."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    named = shell.compile.format_code_name(file) if shell else None
    return " ".join(named) if named else None


class CodeError(InputError):
    """A mistake in a user's code. Its message begins with the file and the line."""

    def _render_traceback_(self) -> list[str]:
        """Make IPython show only the message, without a traceback."""
        return [str(self)]


class Definition(NamedTuple):
    """A user's decorated function, with its file and the decorator's arguments."""

    function: Callable[..., Any]
    file: str
    stated: dict[str, Any]
    """The decorator's arguments, other than those that are None."""

    @classmethod
    def of(cls, decorator: str, function: Any, stated: dict[str, Any]) -> "Definition":
        """Record a decorated function. Raise InputError unless it is a named function."""
        if not hasattr(function, "__code__") or not function.__name__.isidentifier():
            raise InputError(f"{decorator} decorates a named function, not {quoted(function)}.")
        given = {name: value for name, value in stated.items() if value is not None}
        file = function.__code__.co_filename
        return cls(function, _cell_name(file) or file, given)

    def fault(self, cause: str, function: object = None) -> InputError:
        """Return a CodeError that points at the first line of the decorated function.

        It points at `function` instead, if that is given and is from the same module.
        """
        own = getattr(function, "__module__", None) == self.function.__module__
        code = getattr(function if own else None, "__code__", self.function.__code__)
        return CodeError(f"{self.file}, line {code.co_firstlineno}: {cause}")

    @contextmanager
    def running(self, place: str = "") -> Iterator[None]:
        """Re-raise any error in the block as a CodeError, with `place` added to its message."""
        try:
            yield
        except (Exception, SystemExit) as error:
            module, line = self.function.__module__, self.function.__code__.co_firstlineno
            raise CodeError(f"{user_error(self.file, module, line, error)}{place}") from error
