"""Finite classes of hypotheses."""

from tuiexplore.core.classes import cube, listed
from tuiexplore.core.classes.base import CLASSES, FiniteClass

__all__ = ["CLASSES", "FiniteClass", "cube", "listed"]
