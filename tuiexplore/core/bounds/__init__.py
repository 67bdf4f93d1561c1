"""Caps and theorems, a file for each family. The order of the files is the ladder's order."""

from importlib import import_module

from tuiexplore.core.bounds.registry import Bound, compose

_FAMILIES = (
    "counts",
    "finite",
    "information",
    "stability",
    "privacy",
    "compression",
    "vc",
    "low_degree",
    "hermite",
)
for _family in _FAMILIES:
    import_module(f"{__name__}.{_family}")

BOUNDS = compose()

__all__ = ["BOUNDS", "Bound"]
