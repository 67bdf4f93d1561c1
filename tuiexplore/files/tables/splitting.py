"""From a table's text to rows of cells: finds the delimiter, and drops titles and comments."""

import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.files.tables.cells import as_number

# Where two fit equally well the earlier wins, since a comma may also be a decimal mark.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
# Full-width letters and digits, to the usual ones.
_NARROW = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum()}
_NOT_TABLE = re.compile(r"\Asep=.(?=\s)|^```\w*(?=\s|\Z)", re.MULTILINE)
_RULE = re.compile(r"(:?-{3,}:?)+")


class Record(NamedTuple):
    line: int
    cells: list[str]


def split_text(path: Path, text: str) -> tuple[str, list[Record]]:
    """The delimiter, and rows of one width."""
    text = unicodedata.normalize("NFC", text).translate(_NARROW)
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV, in UTF-8.")
    return _split(path, _NOT_TABLE.sub("", text))


def _records(text: str, delimiter: str) -> list[Record]:
    """The rows that hold anything but a comment or a rule."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    records, line = [], 1
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells) and not cells[0].startswith("# ") and not _RULE.fullmatch("".join(cells)):
                records.append(Record(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: a quotation mark is out of place ({error}).") from None
    return records


def _without_titles(records: list[Record]) -> list[Record]:
    """A title is a row above the table that has one cell filled, or is
    narrower than the table and has an empty row under it. Numbers alone make no title.
    """

    def numeric(record: Record) -> bool:
        return all(as_number(cell) is not None for cell in record.cells if cell)

    for index, (upper, lower) in enumerate(itertools.pairwise(records[:10]), 1):
        narrow = all(len(r.cells) < len(lower.cells) and not numeric(r) for r in records[:index])
        if narrow and lower.line > upper.line + 1 and len(lower.cells) == len(records[-1].cells):
            records = records[index:]
            break
    start = next((i for i, r in enumerate(records) if sum(map(bool, r.cells)) > 1), 0)
    records = records[next((i for i in range(start) if numeric(records[i])), start) :]
    used = sorted({i for record in records for i, cell in enumerate(record.cells) if cell})
    if all(len(record.cells) == len(used) for record in records):
        return records
    return [Record(line, [cells[i] for i in used if i < len(cells)]) for line, cells in records]


def _split(path: Path, text: str) -> tuple[str, list[Record]]:
    """The delimiter under which most rows, and then the earliest, have one width above 1."""
    readings, errors = {}, []
    for delimiter in [d for d in _DELIMITERS if d in text] or [","]:
        try:
            readings[delimiter] = _without_titles(_records(text, delimiter))
        except InputError as error:
            errors.append(error)

    def fitting(delimiter: str) -> int:
        widths = Counter(len(r.cells) for r in readings[delimiter] if len(r.cells) > 1)
        return max(widths.values(), default=0)

    if errors and max(map(fitting, readings), default=0) < 2:
        raise InputError(f"{path}, {errors[-1]}")
    delimiter = max(readings, key=fitting)
    if not (records := readings[delimiter]):
        raise InputError(f"{path} is empty.")
    if not fitting(delimiter):
        return delimiter, _by_spaces(path, records)
    width = Counter(len(record.cells) for record in records).most_common(1)[0][0]
    for line, cells in records:
        if len(cells) != width:
            raise InputError(
                f"{path}, line {line}: split at {_DELIMITERS[delimiter]}, this row has "
                f"{len(cells)} cells and most have {width}. Fill or remove it, and quote any "
                f"cell that holds {quoted(delimiter)}."
            )
    return delimiter, records


def _by_spaces(path: Path, records: list[Record]) -> list[Record]:
    """One column, unless spaces separate numbers."""
    split = [Record(line, cells[0].split()) for line, cells in records]
    width = len(split[-1].cells)
    body = [record for record in split[1:] if len(record.cells) == width]
    if width == 1 or len(body) < len(split) - 2:
        return records
    if len(body) == len(split) - 1 and len(split[0].cells) == width:
        if all(as_number(cell) is not None for record in body for cell in record.cells):
            return split
    elif len(split[0].cells) == 1:
        return records
    raise InputError(
        f"{path}, line {split[-1].line}: spaces may separate columns here, or be part of a value. "
        "Separate columns by commas, or join a value's words."
    )
