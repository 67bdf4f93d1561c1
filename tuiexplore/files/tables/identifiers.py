"""Columns that only tell a table's rows apart. As features, they can give the label away."""

import re

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.files.tables.cells import MISSING, as_float, looks_numeric
from tuiexplore.files.tables.table import FEWEST_TO_JUDGE, UNNAMED, CellTable, nearly_all_distinct

_ROW_NAMES = re.compile(r"row[ ._]?names?", re.IGNORECASE)
_ID = re.compile(r"(?i:(.*[ _.]|row|case|obs)?id\.?)|.*[a-z]I[dD]")
_COUNTER = re.compile(r"(.*[ _.]|row|case|obs)?(idx|index|no|nr|num|number|row|obs|#)\.?", re.I)
_COUNTER_IF_IT_COUNTS = re.compile(r"X|level_0|.*id")
"""R's and pandas' names for an index that was saved and read again."""
_FEWEST_COUNTED = 10


def is_identifier(table: CellTable, column: int) -> bool:
    """Return whether a column surely only identifies the rows, allowing a few repeats or gaps.

    A count such as x = 1, 2, 3, … can be a true feature, so its name decides.
    """
    name, (rows, values) = table.names[column], table.cells[column]
    if UNNAMED.fullmatch(name) or _ROW_NAMES.fullmatch(name):
        return True
    is_named = bool(_ID.fullmatch(name) or _COUNTER.fullmatch(name))
    may_count = _COUNTER_IF_IT_COUNTS.fullmatch(name) or not (table.header or column)
    if values is None and not (is_named or may_count):
        return False
    has_words = not all(map(looks_numeric, values or ()))
    if not (has_words or is_named or may_count):
        return False
    known = _without_gaps(rows, values)
    distinct = len(np.unique(known))
    if is_named:
        is_varied = distinct >= min(len(rows), 3) and nearly_all_distinct(distinct, len(known))
        return is_varied and (has_words or _are_whole(_as_numbers(known, values)))
    if has_words:
        is_mostly_words = 2 * sum(map(looks_numeric, values or ())) < distinct
        return is_mostly_words and distinct == len(known) >= FEWEST_TO_JUDGE
    return len(table.cells) > 2 and _counts_up(_as_numbers(known, values))


def resembles_identifier(name: str, numbers: Array) -> bool:
    """Return whether a feature of whole numbers may be an id, by its name or its few repeats."""
    if not _are_whole(numbers):
        return False
    distinct = len(np.unique(numbers))
    is_varied = len(numbers) >= FEWEST_TO_JUDGE and nearly_all_distinct(distinct, len(numbers))
    return is_varied or _counts_up(numbers) or bool(_ID.fullmatch(name))


def _without_gaps(rows: Array, values: list[str] | None) -> Array:
    if values is None:
        return np.asarray(rows[~np.isnan(rows)])
    return np.asarray(rows[np.array([not MISSING.fullmatch(cell) for cell in values])[rows]])


def _as_numbers(rows: Array, values: list[str] | None) -> Array:
    """Return each row's number, with NaN for any other cell."""
    if values is None:
        return rows
    return np.asarray(np.array([as_float(cell) for cell in values], dtype=float)[rows])


def _are_whole(numbers: Array) -> bool:
    return bool((numbers == numbers.round()).all())


def _counts_up(numbers: Array) -> bool:
    """Return whether the numbers rise by 1 without restarting.

    Two steps may be wrong, since one mistyped number spoils two.
    """
    if len(numbers) < _FEWEST_COUNTED or np.count_nonzero(np.diff(numbers) != 1) > 2:
        return False
    return nearly_all_distinct(len(np.unique(numbers)), len(numbers))
