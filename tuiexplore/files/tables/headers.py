"""Decides which line of a text, if any, names its table's columns."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.files.tables.cells import MISSING, as_number, cleaned, looks_numeric
from tuiexplore.files.tables.layout import Record

Header = bool | Callable[[list[str]], bool] | None
"""Whether a table has a header; a function that decides from the first row; or None to guess."""

_MOST_HEADER_ROWS, _FEWEST_ROWS_BELOW = 5, 4


class Heading(NamedTuple):
    """The names of a table's columns, and the rows that follow them."""

    names: list[str]
    """Empty where the table has no header."""
    body: list[Record]
    """The first rows of values."""
    is_comment: bool = False


def find_heading(head: list[Record], width: int, given: Header, comment: list[str]) -> Heading:
    """Find the columns' names: in the first row, in the `comment` above it, or nowhere."""
    first, rest = head[0].cells, [row.cells for row in head[1:]]
    if _has_row_names(first, rest, width):
        return Heading(["", *first], head[1:])
    if given not in (None, True):
        comment = []
    is_under_comment = comment and given is None and _resembles_the_rest(first, rest)
    if not is_under_comment and _has_header(head, given):
        return Heading(first, head[1:])
    return Heading(comment, head, is_comment=bool(comment))


def commented_names(comments: list[re.Match[str]], top: Record, delimiter: str) -> list[str]:
    """Return the column names in a comment just above the rows, or an empty list.

    Such a line is NumPy's `# a,b`, or a header whose first name is like `# of rooms`.
    """
    for found in comments[:50]:
        if found.string.count("\n", 0, found.end()) == top.line - 1:
            line = found[1] if found[1].startswith("# of ") else found[1][2:]
            names = [cleaned(name).strip('"') for name in line.split(delimiter.strip() or None)]
            is_prose = ", " in line and ", " not in found.string[found.end() :][:1000]
            fits = len(names) == len(top.cells) and not any(map(looks_numeric, names))
            return names if fits and not is_prose else []
    return []


def check_names(names: list[str], line: int) -> None:
    """Raise InputError if a name is repeated, or is missing from any column but the first."""
    seen = set()
    for index, name in enumerate(names):
        if name in seen or (index and not name):
            cause = f"repeats the name {quoted(name)}" if name else "has no name"
            raise InputError(f"line {line}: column {index + 1} {cause}. Name it anew.")
        seen.add(name)


def _has_row_names(first: list[str], rest: list[list[str]], width: int) -> bool:
    """Return whether the layout is R's, which gives its row names no cell in the header."""
    return len(first) == width - 1 > 0 and len({row[0] for row in rest}) == len(rest) > 1


def _resembles_the_rest(first: list[str], rest: list[list[str]]) -> bool:
    recurs = any(a == b for row in rest for a, b in zip(first, row, strict=False))
    return recurs and _odds_of_header(first, rest) < 100


def _has_header(head: list[Record], given: Header) -> bool:
    """Return whether the first row is a header. Raise InputError if unsure, or if there are two."""
    first, rest = head[0].cells, [row.cells for row in head[1:]]
    if given is not None:
        used = [c for i, c in enumerate(first) if c or any(any(row[i : i + 1]) for row in rest)]
        return given(used) if callable(given) else given
    odds = _odds_of_header(first, [row for row in rest if row != first or not first[1:]])
    if 0.1 < odds < 1:
        raise InputError(
            f"line {head[0].line}: this may be a header or a row. Say which with the header option."
        )
    further = head[1] if odds > 1 and _starts_with_header(rest) else _last_of_stacked_headers(head)
    if further:
        raise InputError(
            f"line {further.line}: {quoted(', '.join(further.cells))} looks like a second header. "
            "Keep one, or give the header option if it is a row."
        )
    return odds >= 1


def _starts_with_header(rows: list[list[str]]) -> bool:
    """Return whether the first of these rows is surely a header: all words, and none recurs."""
    if len(rows) < 3:
        return False
    top, *rest = rows
    below = {cell for row in rest for cell in row}
    is_new = not any(as_number(c) is not None or MISSING.fullmatch(c) or c in below for c in top)
    return is_new and _odds_of_header(top, rest) > 1e4


def _last_of_stacked_headers(head: list[Record]) -> Record | None:
    """Return the row that ends a header of several rows, judged by the numbers below, or None."""
    for index in range(1, min(_MOST_HEADER_ROWS, len(head) - _FEWEST_ROWS_BELOW)):
        below = zip(*(row.cells for row in head[index + 1 :]), strict=False)
        numeric = [i for i, column in enumerate(below) if _holds_numbers(column)]
        words = sum(not all(map(looks_numeric, head[index].cells[i : i + 1])) for i in numeric)
        # pandas writes the name of each level of its header in the first column.
        levels = {row.cells[0] for row in head[: index + 1] if not looks_numeric(row.cells[0])}
        names_levels = 0 in numeric and len(levels) == index + 1 > 2
        if names_levels or words > max(1, len(numeric) / 2):
            return head[index]
    return None


def _holds_numbers(column: tuple[str, ...]) -> bool:
    return all(map(looks_numeric, column)) and not all(map(MISSING.fullmatch, column))


def _odds_of_header(first: list[str], rest: list[list[str]]) -> float:
    """Return the odds that the first row names the columns, against its being one of the rest."""
    first = first[:100]
    numbers = [number for cell in first if (number := as_number(cell)) is not None]
    counts_up = numbers[1:] and all(b == a + 1 for a, b in itertools.pairwise(numbers))
    recurs = any(name in row and not looks_numeric(name) for row in rest for name in first)
    if (
        counts_up
        and not recurs
        and first not in rest
        and (numbers[0] > 1900 or (not numbers[0] and (numbers[2:] or not first[0])))
    ):
        return math.inf  # Years, or the numbers that pandas gives unnamed columns.
    log = math.log(1e-3 if numbers else 3)
    for name, column in zip(first, zip(*rest, strict=False), strict=False):
        if _holds_numbers(column):
            log += 0 if looks_numeric(name) else math.log(1e6)
        elif name:
            new = (sum(count == 1 for count in Counter(column).values()) + 0.5) / (len(column) + 1)
            log += math.log(0.02 / (1 - new) if name in column else 1 / new)
    return math.exp(min(log, 100))
