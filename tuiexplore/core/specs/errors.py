"""The errors that end a command with a message, and no traceback."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager


class InputError(ValueError):
    """A mistake that the user can fix. `setting` names the option at fault, if there is one."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class RefusedFitError(InputError):
    """A learner cannot be fitted at one point, which gets no value while the others go on."""


class WorkersFailedError(RuntimeError):
    """Workers keep dying or are gone, so trying again would not help."""


@contextmanager
def blaming(setting: str) -> Iterator[None]:
    """Set `setting` on any InputError raised in the block that does not already name one."""
    try:
        yield
    except InputError as error:
        error.setting = error.setting or setting
        raise


def quoted(value: object) -> str:
    """Quote a user's value for a message, shortened and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def quoted_few(values: Sequence[str], most: int = 5) -> str:
    """Quote the first `most` of a user's values for a message, and say how many more there are."""
    listed = ", ".join(map(quoted, values[:most]))
    return f"{listed} and {len(values) - most:,} more" if len(values) > most else listed


def no_such(kind: str, name: str, known: Iterable[str]) -> str:
    """Return a message that `name` is unknown, suggesting a similar known name if there is one."""
    names, typed = list(known), name[:60].lower()
    transposed = [each for each in names if sorted(each.lower()) == sorted(typed)]
    # A name of one or two letters is too short for approximate matching.
    alike = difflib.get_close_matches(typed, names, n=1, cutoff=0.65) if len(typed) > 2 else []
    nearest = transposed or alike
    message = f"There is no {kind} {quoted(name)}."
    return f"{message} Did you mean {nearest[0]}?" if nearest else message


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """Return the InputError for an unknown name, with the valid names or where to find them."""
    names = list(known)
    if len(names) > 30:
        return InputError(f"{no_such(kind, name, names)} `tuiexplore list` shows them all.")
    return InputError(f"{no_such(kind, name, names)} Choose from: {', '.join(names)}.")
