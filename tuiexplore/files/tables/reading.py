"""The one reader of users' tables. What it cannot read with certainty, it refuses by line."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.files.disk import read_text
from tuiexplore.files.tables.cells import ambiguous, as_number
from tuiexplore.files.tables.splitting import Record, split_text

MOST_BYTES = 20 * 10**6
_MISSING = re.compile(r"n/?a|nan|null|[+-]?inf(inity)?|#.*[!?a]|[-–.?]", re.IGNORECASE)
_CODE = re.compile(r"0\d+")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum):?", re.IGNORECASE)


@dataclass(frozen=True)
class CellTable:
    path: Path
    delimiter: str
    header: list[str]
    """Empty where the table has none."""
    lines: list[int]
    columns: list[tuple[str, ...]]

    def fault(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.lines[row]}: {cause}")

    def name(self, column: int) -> str:
        return quoted(self.header[column]) if self.header else f"column {column + 1}"

    def find(self, name: str) -> int:
        """A column by its name, in any letter case unless two differ only in that."""
        for same in (str.strip, lambda text: text.strip().casefold()):
            found = [i for i, title in enumerate(self.header) if same(title) == same(name)]
            if len(found) == 1:
                return found[0]
        raise unknown(f"column in {self.path} called", name, self.header)

    def numbers(self, column: int) -> list[float]:
        values = self._values(column)
        for cell, value in values.items():
            if value is None:
                row = self.columns[column].index(cell)
                raise self.fault(row, f"{self.name(column)} needs a number, not {quoted(cell)}.")
        if doubtful := ambiguous(values, self.delimiter):
            raise self.fault(
                self.columns[column].index(doubtful),
                f"the mark in {quoted(doubtful)} may separate decimals or thousands. Write "
                "thousands without a mark, or add a 0 to the decimals.",
            )
        floats = {cell: float(value or 0) for cell, value in values.items()}
        return [floats[cell] for cell in self.columns[column]]

    def categories(self, column: int) -> list[object]:
        """Equal just where the cells mean the same: a number by its value, and else its text."""
        cells, values = self.columns[column], self._values(column)
        if any(_CODE.fullmatch(cell) for cell in values):
            return list(cells)
        numeric = any(value is not None for value in values.values())
        spellings: dict[object, str] = {}
        for cell, value in values.items():
            if numeric and _MISSING.fullmatch(cell):
                raise self.fault(
                    cells.index(cell),
                    f"{quoted(cell)} among the numbers of {self.name(column)} looks like a missing "
                    "value. Remove the row, or write another word to count it as a value.",
                )
            first = spellings.setdefault(
                cell.casefold().rstrip(".") if value is None else value, cell
            )
            if first != cell and (value is None or _plain(first) != _plain(cell)):
                raise self.fault(
                    cells.index(cell),
                    f"{quoted(cell)} and {quoted(first)} in {self.name(column)} may be one value "
                    "or two. Spell them alike, or else rename one.",
                )
        return [cell if values[cell] is None else values[cell] for cell in cells]

    def refuse_totals(self) -> None:
        """Where rows are weighted, one that sums others would count them twice."""
        for row, cells in enumerate(zip(*self.columns, strict=True)):
            if any(map(_TOTAL.fullmatch, cells)) or cells.count("All") == max(len(cells) - 1, 1):
                raise self.fault(row, f"{quoted(', '.join(cells))} looks like a total. Remove it.")

    def _values(self, column: int) -> dict[str, Fraction | None]:
        return {cell: as_number(cell) for cell in dict.fromkeys(self.columns[column])}


def _plain(number: str) -> str:
    return number.replace("−", "-").replace(",", ".").removeprefix("+").removesuffix(".0")


def read_table(
    path: Path, is_header: Callable[[list[str]], bool] | None = None, corner: bool = False
) -> CellTable:
    """With `is_header`, which judges the first row, the table may also have no header. With
    that or `corner`, the first column needs no name.
    """
    return parse_table(read_text(path, MOST_BYTES), path, is_header, corner)


def parse_table(
    text: str,
    path: Path,
    is_header: Callable[[list[str]], bool] | None = None,
    corner: bool = False,
) -> CellTable:
    needs_header = is_header is None
    delimiter, records = split_text(path, text)
    first, *rest = records
    headed = needs_header or (is_header is not None and is_header(first.cells))
    if needs_header and not _names_columns(first, rest):
        raise InputError(
            f"{path}, line {first.line}: the first row looks like data. It must name the columns, "
            "by words that are not among their values. A single column with decimal commas "
            "needs them in quotes."
        )
    body = rest if headed else records
    if not body:
        raise InputError(f"{path} has no rows under its header on line {first.line}.")
    columns = list(zip(*(record.cells for record in body), strict=True))
    table = CellTable(
        path, delimiter, first.cells if headed else [], [r.line for r in body], columns
    )
    if headed:
        _check_header(table, first.line, corner or not needs_header)
    _check_body(table)
    return table


def _names_columns(first: Record, rest: list[Record]) -> bool:
    if any(as_number(cell) is not None for cell in first.cells):
        return False
    others = [
        record.cells for record in rest if record.cells != first.cells or len(first.cells) == 1
    ]
    # Under a title, the true header may have been taken for one, so be stricter.
    return not (any if first.line > 1 else all)(
        any(cells[i] == name for cells in others) for i, name in enumerate(first.cells)
    )


def _check_header(table: CellTable, line: int, corner: bool) -> None:
    for index, name in enumerate(table.header):
        if not (name or (corner and not index)) or name in table.header[:index]:
            cause = f"repeats the name {quoted(name)}" if name else "has no name"
            raise InputError(
                f"{table.path}, line {line}: column {index + 1} {cause}. Name it, or remove it."
            )
    # A title as wide as the table would pass for its header, and the header for a row.
    above_numbers = any(
        len(column) > 2 and all(as_number(cell) is not None for cell in set(column[1:]))
        for column in table.columns
    )
    set_apart = table.lines[0] > line + 1 and all(len({*c}) < len(c) for c in table.columns)
    wordy = " " in table.header[0] and all(len({*c}) < len(c) for c in table.columns)
    if (above_numbers or set_apart or wordy) and all(
        as_number(column[0]) is None and column[0] not in column[1:] for column in table.columns
    ):
        raise table.fault(
            0,
            f"{quoted(', '.join(column[0] for column in table.columns))} is unlike the rows below "
            f"it. If it is a header, keep only it or line {line}. "
            "If it is data, mend it or move it down.",
        )


def _check_body(table: CellTable) -> None:
    for index, column in enumerate(table.columns):
        if not any(column):
            raise InputError(
                f"In {table.path}, {table.name(index)} has no values. Fill or remove it."
            )
        if "" in column:
            raise table.fault(
                column.index(""), f"{table.name(index)} is empty. Fill it, or remove the row."
            )
    first = table.columns[0]
    names = [name.casefold() for name in table.header]
    for row in (row for row, cell in enumerate(first) if [cell.casefold()] == names[:1]):
        if len(names) > 1 and [column[row].casefold() for column in table.columns] == names:
            raise table.fault(row, "the header is repeated. Remove this row.")
    if _TOTAL.fullmatch(first[-1]) and first[-1] not in first[:-1]:
        raise table.fault(-1, f"{quoted(first[-1])} looks like a row of totals. Remove it.")
