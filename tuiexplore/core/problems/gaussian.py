"""Gaussian points and their target."""

import math

import numpy as np

from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.hypotheses import Constant, Halfspace, Hypothesis
from tuiexplore.core.problems.base import DISTRIBUTIONS, TARGETS, Distribution, Target


@DISTRIBUTIONS.add
class Gaussian(Distribution):
    """Standard normal points in n dimensions.

    Two halfspaces through the origin disagree with probability (their angle)/π, so each
    trial's risk is exact.
    """

    name = "gaussian"
    default_target = "halfspace"
    continuous = True

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return rng.standard_normal((count, n))

    def disagreement(self, hypothesis: Hypothesis, truth: Hypothesis) -> float | None:
        if isinstance(hypothesis, Constant) and isinstance(truth, Halfspace):
            offset = hypothesis.label * truth.bias / float(np.linalg.norm(truth.weights))
            return math.erfc(offset / math.sqrt(2)) / 2
        if not (isinstance(hypothesis, Halfspace) and isinstance(truth, Halfspace)):
            return None
        if hypothesis.bias or truth.bias or not hypothesis.weights.any():
            return None
        unit = truth.weights / np.linalg.norm(truth.weights)
        along = hypothesis.weights @ unit
        return math.atan2(np.linalg.norm(hypothesis.weights - along * unit), along) / math.pi


@TARGETS.add
class HalfspaceTarget(Target):
    """sgn(w·x) with ‖w‖ = 1.

    The direction is (1, …, 1)/√n. Gaussian points look the same from every direction.
    """

    name = "halfspace"
    distributions = ("gaussian",)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(np.full(n, 1 / math.sqrt(n)))
