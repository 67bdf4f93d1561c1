"""Loads a user's Python file. Only the option --plugin does this; no preset or result can."""

import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import cloudpickle

from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.learners.plugin import user_error
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import read_text

MOST_BYTES = 10**7


@cache
def _turn_exits_into_errors() -> None:
    """os._exit(0) would pass for success. A child that a plugin forks still needs the real one."""
    real, process = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() == process:
            raise SystemExit(status)
        real(status)

    os._exit = leave


def load_plugin(name: str) -> list[str]:
    """Runs the file, and gives the names of the learners that it defines."""
    path = Path(name).expanduser()
    source, folder = read_text(path, MOST_BYTES), path.resolve().parent
    module_name = f"_plugin_{path.stem.replace('.', '_')}"
    _turn_exits_into_errors()
    learners, modules = dict(LEARNERS.by_name), set(sys.modules)
    sys.modules[module_name] = module = ModuleType(module_name)
    module.__file__ = str(path)
    cloudpickle.register_pickle_by_value(module)
    sys.path.append(str(folder))
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise user_error(str(path), module_name, getattr(error, "lineno", None), error) from None
    for new in sys.modules.keys() - modules:  # Its neighbours travel to the workers by value too.
        file = getattr(sys.modules[new], "__file__", None) or ""
        if Path(file) in (folder / f"{new}.py", folder / new / "__init__.py"):
            cloudpickle.register_pickle_by_value(sys.modules[new])
    if not (found := [k for k, kind in LEARNERS.by_name.items() if learners.get(k) is not kind]):
        raise InputError(f"{path} defines no learner. Put @tuiexplore.learner above a function.")
    return found
