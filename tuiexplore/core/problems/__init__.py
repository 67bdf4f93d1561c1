"""Distributions and targets: draw a sample, score a hypothesis."""

from tuiexplore.core.problems import cube, data, gaussian, nonlinear, unit_box
from tuiexplore.core.problems.base import DISTRIBUTIONS, TARGETS, Distribution, Domain, Target
from tuiexplore.core.problems.problem import Problem, Sample

__all__ = [
    "DISTRIBUTIONS",
    "TARGETS",
    "Distribution",
    "Domain",
    "Problem",
    "Sample",
    "Target",
    "cube",
    "data",
    "gaussian",
    "nonlinear",
    "unit_box",
]
