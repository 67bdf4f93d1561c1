"""Turns each `path=` of a SPEC into arrays, before any job starts."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tuiexplore.core.arrays import Array
from tuiexplore.core.classes.listed import TableClass
from tuiexplore.core.errors import InputError, quoted
from tuiexplore.core.sources import READERS, Contents, FromFile
from tuiexplore.files.cells import as_number
from tuiexplore.files.disk import stamp
from tuiexplore.files.tables import Table, read_table

_PATH = re.compile(r"(:\s*path\s*=\s*)(.*?)(?=:\s*[A-Za-z_][\w-]*\s*=|$)", re.IGNORECASE)


def relative_to(folder: Path, setting: Any) -> Any:
    """A setting whose SPECs have their paths taken from `folder`."""
    if isinstance(setting, list):
        return [relative_to(folder, each) for each in setting]
    if not isinstance(setting, str):
        return setting
    return _PATH.sub(lambda found: f"{found[1]}{folder / Path(found[2]).expanduser()}", setting)


def signs(table: Table, columns: list[int]) -> Array:
    """[row, column]: True for 1, and False for the table's one other value, 0 or −1."""
    values = np.array([table.numbers(column) for column in columns]).T
    other = next((value for value in values.flat if value != 1), 0)
    if len(bad := np.argwhere((values != 1) & ((values != other) | (other not in (0, -1))))):
        row, column = bad[0]
        cell = quoted(table.columns[columns[column]][row])
        raise table.fault(row, f"{cell} does not fit: the values must be all ±1, or all 0 and 1.")
    return np.asarray(values == 1)


def _matrix(path: Path, named: TableClass) -> Contents:
    table = read_table(path, needs_header=False)
    labelled = all(as_number(cell) is None for cell in table.columns[0])
    columns = list(range(labelled or table.header[:1] == [""], len(table.columns)))
    if not columns:
        raise InputError(
            f"{path} holds no numbers. It needs a row of ±1 or 0/1 for each hypothesis."
        )
    matrix = signs(table, columns)
    first = np.sort(np.unique(matrix, axis=0, return_index=True)[1])
    names = [table.header[c] if table.header else str(i) for i, c in enumerate(columns, 1)]
    return Contents((matrix[first],), tuple(names))


def _register(component: type[FromFile], read: Callable[[Path, Any], Contents]) -> None:
    @lru_cache(maxsize=4)
    def cached(named: FromFile, version: object) -> Contents:
        return read(Path(named.path).expanduser(), named)

    READERS[component] = lambda named: cached(named, stamp(Path(named.path).expanduser()))


_register(TableClass, _matrix)
