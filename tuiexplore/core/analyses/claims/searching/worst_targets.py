"""The families of targets that `--worst` searches. Each member has a SPEC that makes it again."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Problem, Target
from tuiexplore.core.problems.targets.linear_on_cube import Ltf
from tuiexplore.core.problems.targets.nonlinear_on_cube import TypedTable
from tuiexplore.core.specs import limits


class Family(ABC):
    """A family of targets on the cube, with the random moves that a search makes in it."""

    words: ClassVar[str]
    named: ClassVar[list[str]]
    """Members to try on the grid."""
    most_dimension: ClassVar[int]

    @abstractmethod
    def drawn(self, n: int, rng: Rng) -> Target:
        """Draw a random member on n bits."""

    @abstractmethod
    def near(self, problem: Problem, rng: Rng) -> Target:
        """Draw a member that is a small change away from the problem's target."""

    @abstractmethod
    def resized(self, target: Target, n: int) -> Target:
        """Return a similar member on n bits."""


class ThresholdFunctions(Family):
    """Linear threshold functions with whole weights."""

    words = "threshold functions"
    named: ClassVar[list[str]] = ["majority", "dictator", "or", "and"]
    most_dimension = 100

    def drawn(self, n: int, rng: Rng) -> Target:
        """Draw small whole weights of any skew.

        They are usually positive and sorted, since few learners depend on their signs or order.
        """
        weights = np.ceil(rng.integers(1, 2 * n + 1) * rng.random(n) ** rng.choice([0.5, 1, 2]))
        weights = np.sort(weights)[::-1]
        if rng.random() < 0.25:
            weights = rng.permutation(weights) * rng.choice([-1, 1], n)
        reach = rng.choice([0, 0.5, 1]) * np.abs(weights).sum()
        return _threshold(weights, round(rng.uniform(-reach, reach)))

    def near(self, problem: Problem, rng: Rng) -> Target:
        if not isinstance(target := problem.target, Ltf):
            return self.drawn(problem.n, rng)
        numbers = np.array([*target.weights, target.bias]) * rng.choice([1, 1, 1, 2])
        for place in rng.integers(len(numbers), size=rng.integers(1, 3)):
            numbers[place] += rng.choice([-2, -1, -1, 1, 1, 2, -2 * numbers[place]])
        return _threshold(numbers[:-1], numbers[-1])

    def resized(self, target: Target, n: int) -> Target:
        if not isinstance(target, Ltf):
            return target
        return _threshold(np.resize(target.weights, n), target.bias)


def _threshold(weights: Array, bias: float) -> Target:
    divisor = np.gcd.reduce(np.array([*weights, bias], dtype=np.int64)) or 1
    text = ",".join(str(int(weight // divisor)) for weight in weights)
    return Ltf.model_validate({"weights": text, "bias": bias / divisor + 0.0})


class Functions(Family):
    """All Boolean functions on a small cube, given by their truth tables."""

    words = "functions on the cube"
    named: ClassVar[list[str]] = [*ThresholdFunctions.named, "parity", "random"]
    most_dimension = limits.TYPED_TABLE_DIMENSION

    def drawn(self, n: int, rng: Rng) -> Target:
        return _function(rng.random(1 << n) < rng.choice([0.5, rng.random()]))

    def near(self, problem: Problem, rng: Rng) -> Target:
        positive = problem.labels > 0
        count = max(1, int(len(positive) * rng.choice([0, 1 / 32, 1 / 8])))
        positive[rng.choice(len(positive), count, replace=False)] ^= True
        return _function(positive)

    def resized(self, target: Target, n: int) -> Target:
        if not isinstance(target, TypedTable):
            return target
        return _function(np.resize([sign == "+" for sign in target.values], 1 << n))


def _function(positive: Array) -> Target:
    return TypedTable(values="".join(np.where(positive, "+", "-")))


FAMILIES: dict[str, Family] = {"ltf": ThresholdFunctions(), "any": Functions()}
