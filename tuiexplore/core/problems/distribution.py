"""The base classes of distributions, their registry, and checks that one suits its use."""

from abc import abstractmethod
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from tuiexplore.core.fourier.cube_points import as_binary, cube_points
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.grouping import as_keys
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.losses import ZERO_ONE, Loss
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component, Registry
from tuiexplore.core.specs.errors import InputError


class Distribution(Component):
    """Base class of the distributions of points. Only `draw` is required.

    A distribution is *listed* if it has few enough points to enumerate. It then provides the
    `support_*` methods, which make exact risks possible.
    """

    has: ClassVar[Traits] = traits(Trait.REAL)
    loss: ClassVar[Loss] = ZERO_ONE
    default_target: ClassVar[str] = "halfspace"
    continuous: ClassVar[bool] = False
    centre: ClassVar[float] = 0.0
    """The middle of each coordinate's range. The halfspace target measures x from it."""
    extent: ClassVar[tuple[float, float] | None] = None
    """The range of a coordinate that a picture shows. None means that of nearly all the points."""
    dimensions: ClassVar[str] = "2..200"
    """A suggested sweep of n, which is quick to run and informative."""
    probes: ClassVar[tuple[int, ...]] = (2, 10, 50)
    """The values of n at which a search tests a claim."""

    @classmethod
    def class_lacks(cls, needs: Traits) -> list[Trait]:
        """Return the traits in `needs` that this class lacks, whatever its parameters are."""
        return _lacking(needs, cls.has, cls.loss)

    def lacks(self, needs: Traits) -> list[Trait]:
        """Return the traits in `needs` that this distribution lacks."""
        return _lacking(needs, self.has, self.own_loss)

    @property
    def own_loss(self) -> Loss:
        """The loss in use. It is `loss`, unless a subclass makes it depend on the parameters."""
        return self.loss

    @property
    def class_count(self) -> int:
        """The number of classes, if the labels are classes."""
        return 2

    def advice_on_labels(self, needed: Trait) -> str:
        """Return advice on how to read the labels as the `needed` kind, or "" if there is none."""
        return ""

    @property
    def dimension(self) -> int | None:
        """The n that this distribution fixes, or None if any n will do."""
        return None

    @abstractmethod
    def draw(self, count: int, n: int, rng: Rng) -> Array:
        """Draw independent points, as an array of shape (count, n)."""

    def examples(self, count: int, n: int, rng: Rng) -> tuple[Array, Array]:
        """Draw features and labels together, for a distribution with `Trait.OWN_EXAMPLES`."""
        raise NotImplementedError

    def risk(self, hypothesis: Hypothesis, n: int) -> float | None:
        """Return a hypothesis's risk on `examples` in closed form, or None if none is known."""
        return None

    def as_given(self, x: Array) -> Any:
        """Return a copy of these points in the form that the user gave, such as a DataFrame."""
        return x.copy()

    def support_size(self, n: int) -> int | None:
        """Return the number of points, or None if there are too many to list."""
        return None

    def support_points(self, n: int, rows: slice) -> Array:
        """Return a slice of the listed points, one point per row."""
        raise NotImplementedError

    def support_chances(self, n: int) -> Array | None:
        """Return the probability of each listed point, or None if all are equally likely."""
        return None

    def own_labels(self) -> Array | None:
        """Return each listed point's label, or None if the labels come from a target function."""
        return None

    def row_counts(self) -> Array | None:
        """Return how many rows of a table each listed point stands for, or None if no table."""
        return None

    @property
    def repeats_points(self) -> bool:
        """Whether some point is listed more than once, with different labels."""
        return False

    def support_index(self, x: Array) -> Array:
        """Return the index of each row of x among the listed points."""
        raise NotImplementedError

    def point_name(self, x: Array) -> str:
        """Return a short name for one point, made from its coordinates."""
        coordinates = ", ".join(f"{value:.3g}" for value in x)
        return f"({coordinates})" if len(x) > 1 else coordinates

    def pictured_range(self, n: int) -> tuple[Array, Array]:
        """Return the lower and upper limits of a picture, in the first two coordinates."""
        if self.extent:
            return np.array(self.extent[0]), np.array(self.extent[1])
        drawn = self.draw(2000, n, generator(0, "picture"))[:, :2]
        low, high = np.quantile(drawn, [0.005, 0.995], axis=0)
        margin = np.where(high > low, (high - low) / 20, 1.0)
        return low - margin, high + margin

    def layout_words(self, n: int) -> tuple[str, str]:
        """Return the labels of a picture's horizontal and vertical axes."""
        return "first coordinate", "second coordinate" if n > 1 else ""

    def layout(self, x: Array) -> Array:
        """Return each point's position in a picture, which is the unit square."""
        low, high = self.pictured_range(x.shape[1])
        scaled = (x[:, :2] - low) / (high - low)
        return np.pad(scaled, ((0, 0), (0, 2 - scaled.shape[1])), constant_values=0.5)

    def simplified(self, hypothesis: Hypothesis) -> Hypothesis:
        """Return a Constant if the hypothesis is known to be one on the support, or else itself."""
        return hypothesis

    def disagreement(self, hypothesis: Hypothesis, truth: Hypothesis, n: int) -> float | None:
        """Return P(hypothesis ≠ truth) in closed form, or None if none is known for their types."""
        return None


