"""Works out a table's delimiter, title and width from the first lines of its text."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.tables.cells import cleaned, looks_numeric

_MOST_ROWS, _FEWEST_ROWS, _HEAD_CELLS = 200, 12, 2000
# Where two fit equally well the earlier wins, since a comma may also be a decimal mark.
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


class Record(NamedTuple):
    """A row's cells, and the number of the line on which it starts, counted from 1."""

    line: int
    cells: list[str]


def records(text: str, delimiter: str) -> Iterator[Record]:
    """Yield the rows of a text that are not blank, split at this delimiter."""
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


def with_plain_spaces(text: str) -> str:
    """Turn tabs into spaces where they only line up the columns of a table split at spaces."""
    lines = itertools.islice(re.finditer(r"(?m)^.*\S.*", text), 2)
    first, second, *_ = *(found[0] for found in lines), "", ""
    is_lined_up = re.match(r" *[-\d.]+  +[-\d.]+ ", first)
    words = re.findall(r'"[^"]*"|\S+', second)
    is_under_spaced_header = (
        "\t" in second
        and not any(mark in first for mark in "\t;|,")
        and len(first.split()) == len(words) > 1
        and any(map(looks_numeric, words))
    )
    return text.replace("\t", " ") if is_lined_up or is_under_spaced_header else text


def width_of(head: list[Record]) -> int:
    """Return the number of columns: the number of cells that most rows have.

    It is one less if every row but the header ends in a delimiter.
    """
    width = Counter(len(row.cells) for row in head[::-1]).most_common(1)[0][0]
    last_is_empty = not any(any(row.cells[width - 1 :]) for row in head[1:])
    return width - 1 if len(head[0].cells) == width - 1 and last_is_empty else width


def head_of(text: str, path: Path) -> tuple[str, list[Record]]:
    """Return the table's delimiter, and its first rows below any title.

    The delimiter is the one under which most rows have the same width, above 1. Raise InputError if
    it is unclear whether spaces separate the columns.
    """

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
    is_csv = path.name.lower().endswith((".csv", ".csv.gz"))
    is_ragged = fitting(spaced) < len(spaced)
    if len(spaced[0].cells) == 1 or (is_csv and (is_ragged or not any(numeric))):
        return best, head(best)  # One column, with spaces in its values.
    if is_ragged:
        width = Counter(len(row.cells) for row in spaced[::-1]).most_common(1)[0][0]
        odd = next(row for row in spaced if len(row.cells) != width)
        raise InputError(
            f"line {odd.line}: spaces may separate columns here, but then this row has "
            f"{len(odd.cells)} cells and most have {width}. Fill it, or quote values with spaces."
        )
    raise InputError(
        f"line {spaced[-1].line}: spaces may separate columns here, or be part of a value. "
        "Separate columns by commas, or join a value's words."
    )


def _without_titles(rows: list[Record]) -> list[Record]:
    """Return the rows below any title.

    A title fills one cell, or is narrower than the table and has an empty row under it.
    """
    worded = [not all(looks_numeric(c) for c in row.cells[:50]) for row in rows[:10]]
    for index, (upper, lower) in enumerate(itertools.pairwise(rows[:10]), 1):
        narrow = all(worded[:index]) and all(len(r.cells) < len(lower.cells) for r in rows[:index])
        if narrow and lower.line > upper.line + 1 and len(lower.cells) == len(rows[-1].cells):
            return _without_titles(rows[index:])
    start = next((i for i, row in enumerate(rows[:10]) if sum(map(bool, row.cells)) > 1), 0)
    # A header of an index and one column fills one cell too.
    return rows[next((i for i in range(start) if not (worded[i] and rows[i].cells[0])), start) :]
