"""A user's table of observations, counts or probabilities, as discrete variables."""

import math

import numpy as np

from tuiexplore.core.analyses.table_entropy import entropy_rows
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.files.tables.cells import as_number
from tuiexplore.files.tables.reading import CellTable

MOST_COLUMNS = 20
_FREQUENCIES = "exact for the table's own frequencies; as an estimate for a population it is biased"


def entropies_of(table: CellTable, weight: str | None) -> Report:
    path = table.path
    weighing = None if weight is None else table.find(weight)
    columns = [index for index in range(len(table.header)) if index != weighing]
    if not 0 < len(columns) <= MOST_COLUMNS:
        raise InputError(
            f"{path} has {len(columns)} columns of values, and needs from 1 to {MOST_COLUMNS}."
        )
    weights = np.ones(len(table.lines)) if weighing is None else _weights(table, weighing)
    if weighing is None:
        _refuse_probabilities(table)
    counted = weights.sum() > 1.5 or weighing is None
    variables = {table.header[index]: _codes(table.categories(index)) for index in columns}
    described = {
        "file": str(path),
        "columns": list(variables),
        "weight": None if weighing is None else table.header[weighing],
        "rows": len(weights),
        "observations": int(weights.sum()) if counted else None,
    }
    rows = list(entropy_rows(variables, weights, _FREQUENCIES if counted else None))
    return Report(described, rows, command="entropy")


def _refuse_probabilities(table: CellTable) -> None:
    """Taken as observations, they would give a confident answer to another question."""
    sums = {}
    for name, cells in zip(table.header, table.columns, strict=True):
        values = [as_number(cell) for cell in cells[:10_000]]
        if len(cells) <= 10_000 and all(v is not None and 0 <= v < 1 for v in values):
            sums[name] = float(sum(value or 0 for value in values))
    for name, total in sums.items():
        if abs(total - 1) < 0.01:
            raise InputError(f"In {table.path}, {quoted(name)} sums to 1. Give --weight {name}.")
    if abs(sum(sums.values()) - 1) < 0.01:
        raise InputError(
            f"{table.path} looks like a cross-table of probabilities. Write a row for each "
            "combination, with its probability in one column, and name that with --weight."
        )


def _codes(values: list[object]) -> Array:
    codes: dict[object, int] = {}
    return np.array([codes.setdefault(value, len(codes)) for value in values])


def _weights(table: CellTable, column: int) -> Array:
    table.refuse_totals()
    weights, name = np.array(table.numbers(column)), table.name(column)
    if (outside := (weights < 0) | (weights > 1e18)).any():
        cell = table.columns[column][row := int(outside.argmax())]
        raise table.fault(row, f"a weight must be from 0 to 1e18, not {quoted(cell)}.")
    total, whole = math.fsum(weights), (weights == weights.round()).all()
    if not total or not (whole or abs(total - 1) <= 1e-6):
        raise InputError(
            f"In {table.path}, {name} sums to {total:.9g}. It must hold whole counts, or "
            "probabilities that sum to 1; a fraction such as 1/3 is read exactly."
        )
    return weights
