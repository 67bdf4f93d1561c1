"""A table that has been read: its columns, as numbers or as categories."""

import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.specs.errors import InputError, no_such, quoted
from tuiexplore.files.tables.cells import (
    MISSING,
    ambiguous,
    as_float,
    looks_numeric,
    pair_of_numbers,
    with_plain_minus,
)

UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)?|\.\.\.1")
"""What pandas and R call their index."""
_CODE = re.compile(r"0\d+")
FEWEST_TO_JUDGE = 20
"""With fewer rows than this, values may all differ by chance."""


def nearly_all_distinct(distinct: int, count: float) -> bool:
    """Return whether at most a tenth of `count` values are repeats.

    From five values up, one repeat is always allowed.
    """
    return count - distinct <= max(count // 10, 1 if count >= 5 else 0)


class Cells(NamedTuple):
    """One column. `rows` holds indices into `values`, or the numbers themselves if that is None."""

    rows: Array
    values: list[str] | None = None

    def texts(self, count: int | None = None) -> tuple[str, ...]:
        """Return the first `count` cells, or all, as text. A missing number is empty."""
        if self.values is None:
            return tuple("" if np.isnan(x) else f"{x:.15g}" for x in self.rows[:count])
        return tuple(np.array(self.values, dtype=object)[self.rows[:count]])


@dataclass(frozen=True)
class CellTable:
    """A table's columns as they were read, with the line of the file that each row came from."""

    path: Path
    header: list[str]
    """Empty where the table has none."""
    cells: list[Cells]
    lines: Array
    """Each row's line in the file, counted from 1."""
    delimiter: str = ","
    remarks: list[str] = field(default_factory=list)
    """Remarks for the user on the reading, such as the lines that were not taken as rows."""
    choices: dict[str, str] = field(default_factory=dict)
    """A description of the sheet or encoding that was read, by the option that sets it."""

    @cached_property
    def names(self) -> list[str]:
        """Each column's name in the header, or else its number from 1."""
        return [self.header[i] if self.header[i:] else str(i + 1) for i in range(len(self.cells))]

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        """Each column's cells as text."""
        return [column.texts() for column in self.cells]

    def described(self, header_option: str, other_option: str = "{}=") -> list[str]:
        """Return remarks on how the table was read, each with any option that changes that.

        `other_option` is how to type an option, with {} for its name.
        """
        return [
            f"{'a' if self.header else 'no'} header ({header_option})",
            *(f"{said} ({other_option.format(name)})" for name, said in self.choices.items()),
            *self.remarks,
        ]

    def fault(self, row: int, cause: str) -> InputError:
        """Return an InputError that names the file and this row's line, for the caller to raise."""
        return InputError(f"{self.path}, line {self.lines[row]}: {cause}")

    def value_fault(self, column: int, cell: str, cause: str) -> InputError:
        """Return an InputError about the first row that has this cell in this column."""
        row = self.cells[column].texts().index(cell)
        return self.fault(row, f"{quoted(cell)} in {quoted(self.names[column])} {cause}")

    def check_rows(self) -> None:
        """Raise InputError if the header is repeated, or the last row totals the others."""
        names = [name.casefold() for name in self.header]
        if names[1:] and names[-1] in map(str.casefold, self.cells[-1].values or ()):
            for row, cells in enumerate(zip(*self.columns, strict=True)):
                if [*map(str.casefold, cells)] == names:
                    raise self.fault(row, "the header is repeated. Remove this row.")
        rows, values = self.cells[0]
        if values and re.fullmatch(r"(grand )?totals?:?|sum:?", values[rows[-1]], re.IGNORECASE):
            is_new = len(rows) > 2 and rows[-1] not in rows[:-1]
            for column in range(1, len(self.cells) if is_new else 0):
                with suppress(InputError):
                    *others, last = self.numbers(column)
                    if np.count_nonzero(others) > 1 and np.isclose(
                        np.nansum(others), last, rtol=1e-3
                    ):
                        break
            else:
                return
            raise self.fault(-1, f"{quoted(values[rows[-1]])} is a row of totals. Remove it.")

    def find(self, name: str) -> int:
        """Return the index of the column with this name or number from 1, or raise InputError.

        Letter case is ignored, unless two names differ only in that.
        """
        for same in (str.strip, lambda text: text.strip("# ").casefold()):
            found = [i for i, title in enumerate(self.names) if same(title) == same(name)]
            if len(found) == 1:
                return found[0]
        if name.strip().isdecimal() and 0 < int(name[:9]) <= len(self.names):
            return int(name) - 1
        listed = textwrap.shorten(", ".join(filter(None, self.names)), 1000, placeholder=" …")
        wrong = no_such(f"column in {self.path} called", name, self.names)
        read = "".join(f" This is {said} (the {key} option)." for key, said in self.choices.items())
        raise InputError(
            f"{wrong} Its columns{'' if self.header else ', with no header,'} are: {listed}.{read}"
        )

    def find_all(self, names: str) -> list[int]:
        """Return the indices of the columns in a comma-separated list, without repeats."""
        parts = [names] if names in self.names else filter(str.strip, names.split(","))
        return list(dict.fromkeys(map(self.find, parts)))

    def numbers(self, column: int) -> Array:
        """Return a column as floats, with NaN where a cell is missing.

        Raise InputError if a cell is not a number, or is ambiguous.
        """
        rows, values = self.cells[column]
        if values is None:
            return rows
        numbers = [np.nan if MISSING.fullmatch(cell) else as_float(cell) for cell in values]
        if None in numbers:
            raise self.value_fault(column, values[numbers.index(None)], "is no number.")
        if doubtful := ambiguous(values, self.delimiter):
            cause = "has a mark that may separate decimals or thousands. Write thousands without"
            raise self.value_fault(column, doubtful, f"{cause} one, or add a 0 to the decimals.")
        return np.asarray(np.array(numbers, dtype=float)[rows])

    def categories(
        self, column: int, marks: re.Pattern[str] | None = None
    ) -> tuple[Array, list[str]]:
        """Return each row's index among a column's sorted distinct values, and those values.

        The index is −1 where a cell is missing. Numbers are equal by value. Among words, only an
        empty cell or these `marks` are missing. Raise InputError if two cells may be spellings of
        one value.
        """
        rows, values = self.cells[column]
        if values is None:
            distinct, places = np.unique(rows, return_inverse=True)
            known = distinct[~np.isnan(distinct)]
            return np.where(np.isnan(rows), -1, places), list(Cells(known).texts(1000))
        is_text = any(map(_CODE.fullmatch, values)) or pair_of_numbers(values)
        numbers = {cell: None if is_text else as_float(cell, exact=True) for cell in values}
        words = [cell for cell in values if not looks_numeric(cell)]
        if not words and not all(map(MISSING.fullmatch, values)):
            marks = MISSING
        is_free_text = _is_free_text(words, len(rows))
        spelt: dict[tuple[int, object], str] = {}
        keys = [
            (0, n) if (n := numbers[c]) is not None else (1, _word_key(c, is_free_text))
            for c in values
        ]
        for cell, key in zip(values, keys, strict=True):
            missing = not cell or (marks and marks.fullmatch(cell))
            first = cell if missing else spelt.setdefault(key, cell)
            # Among a few values, 1.1 and 1.10 may be two versions or sections.
            padded = (
                len(values) <= 50
                and "." in first
                and len(first) != len(cell)
                and first.rstrip("0") == cell.rstrip("0")
            )
            if first != cell and (key[0] or padded):
                cause = f"and {quoted(first)} may be one value or two. Spell them alike."
                raise self.value_fault(column, cell, cause)
        order = {key: place for place, key in enumerate(sorted(spelt))}
        return np.array([order.get(key, -1) for key in keys])[rows], [spelt[key] for key in order]


def _is_free_text(words: list[str], rows: int) -> bool:
    """Return whether the values are phrases that hardly repeat, so near matches are no typos."""
    phrases = sum(cell.count(" ") >= 2 for cell in words)
    is_varied = len(words) >= FEWEST_TO_JUDGE and nearly_all_distinct(len(words), rows)
    return is_varied and 2 * phrases > len(words)


def _word_key(cell: str, is_free_text: bool) -> tuple[str, str]:
    """Return a word's sort key. Words with the same key may be two spellings of one value."""
    word = "-" if with_plain_minus(cell) == "-" else cell.casefold().rstrip(".")
    return word, cell if is_free_text else ""
