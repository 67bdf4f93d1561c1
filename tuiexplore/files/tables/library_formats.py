"""Workbooks, NumPy arrays, LIBSVM and ARFF, each read by its own library."""

import csv
import io
import re
import zipfile
from importlib.util import find_spec
from typing import Any

import numpy as np

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted

Frame = tuple[list[str], Any]
"""The columns' names, if they have any, and the rows in a form that pandas takes."""


def workbook(data: bytes, name: str | None) -> tuple[str, dict[str, str]]:
    """Return a sheet of an .xlsx file as tab-separated text, and the table's `choices`.

    The sheet is the named one, or else the first visible one. Words are quoted, so that none is
    split or taken for a comment.
    """
    import openpyxl

    _check_cells(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) / 20)
    sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    sheet = _chosen_sheet(sheets, name)
    sheet.reset_dimensions()
    rows, width = [], 0
    for row in sheet.iter_rows(values_only=True):
        rows.append(row)
        _check_cells(len(rows) * (width := max(width, len(row))))
    csv.writer(text := io.StringIO(), delimiter="\t", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [*map(_as_cell, row), *[""] * (width - len(row))] for row in rows
    )
    said = f"the sheet {quoted(sheet.title)}, one of {len(sheets)}"
    return text.getvalue(), {"sheet": said} if len(sheets) > 1 else {}


def _chosen_sheet(sheets: list[Any], name: str | None) -> Any:
    if name is None:
        found = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    else:  # As in Excel, letter case does not count.
        found = [s for s in sheets if s.title.strip().casefold() == name.strip().casefold()]
    if not found:
        wanted = "visible sheet" if name is None else f"sheet {quoted(name)}"
        titles = ", ".join(quoted(sheet.title) for sheet in sheets)
        raise InputError(f"it has no {wanted}. Its sheets are {titles}")
    return found[0]


def _as_cell(value: object) -> object:
    """Append a 0 to a float such as 1.234, so that its point is not read as a thousands mark."""
    return (
        f"{value}0"
        if isinstance(value, float) and re.fullmatch(r"-?\d+\.\d{3}", str(value))
        else value
    )


def array(data: bytes) -> Frame:
    """Read a .npy file: a matrix, one column, or a structured array whose fields are columns."""
    loaded = np.load(io.BytesIO(data))
    names = list(loaded.dtype.names or ())
    _check_cells(loaded.size * max(len(names), 1))
    if not names:
        if loaded.ndim not in (1, 2):
            raise InputError(f"it has {loaded.ndim} dimensions, and a table has 2")
        return [], _plain(loaded)
    for name in names:
        if loaded[name].ndim != 1 or loaded[name].dtype.names:
            raise InputError(f"its field {quoted(name)} is not one column of single values")
    return names, {name: _plain(loaded[name]) for name in names}


def _plain(values: Any) -> Any:
    """Return the values as pandas needs them: in this machine's byte order, and bytes as text."""
    if values.dtype.kind in "cV":
        raise InputError(f"it holds {values.dtype.name}, and a cell is a real number or a word")
    if values.dtype.kind == "S":
        return np.char.decode(values, "utf-8")
    return values.astype(values.dtype.newbyteorder("="), copy=False)


def libsvm(text: str) -> Frame:
    """Read LIBSVM's sparse format as a dense table, whose first column is the label."""
    if not find_spec("sklearn"):
        raise InputError("that needs scikit-learn. Install it: pip install scikit-learn")
    from sklearn.datasets import load_svmlight_file

    x, y = load_svmlight_file(io.BytesIO(text.encode()))
    _check_cells(x.shape[0] * x.shape[1])
    return ["label", *map(str, range(1, x.shape[1] + 1))], np.column_stack([y, x.toarray()])


def arff(text: str) -> Frame:
    """Read Weka's ARFF format, with a column for each attribute."""
    from arff import loads

    _check_cells(text.count("\n") * text.lower().count("@attribute"))
    # The library cuts the decimals off an integer attribute, and knows no dates.
    text = re.sub(r"(?im)^(\s*@attribute\s.*\s)integer\b", r"\1real", text)
    read = loads(re.sub(r"(?im)^(\s*@attribute\s+('.*?'|\S+)\s+)date\b.*", r"\1string", text))
    return [name for name, _ in read["attributes"]], read["data"]


def _check_cells(count: float) -> None:
    if count > limits.TABLE_CELLS:
        raise InputError(f"it would have more than {limits.TABLE_CELLS:,} cells, the limit")
