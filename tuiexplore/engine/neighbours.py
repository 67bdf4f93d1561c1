"""The files that a user's code imports from its own folder. Once pinned, they run as they were
read, even on a machine that lacks them.

Their text is in the key of a plugin's draws. A later edit, or stale bytecode, must not run under
that key.
"""

import re
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from os.path import realpath
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple


class ModuleText(NamedTuple):
    real_path: str
    """A Path would not unpickle on another kind of system."""
    is_package: bool
    text: bytes


Modules = dict[str, ModuleText]


class Neighbours:
    """They are pinned wherever this is unpickled."""

    def __init__(self, file: str) -> None:
        """The modules in the file's folder that it names, and those that they name in turn.

        Any mention counts, so an import inside a function or by `import_module` is found too.
        """
        self._file = realpath(file)
        self.modules: Modules = {}
        if not (path := Path(self._file)).is_file():
            return
        folders, words = {"": path.parent}, {path.stem}
        while waiting := [
            (package + word, folder / f"{word}.py")
            for package, folder in folders.items()
            for word in words & _module_names(folder) - {"tuiexplore"}
            if package + word not in self.modules
        ]:
            for name, source in waiting:
                initialiser = source.with_suffix("") / "__init__.py"
                if is_package := initialiser.is_file() or not source.is_file():
                    folders[f"{name}."], source = initialiser.parent, initialiser
                text = source.read_bytes() if source.is_file() else b""
                self.modules[name] = ModuleText(realpath(source), is_package, text)
                words |= _words(text)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.pin()

    def pin(self) -> None:
        _FINDER.pin(self._file, self.modules)

    @cached_property
    def importable(self) -> Modules:
        """Those that their names give on this machine. An installed package can come first."""
        found = set()
        for name, module in self.modules.items():
            if "." not in name and (spec := PathFinder.find_spec(name)):
                places = spec.submodule_search_locations or ()
                files = [spec.origin] if spec.origin else [f"{each}/__init__.py" for each in places]
                if any(realpath(file) == module.real_path for file in files):
                    found.add(name)
        return {name: each for name, each in self.modules.items() if name.split(".")[0] in found}

    def shadowed(self) -> Iterator[tuple[Path, Path]]:
        """Each file that it imports, with another that Python would find first, beside other
        pinned code.
        """
        own = Path(self._file)
        # A mention is not enough here, since this is grounds for a refusal.
        texts = b"\n".join(module.text for module in self.modules.values())
        imported = _words(b"\n".join(re.findall(rb".*import.*", texts))) - {own.stem}
        folders = {Path(file).parent for file in _FINDER.pinned}
        for folder in (folder for folder in map(Path, sys.path) if folder in folders):
            if folder == own.parent:
                return
            for name, module in self.modules.items():
                file = Path(*name.split("."), *["__init__"] * module.is_package).with_suffix(".py")
                is_twin = name.partition(".")[0] in imported and (folder / file).is_file()
                if is_twin and (folder / file).read_bytes() != module.text:
                    yield file, folder / file


@contextmanager
def imposed(modules: Modules) -> Iterator[None]:
    """For one job, these names give these texts, whatever files this machine has.

    Python has one module of each name, so it first waits for any job that was sent another.
    """

    def is_free() -> bool:
        pairs = (pair for other in _FINDER.imposed for pair in other.items())
        return all(modules.get(name, module) == module for name, module in pairs)

    with _FINDER.lock:
        _FINDER.lock.wait_for(is_free)
        _FINDER.imposed.append(modules)
        _FINDER.pin("", modules)
    try:
        yield
    finally:
        with _FINDER.lock:
            _FINDER.imposed.remove(modules)
            _FINDER.lock.notify_all()


def _module_names(folder: Path) -> set[str]:
    return {p.name.removesuffix(".py") for p in folder.glob("*") if p.suffix == ".py" or p.is_dir()}


def _words(text: bytes) -> set[str]:
    return set(re.findall(r"\w+", text.decode(errors="replace")))


class _PinnedLoader(SourceFileLoader):
    def __init__(self, name: str, module: ModuleText) -> None:
        super().__init__(name, module.real_path)
        self._text = module.text

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)


class _PinnedFinder(MetaPathFinder):
    def __init__(self) -> None:
        self.pinned: dict[str, Modules] = {}
        """By the file that names them, the latest first."""
        self.imposed: list[Modules] = []
        """By each job that is running for another machine."""
        self._given: dict[str, tuple[str | None, ModuleText]] = {}
        """For each module that was found here: its file on this machine, if any, and its text."""
        self.lock = threading.Condition()

    def pin(self, file: str, modules: Modules) -> None:
        with self.lock:
            if self not in sys.meta_path:
                sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            self.pinned = {file: modules} | {k: v for k, v in self.pinned.items() if k != file}
            given = self._given.copy()
            if any(self._text_of(name, path) != old for name, (path, old) in given.items()):
                # All are imported again, since any may hold names from a changed one.
                for name in given:
                    del self._given[name]
                    _forget(name)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        file = realpath(spec.origin) if spec and spec.origin else None
        is_bare_folder = spec and not file
        if module := self._imposed_on(name) if is_bare_folder else self._text_of(name, file):
            self._given[name] = file, module
            if not spec or module.is_package != (spec.submodule_search_locations is not None):
                spec = ModuleSpec(name, None, is_package=module.is_package)
            spec.loader = _PinnedLoader(name, module)
        return spec

    def _imposed_on(self, name: str) -> ModuleText | None:
        return next((modules[name] for modules in self.imposed.copy() if name in modules), None)

    def _text_of(self, name: str, file: str | None) -> ModuleText | None:
        """By its name only where that is imposed, or this machine has no file for it."""
        if module := self._imposed_on(name):
            return module
        for modules in self.pinned.values():
            for each, module in modules.items():
                if module.real_path == file if file else each == name:
                    return module
        return None


def _forget(name: str) -> None:
    """Its package holds it too, and stays if it is a bare folder."""
    package, _, last = name.rpartition(".")
    if sys.modules.pop(name, None) and package in sys.modules:
        vars(sys.modules[package]).pop(last, None)


_FINDER = _PinnedFinder()
