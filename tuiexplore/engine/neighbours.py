"""Finds the modules that a user's code imports from its own folder, and pins their source.

Once pinned, they run as they were read, even on a machine that lacks them. Their source is part of
the key of a plugin's draws, so a later edit, or stale bytecode, must not run under that key.
"""

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from importlib.machinery import PathFinder
from os.path import realpath
from pathlib import Path
from typing import Any

from tuiexplore.engine.import_hook import FINDER, Modules, ModuleText


class Neighbours:
    """The source of the modules that a user's file may import from its own folder.

    Unpickling this object pins them in that process.
    """

    def __init__(self, file: str) -> None:
        """Read the modules in the file's folder that it names, and those they name in turn.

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

    def add_alias(self, name: str, source: str) -> None:
        """Make the file itself importable under another name."""
        self.modules[name] = ModuleText(self._file, False, source.encode())

    def pin(self) -> None:
        """Make `import` use the source that was read here, whatever the files hold later."""
        FINDER.pin(self._file, self.modules)

    @cached_property
    def importable(self) -> Modules:
        """The modules that `import` finds here by name. An installed package can hide one."""
        found = set()
        for name, module in self.modules.items():
            if "." not in name and (spec := PathFinder.find_spec(name)):
                places = spec.submodule_search_locations or ()
                files = [spec.origin] if spec.origin else [f"{each}/__init__.py" for each in places]
                if any(realpath(file) == module.real_path for file in files):
                    found.add(name)
        return {name: each for name, each in self.modules.items() if name.split(".")[0] in found}

    def shadowed(self) -> Iterator[tuple[Path, Path]]:
        """Yield each imported file that a different file, beside other pinned code, would hide.

        Each pair is the file's path within its folder, and the file that Python would find first.
        """
        own = Path(self._file)
        # A mention is not enough here, since this is grounds for a refusal.
        texts = b"\n".join(module.text for module in self.modules.values())
        imported = _words(b"\n".join(re.findall(rb".*import.*", texts))) - {own.stem}
        folders = {Path(file).parent for file in FINDER.pinned}
        for folder in (folder for folder in map(Path, sys.path) if folder in folders):
            if folder == own.parent:
                return
            for name, module in self.modules.items():
                file = Path(*name.split("."), *["__init__"] * module.is_package).with_suffix(".py")
                has_namesake = name.partition(".")[0] in imported and (folder / file).is_file()
                if has_namesake and (folder / file).read_bytes() != module.text:
                    yield file, folder / file


def _module_names(folder: Path) -> set[str]:
    return {p.name.removesuffix(".py") for p in folder.glob("*") if p.suffix == ".py" or p.is_dir()}


def _words(text: bytes) -> set[str]:
    return set(re.findall(r"\w+", text.decode(errors="replace")))
