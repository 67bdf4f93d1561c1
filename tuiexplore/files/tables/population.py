"""A user's table of features and one label, as a population to draw from."""

import re
from pathlib import Path

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.distributions.data import Data, population
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.core.specs.input_files import Contents
from tuiexplore.files.tables.cells import MISSING, UNKNOWN, as_float, looks_numeric
from tuiexplore.files.tables.reading import read_table
from tuiexplore.files.tables.table import UNNAMED, CellTable

_COUNTER = re.compile(
    r"(?i:(.*[ _.]|row|case|obs)?(id|idx|index|no|nr|num|number|row|obs|#)\.?)|.*[a-z]I[dD]"
)
_COUNTER_IF_IT_COUNTS = re.compile(r"X|level_0|.*id")
"""R's and pandas' names for an index that was saved and read again."""


def read_population(path: Path, named: Data) -> Contents:
    header = {"yes": True, "no": False, None: None}[named.header]
    table = read_table(path, header, named.sheet, named.encoding)
    table.check_rows()
    label, dropped = table.find(named.label), table.find_all(named.drop or "")
    others = [i for i in range(len(table.names)) if i != label and i not in dropped]
    counters = [i for i in others if _only_tells_rows_apart(table, i)]
    features = {table.names[i]: _feature(table, i) for i in others if i not in counters}
    if not features:
        raise InputError(f"{path} has no column beside {quoted(table.names[label])} to learn from.")
    labels, classes = table.categories(label, UNKNOWN)
    gaps = {name: np.isnan(v) if words is None else v < 0 for name, (v, words) in features.items()}
    gaps[table.names[label]] = labels < 0
    kept, emptiest = ~np.any([*gaps.values()], axis=0), max(gaps, key=lambda name: gaps[name].sum())
    if not kept.any():
        raise InputError(
            f"Every row of {path} lacks a cell, most often {quoted(emptiest)}. Use drop=."
        )
    names, x = _coordinates(path, {k: (v[kept], words) for k, (v, words) in features.items()})
    labels, said = _labels(table, label, labels[kept], classes, named.positive)
    coded = sum(words is not None for _, words in features.values())
    note = [said, f"{len(x):,} rows", f"{len(names):,} features"]
    note[-1] += f", with {coded} column(s) of words one-hot coded" if coded else ""
    if lost := len(kept) - len(x):
        note.append(
            f"{lost:,} rows left out for a missing cell, most in {quoted(emptiest)} (drop=)"
        )
    if counters:
        named_counters = ", ".join(
            quoted(table.names[i] or "the unnamed first column") for i in counters
        )
        note.append(f"{named_counters} left out, as it only tells the rows apart")
    for name, (values, words) in features.items():
        if words is None and len(values) >= 10 and (np.diff(values) == 1).all():
            note.append(f"{quoted(name)} counts the rows, and may give the label away (drop=)")
    note += table.described("header=yes or no")
    return population(x, labels, names, "; ".join(note))


def _only_tells_rows_apart(table: CellTable, column: int) -> bool:
    """A count such as x = 1, 2, 3, … can be a true feature, so its name decides."""
    (rows, values), name = table.cells[column], table.names[column]
    if UNNAMED.fullmatch(name):
        return True
    if values is not None and len(values) < len(rows):
        return False
    if values is not None and not looks_numeric(values[0]):
        return len(rows) >= 20 or bool(_COUNTER.fullmatch(name))
    if _COUNTER.fullmatch(name):
        return (
            len(np.unique(numbers := table.numbers(column))) == len(rows)
            and not (numbers % 1).any()
        )
    likely = _COUNTER_IF_IT_COUNTS.fullmatch(name) or not (table.header or column)
    return (
        len(rows) >= 10
        and len(table.cells) > 2
        and bool(likely and ((np.diff(table.numbers(column)) == 1).all()))
    )


def _feature(table: CellTable, column: int) -> tuple[Array, list[str] | None]:
    """Its numbers, or each row's place among its words. One stray word among numbers is a fault."""
    rows, values = table.cells[column]
    is_word = np.array([not looks_numeric(v) for v in values or ()])
    if is_word.any() and (is_word.mean() > 0.5 or (len(is_word) <= 10 and is_word[rows].sum() > 1)):
        return table.categories(column, UNKNOWN)
    if values and all(map(MISSING.fullmatch, values)) and values[1:]:
        return table.categories(column, UNKNOWN)
    if np.nanmax(np.abs(numbers := table.numbers(column)), initial=0) > 1e100:
        raise table.fault(
            int(np.nanargmax(np.abs(numbers))), "a number is above 1e100. Rescale it."
        )
    return numbers, None


def _coordinates(
    path: Path, features: dict[str, tuple[Array, list[str] | None]]
) -> tuple[tuple[str, ...], Array]:
    seen = {name: np.unique(v) for name, (v, words) in features.items() if words is not None}
    count = len(next(iter(features.values()))[0])
    if count * (len(features) + sum(map(len, seen.values()))) > 2 * limits.TABLE_CELLS:
        widest = max(seen, key=lambda name: len(seen[name]), default="")
        raise InputError(f"One-hot coding {path} passes the limit on cells. Try drop={widest}.")
    columns: dict[str, Array] = {}
    for name, (values, words) in features.items():
        if words is None:
            columns[name] = values
        else:
            columns |= {f"{name}={words[code]}": values == code for code in seen[name]}
    return tuple(columns), np.array([*columns.values()], dtype=float).T


def _labels(
    table: CellTable, column: int, codes: Array, classes: list[str], positive: str | None
) -> tuple[Array, str]:
    """±1, or the classes numbered from 0; and that in words."""
    name, (present, codes) = quoted(table.names[column]), np.unique(codes, return_inverse=True)
    if not 1 < len(present) <= limits.LABEL_CLASSES:
        count = f"{len(present):,} values" if present[1:].size else "one value"
        most = limits.LABEL_CLASSES
        raise InputError(
            f"In {table.path}, {name} has {count}, and a label needs from 2 to {most}."
        )
    classes = [classes[code] if classes[code:] else str(code) for code in present]
    if positive is not None:
        number, text = as_float(positive), positive.strip("'\" ").casefold()
        same = [
            c.casefold() == text or (number is not None and as_float(c) == number) for c in classes
        ]
        if not any(same):
            raise unknown(f"class of {name} called", positive, classes)
        plus = same.index(True)
    elif len(classes) > 2:
        listed = ", ".join(map(quoted, classes))
        return codes, f"in {name}, the classes from 0 are {listed} (positive= makes one +1)"
    else:
        plus = 1
    minus = quoted(classes[1 - plus]) if len(classes) == 2 else "any other"
    return np.where(
        codes == plus, 1, -1
    ), f"in {name}, {quoted(classes[plus])} is +1 and {minus} is −1"
