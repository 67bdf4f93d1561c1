"""The files that a user's code imports from its own folder. Once pinned, they run as they were
read, even on a machine that lacks them.

Their text is in the key of a plugin's draws. A later edit, or stale bytecode, must not run under
that key.
"""

import re
import sys
import threading
from collections.abc import Iterator, Sequence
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


class Neighbours:
    """They are pinned wherever this is unpickled."""

    def __init__(self, file: str) -> None:
        """The modules in the file's folder that it names, and those that they name in turn.

        Any mention counts, so an import inside a function or by `import_module` is found too.
        """
        self._file = realpath(file)
        self.modules: dict[str, ModuleText] = {}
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
                if is_package := not source.is_file():
                    folders[f"{name}."] = source.with_suffix("")
                    source = source.with_suffix("") / "__init__.py"
                text = source.read_bytes() if source.is_file() else b""
                self.modules[name] = ModuleText(realpath(source), is_package, text)
                words |= _words(text)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.pin()

    def pin(self) -> None:
        _FINDER.pin(self._file, self.modules)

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
        self.pinned: dict[str, dict[str, ModuleText]] = {}
        """By the file that names them, the latest first."""
        self._given: dict[str, tuple[str | None, ModuleText]] = {}
        """For each module that was found here: its file on this machine, if any, and its text."""
        self._lock = threading.Lock()

    def pin(self, file: str, modules: dict[str, ModuleText]) -> None:
        with self._lock:
            if self not in sys.meta_path:
                sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            self.pinned = {file: modules} | {k: v for k, v in self.pinned.items() if k != file}
            given = self._given.copy()
            if any(self._text_of(name, path) != old for name, (path, old) in given.items()):
                # All are imported again, since any may hold names from a changed one.
                for name in given:
                    del self._given[name]
                    sys.modules.pop(name, None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        file = realpath(spec.origin) if spec and spec.origin else None
        if (file or not spec) and (module := self._text_of(name, file)):
            self._given[name] = file, module
            spec = spec or ModuleSpec(name, None, is_package=module.is_package)
            spec.loader = _PinnedLoader(name, module)
        return spec

    def _text_of(self, name: str, file: str | None) -> ModuleText | None:
        """By its name only where this machine has no file for it."""
        for modules in self.pinned.values():
            for each, module in modules.items():
                if module.real_path == file if file else each == name:
                    return module
        return None


_FINDER = _PinnedFinder()