def _lacking(needs: Traits, has: Traits, loss: Loss) -> list[Trait]:
    """Return the needed traits that are neither in `has` nor implied by it and the loss."""
    if Trait.MEAN_TO_ESTIMATE not in has:
        has |= {Trait.FEATURES, Trait.CLASSES if loss.labels else Trait.REAL_LABELS}
    if has & {Trait.SIGNS, Trait.GAUSSIAN}:
        has |= {Trait.CENTRED}
    if loss.labels == "signs":
        has |= {Trait.ZERO_ONE_LOSS}
    return [trait for trait in Trait if trait in needs - has]


class OnCube(Distribution):
    """Points of {±1}ⁿ. Up to n = 20 they are listed, in the order of binary counting."""

    has: ClassVar[Traits] = traits(Trait.SIGNS, Trait.LISTED)
    default_target: ClassVar[str] = "random_ltf"
    dimensions: ClassVar[str] = "3,5,7,9,11,13"
    probes: ClassVar[tuple[int, ...]] = (3, 7, 10)

    @property
    def tilt(self) -> float | None:
        """P(x_i = +1) if the coordinates are independent, and otherwise None."""
        return None

    @abstractmethod
    def support_chances(self, n: int) -> Array | None: ...

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return cube_points(n, slice(None))[rng.choice(1 << n, count, p=self.support_chances(n))]

    def support_size(self, n: int) -> int | None:
        return 1 << n if n <= limits.TRUTH_TABLE_DIMENSION else None

    def support_points(self, n: int, rows: slice) -> Array:
        return cube_points(n, rows)

    def support_index(self, x: Array) -> Array:
        return as_binary(x > 0)

    def point_name(self, x: Array) -> str:
        return "".join("+" if value > 0 else "−" for value in x)

    def layout_words(self, n: int) -> tuple[str, str]:
        def bits(first: int, last: int) -> str:
            if first >= last:
                return f"bit {first}" if first == last else ""
            return f"bits {first} to {last} in binary"

        return bits(1, _bits_across(n)), bits(_bits_across(n) + 1, n)

    def layout(self, x: Array) -> Array:
        """Place each point in a grid: the first bits give the column, and the rest the row."""
        halves = np.hsplit(x > 0, [_bits_across(x.shape[1])])
        return np.column_stack([(as_binary(h) + 0.5) / 2 ** h.shape[1] for h in halves])


def _bits_across(n: int) -> int:
    """Return how many bits give a point's column in a picture, which is about half of them.

    A small cube gets at most four rows, which fit on any screen.
    """
    return n - (min(n // 2, 2) if n <= 7 else n // 2)


class ListedDistribution(Distribution):
    """A distribution that is given as a list of distinct points."""

    @abstractmethod
    def listing(self) -> Array:
        """Return all the points, one per row."""

    @property
    def dimension(self) -> int:
        return int(_listing(self)[0].shape[1])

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
def _listing(distribution: ListedDistribution) -> tuple[Array, Array, Array]:
    """Return the points, their sorted keys, and the index of the point that has each key."""
    points = distribution.listing()
    order = np.argsort(keys := as_keys(points))
    return points, keys[order], order


class Domain(NamedTuple):
    """A distribution together with a dimension n."""

    distribution: Distribution
    n: int

    @property
    def size(self) -> int | None:
        """The number of points, or None if there are too many to list."""
        return self.distribution.support_size(self.n)

    @property
    def points(self) -> Array:
        """All the listed points, one per row."""
        return self.distribution.support_points(self.n, slice(None))

    @property
    def chances(self) -> Array:
        """The probability of each listed point."""
        chances, size = self.distribution.support_chances(self.n), self.size or 0
        return np.full(size, 1 / size) if chances is None else chances


DISTRIBUTIONS = Registry[Distribution]("distribution")


def having(needs: Traits) -> list[str]:
    """Return the names of the distributions that can have all these traits."""
    return [each.name for each in DISTRIBUTIONS if not each.class_lacks(needs)]


def wrong_labels(who: str, needed: Trait, distribution: Distribution) -> str:
    """Return a message that a distribution's labels are not the kind `who` needs, with advice."""
    words = "labels ±1" if needed is Trait.ZERO_ONE_LOSS else needed.value
    has = f"{distribution.class_count} classes" if distribution.own_loss.labels else "real labels"
    advice = distribution.advice_on_labels(needed)
    return f"{who} needs {words}, and {distribution.spec} has {has}. {advice}".strip()


def check_suits(who: str, needs: Traits, distribution: Distribution, remedy: str = "") -> None:
    """Raise InputError if the distribution lacks a trait that `who` needs.

    `remedy` is advice to add to the message.
    """
    if (lacking := distribution.lacks(needs)) and not distribution.class_lacks(needs):
        raise InputError(f"{wrong_labels(who, lacking[-1], distribution)} {remedy}".strip())
    if lacking and not having(needs):
        raise InputError(
            f"{who} needs {lacking[0].value}, and your own distribution has replaced the built-in "
            "one that has them. Rename yours."
        )
    if lacking:
        raise InputError(
            f"{who} needs the distribution {' or '.join(having(needs))}, not {distribution.name}, "
            f"which lacks {lacking[0].value}. {remedy}".strip()
        )
