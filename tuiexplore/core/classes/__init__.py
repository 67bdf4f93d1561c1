"""Finite classes of hypotheses."""

from tuiexplore.core.classes import cube
from tuiexplore.core.classes.base import CLASSES, FiniteClass

__all__ = ["CLASSES", "FiniteClass", "cube"]
