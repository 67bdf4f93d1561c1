"""Learners, one to a file. Every file here is imported, so a new one registers itself."""

import pkgutil
from importlib import import_module

from tuiexplore.core.learners.base import LEARNERS, Learner

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["LEARNERS", "Learner"]
