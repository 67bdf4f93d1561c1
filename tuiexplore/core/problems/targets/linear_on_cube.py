"""Threshold functions on the cube, and parity."""

from typing import Annotated

import numpy as np
from pydantic import BeforeValidator, Field

from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.hypotheses import Halfspace, Hypothesis, Rule
from tuiexplore.core.problems.target import TARGETS, CubeTarget
from tuiexplore.core.specs.ranges import Range


@TARGETS.add
class RandomLtf(CubeTarget):
    """sgn(w·x) with independent standard normal weights.

    The weights depend on the seed and n alone, so every trial learns the same function.
    """

    name = "random_ltf"
    in_words = "a random threshold function"
    group = "Threshold functions on the cube"
    small_stand_in = "majority"
    linear = True
    random = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(rng.standard_normal(n))


@TARGETS.add
class Majority(CubeTarget):
    """sgn(x₁ + … + xₙ); a tie is +1."""

    name = "majority"
    in_words = "the majority vote"
    group = "Threshold functions on the cube"
    linear = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(np.ones(n))


@TARGETS.add
class Dictator(CubeTarget):
    """The first coordinate, x₁."""

    name = "dictator"
    in_words = "the first coordinate"
    group = "Threshold functions on the cube"
    linear = True

    def most_degree(self, n: int) -> int:
        return 1

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x[:, 0])


@TARGETS.add
class Parity(CubeTarget):
    """The product of all n coordinates."""

    name = "parity"
    in_words = "the parity of all bits"
    group = "Other functions on the cube"
    has_low_degree_weight = False

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.prod(axis=1))


@TARGETS.add
class Or(CubeTarget):
    """The largest coordinate: +1 unless all are −1."""

    name = "or"
    in_words = "the OR of all bits"
    group = "Threshold functions on the cube"
    linear = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.max(axis=1))


@TARGETS.add
class And(CubeTarget):
    """The least coordinate: −1 unless all are +1."""

    name = "and"
    in_words = "the AND of all bits"
    group = "Threshold functions on the cube"
    linear = True

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Rule(lambda x: x.min(axis=1))


def _parse_weights(typed: object) -> tuple[float, ...]:
    return tuple(map(Range("a weight", -1e15, 1e15).one, str(typed).split(",")))


@TARGETS.add
class Ltf(CubeTarget):
    """sgn(w·x + bias) with your weights, whose number sets n."""

    name = "ltf"
    in_words = "your threshold function"
    group = "Threshold functions on the cube"
    linear = True
    example = "ltf:weights=3,2,1"

    weights: Annotated[tuple[float, ...], BeforeValidator(_parse_weights)] = Field(
        description="one for each coordinate, separated by commas"
    )
    bias: Annotated[float, Range("bias", -1e15, 1e15)] = Field(
        0.0, description="added to w·x", examples=["0,1,2,3,4"]
    )

    @property
    def dimension(self) -> int:
        return len(self.weights)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return Halfspace(np.array(self.weights), self.bias)
