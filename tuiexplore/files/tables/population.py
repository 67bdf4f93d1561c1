"""A user's table of features and one label, as a population to draw from."""

from collections import Counter
from pathlib import Path

import numpy as np

from tuiexplore.core.problems.distributions.data import Data, population
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.input_files import Contents
from tuiexplore.files.tables.cells import as_number
from tuiexplore.files.tables.reading import CellTable, read_table

_LARGEST = 1e100


def read_population(path: Path, named: Data) -> Contents:
    table = read_table(path, corner=True)
    label = table.find(named.label)
    features = [i for i, name in enumerate(table.header) if name and i != label]
    if not features:
        raise InputError(f"{path} has no column beside {table.name(label)}. Add the features.")
    for column in features:
        if all(as_number(cell) is None for cell in set(table.columns[column])):
            raise InputError(
                f"In {path}, {table.name(column)} holds text, and every column but the label is "
                "a feature. Remove it, or code it in numbers."
            )
    x = np.array([table.numbers(column) for column in features]).T
    if np.abs(x).max() > _LARGEST:
        raise table.fault(
            int(np.abs(x).max(axis=1).argmax()), "a number is above 1e100. Rescale it."
        )
    values, kinds = _labels(table, label)
    spelt = dict(zip(values, table.columns[label], strict=True))
    codes = dict(zip(kinds, (-1, 1) if len(kinds) == 2 else range(len(kinds)), strict=True))
    if len(kinds) == 2:
        note = f"{quoted(spelt[kinds[1]])} is +1 and {quoted(spelt[kinds[0]])} is −1"
    else:
        note = f"the classes from 0 are {', '.join(quoted(spelt[kind]) for kind in kinds)}"
    note = f"in {table.name(label)}, {note}"
    note += f"; {len(x):,} rows"
    if not table.header[0]:
        note += "; the unnamed first column is left out"
    names = tuple(table.header[column] for column in features)
    return population(x, np.array([codes[value] for value in values]), names, note)


def _labels(table: CellTable, column: int) -> tuple[list[object], list[object]]:
    """Each row's value, and the distinct values in rising order."""
    values = table.categories(column)
    kinds = [value for value, _ in Counter(values).most_common()]
    if len(kinds) == 1:
        raise InputError(
            f"In {table.path}, {table.name(column)} has one value, and a label needs two."
        )
    if len(kinds) > limits.LABEL_CLASSES:
        row = values.index(kinds[-1])
        raise table.fault(
            row,
            f"{quoted(table.columns[column][row])} is one of {len(kinds):,} values of "
            f"{table.name(column)}, and a label has at most {limits.LABEL_CLASSES}.",
        )
    if any(isinstance(kind, str) for kind in kinds):
        return values, sorted(kinds, key=lambda kind: str(kind).casefold())
    return values, sorted(kinds)  # type: ignore[type-var]
