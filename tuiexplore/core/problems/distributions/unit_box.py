"""Points in the unit box, continuous or few."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import volumes
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, Distribution, ListedDistribution
from tuiexplore.core.problems.hypotheses import Box, Constant, Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.ranges import Range

_IN_BOX = traits(Trait.REAL, Trait.IN_UNIT_BOX)


@DISTRIBUTIONS.add
class UnitBox(Distribution):
    """Uniform on [0,1]ⁿ.

    A trial's risk is an exact volume for two boxes at any n, and for halfspaces up to n = 2.
    """

    name = "box"
    in_words = "the unit box"
    group = "Points for a target to label"
    has = _IN_BOX | {Trait.UNIFORM_IN_BOX}
    extent = (0.0, 1.0)
    default_target = "rectangle"
    continuous = True
    centre = 0.5
    dimensions = "1..20"
    probes = (1, 2, 5)

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return rng.random((count, n))

    def simplified(self, hypothesis: Hypothesis) -> Hypothesis:
        if isinstance(hypothesis, Halfspace):
            weights = hypothesis.weights
            if weights[weights < 0].sum() + hypothesis.bias >= 0:
                return Constant(1.0)
            if weights[weights > 0].sum() + hypothesis.bias <= 0:
                return Constant(-1.0)
        if isinstance(hypothesis, Box) and hypothesis.low.max() <= 0 and hypothesis.high.min() >= 1:
            return Constant(1.0)
        return hypothesis

    def disagreement(self, hypothesis: Hypothesis, truth: Hypothesis, n: int) -> float | None:
        return volumes.disagreement(hypothesis, truth, n)


@DISTRIBUTIONS.add
class UnitGrid(ListedDistribution):
    """Uniform on the points (i + ½)/points of the unit interval; n is 1."""

    name = "grid"
    in_words = "a grid"
    group = "Points for a target to label"
    has = _IN_BOX | {Trait.LISTED, Trait.ON_A_LINE}
    extent = (0.0, 1.0)
    default_target = "threshold"
    centre = 0.5

    points: Annotated[int, Range("points", 1, limits.GRID_POINTS, whole=True)] = Field(
        16, description="how many", examples=["2..50"]
    )

    def listing(self) -> Array:
        return (np.arange(self.points)[:, None] + 0.5) / self.points

    @property
    def dimension(self) -> int:
        return 1


@DISTRIBUTIONS.add
class Plane(ListedDistribution):
    """Uniform on a few points of the unit square, no three in a line; n is 2.

    They lie as the seeds of a sunflower do. This is the domain of the class halfplanes.
    """

    name = "plane"
    in_words = "points in the plane"
    group = "Points for a target to label"
    has = _IN_BOX | {Trait.LISTED, Trait.IN_THE_PLANE}
    extent = (0.0, 1.0)
    centre = 0.5

    points: Annotated[int, Range("points", 1, limits.PLANE_POINTS, whole=True)] = Field(
        16, description="how many", examples=["2..50"]
    )

    def listing(self) -> Array:
        seeds = np.arange(self.points) + 0.5
        spiral = np.sqrt(seeds / self.points) * np.exp(1j * math.pi * (3 - math.sqrt(5)) * seeds)
        return np.column_stack([(1 + spiral.real) / 2, (1 + spiral.imag) / 2])

    @property
    def dimension(self) -> int:
        return 2
