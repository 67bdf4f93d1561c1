"""Gaussian points."""

import math

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, Distribution
from tuiexplore.core.problems.hypotheses import Constant, Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits


@DISTRIBUTIONS.add
class Gaussian(Distribution):
    """Standard normal points in n dimensions.

    Each trial's risk is exact for a halfspace: through the origin it is (the angle)/π.
    """

    name = "gaussian"
    in_words = "Gaussian points"
    group = "Points for a target to label"
    has = traits(Trait.REAL, Trait.GAUSSIAN)
    continuous = True
    extent = (-3.0, 3.0)

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return rng.standard_normal((count, n))

    def disagreement(self, hypothesis: Hypothesis, truth: Hypothesis, n: int) -> float | None:
        if not isinstance(truth, Halfspace):
            return None
        if isinstance(hypothesis, Halfspace) and not hypothesis.weights.any():
            hypothesis = Constant(1.0 if hypothesis.bias >= 0 else -1.0)
        if isinstance(hypothesis, Constant):
            return float(scipy.special.ndtr(-hypothesis.label * truth.bias))
        if not isinstance(hypothesis, Halfspace):
            return None
        along = hypothesis.weights @ truth.weights
        across = np.linalg.norm(hypothesis.weights - along * truth.weights)
        offset = hypothesis.bias / math.hypot(along, across)
        return float(between_halfspaces(np.arctan2(across, along), np.array(offset), truth.bias))


def between_halfspaces(angle: Array, offset: Array, bias: float) -> Array:
    """Return P(sgn(u·x + offset) ≠ sgn(w·x + bias)) for standard normal x, by Owen's T.

    Here u and w are unit vectors with `angle` between them.
    """
    if not (bias or offset.any()):
        return angle / math.pi
    # The formula is continuous, so a tiny number can replace 0, to avoid dividing by it.
    a, b = np.where(offset == 0, 1e-100, offset), bias or 1e-100
    cosine, sine = np.cos(angle), np.maximum(np.sin(angle), 1e-100)
    owen = scipy.special.owens_t(a, (b / a - cosine) / sine)
    owen += scipy.special.owens_t(b, (a / b - cosine) / sine)
    return np.asarray(np.clip(2 * owen + (a * b < 0), 0, 1))
