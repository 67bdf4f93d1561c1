"""What a target must provide."""

from abc import abstractmethod
from typing import ClassVar

from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.distribution import Distribution
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs.components import Component, Registry


class Target(Component):
    needs: ClassVar[Traits]
    default_distribution: ClassVar[str]
    linear: ClassVar[bool] = False
    """Whether it is always a halfspace."""
    random: ClassVar[bool] = False
    """Whether it is drawn, so that each n and seed has a function of its own."""
    has_low_degree_weight: ClassVar[bool] = True
    small_stand_in: ClassVar[str | None] = None
    """A like target for a very small n, where this one is often trivial."""

    @property
    def dimension(self) -> int | None:
        """The n that the parameters fix, if they do."""
        return None

    def check(self, n: int) -> None:
        """Raise InputError if it cannot be made at this n."""

    def check_on(self, distribution: Distribution, n: int) -> None:
        """The same, for a target that depends on where the points are."""
        self.check(n)

    def most_degree(self, n: int) -> int:
        """On the cube, a limit on its Fourier degree."""
        return n

    def sign_degree(self, n: int) -> int:
        """On the cube, a degree at which it is known to be the sign of a polynomial."""
        return min(1 if self.linear else n, self.most_degree(n))

    def cells(self, n: int) -> int:
        """Roughly how many numbers it handles to label one point."""
        return n

    def halfspaces(self, n: int) -> int | None:
        """The number of halfspaces that it is made of, if it is made so."""
        return 1 if self.linear else None

    @abstractmethod
    def function(self, n: int, rng: Rng) -> Hypothesis:
        """The function to learn. `rng` depends on the seed, the SPEC and n alone."""

    def on(self, distribution: Distribution, n: int, rng: Rng) -> Hypothesis:
        """The same, for a target that depends on where the points are."""
        return self.function(n, rng)


TARGETS = Registry[Target]("target")


class CubeTarget(Target):
    needs: ClassVar[Traits] = traits(Trait.SIGNS)
    default_distribution: ClassVar[str] = "cube"
