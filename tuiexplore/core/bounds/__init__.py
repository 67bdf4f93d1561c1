"""Caps, theorems and certificates, and the facts that they assume."""

from importlib import import_module

from tuiexplore.core.bounds.registry import BOUNDS, Bound
from tuiexplore.core.specs.components import import_all

# Tables list the bounds in the order of these files. Any new file comes after them.
_FIRST = "counts class_size information stability privacy compression vc low_degree mean_direction"
import_all(f"{__name__}.theorems", (f"from_{name}" for name in _FIRST.split()))

import_module(f"{__name__}.certificates")

__all__ = ["BOUNDS", "Bound"]
