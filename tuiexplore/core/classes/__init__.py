"""Finite classes of hypotheses."""

from tuiexplore.core.classes.finite_class import CLASSES, FiniteClass
from tuiexplore.core.specs.components import import_all

import_all(__name__)

__all__ = ["CLASSES", "FiniteClass"]
