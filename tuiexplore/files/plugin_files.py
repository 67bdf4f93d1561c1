"""Loads a user's Python file. Only the option --plugin does this; no preset or result can."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import cloudpickle

from tuiexplore.core.bounds import BOUNDS, Bound
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.user_code import CodeError, user_error
from tuiexplore.core.specs.user_components import UserComponent
from tuiexplore.engine.neighbours import Neighbours
from tuiexplore.files.disk import read_text

MOST_BYTES = 10**7


class Registered(NamedTuple):
    """A snapshot of the registered learners, distributions and bounds, each by its name."""

    learners: dict[str, Any]
    distributions: dict[str, Any]
    bounds: dict[str, Any]

    @classmethod
    def now(cls) -> "Registered":
        """Return what the registries hold now."""
        return cls(LEARNERS.by_name, DISTRIBUTIONS.by_name, BOUNDS.written)

    def restore(self) -> None:
        """Make the registries hold these entries."""
        LEARNERS.by_name, DISTRIBUTIONS.by_name = self.learners, self.distributions
        BOUNDS.keep(self.bounds)

    def over(self, others: "Registered") -> "Registered":
        """Return these entries, plus the built-in entries of `others` whose names are free."""
        pairs = zip(self, others, strict=True)
        return Registered(*({k: v for k, v in b.items() if _is_built_in(v)} | a for a, b in pairs))

    def without(self, others: "Registered") -> "Registered":
        """Return these entries, less any that `others` holds as the very same object."""
        pairs = zip(self, others, strict=True)
        return Registered(*({k: v for k, v in a.items() if b.get(k) is not v} for a, b in pairs))


def _is_built_in(entry: Any) -> bool:
    return not (entry.file if isinstance(entry, Bound) else issubclass(entry, UserComponent))


class PluginFile:
    """A user's Python file, which can be loaded again after an edit.

    `defines` holds what its last successful load registered.
    """

    def __init__(self, name: str) -> None:
        self.path = Path(name).expanduser()
        self.defines = Registered({}, {}, {})
        self._digest = ""
        self._imported: list[str] = []
        self._module_name = f"_plugin_{self.path.stem.replace('.', '_')}"
        self._before_first_load: Registered | None = None

    def load(self) -> None:
        """Run the file, and replace what it defined before.

        If it fails or defines nothing, raise InputError and keep the earlier definitions.
        """
        source, before = read_text(self.path, MOST_BYTES), Registered.now()
        neighbours = Neighbours(str(self.path))
        self._digest = _digest_of(source, neighbours)
        # What cannot travel by value, such as a cached function, makes a worker import the file.
        neighbours.add_alias(self._module_name, source)
        neighbours.pin()
        for file, twin in neighbours.shadowed():
            raise InputError(
                f"{self.path} imports {file}, but would get {twin}, which is beside another "
                "plugin. Rename one of the two."
            )
        try:
            self._run(source)
            if not any(defines := Registered.now().without(before)):
                raise InputError(
                    f"{self.path} defines no learner, distribution, bound or certificate. Put "
                    "@tuiexplore.learner above a function."
                )
        except InputError:
            before.restore()
            raise
        for kind in (*defines.learners.values(), *defines.distributions.values()):
            kind.code_digest, kind.neighbours = self._digest, neighbours
        # A built-in comes back once the file no longer takes its name.
        self._before_first_load = self._before_first_load or before
        Registered.now().without(self.defines).over(self._before_first_load).restore()
        self.defines = defines

    def has_changed(self) -> bool:
        """Return whether the file, or a module it uses from its folder, has been edited.

        The comparison is with the last load, whether or not that succeeded.
        """
        try:
            source = read_text(self.path, MOST_BYTES)
            return self._digest != _digest_of(source, Neighbours(str(self.path)))
        except (InputError, OSError):  # An editor is replacing it.
            return False

    def _run(self, source: str) -> None:
        """Execute the source as a new module, which is sent to workers by value."""
        path, folder = self.path, self.path.resolve().parent
        name = self._module_name
        _turn_exits_into_errors()
        for stale in [each for each in sys.modules if each.partition(".")[0] in self._imported]:
            del sys.modules[stale]
        modules = set(sys.modules)
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        cloudpickle.register_pickle_by_value(module)
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except CodeError:
            raise
        except (Exception, SystemExit) as error:
            raise user_error(str(path), name, getattr(error, "lineno", None), error) from None
        finally:
            # As `import` does. Pickle looks for a ufunc in the first module that holds it.
            sys.modules[name] = sys.modules.pop(name)
            # Its neighbours travel to the workers by value too.
            for new in sys.modules.keys() - modules - {name}:
                file = getattr(sys.modules[new], "__file__", None) or ""
                if Path(file) in (folder / f"{new}.py", folder / new / "__init__.py"):
                    cloudpickle.register_pickle_by_value(sys.modules[new])
                    self._imported.append(new)


def _digest_of(source: str, neighbours: Neighbours) -> str:
    texts = repr((source, sorted((name, each.text) for name, each in neighbours.modules.items())))
    return hashlib.blake2b(texts.encode(), digest_size=12).hexdigest()


@cache
def _turn_exits_into_errors() -> None:
    """Make os._exit raise SystemExit, since a plugin's os._exit(0) would pass for success.

    A child process that a plugin forks still gets the real function.
    """
    real, process = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() == process:
            raise SystemExit(status)
        real(status)

    os._exit = leave
