"""Parsing of the values that a user types for a scikit-learn parameter.

Each value is kept as text that parses back to it, because scikit-learn distinguishes 1 from 1.0 and
from True, and Python's equality does not.
"""

import ast
import math
import re
from decimal import Decimal
from typing import Any

from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.ranges import Range

_WORDS = {"true": True, "false": False, "none": None, "inf": math.inf, "-inf": -math.inf}
_BRACKETS = ("(", "[", "{")
_WHOLE = re.compile(r"[+-]?\d+")


def listed_values(key: str, typed: str) -> list[str]:
    """Split the text typed for the parameter `key` into its values, each as canonical text.

    The text is a comma-separated list of numbers, ranges and words, or of values in brackets.
    """
    if typed.startswith(_BRACKETS):
        return [_as_text(value) for value in _bracketed(key, typed)]
    words: list[str] = []
    numbers: list[int | float] = []
    for part in map(str.strip, typed.removesuffix(",").split(",")):
        if part.lower() in _WORDS:
            words.append(str(_WORDS[part.lower()]))
        elif part[:1].isalpha():
            words.append(part)
        else:
            numbers += _numbers(key, part)
    return list(dict.fromkeys([*map(_as_text, sorted(numbers)), *words]))


def as_value(text: str) -> Any:
    """Convert one text from `listed_values` to the Python value that the estimator receives."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    return text if text[:1].isalpha() else ast.literal_eval(text)


def _as_text(value: object) -> str:
    """Return a value's repr without spaces after separators, writing 1e+20 as 1.0e+20."""
    text = re.sub(r"(?<=[,:]) (?=(?:[^']*'[^']*')*[^']*$)", "", repr(value))  # Outside quotes.
    return text.replace("e+", ".0e+") if re.fullmatch(r"-?\de\+\d+", text) else text


def _numbers(key: str, typed: str) -> list[int | float]:
    """Parse a number or a range.

    Whole values become ints, unless they were typed with a decimal point or are in a range of
    reals.
    """
    values = Range(key, -1e300, 1e300).many(typed)
    if _WHOLE.fullmatch(typed):
        return [int(Decimal(typed))]
    if "." in typed.replace("..", "") or any(value % 1 for value in values):
        return list(values)
    return [value if abs(value) > 2**53 else int(value) for value in values]


def _bracketed(key: str, typed: str) -> list[Any]:
    """Parse comma-separated values in brackets, as tuples or dicts."""
    try:
        values = ast.literal_eval(f"[{typed}]")
        values = [v if isinstance(v, dict) else _as_tuple(v) for v in values]
        if ast.literal_eval(repr(values)) == values:
            return values
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        pass
    raise InputError(
        f"{key} cannot be {quoted(typed)}. A tuple is written (10,10), and a table {{1:2,-1:1}}."
    )


def _as_tuple(value: object) -> tuple[Any, ...]:
    if isinstance(value, set):
        raise TypeError("A set has no order.")
    return tuple(value) if isinstance(value, list | tuple) else (value,)
