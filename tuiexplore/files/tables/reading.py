"""Opens a user's table, in whichever format it is. Each format's own library reads it."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import read_bytes
from tuiexplore.files.tables.delimited import Header, as_cells, parse_table
from tuiexplore.files.tables.table import CellTable

_NOT_READ = {
    rb"PK\x03": "a zip archive, .npz or .ods",
    rb"\xd0\xcf\x11": "an old Excel file",
    rb"\x1f\x8b|BZh\d1|\xfd7z": "compressed",
    rb"PAR1\x15|ARROW1": "Parquet or Feather",
    rb"\x89HDF|MATLAB \d|SQLite f|%PDF-|\x80[\x02-\x05]": "HDF5, MATLAB, SQLite, PDF or a pickle",
    rb"\s*(\[\s*)?\{\s*\"|\s*\[\s*\[": "JSON",
    rb"\s*<(\?xml|!DOC|html|table)": "XML or HTML",
}
_LIBSVM = re.compile(
    rb"(#.*\n|[-+.\de]*\r?\n)*[-+.\de]+( +(qid|\d+):[-+.\deE]+)+[ \t]*(#.*)?\r?$", re.M
)


def read_table(path: Path, header: Header = None) -> CellTable:
    data = read_bytes(path, limits.TABLE_BYTES)
    if data.startswith(b"PK") and b"xl/workbook" in data:
        return parse_table(_by_library(path, "a workbook", _workbook, data), path, header)
    if data.startswith(b"\x93NUMPY"):
        return _of_frame(path, *_by_library(path, "a NumPy array", _array, data))
    if _LIBSVM.match(data := data.removeprefix(codecs.BOM_UTF8), 0, 100_000):
        return _of_frame(path, *_by_library(path, "LIBSVM", _libsvm, data))
    for name in (name for start, name in _NOT_READ.items() if re.match(start, data[:100])):
        raise InputError(f"{path} is {name}, which is not read. Save the table as CSV or .xlsx.")
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Its own ranking can prefer cp1252 for UTF-8 that has a few signs such as −.
    best = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError(f"{path} is not text. Save the table as CSV, in UTF-8.")
    if re.match(r"(\s*%.*\n)*\s*@relation\s", text[:100_000], re.IGNORECASE):
        return _of_frame(path, *_by_library(path, "ARFF", _arff, text))
    return parse_table(text, path, header)


def _by_library(path: Path, name: str, read: Callable[[Any], Any], data: bytes | str) -> Any:
    try:
        return read(data)
    except Exception as error:  # Each library has errors of its own for a damaged file.
        raise InputError(f"Cannot read {path} as {name}: {str(error).rstrip('.')}.") from None


def check_cells(count: float) -> None:
    if count > limits.TABLE_CELLS:
        raise InputError(f"it would have more than {limits.TABLE_CELLS:,} cells, the limit")


def _of_frame(path: Path, names: list[str], rows: Any) -> CellTable:
    import pandas

    if not (frame := pandas.DataFrame(rows)).size:
        raise InputError(f"{path} has no rows.")
    return CellTable(path, names, [as_cells(frame[i]) for i in frame], 1 + np.arange(len(frame)))


def _workbook(data: bytes) -> str:
    """Its first sheet as text. Words are quoted, so none is split or taken for a comment."""
    import openpyxl

    check_cells(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) / 20)
    sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
    sheet.reset_dimensions()
    rows, width = [], 0
    for row in sheet.iter_rows(values_only=True):
        rows.append(row)
        check_cells(len(rows) * (width := max(width, len(row))))
    csv.writer(text := io.StringIO(), delimiter="\t", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [*map(_as_cell, row), *[""] * (width - len(row))] for row in rows
    )
    return text.getvalue()


def _as_cell(value: object) -> object:
    """A 0 more keeps 1.234 from reading as a number of thousands."""
    return (
        f"{value}0"
        if isinstance(value, float) and re.fullmatch(r"-?\d+\.\d{3}", str(value))
        else value
    )


def _array(data: bytes) -> tuple[list[str], Any]:
    array = np.load(io.BytesIO(data))
    if array.ndim not in (1, 2):
        raise InputError(f"it has {array.ndim} dimensions, and a table has 2")
    return list(array.dtype.names or ()), array


def _libsvm(data: bytes) -> tuple[list[str], Any]:
    if not find_spec("sklearn"):
        raise InputError("that needs scikit-learn. Install it: pip install scikit-learn")
    from sklearn.datasets import load_svmlight_file

    x, y = load_svmlight_file(io.BytesIO(data))
    check_cells(x.shape[0] * x.shape[1])
    return ["label", *map(str, range(1, x.shape[1] + 1))], np.column_stack([y, x.toarray()])


def _arff(text: str) -> tuple[list[str], Any]:
    import arff

    check_cells(text.count("\n") * text.lower().count("@attribute"))
    # The library cuts the decimals off an integer attribute, and knows no dates.
    text = re.sub(r"(?im)^(\s*@attribute\s.*\s)integer\b", r"\1real", text)
    read = arff.loads(re.sub(r"(?im)^(\s*@attribute\s+('.*?'|\S+)\s+)date\b.*", r"\1string", text))
    return [name for name, _ in read["attributes"]], read["data"]
