"""Caps and theorems, a file for each family. The order of the files is the ladder's order."""

from importlib import import_module

from tuiexplore.core.bounds.registry import Bound, compose

for _family in ("counts", "information", "vc", "low_degree", "hermite"):
    import_module(f"{__name__}.{_family}")

BOUNDS = compose()

__all__ = ["BOUNDS", "Bound"]
