"""Loads a user's Python file. Only the option --plugin does this; no preset or result can."""

import hashlib
import os
import re
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import cloudpickle

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.user_code import CodeError, user_error
from tuiexplore.engine.remote import Sources, neighbours
from tuiexplore.files.disk import read_text
from tuiexplore.files.pinned_imports import PinnedFiles

MOST_BYTES = 10**7
_FOLDERS: list[Path] = []
"""Those of plugins, in the order that Python searches them."""


class Registered(NamedTuple):
    """Learners, distributions and bounds, each by its name."""

    learners: dict[str, Any]
    distributions: dict[str, Any]
    bounds: dict[str, Any]

    @classmethod
    def now(cls) -> "Registered":
        return cls(LEARNERS.by_name, DISTRIBUTIONS.by_name, BOUNDS.written)

    def restore(self) -> None:
        LEARNERS.by_name, DISTRIBUTIONS.by_name = self.learners, self.distributions
        BOUNDS.keep(self.bounds)

    def without(self, others: "Registered") -> "Registered":
        pairs = zip(self, others, strict=True)
        return Registered(*({k: v for k, v in a.items() if b.get(k) is not v} for a, b in pairs))


class PluginFile:
    def __init__(self, name: str) -> None:
        self.path = Path(name).expanduser()
        self.defines = Registered({}, {}, {})
        self._digest = ""
        self._imported: list[str] = []

    def load(self) -> None:
        """Runs the file. What it defined before is replaced, unless it now fails."""
        source, before = read_text(self.path, MOST_BYTES), Registered.now()
        sources = neighbours(str(self.path))
        self._digest = _digest_of(source, sources)
        texts = self._by_path(sources)
        pinned = PinnedFiles({os.path.realpath(path): text for path, text in texts.items()})
        try:
            self._refuse_shadowed(texts)
            self._run(source)
            if not any(defines := Registered.now().without(before)):
                raise InputError(
                    f"{self.path} defines no learner, distribution or bound. Put "
                    "@tuiexplore.learner above a function."
                )
        except InputError:
            before.restore()
            raise
        for kind in (*defines.learners.values(), *defines.distributions.values()):
            kind.code_digest, kind.pinned_files = self._digest, pinned
        Registered.now().without(self.defines).restore()
        self.defines = defines

    def has_changed(self) -> bool:
        """Since it was last run, whether or not that worked. Its neighbours count too."""
        try:
            source = read_text(self.path, MOST_BYTES)
            return self._digest != _digest_of(source, neighbours(str(self.path)))
        except (InputError, OSError):  # An editor is replacing it.
            return False

    def _by_path(self, sources: Sources) -> dict[Path, bytes]:
        texts = {}
        for name, (file, text) in sources.items():
            place = self.path.resolve().parent.joinpath(*name.split("."))
            texts[place / file if file == "__init__.py" else place.with_name(file)] = text
        return texts

    def _refuse_shadowed(self, texts: dict[Path, bytes]) -> None:
        """Python has one module of each name, so this plugin would get another's."""
        folder = self.path.resolve().parent
        lines = b"\n".join(re.findall(rb".*import.*", b"\n".join(texts.values())))
        imported = set(re.findall(r"\w+", lines.decode(errors="replace")))
        for other in takewhile(folder.__ne__, (each for each in _FOLDERS if str(each) in sys.path)):
            for path, text in texts.items():
                twin = other / (relative := path.relative_to(folder))
                is_imported = relative.parts[0].removesuffix(".py") in imported - {self.path.stem}
                if is_imported and twin.is_file() and twin.read_bytes() != text:
                    raise InputError(
                        f"{self.path} imports {relative}, but would get {twin}, which is beside "
                        "another plugin. Rename one of the two."
                    )

    def _run(self, source: str) -> None:
        path, folder = self.path, self.path.resolve().parent
        name = f"_plugin_{path.stem.replace('.', '_')}"
        _turn_exits_into_errors()
        for stale in [each for each in sys.modules if each.partition(".")[0] in self._imported]:
            del sys.modules[stale]
        modules = set(sys.modules)
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        cloudpickle.register_pickle_by_value(module)
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
            _FOLDERS.append(folder)
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except CodeError:
            raise
        except (Exception, SystemExit) as error:
            raise user_error(str(path), name, getattr(error, "lineno", None), error) from None
        finally:
            # Its neighbours travel to the workers by value too.
            for new in sys.modules.keys() - modules - {name}:
                file = getattr(sys.modules[new], "__file__", None) or ""
                if Path(file) in (folder / f"{new}.py", folder / new / "__init__.py"):
                    cloudpickle.register_pickle_by_value(sys.modules[new])
                    self._imported.append(new)


def _digest_of(source: str, sources: Sources) -> str:
    texts = repr((source, sorted(sources.items())))
    return hashlib.blake2b(texts.encode(), digest_size=12).hexdigest()


@cache
def _turn_exits_into_errors() -> None:
    """os._exit(0) would pass for success. A child that a plugin forks still needs the real one."""
    real, process = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() == process:
            raise SystemExit(status)
        real(status)

    os._exit = leave
