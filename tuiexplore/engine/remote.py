"""What a worker on another machine needs beside its job: the same versions, and the files that a
plugin imports from its own folder.
"""

import modulefinder
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from tuiexplore.core.errors import WorkersFailedError
from tuiexplore.engine.jobs import Harvest, libraries, perform
from tuiexplore.version import __version__

Sources = dict[str, tuple[str, bytes]]
"""Each module's file name and its text."""


def versions() -> str:
    """Code is pickled as bytecode, which would crash any other Python."""
    return f"tuiexplore {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def neighbours(file: str) -> Sources:
    """The modules in a file's folder that it imports, even from inside a function."""
    path = Path(file).resolve()
    return _neighbours(path, path.stat().st_mtime_ns) if path.is_file() else {}


@lru_cache(maxsize=16)
def _neighbours(path: Path, changed: int) -> Sources:
    finder = modulefinder.ModuleFinder([str(path.parent)], excludes=["tuiexplore"])
    with suppress(SyntaxError, ImportError, AttributeError):  # The worker names what it lacks.
        finder.load_file(str(path))
    files = {name: getattr(module, "__file__", None) for name, module in finder.modules.items()}
    return {
        name: (Path(file).name, Path(file).read_bytes())
        for name, file in files.items()
        if file and file.endswith(".py")
    }


class _Neighbours(MetaPathFinder, Loader):
    """Imports the modules that came with a job, if the worker has none of that name."""

    def __init__(self) -> None:
        self._sources: Sources = {}
        self._lock = threading.Lock()

    def adopt(self, sources: Sources) -> None:
        """A worker outlives a run, so a changed file must replace what it imported before."""
        with self._lock:
            if self not in sys.meta_path:
                sys.meta_path.append(self)
            if any(self._sources.get(name, new) != new for name, new in sources.items()):
                for name in self._sources:
                    if getattr(sys.modules.get(name), "__loader__", None) is self:
                        del sys.modules[name]
            self._sources |= sources

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        return ModuleSpec(name, self, is_package=self._sources[name][0] == "__init__.py")

    def exec_module(self, module: ModuleType) -> None:
        file, text = self._sources[module.__name__]
        exec(compile(text, file, "exec"), vars(module))


_NEIGHBOURS = _Neighbours()


def perform_remotely(wanted: str, sources: Sources, packed: bytes) -> Harvest:
    if versions() != wanted:
        raise WorkersFailedError(f"A worker has {versions()}, and needs {wanted}.")
    _NEIGHBOURS.adopt(sources)
    libraries().limit(limits=1)  # For good, since its threads would undo each other's limits.
    return perform(packed)
