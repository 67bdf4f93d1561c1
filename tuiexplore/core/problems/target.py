"""The base classes of targets, and their registry."""

from abc import abstractmethod
from typing import ClassVar

from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.distribution import Distribution
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs.components import Component, Registry


class Target(Component):
    """Base class of the functions to be learned. The only required method is `function`."""

    needs: ClassVar[Traits]
    default_distribution: ClassVar[str]
    linear: ClassVar[bool] = False
    """Whether it is always a halfspace."""
    random: ClassVar[bool] = False
    """Whether it is drawn, so that each n and seed has a function of its own."""
    has_low_degree_weight: ClassVar[bool] = True
    """False if the Fourier weight at low degrees is negligible, as it is for parity."""
    small_stand_in: ClassVar[str | None] = None
    """A similar target to use at very small n, where this one is often trivial."""

    @property
    def dimension(self) -> int | None:
        """The n that the parameters fix, or None if any n will do."""
        return None

    def check(self, n: int) -> None:
        """Raise InputError if the target cannot be built at this n."""

    def check_on(self, distribution: Distribution, n: int) -> None:
        """Raise InputError if the target cannot be built on this distribution at this n."""
        self.check(n)

    def most_degree(self, n: int) -> int:
        """Return an upper bound on the target's Fourier degree on the cube."""
        return n

    def sign_degree(self, n: int) -> int:
        """Return a degree d such that the target is the sign of a polynomial of degree ≤ d.

        This applies on the cube, and d need not be the least such degree.
        """
        return min(1 if self.linear else n, self.most_degree(n))

    def cells(self, n: int) -> int:
        """Return the cost of labelling one point, as a rough count of the numbers handled."""
        return n

    def halfspaces(self, n: int) -> int | None:
        """Return how many halfspaces the target is a function of, or None if that is not known."""
        return 1 if self.linear else None

    @abstractmethod
    def function(self, n: int, rng: Rng) -> Hypothesis:
        """Build the function to learn. `rng` depends only on the seed, the SPEC and n."""

    def on(self, distribution: Distribution, n: int, rng: Rng) -> Hypothesis:
        """Build the function to learn on a distribution. By default this is just `function`."""
        return self.function(n, rng)


TARGETS = Registry[Target]("target")


class CubeTarget(Target):
    """Base class of the targets on points of ±1."""

    needs: ClassVar[Traits] = traits(Trait.SIGNS)
    default_distribution: ClassVar[str] = "cube"
