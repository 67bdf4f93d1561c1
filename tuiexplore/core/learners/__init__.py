"""Learners, each in a file or folder of its own, which registers itself."""

from tuiexplore.core.learners.learner import LEARNERS, Learner
from tuiexplore.core.specs.components import import_all

import_all(__name__, first=("chow", "lmn", "hermite"))

__all__ = ["LEARNERS", "Learner"]
