"""What a distribution and a target must provide."""

from abc import abstractmethod
from typing import ClassVar

from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.hypotheses import Hypothesis
from tuiexplore.core.specs import Component, Registry


class Distribution(Component):
    default_target: ClassVar[str]
    continuous: ClassVar[bool] = False
    dimensions: ClassVar[str] = "2..200"
    """A sweep of n that is quick and telling."""

    @abstractmethod
    def draw(self, count: int, n: int, rng: Rng) -> Array:
        """Independent points, one a row."""

    def support_size(self, n: int) -> int | None:
        """How many points there are, if they are few enough to list."""
        return None

    def support_points(self, n: int, rows: slice) -> Array:
        """Some of the listed points."""
        raise NotImplementedError

    def support_chances(self, n: int) -> Array | None:
        """The chance of each listed point. None means that all are equally likely."""
        return None

    def disagreement(self, hypothesis: Hypothesis, truth: Hypothesis) -> float | None:
        """P(hypothesis ≠ truth), where their shapes give it exactly."""
        return None


class Target(Component):
    distributions: ClassVar[tuple[str, ...]]
    random: ClassVar[bool] = False
    """Whether it is drawn, so that each n and seed has a function of its own."""

    @property
    def dimension(self) -> int | None:
        """The n that the parameters fix, if they do."""
        return None

    @abstractmethod
    def function(self, n: int, rng: Rng) -> Hypothesis:
        """The function to learn. `rng` depends on the seed, the SPEC and n alone."""


DISTRIBUTIONS = Registry[Distribution]("distribution")
TARGETS = Registry[Target]("target")
