"""A user's function, and errors that point at its file and line."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from tuiexplore.core.specs.errors import InputError, quoted


def user_error(file: str, module: str, line: int | None, error: BaseException) -> InputError:
    """Names the last line of the module that the error passed through.

    Code that has travelled to a worker no longer knows its file, so frames are told by module.
    """
    frames = traceback.walk_tb(error.__traceback__)
    lines = [at for frame, at in frames if frame.f_globals.get("__name__") == module]
    place = f"{file}, line {at}" if (at := lines[-1] if lines else line) else file
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return CodeError(f"{place}: {kind}{str(error)[:500]}")


class CodeError(InputError):
    """A mistake in a user's code. Its message begins with the file and the line."""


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
        return cls(function, function.__code__.co_filename, given)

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

    def quoted_words(self) -> set[str]:
        """The strings and keywords that are written out in it, and in the functions beside it."""
        beside = getattr(self.function, "__globals__", {}).values()
        waiting: list[Any] = [self.function.__code__]
        waiting += [
            each.__code__
            for each in beside
            if isinstance(each, FunctionType) and each.__module__ == self.function.__module__
        ]
        for each in waiting:
            if isinstance(each, CodeType | tuple):
                waiting += each.co_consts if isinstance(each, CodeType) else each
        return {each for each in waiting if isinstance(each, str) and each.isidentifier()}
