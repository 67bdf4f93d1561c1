"""How far is a generalisation bound from the truth, and which step of its proof loses the most?

The names in `__all__` are the public interface. They load on first use, so that worker
processes and `--version` do not pay for what they never call.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tuiexplore.version import __version__

if TYPE_CHECKING:
    from tuiexplore import information
    from tuiexplore.api import (
        Experiment,
        GaussianPosterior,
        Posterior,
        Result,
        bound,
        certificate,
        check,
        distribution,
        evaluate,
        learner,
        load,
        run,
    )

__all__ = [
    "Experiment",
    "GaussianPosterior",
    "Posterior",
    "Result",
    "__version__",
    "bound",
    "certificate",
    "check",
    "distribution",
    "evaluate",
    "information",
    "learner",
    "load",
    "run",
]


def __getattr__(name: str) -> Any:
    if name == "information":
        return import_module("tuiexplore.information")
    if name in __all__:
        return getattr(import_module("tuiexplore.api"), name)
    raise AttributeError(f"module 'tuiexplore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
