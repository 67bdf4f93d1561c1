"""The Boolean cube, with parity and the targets that are threshold functions."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import BeforeValidator, Field

from tuiexplore.core import limits
from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.boolean.cube import as_binary, cube_chances, cube_points, draw_packed, unpacked
from tuiexplore.core.hypotheses import Halfspace, Hypothesis, Rule
from tuiexplore.core.numbers import Range
from tuiexplore.core.problems.base import DISTRIBUTIONS, TARGETS, Distribution, Target


@DISTRIBUTIONS.add
class Cube(Distribution):
    """Points of {±1}ⁿ, whose coordinates are independent and +1 with probability p.

    Up to n = 20 each trial's risk is exact, from the truth table. Beyond, it is measured on
    fresh points, and the target's Fourier coefficients are not computed.
    """

    name = "cube"
    default_target = "random_ltf"
    dimensions = "3,5,7,9,11,13"
    probes = (3, 7, 10)

    p: Annotated[float, Range("p", 0.001, 0.999)] = Field(0.5, description="0.5 is uniform")

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return unpacked(draw_packed(count, n, rng, self.p), n)

    def support_chances(self, n: int) -> Array | None:
        return None if self.p == 0.5 else cube_chances(n, self.p)

    def support_size(self, n: int) -> int | None:
        return 1 << n if n <= limits.TRUTH_TABLE_DIMENSION else None

    def support_points(self, n: int, rows: slice) -> Array:
        return cube_points(n, rows)

    def support_index(self, x: Array) -> Array:
        return as_binary(x > 0)

    def point_name(self, x: Array) -> str:
        return "".join("+" if value > 0 else "−" for value in x)

    def layout(self, x: Array) -> Array:
        """The first half of the bits give the column, and the rest the row."""
        halves = np.array_split(x > 0, 2, axis=1)
        return np.column_stack([(as_binary(h) + 0.5) / 2 ** h.shape[1] for h in halves])


class CubeTarget(Target):
    distributions: ClassVar[tuple[str, ...]] = ("cube",)


@TARGETS.add
class RandomLtf(CubeTarget):
    """sgn(w·x) with independent standard normal weights.

    The weights depend on the seed and n alone, so every trial learns the same function.
    """

    name = "random_ltf"
    linear = True
    random = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(rng.standard_normal(n))


@TARGETS.add
class Majority(CubeTarget):
    """sgn(x₁ + … + xₙ); a tie is +1."""

    name = "majority"
    linear = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(np.ones(n))


@TARGETS.add
class Dictator(CubeTarget):
    """The first coordinate, x₁."""

    name = "dictator"
    linear = True

    def most_degree(self, n: int) -> int:
        return 1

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
    linear = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.max(axis=1))


@TARGETS.add
class And(CubeTarget):
    """The least coordinate: −1 unless all are +1."""

    name = "and"
    linear = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.min(axis=1))


def _weights(typed: object) -> tuple[float, ...]:
    return tuple(map(Range("a weight", -1e15, 1e15).one, str(typed).split(",")))


@TARGETS.add
class Ltf(CubeTarget):
    """sgn(w·x + bias) with your weights, whose number sets n."""

    name = "ltf"
    linear = True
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
