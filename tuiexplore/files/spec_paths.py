"""Turns each `path=` of a SPEC into arrays, before any job starts."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from tuiexplore.core.classes.listed_classes import TableClass
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.core.problems.targets.nonlinear_on_cube import TruthTable
from tuiexplore.core.specs.input_files import READERS, Contents, FromFile
from tuiexplore.files.disk import stamp
from tuiexplore.files.tables.bit_tables import read_class, read_truth_table
from tuiexplore.files.tables.population import read_population

_PATH = re.compile(r"(:\s*path\s*=\s*)(.*?)(?=:\s*[A-Za-z_][\w-]*\s*=|$)", re.IGNORECASE)


def with_paths(setting: Any, change: Callable[[Path], Path]) -> Any:
    """Return a setting with `change` applied to each `path=` in its SPECs."""
    if isinstance(setting, list):
        return [with_paths(each, change) for each in setting]
    if not isinstance(setting, str):
        return setting
    return _PATH.sub(
        lambda found: f"{found[1]}{change(Path(found[2].strip()).expanduser()).as_posix()}", setting
    )


def paths_in(settings: Any) -> list[Path]:
    """Return the files that are named by a SPEC, or by any nested list or dict of SPECs."""
    if isinstance(settings, str):
        return [Path(found[2].strip()).expanduser() for found in _PATH.finditer(settings)]
    parts = list(settings.values()) if isinstance(settings, dict) else settings
    return [path for part in parts for path in paths_in(part)] if isinstance(parts, list) else []


def _register(component: type[FromFile], read: Callable[[Path, Any], Contents]) -> None:
    """Give a component its file reader, whose results are cached until the file changes."""

    @lru_cache(maxsize=4)
    def cached(named: FromFile, version: object) -> Contents:
        return read(Path(named.path).expanduser(), named)

    READERS[component] = lambda named: cached(named, stamp(Path(named.path).expanduser()))


_register(TableClass, lambda path, _: read_class(path))
_register(TruthTable, lambda path, _: read_truth_table(path))
_register(Data, read_population)
