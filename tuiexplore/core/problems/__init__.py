"""Distributions and targets: draw a sample, score a hypothesis."""

from tuiexplore.core.problems import cube, gaussian
from tuiexplore.core.problems.base import DISTRIBUTIONS, TARGETS, Distribution, Target
from tuiexplore.core.problems.problem import Problem, Sample

__all__ = [
    "DISTRIBUTIONS",
    "TARGETS",
    "Distribution",
    "Problem",
    "Sample",
    "Target",
    "cube",
    "gaussian",
]
