"""Reads a table's cells with pandas, once its layout is known."""

import io
import re
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.files.tables.cells import ambiguous, cleaned
from tuiexplore.files.tables.layout import DELIMITERS, Record, records
from tuiexplore.files.tables.table import Cells

SHORT_TEXT = 100_000
_MARKS = ["", "NA", "NaN", "nan", "?"]


def check_widths(rows: Iterable[Record], delimiter: str, width: int) -> None:
    """Raise InputError at the first row that has too few cells, or too many."""
    for line, cells in rows:
        if len(cells) < width or any(map(str.strip, cells[width:])):
            raise InputError(
                f"line {line}: split at {DELIMITERS[delimiter]}, this row has {len(cells)} cells "
                f"and most have {width}. Fill or remove it, and quote any cell that holds "
                f"{quoted(delimiter)}."
            )


def read_columns(
    text: str, delimiter: str, width: int, head: list[Record]
) -> tuple[list[Cells], Any]:
    """Return the columns from the first row of `head` on, and each row's line number.

    In a long file, pandas parses the columns of plain numbers. Other cells keep their spellings.
    """
    import pandas

    sample = list(zip(*(row.cells for row in head), strict=False))
    mark = "," if delimiter != "," and re.search(r"\d,\d", text[:10_000]) else "."
    plain = re.compile(rf"-?(0|[1-9]\d{{0,14}})([{mark}]\d+)?([eE][+-]?\d\d)?|NA|NaN|nan|\?|")
    measured = [
        i
        for i, cells in enumerate(sample if len(text) > SHORT_TEXT else ())
        if all(map(plain.fullmatch, cells))
        and any(map(str.isdigit, "".join(cells)))
        and (delimiter == "," or not ambiguous(cells, delimiter))
    ]
    long = any(len(cell) > 16 for i in measured for cell in sample[i])

    start = re.match(rf"(.*\n){{{head[0].line - 1}}}", text)
    data = io.BytesIO(text.encode())

    body = (row for row in records(text, delimiter) if row.line >= head[0].line)

    def read(numeric: list[int]) -> Any:
        data.seek(len(start[0].encode()) if start else 0)
        return pandas.read_csv(
            data, sep=delimiter, decimal=mark, names=range(width + 1),
            dtype=dict.fromkeys({*range(width + 1)} - {*numeric}, object),
            na_values=dict.fromkeys(numeric, _MARKS), keep_default_na=False, index_col=False,
            skipinitialspace=" " in text, skip_blank_lines=False,
            float_precision="round_trip" if long else None,
        )  # fmt: skip

    try:
        with warnings.catch_warnings(action="ignore"):  # pandas warns of a late word among numbers.
            frame = read(measured)
    except ValueError as error:
        check_widths(body, delimiter, width)
        raise InputError(f"pandas cannot read it: {str(error).strip()}") from None
    # Far down, a column may show words, or numbers that a float cannot tell apart.
    numeric = [
        i for i in measured if frame[i].dtype.kind in "if" and not frame[i].abs().max() > 1e15
    ]
    if delimiter != ",":  # There 1.002 after whole numbers may be a thousand and two.
        numeric = [i for i in numeric if mark in "".join(sample[i]) or not (frame[i] % 1).any()]
    if numeric != measured:
        frame = read(numeric)
    *cells, spare = (as_cells(frame[i]) for i in frame)
    empty = [
        np.isnan(r) if v is None else np.array([not x for x in v])[r] for r, v in (*cells, spare)
    ]
    kept = ~np.all(empty, axis=0)
    swallowed = '"' in text and head[0].line + len(frame) <= text.count("\n")
    # pandas fills a short row, and lets a stray quotation mark swallow the next rows.
    if empty[-2][kept].any() or not empty[-1].all() or swallowed:
        check_widths(body, delimiter, width)
    return [_only(column, kept) for column in cells], head[0].line + np.flatnonzero(kept)


def as_cells(series: Any) -> Cells:
    """Convert a pandas column to Cells. An infinite number counts as missing."""
    if series.dtype.kind in "fiu":
        numbers = series.to_numpy(float)
        endless = np.isinf(numbers)
        return Cells(np.where(endless, np.nan, numbers) if endless.any() else numbers)
    codes, distinct = series.factorize()
    spelt = [*(cleaned(str(cell)) for cell in distinct), ""]  # The code −1 is for a missing cell.
    values, places = np.unique(np.array(spelt, dtype=object), return_inverse=True)
    return _only(Cells(places[codes], list(values)), slice(None))


def _only(column: Cells, kept: Any) -> Cells:
    """Return the `kept` rows of a column, without the values that no longer occur."""
    if column.values is None:
        return column if np.all(kept) else Cells(column.rows[kept])
    occurs = np.bincount(rows := column.rows[kept], minlength=len(column.values)) > 0
    return Cells(
        (occurs.cumsum() - 1)[rows], [v for v, on in zip(column.values, occurs, strict=True) if on]
    )
