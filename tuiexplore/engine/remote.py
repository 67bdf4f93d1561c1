"""What a worker on another machine needs beside its job: the same versions, and the files that a
plugin imports from its own folder.
"""

import re
import sys
import threading
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from tuiexplore.core.specs.errors import WorkersFailedError
from tuiexplore.engine.jobs import JobResult, libraries, perform
from tuiexplore.version import __version__

Sources = dict[str, tuple[str, bytes]]
"""Each module's file name and its text."""


def versions() -> str:
    """Code is pickled as bytecode, which would crash any other Python."""
    return f"tuiexplore {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def neighbours(file: str) -> Sources:
    """The modules in a file's folder that it names, and those that they name in turn.

    Any mention counts, so that an import inside a function or by `import_module` is found too.
    """
    path, found = Path(file).resolve(), Sources()
    if not path.is_file():
        return found
    folders, words = {"": path.parent}, {path.stem}
    while waiting := [
        (package + word, folder / f"{word}.py")
        for package, folder in folders.items()
        for word in words & _module_names(folder) - {"tuiexplore"}
        if package + word not in found
    ]:
        for name, source in waiting:
            if not source.is_file():
                folders[f"{name}."] = source.with_suffix("")
                source = source.with_suffix("") / "__init__.py"
            found[name] = source.name, source.read_bytes() if source.is_file() else b""
            words |= set(re.findall(r"\w+", found[name][1].decode(errors="replace")))
    return found


def _module_names(folder: Path) -> set[str]:
    return {p.name.removesuffix(".py") for p in folder.glob("*") if p.suffix == ".py" or p.is_dir()}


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


def perform_remotely(wanted: str, sources: Sources, packed: bytes) -> JobResult:
    if versions() != wanted:
        raise WorkersFailedError(f"A worker has {versions()}, and needs {wanted}.")
    _NEIGHBOURS.adopt(sources)
    libraries().limit(limits=1)  # For good, since its threads would undo each other's limits.
    return perform(packed)
