"""What a distribution and a target must provide."""

from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.exact.grouping import as_keys
from tuiexplore.core.hypotheses import Hypothesis
from tuiexplore.core.specs import Component, Registry


class Distribution(Component):
    default_target: ClassVar[str]
    continuous: ClassVar[bool] = False
    centre: ClassVar[float] = 0.0
    extent: ClassVar[tuple[float, float]] = (0.0, 1.0)
    """The range of a coordinate that a picture shows."""
    dimensions: ClassVar[str] = "2..200"
    """A sweep of n that is quick and telling."""
    probes: ClassVar[tuple[int, ...]] = (2, 10, 50)
    """The values of n at which a claim is tried."""

    @property
    def dimension(self) -> int | None:
        """The n that it fixes, if it does."""
        return None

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

    def own_labels(self) -> Array | None:
        """Each listed point's label, where those come with the points and from no function."""
        return None

    @property
    def repeats_points(self) -> bool:
        """Whether a point is listed twice, once with each label."""
        return False

    def support_index(self, x: Array) -> Array:
        """Where each of these points is in the list."""
        raise NotImplementedError

    def point_name(self, x: Array) -> str:
        coordinates = ", ".join(f"{value:.3g}" for value in x)
        return f"({coordinates})" if len(x) > 1 else coordinates

    def layout(self, x: Array) -> Array:
        """Each point's place in a picture, which is the unit square."""
        scaled = (x[:, :2] - self.extent[0]) / (self.extent[1] - self.extent[0])
        return np.pad(scaled, ((0, 0), (0, 2 - scaled.shape[1])), constant_values=0.5)

    def simplified(self, hypothesis: Hypothesis) -> Hypothesis:
        """A constant, if the hypothesis is one where the points are."""
        return hypothesis

    def disagreement(self, hypothesis: Hypothesis, truth: Hypothesis, n: int) -> float | None:
        """P(hypothesis ≠ truth), where their shapes give it exactly."""
        return None


class Listed(Distribution):
    """A distribution that is given as a list of distinct points."""

    @abstractmethod
    def listing(self) -> Array: ...

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        points = _listing(self)[0]
        return points[rng.choice(len(points), count, p=self.support_chances(n))]

    def support_size(self, n: int) -> int:
        return len(_listing(self)[0])

    def support_points(self, n: int, rows: slice) -> Array:
        return _listing(self)[0][rows]

    def support_index(self, x: Array) -> Array:
        _, keys, order = _listing(self)
        return order[np.searchsorted(keys, as_keys(x))]


@lru_cache(maxsize=8)
def _listing(distribution: Listed) -> tuple[Array, Array, Array]:
    points = distribution.listing()
    order = np.argsort(keys := as_keys(points))
    return points, keys[order], order


class Domain(NamedTuple):
    distribution: Distribution
    n: int

    @property
    def size(self) -> int | None:
        return self.distribution.support_size(self.n)

    @property
    def points(self) -> Array:
        return self.distribution.support_points(self.n, slice(None))

    @property
    def chances(self) -> Array:
        chances, size = self.distribution.support_chances(self.n), self.size or 0
        return np.full(size, 1 / size) if chances is None else chances


class Target(Component):
    distributions: ClassVar[tuple[str, ...]]
    linear: ClassVar[bool] = False
    """Whether it is always a halfspace."""
    random: ClassVar[bool] = False
    """Whether it is drawn, so that each n and seed has a function of its own."""

    @property
    def dimension(self) -> int | None:
        """The n that the parameters fix, if they do."""
        return None

    def check(self, n: int) -> None:
        """Raise InputError if it cannot be made at this n."""

    def most_degree(self, n: int) -> int:
        """On the cube, a limit on its Fourier degree."""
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


DISTRIBUTIONS = Registry[Distribution]("distribution")
TARGETS = Registry[Target]("target")
