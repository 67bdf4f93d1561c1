"""Users' tables of ±1 or 0/1: the matrix of a class, and a truth table."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.input_files import Contents
from tuiexplore.files.tables.cells import as_number
from tuiexplore.files.tables.reading import read_table
from tuiexplore.files.tables.table import CellTable

_WORDS = {"true": 1, "false": 0, "t": 1, "f": 0, "+": 1, "-": -1, "−": -1, "–": -1}
_BIT = re.compile(r"[+-]?[01]|[-+tf]")
_COORDINATE = re.compile(r"x_?(\d+)", re.IGNORECASE)
_DIGITS = re.compile(r"[01]{2,}")


def _value(cell: str) -> object:
    return _WORDS.get(cell.casefold(), as_number(cell))


def _counts_up(cells: Sequence[str]) -> bool:
    """Return whether the cells number columns or rows, as in 0, 1, 2 or 1, 2, 3."""
    return cells[0] in ("0", "1") and all(c == str(i) for i, c in enumerate(cells, int(cells[0])))


def _is_header(cells: list[str]) -> bool:
    """Return whether this first row of a table of bits is a header.

    The first cell may name a row. One bit among the rest makes the row data, unless they count up.
    """
    rest = cells[1:] or cells
    if cells[-1] == "f" and not any(cell in ("t", "f") for cell in cells[:-1]):
        return True  # The function's name, and not "false".
    if all(_value(cell) not in (-1, 0, 1) for cell in rest):
        return len(cells) > 1 or _value(cells[0]) is None
    return _counts_up(rest) and (not cells[0] or rest[-1] not in ("0", "1"))


def _read(path: Path) -> tuple[CellTable, list[int]]:
    """Return the table and its columns, less a first column that names or numbers the rows."""
    table = read_table(path, _is_header)
    first = table.columns[0]
    named = all(_value(cell) is None for cell in first) and len(set(first)) == len(first)
    numbered = table.header[:1] == [""] or (_counts_up(first) and first[-1] not in ("0", "1"))
    columns = list(range(named or numbered, len(table.columns)))
    if not columns:
        raise InputError(f"{path} holds no values. It needs ±1, or 0 and 1.")
    if named and not table.header and not any(map(str.isdigit, first[0])):
        top = [column[0] for column in table.columns[1:]]
        if _counts_up(top) and all(any(map(str.isdigit, name)) for name in first[1:]):
            raise table.fault(0, "this row may be a header or values. Name the columns by words.")
    return table, columns


def _signs(table: CellTable, columns: list[int]) -> Array:
    """Return these columns as Booleans [row, column]: True for 1, and False for 0 or −1.

    Raise InputError for any other value, or if both 0 and −1 occur.
    """
    cells = np.array([table.columns[column] for column in columns], dtype=object).T
    values = {cell: _value(cell) for cell in dict.fromkeys(cells.flat)}
    other = next((value for value in values.values() if value in (0, -1)), 0)
    for cell, value in values.items():
        if value not in (1, other):
            raise table.fault(
                np.argwhere(cells == cell)[0, 0],
                f"{quoted(cell)} does not fit: the values must be all ±1, or all 0 and 1.",
            )
    return np.isin(cells, [cell for cell, value in values.items() if value == 1])


def _digit_strings(table: CellTable, column: int) -> Array | None:
    """Return a column of cells such as 0110 as rows of bits, or None if it is not of that form."""
    cells = table.columns[column]
    if not _DIGITS.fullmatch(cells[0]):
        return None
    for row, cell in enumerate(cells):
        if len(cell) != len(cells[0]) or not _DIGITS.fullmatch(cell):
            raise table.fault(row, f"{quoted(cell)} is not {len(cells[0])} digits 0 and 1.")
    return np.array([[digit == "1" for digit in cell] for cell in cells])


def read_class(path: Path) -> Contents:
    """Read a finite class, with a row for each hypothesis and a column for each point.

    Repeated rows are dropped.
    """
    table, columns = _read(path)
    names = [table.header[column] for column in columns if table.header]
    matrix = _digit_strings(table, columns[0]) if len(columns) == 1 else None
    if matrix is None:
        matrix = _signs(table, columns)
    if len(names) != matrix.shape[1]:
        names = [str(place) for place in range(1, matrix.shape[1] + 1)]
    first = np.sort(np.unique(matrix, axis=0, return_index=True)[1])
    parts = [f"{len(matrix):,} rows of {matrix.shape[1]:,} values"]
    if table.header:
        parts.append("under a header")
    if columns[0]:
        parts.append("with names beside them")
    if len(first) < len(matrix):
        parts.append(f"{len(matrix) - len(first):,} of them repeats")
    return Contents((matrix[first],), tuple(names), ", ".join(parts))


def read_truth_table(path: Path) -> Contents:
    """Read a Boolean function's 2ⁿ outputs, and return them in the order of binary counting.

    The file has the outputs alone, in a row or a column; or a row for each point, with its output
    last.
    """
    table, columns = _read(path)
    rows, digits = len(table.lines), _digit_strings(table, columns[0])
    labels = table.columns[0] if columns[0] else ()
    note = "outputs in the order of binary counting, with x₁ highest"
    if digits is not None and (len(columns), rows) == (1, 1):
        outputs = digits[0]
    elif rows == 1:
        outputs, names = (
            _signs(table, columns)[0],
            [table.header[c] for c in columns if table.header],
        )
        if names and not _counts_up(names):
            outputs, note = (
                outputs[_by_point(table, _points(table, names))],
                "a column for each point",
            )
    elif len(columns) == 1 and digits is not None:
        raise table.fault(0, "the output must be in a column of its own, after the point.")
    elif len(columns) == 1 and (not labels or _counts_up(labels)):
        outputs = _signs(table, columns)[:, 0]
    else:
        if len(columns) == 1 or (len(columns) == 2 and digits is not None):
            points = _points(table, table.columns[columns[-1] - 1])
        else:
            _check_order(table, columns)
            points = _signs(table, columns[:-1])
        outputs = _signs(table, columns[-1:])[_by_point(table, points), 0]
        note = "a row for each point, with x₁ first and the output last"
    if len(outputs) < 2 or len(outputs) & len(outputs) - 1:
        raise InputError(
            f"{path} holds {len(outputs):,} values. A truth table on n bits has 2ⁿ: 2, 4, 8, …"
        )
    return Contents((outputs,), note=note)


def _points(table: CellTable, labels: Sequence[str]) -> Array:
    """Parse points written as 101, +−+, TFT or (1, -1, 1) into rows of bits."""
    points: list[list[bool]] = []
    for place, label in enumerate(labels):
        plain = label.casefold().replace("−", "-").removeprefix("0b")
        bits = _BIT.findall(plain)
        if _BIT.sub("", plain).strip(" ,;()[]") or not bits or len(bits) != len([*points, bits][0]):
            cause = (
                f"{quoted(label)} is no point like 101 or +-+. Write points so, or leave them out."
            )
            raise table.fault(min(place, len(table.lines) - 1), cause)
        points.append([_value(bit) == 1 for bit in bits])
    return np.array(points)


def _check_order(table: CellTable, columns: list[int]) -> None:
    """Raise InputError if the header shows inputs out of order, or an output that is not last."""
    names = [table.header[column] for column in columns if table.header]
    numbers = [int(found[1]) for name in names if (found := _COORDINATE.fullmatch(name))]
    if numbers != sorted(numbers) or (
        0 < len(numbers) < len(names) and _COORDINATE.fullmatch(names[-1])
    ):
        raise InputError(
            f"{table.path} has the columns {quoted(', '.join(names))}. Put the inputs in rising "
            "order, and the output last."
        )


def _by_point(table: CellTable, points: Array) -> Array:
    """Return, for each point of the cube in order, the index of the row that has it."""
    rows, n = points.shape
    if rows != 2**n:
        raise InputError(
            f"{table.path} has {rows:,} rows, and {n} inputs before its last column, which need "
            f"2^{n}. Give each point a row with its output last, or only the outputs in a column."
        )
    places = points @ (1 << np.arange(n - 1, -1, -1))
    order = np.argsort(places, kind="stable")
    if len(twice := np.flatnonzero(np.diff(places[order]) == 0)):
        first, second = np.minimum(order[twice[0] : twice[0] + 2], len(table.lines) - 1)
        raise table.fault(second, f"this point is also on line {table.lines[first]}. Fix one.")
    return order
