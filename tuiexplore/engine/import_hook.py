"""Makes `import` run a module's pinned source, in place of the file that is there now.

To pin a module is to fix its source as it was when it was read.
"""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from os.path import realpath
from types import CodeType, ModuleType
from typing import NamedTuple


class ModuleText(NamedTuple):
    """A module's source, and the file that it was read from."""

    real_path: str
    """A string, since a Path would not unpickle on another operating system."""
    is_package: bool
    text: bytes


Modules = dict[str, ModuleText]


class _PinnedLoader(SourceFileLoader):
    """A loader that compiles the pinned source, and reads neither the file nor its bytecode."""

    def __init__(self, name: str, module: ModuleText) -> None:
        super().__init__(name, module.real_path)
        self._text = module.text

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)


class _PinnedFinder(MetaPathFinder):
    """An import hook that gives pinned modules a `_PinnedLoader`."""

    def __init__(self) -> None:
        self.pinned: dict[str, Modules] = {}
        """The pinned modules, by the file that uses them, with the latest file first."""
        self._imposed: list[Modules] = []
        """The modules that were sent with each job that is running for another machine."""
        self._given: dict[str, tuple[str | None, ModuleText]] = {}
        """For each module that was found here: its file on this machine, if any, and its text."""
        self._lock = threading.Condition()

    def pin(self, file: str, modules: Modules) -> None:
        """Pin the modules that `file` uses. If an imported one has changed, unload them all."""
        with self._lock:
            if self not in sys.meta_path:
                sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            self.pinned = {file: modules} | {k: v for k, v in self.pinned.items() if k != file}
            given = self._given.copy()
            if any(self._text_of(name, path) != old for name, (path, old) in given.items()):
                # All are imported again, since any may hold names from a changed one.
                for name in given:
                    del self._given[name]
                    _forget(name)

    @contextmanager
    def imposing(self, modules: Modules) -> Iterator[None]:
        """For one job, import these modules by name, whatever files this machine has.

        Python has one module of each name, so this first waits for any job that was sent a
        different module of the same name.
        """

        def is_free() -> bool:
            return all(self._imposed_on(name) in (None, each) for name, each in modules.items())

        with self._lock:
            self._lock.wait_for(is_free)
            self._imposed.append(modules)
            self.pin("", modules)
        try:
            yield
        finally:
            with self._lock:
                self._imposed.remove(modules)
                self._lock.notify_all()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        file = realpath(spec.origin) if spec and spec.origin else None
        is_bare_folder = spec and not file
        if module := self._imposed_on(name) if is_bare_folder else self._text_of(name, file):
            self._given[name] = file, module
            if not spec or module.is_package != (spec.submodule_search_locations is not None):
                spec = ModuleSpec(name, None, origin=module.real_path, is_package=module.is_package)
                spec.has_location = True
            spec.loader = _PinnedLoader(name, module)
        return spec

    def _imposed_on(self, name: str) -> ModuleText | None:
        return next((modules[name] for modules in self._imposed.copy() if name in modules), None)

    def _text_of(self, name: str, file: str | None) -> ModuleText | None:
        """Return the pinned source of a module, or None.

        A module is matched by its file. It is matched by name only if a job imposes that name, or
        this machine has no file for it.
        """
        if module := self._imposed_on(name):
            return module
        for modules in self.pinned.values():
            for each, module in modules.items():
                if module.real_path == file if file else each == name:
                    return module
        return None


def _forget(name: str) -> None:
    """Unload a module, so that it is imported again.

    It is also removed from its package, which stays loaded if it is a folder without `__init__.py`.
    """
    package, _, last = name.rpartition(".")
    if sys.modules.pop(name, None) and package in sys.modules:
        vars(sys.modules[package]).pop(last, None)


FINDER = _PinnedFinder()
