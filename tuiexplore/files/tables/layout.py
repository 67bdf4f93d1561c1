"""From the first lines of a text, how its table is laid out: the delimiter, title and header."""

import csv
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.tables.cells import MISSING, as_number, cleaned, looks_numeric

_MOST_ROWS, _FEWEST_ROWS, _HEAD_CELLS = 200, 12, 2000
# Where two fit equally well the earlier wins, since a comma may also be a decimal mark.
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


class Record(NamedTuple):
    line: int
    cells: list[str]


def records(text: str, delimiter: str) -> Iterator[Record]:
    """The rows that hold anything."""
    lines = (found[0] for found in re.finditer(".*\n", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield Record(line, row)
            line = 1 + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {line}: a quotation mark is out of place ({error}).") from None


def head_of(text: str, path: Path) -> tuple[str, list[Record]]:
    """The delimiter under which most rows have one width above 1, and the rows below any title."""

    def head(delimiter: str) -> list[Record]:
        rows = []
        for line, cells in itertools.islice(records(text, delimiter), _MOST_ROWS):
            rows.append(Record(line, [*map(cleaned, cells)]))
            if len(rows) >= max(_FEWEST_ROWS, _HEAD_CELLS / len(cells)):
                break
        return _without_titles(rows)

    def fitting(rows: list[Record]) -> int:
        return max(Counter(len(r.cells) for r in rows if r.cells[1:]).values(), default=0)

    readings = {}
    for delimiter in (each for each in DELIMITERS if each in text[:100_000]):
        with suppress(InputError):
            readings[delimiter] = head(delimiter)
    spaced = readings.pop(" ", [])
    best = max(readings, key=lambda each: fitting(readings[each]), default=",")
    if fitting(readings.get(best, [])) > 1 or not spaced[1:] or fitting(spaced) < len(spaced) - 1:
        return best, head(best)
    numeric = [
        all(map(looks_numeric, c)) for c in zip(*(r.cells for r in spaced[1:]), strict=False)
    ]
    if all(numeric) or (any(numeric) and numeric[2:]) or '" "' in text[:100_000]:
        return " ", spaced
    if fitting(spaced) < len(spaced) or (path.suffix.lower() == ".csv" and not any(numeric)):
        return best, head(best)
    raise InputError(
        f"line {spaced[-1].line}: spaces may separate columns here, or be part of a value. "
        "Separate columns by commas, or join a value's words."
    )


def _without_titles(rows: list[Record]) -> list[Record]:
    """A title fills one cell, or is narrower than the table and has an empty row under it."""
    worded = [not all(looks_numeric(c) for c in row.cells[:50]) for row in rows[:10]]
    for index, (upper, lower) in enumerate(itertools.pairwise(rows[:10]), 1):
        narrow = all(worded[:index]) and all(len(r.cells) < len(lower.cells) for r in rows[:index])
        if narrow and lower.line > upper.line + 1 and len(lower.cells) == len(rows[-1].cells):
            return _without_titles(rows[index:])
    start = next((i for i, row in enumerate(rows[:10]) if sum(map(bool, row.cells)) > 1), 0)
    # A header of an index and one column fills one cell too.
    return rows[next((i for i in range(start) if not (worded[i] and rows[i].cells[0])), start) :]


def odds_of_header(first: list[str], rest: list[list[str]]) -> float:
    """How much likelier it is that this row names the columns than that it is one of the rest."""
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
        if all(map(looks_numeric, column)) and not all(map(MISSING.fullmatch, column)):
            log += 0 if looks_numeric(name) else math.log(1e6)
        elif name:
            new = (sum(count == 1 for count in Counter(column).values()) + 0.5) / (len(column) + 1)
            log += math.log(0.02 / (1 - new) if name in column else 1 / new)
    return math.exp(min(log, 100))
