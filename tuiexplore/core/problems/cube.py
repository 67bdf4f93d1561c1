"""The Boolean cube and its targets."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import BeforeValidator, Field

from tuiexplore.core import limits
from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.boolean.cube import cube_points, draw_packed, unpacked
from tuiexplore.core.hypotheses import Halfspace, Hypothesis, Rule
from tuiexplore.core.numbers import Range
from tuiexplore.core.problems.base import DISTRIBUTIONS, TARGETS, Distribution, Target


@DISTRIBUTIONS.add
class Cube(Distribution):
    """Uniform on {±1}ⁿ.

    Up to n = 20 each trial's risk is exact, from the truth table. Beyond, it is measured on
    fresh points, and the target's Fourier coefficients are not computed.
    """

    name = "cube"
    default_target = "random_ltf"
    dimensions = "3,5,7,9,11,13"

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return unpacked(draw_packed(count, n, rng), n)

    def support_size(self, n: int) -> int | None:
        return 1 << n if n <= limits.TRUTH_TABLE_DIMENSION else None

    def support_points(self, n: int, rows: slice) -> Array:
        return cube_points(n, rows)


class CubeTarget(Target):
    distributions: ClassVar[tuple[str, ...]] = ("cube",)


@TARGETS.add
class RandomLtf(CubeTarget):
    """sgn(w·x) with independent standard normal weights.

    The weights depend on the seed and n alone, so every trial learns the same function.
    """

    name = "random_ltf"
    random = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(rng.standard_normal(n))


@TARGETS.add
class Majority(CubeTarget):
    """sgn(x₁ + … + xₙ); a tie is +1."""

    name = "majority"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(np.ones(n))


@TARGETS.add
class Dictator(CubeTarget):
    """The first coordinate, x₁."""

    name = "dictator"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x[:, 0])


@TARGETS.add
class Parity(CubeTarget):
    """The product of all n coordinates."""

    name = "parity"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.prod(axis=1))


@TARGETS.add
class Or(CubeTarget):
    """The largest coordinate: +1 unless all are −1."""

    name = "or"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.max(axis=1))


@TARGETS.add
class And(CubeTarget):
    """The least coordinate: −1 unless all are +1."""

    name = "and"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.min(axis=1))


def _weights(typed: object) -> tuple[float, ...]:
    return tuple(map(Range("a weight", -1e15, 1e15).one, str(typed).split(",")))


@TARGETS.add
class Ltf(CubeTarget):
    """sgn(w·x + bias) with your weights, whose number sets n."""

    name = "ltf"
    example = "ltf:weights=3,2,1"

    weights: Annotated[tuple[float, ...], BeforeValidator(_weights)] = Field(
        description="one for each coordinate, separated by commas"
    )
    bias: Annotated[float, Range("bias", -1e15, 1e15)] = Field(0.0, description="added to w·x")

    @property
    def dimension(self) -> int:
        return len(self.weights)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(np.array(self.weights), self.bias)
