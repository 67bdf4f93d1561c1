"""The errors that end a command with a message, and no traceback."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager


class InputError(ValueError):
    """Something the user can fix. `setting` names the option at fault, where one is."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class RefusedFitError(InputError):
    """A learner cannot be fitted at one point. That point has no value, and the others go on."""


class WorkersFailedError(RuntimeError):
    """Workers keep dying or are gone, so trying again would not help."""


@contextmanager
def blaming(setting: str) -> Iterator[None]:
    """Attribute to `setting` any input error that names none."""
    try:
        yield
    except InputError as error:
        error.setting = error.setting or setting
        raise


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def quoted_few(values: Sequence[str], most: int = 5) -> str:
    """The first few of a user's values for a message, and how many more there are."""
    listed = ", ".join(map(quoted, values[:most]))
    return f"{listed} and {len(values) - most:,} more" if len(values) > most else listed


def no_such(kind: str, name: str, known: Iterable[str]) -> str:
    """The start of a message on a wrong name: the value, and the nearest name."""
    names, typed = list(known), name[:60].lower()
    transposed = [each for each in names if sorted(each.lower()) == sorted(typed)]
    # Of one or two letters, any change leaves too little to go by.
    alike = difflib.get_close_matches(typed, names, n=1, cutoff=0.65) if len(typed) > 2 else []
    nearest = transposed or alike
    message = f"There is no {kind} {quoted(name)}."
    return f"{message} Did you mean {nearest[0]}?" if nearest else message


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a wrong name, with what is allowed."""
    names = list(known)
    if len(names) > 30:
        return InputError(f"{no_such(kind, name, names)} `tuiexplore list` shows them all.")
    return InputError(f"{no_such(kind, name, names)} Choose from: {', '.join(names)}.")
