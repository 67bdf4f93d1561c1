"""Opens a user's table, in whichever format it is."""

import gzip
import io
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.files.disk import read_bytes
from tuiexplore.files.tables import library_formats
from tuiexplore.files.tables.columns import as_cells
from tuiexplore.files.tables.delimited import parse_table
from tuiexplore.files.tables.headers import Header
from tuiexplore.files.tables.table import CellTable

T = TypeVar("T")

_NOT_READ = {
    rb"PK\x03": "a zip archive, .npz or .ods",
    rb"\xd0\xcf\x11": "an old Excel file",
    rb"\x1f\x8b|BZh\d1|\xfd7z": "compressed, other than once by gzip",
    rb"PAR1\x15|ARROW1": "Parquet or Feather",
    rb"\x89HDF|MATLAB \d|SQLite f|%PDF-|\x80[\x02-\x05]": "HDF5, MATLAB, SQLite, PDF or a pickle",
    rb"\s*(\[\s*)?\{\s*\"|\s*\[\s*\[": "JSON",
    rb"\s*<(\?xml|!DOC|html|table)": "XML or HTML",
}
_LIBSVM = re.compile(
    r"(#.*\n|[ \t]*([-+.\de]+[ \t]*)?\r?\n)*"
    r"[ \t]*[-+.\de]+([ \t]+(qid|\d+):[-+.\deE]+)+[ \t]*(#.*)?\r?$",
    re.M,
)
_ARFF = re.compile(r"(\s*%.*\n)*\s*@relation\s", re.IGNORECASE)


def read_table(
    path: Path, header: Header = None, sheet: str | None = None, encoding: str | None = None
) -> CellTable:
    """Read a table. `sheet` names a workbook's sheet, and `encoding` the codec of a text."""
    data = _unpacked(path)
    is_workbook = data.startswith(b"PK") and b"xl/workbook" in data
    is_array = data.startswith(b"\x93NUMPY")
    if sheet is not None and not is_workbook:
        raise InputError(f"{path} is not an .xlsx workbook, so it has no sheet {quoted(sheet)}.")
    if encoding is not None and (is_workbook or is_array):
        raise InputError(f"{path} is not text, so it takes no encoding.")
    if is_workbook:
        return _of_workbook(path, data, header, sheet)
    if is_array:
        return _of_frame(path, "a NumPy array", library_formats.array, data)
    for name in (name for start, name in _NOT_READ.items() if re.match(start, data[:100])):
        raise InputError(f"{path} is {name}, which is not read. Save the table as CSV or .xlsx.")
    text, codec = _decoded(path, data, encoding)
    choices = {} if codec.lower().startswith("utf") else {"encoding": f"text in {codec}"}
    return replace(_of_text(path, text, header), choices=choices)


def _unpacked(path: Path) -> bytes:
    """Return the file's bytes, unpacked if gzipped. The size limit holds before and after."""
    data = read_bytes(path, limits.TABLE_BYTES)
    if data.startswith(b"\x1f\x8b"):
        with gzip.open(io.BytesIO(data)) as packed:
            data = _by_library(path, "gzip", packed.read, limits.TABLE_BYTES + 1)
    if len(data) > limits.TABLE_BYTES:
        raise InputError(
            f"{path} unpacks to more than the limit of {limits.TABLE_BYTES / 1e6:g} MB."
        )
    return data


def _decoded(path: Path, data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text, and the name of the codec that decoded it."""
    if encoding is not None:
        text = _by_library(path, f"text in {quoted(encoding)}", data.decode, encoding)
    else:
        from charset_normalizer import from_bytes

        readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
        # Its own ranking can prefer cp1252 for UTF-8 that has a few signs such as −.
        best = min(readings, key=lambda r: "utf_8" not in r.could_be_from_charset, default=None)
        text, encoding = str(best), best.encoding if best is not None else None
    if encoding is None or "\0" in text:
        raise InputError(
            f"{path} is not text, or is in another encoding. Save the table as CSV, in UTF-8, or "
            "name its codec with the encoding option."
        )
    return text.removeprefix("\ufeff"), encoding


def _of_workbook(path: Path, data: bytes, header: Header, sheet: str | None) -> CellTable:
    text, choices = _by_library(path, "a workbook", library_formats.workbook, data, sheet)
    try:
        return replace(parse_table(text, path, header), choices=choices)
    except InputError as error:
        if not choices:
            raise
        raise InputError(f"{error} This is {choices['sheet']} (the sheet option).") from None


def _of_text(path: Path, text: str, header: Header) -> CellTable:
    if _LIBSVM.match(text, 0, 100_000):
        return replace(
            _of_frame(path, "LIBSVM", library_formats.libsvm, text), remarks=["LIBSVM's layout"]
        )
    if _ARFF.match(text, 0, 100_000):
        return _of_frame(path, "ARFF", library_formats.arff, text)
    return parse_table(text, path, header)


def _of_frame(
    path: Path, name: str, read: Callable[[Any], library_formats.Frame], data: object
) -> CellTable:
    """Return the table of a format whose library gives its names and rows."""
    import pandas

    names, rows = _by_library(path, name, read, data)
    if not (frame := pandas.DataFrame(rows)).size:
        raise InputError(f"{path} has no rows.")
    return CellTable(path, names, [as_cells(frame[i]) for i in frame], 1 + np.arange(len(frame)))


def _by_library(path: Path, name: str, read: Callable[..., T], *arguments: object) -> T:
    """Call a library's reader, and turn any error into an InputError that names the format."""
    try:
        return read(*arguments)
    except Exception as error:  # Each library has errors of its own for a damaged file.
        raise InputError(f"Cannot read {path} as {name}: {str(error).rstrip('.')}.") from None
