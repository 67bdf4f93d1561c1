"""Distributions and targets: draw a sample, score a hypothesis."""

from tuiexplore.core.problems.distribution import DISTRIBUTIONS, Distribution, Domain
from tuiexplore.core.problems.problem import Problem, Sample
from tuiexplore.core.problems.target import TARGETS, Target
from tuiexplore.core.specs.components import import_all

import_all(f"{__name__}.distributions")
import_all(f"{__name__}.targets")

__all__ = ["DISTRIBUTIONS", "TARGETS", "Distribution", "Domain", "Problem", "Sample", "Target"]
