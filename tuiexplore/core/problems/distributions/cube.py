"""The Boolean cube."""

from typing import Annotated

from pydantic import Field

from tuiexplore.core.fourier.cube_points import (
    cube_chances,
    draw_packed,
    unpacked,
)
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, OnCube
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.specs.ranges import Range


@DISTRIBUTIONS.add
class Cube(OnCube):
    """Points of {±1}ⁿ, whose coordinates are independent and +1 with probability p.

    Up to n = 20 each trial's risk is exact, from the truth table. Beyond, it is measured on
    fresh points, and the target's Fourier coefficients are not computed.
    """

    name = "cube"
    in_words = "the cube"
    group = "Points for a target to label"
    has = OnCube.has | {Trait.INDEPENDENT_SIGNS}

    p: Annotated[float, Range("p", 0.001, 0.999)] = Field(
        0.5, description="0.5 is uniform", examples=["0.1,0.3,0.5,0.7,0.9"]
    )

    @property
    def tilt(self) -> float:
        return self.p

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return unpacked(draw_packed(count, n, rng, self.p), n)

    def support_chances(self, n: int) -> Array | None:
        return None if self.p == 0.5 else cube_chances(n, self.p)
