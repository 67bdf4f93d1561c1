"""A user's table of observations, counts or probabilities, as discrete variables."""

import math
import re
from contextlib import suppress

import numpy as np

from tuiexplore.core.analyses.table_entropy import FREQUENCIES, entropy_rows
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted, quoted_few
from tuiexplore.files.tables.cells import UNKNOWN, pair_of_numbers
from tuiexplore.files.tables.table import FEWEST_TO_JUDGE, UNNAMED, CellTable, nearly_all_distinct

_CMI_COLUMNS, _CMI_COLUMNS_IF_CHOSEN = 20, 40
_TOTAL = re.compile(r"(grand |sub)?totals?:?", re.IGNORECASE)


def entropies_of(table: CellTable, weight: str | None, chosen: str | None = None) -> Report:
    """Return a report of the entropies and mutual informations of a table's columns.

    `weight` names a column of counts or probabilities. Without it, each row is one observation.
    `chosen` lists the columns to use, with commas between them.
    """
    names, read = table.names, table.described("--header, --no-header", "--{}")
    table.check_rows()
    weight_column = None if weight is None else table.find(weight)
    columns = [i for i, name in enumerate(names) if not UNNAMED.fullmatch(name)]
    if not chosen and len(columns) < len(names):
        read.append("the unnamed index left out")
    columns = [i for i in (table.find_all(chosen) if chosen else columns) if i != weight_column]
    if not 0 < len(columns) <= limits.ENTROPY_COLUMNS:
        raise InputError(
            f"{table.path} has {len(columns):,} columns of values, and needs from 1 to "
            f"{limits.ENTROPY_COLUMNS}. Choose with --columns."
        )
    weights = np.ones(len(table.lines)) if weight_column is None else _weights(table, weight_column)
    if weight_column is None:
        _refuse_probabilities(table)
    counted = weights.sum() > 1.5 or weight_column is None
    found = {names[index]: table.categories(index) for index in columns}
    variables = {name: codes for name, (codes, _) in found.items()}
    if gaps := [f"{name} {n:,}" for name, c in variables.items() if (n := np.sum(c < 0))]:
        read.append(
            f"missing cells ({', '.join(gaps)}), so each value uses the rows that have its columns"
        )
    if marks := {
        cell for _, values in found.values() for cell in filter(UNKNOWN.fullmatch, values)
    }:
        read.append(
            f"{quoted(min(marks))} among words counted as a value (empty it to leave it out)"
        )
    if pairs := [names[i] for i in columns if pair_of_numbers(table.cells[i].values or ())]:
        read.append(f"{quoted_few(pairs)} taken as text, and not divided at the slash")
    varied = [name for name in variables if counted and _hardly_repeats(variables[name], weights)]
    if varied:
        read.append(
            f"nearly all values distinct in {quoted_few(varied)}, so MI with such a column means "
            "nothing (bin it, or choose others with --columns)"
        )
    triples = len(columns) <= (_CMI_COLUMNS_IF_CHOSEN if chosen else _CMI_COLUMNS)
    if not triples:
        read.append("no conditional MI (choose fewer with --columns)")
    described = {
        "file": str(table.path),
        "columns": list(variables),
        "weight": None if weight_column is None else names[weight_column],
        "rows": len(weights),
        "observations": int(weights.sum()) if counted else None,
        "read": "; ".join(read),
    }
    rows = entropy_rows(variables, weights, FREQUENCIES if counted else None, triples, varied)
    return Report(described, list(rows), command="entropy")


def _hardly_repeats(codes: Array, counts: Array) -> bool:
    """Return whether nearly every observation of a variable has a value of its own."""
    seen = (codes >= 0) & (counts > 0)
    observations, distinct = counts[seen].sum(), np.count_nonzero(np.bincount(codes[seen]))
    return observations >= FEWEST_TO_JUDGE and nearly_all_distinct(int(distinct), observations)


def _refuse_probabilities(table: CellTable) -> None:
    """Raise InputError if a table with no weight column seems to hold probabilities.

    Taken as observations, they would give a confident answer to another question.
    """
    sums = {}
    for index, name in enumerate(table.names if len(table.lines) <= 10_000 else ()):
        with suppress(InputError):
            if ((values := table.numbers(index)) >= 0).all() and values.max() < 1:
                is_pairs = pair_of_numbers(table.cells[index].values or ())
                if not is_pairs or math.isclose(values.sum(), 1):  # Months can come near 1.
                    sums[name] = values.sum()
    for name in (name for name, total in sums.items() if abs(total - 1) < 0.01):
        raise InputError(f"In {table.path}, {quoted(name)} sums to 1. Give --weight {name}.")
    if abs(sum(sums.values()) - 1) < 0.01:
        raise InputError(
            f"{table.path} looks like a cross-table of probabilities. Write a row for each "
            "combination, with its probability in one column, and name that with --weight."
        )


def _weights(table: CellTable, column: int) -> Array:
    """Return a column's weights, which must be whole counts or probabilities that sum to 1."""
    for row, cells in enumerate(zip(*table.columns, strict=True)):
        if any(map(_TOTAL.fullmatch, cells)) or cells.count("All") == max(len(cells) - 1, 1):
            raise table.fault(row, f"{quoted(', '.join(cells))} looks like a total. Remove it.")
    weights, name = table.numbers(column), quoted(table.names[column])
    if not (inside := (weights >= 0) & (weights <= 1e18)).all():
        cell = table.columns[column][row := int(inside.argmin())]
        raise table.fault(row, f"a weight must be from 0 to 1e18, not {quoted(cell)}.")
    total, whole = math.fsum(weights), (weights == weights.round()).all()
    if not total or not (whole or abs(total - 1) <= 1e-6):
        raise InputError(
            f"In {table.path}, {name} sums to {total:.9g}. It must hold whole counts, or "
            "probabilities that sum to 1; a fraction such as 1/3 is read exactly."
        )
    return weights
