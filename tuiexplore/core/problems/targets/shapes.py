"""Targets on real points: halfspaces, balls, boxes and thresholds."""

import math
from typing import Annotated, ClassVar

import numpy as np
import scipy
from pydantic import Field

from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.distribution import Distribution
from tuiexplore.core.problems.hypotheses import Box, Halfspace, Hypothesis, Rule
from tuiexplore.core.problems.target import TARGETS, Target
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs.ranges import Range


@TARGETS.add
class HalfspaceTarget(Target):
    """sgn(w·x + bias) with ‖w‖ = 1.

    The direction is (1, …, 1)/√n. In the unit box, x is measured from the centre.
    """

    name = "halfspace"
    in_words = "a halfspace"
    group = "Shapes"
    needs = traits(Trait.REAL)
    default_distribution = "gaussian"
    linear = True

    bias: Annotated[float, Range("bias", -8, 8)] = Field(
        0.0, description="added to w·x", examples=["0,0.25,0.5,1,1.5,2"]
    )

    def function(self, n: int, rng: Rng) -> Halfspace:
        return Halfspace(np.full(n, 1 / math.sqrt(n)), self.bias)

    def on(self, distribution: Distribution, n: int, rng: Rng) -> Hypothesis:
        plain = self.function(n, rng)
        return Halfspace(plain.weights, self.bias - distribution.centre * math.sqrt(n))


@TARGETS.add
class Ball(Target):
    """+1 in a ball about the origin, on Gaussian points.

    Its coefficients of degree 1 are all 0, so they tell nothing of it.
    """

    name = "ball"
    in_words = "a ball"
    group = "Shapes"
    needs = traits(Trait.GAUSSIAN)
    default_distribution = "gaussian"

    volume: Annotated[float, Range("volume", 0, 1, open_low=True, open_high=True)] = Field(
        0.5, description="the chance that a point is in it", examples=["0.1,0.3,0.5,0.7,0.9"]
    )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        squared_radius = 2 * scipy.special.gammaincinv(n / 2, self.volume)
        return Rule(lambda x: np.where(np.einsum("ij,ij->i", x, x) <= squared_radius, 1.0, -1.0))


class BoxTarget(Target):
    """Base class of the targets on points in the unit box."""

    needs: ClassVar[Traits] = traits(Trait.IN_UNIT_BOX)
    default_distribution: ClassVar[str] = "box"


@TARGETS.add
class RectangleTarget(BoxTarget):
    """+1 on a cube in the middle of the box; an interval at n = 1."""

    name = "rectangle"
    in_words = "a rectangle"
    group = "Shapes"

    volume: Annotated[float, Range("volume", 0, 1, open_low=True)] = Field(
        0.5, description="of the cube", examples=["0.01..1"]
    )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        half = np.full(n, self.volume ** (1 / n) / 2)
        return Box(0.5 - half, 0.5 + half)


@TARGETS.add
class ThresholdTarget(BoxTarget):
    """+1 where x₁ ≥ at."""

    name = "threshold"
    in_words = "a threshold"
    group = "Shapes"
    linear = True

    at: Annotated[float, Range("at", 0, 1, open_high=True)] = Field(
        0.5, description="where it turns to +1", examples=["0.1,0.3,0.5,0.7,0.9"]
    )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Box(np.append(self.at, np.full(n - 1, -np.inf)), np.full(n, np.inf))
