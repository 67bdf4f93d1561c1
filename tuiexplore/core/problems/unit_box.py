"""Points in the unit box, continuous or few, and their targets."""

import math
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core import limits
from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.hypotheses import Box, Constant, Halfspace, Hypothesis
from tuiexplore.core.numbers import Range
from tuiexplore.core.problems import volumes
from tuiexplore.core.problems.base import DISTRIBUTIONS, TARGETS, Distribution, Listed, Target

IN_BOX = ("box", "grid", "plane")


@DISTRIBUTIONS.add
class UnitBox(Distribution):
    """Uniform on [0,1]ⁿ.

    A trial's risk is an exact volume for two boxes at any n, and for halfspaces up to n = 2.
    """

    name = "box"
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
class Grid(Listed):
    """Uniform on the points (i + ½)/points of the unit interval; n is 1."""

    name = "grid"
    default_target = "threshold"
    centre = 0.5

    points: Annotated[int, Range("points", 1, limits.GRID_POINTS, whole=True)] = Field(
        16, description="how many"
    )

    def listing(self) -> Array:
        return (np.arange(self.points)[:, None] + 0.5) / self.points

    @property
    def dimension(self) -> int:
        return 1


@DISTRIBUTIONS.add
class Plane(Listed):
    """Uniform on a few points of the unit square, no three in a line; n is 2.

    They lie as the seeds of a sunflower do. This is the domain of the class halfplanes.
    """

    name = "plane"
    default_target = "halfspace"
    centre = 0.5

    points: Annotated[int, Range("points", 1, limits.PLANE_POINTS, whole=True)] = Field(
        16, description="how many"
    )

    def listing(self) -> Array:
        seeds = np.arange(self.points) + 0.5
        spiral = np.sqrt(seeds / self.points) * np.exp(1j * math.pi * (3 - math.sqrt(5)) * seeds)
        return np.column_stack([(1 + spiral.real) / 2, (1 + spiral.imag) / 2])

    @property
    def dimension(self) -> int:
        return 2


class BoxTarget(Target):
    distributions: ClassVar[tuple[str, ...]] = IN_BOX


@TARGETS.add
class RectangleTarget(BoxTarget):
    """+1 on a cube in the middle of the box; an interval at n = 1."""

    name = "rectangle"

    volume: Annotated[float, Range("volume", 0, 1, open_low=True)] = Field(
        0.5, description="of the cube"
    )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        half = np.full(n, self.volume ** (1 / n) / 2)
        return Box(0.5 - half, 0.5 + half)


@TARGETS.add
class ThresholdTarget(BoxTarget):
    """+1 where x₁ ≥ at."""

    name = "threshold"
    linear = True

    at: Annotated[float, Range("at", 0, 1, open_high=True)] = Field(
        0.5, description="where it turns to +1"
    )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Box(np.append(self.at, np.full(n - 1, -np.inf)), np.full(n, np.inf))
