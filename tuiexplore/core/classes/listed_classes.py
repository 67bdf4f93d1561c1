"""Classes on a few listed points: on the grid, in the plane, and from a user's matrix."""

import itertools
import math
from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar

import numpy as np

from tuiexplore.core.classes.finite_class import CLASSES, FiniteClass
from tuiexplore.core.classes.shattering import shattering
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import Domain
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.input_files import FromFile


class Runs(FiniteClass):
    """Base class of the classes whose members are +1 on one run of consecutive grid points."""

    needs: ClassVar[Traits] = traits(Trait.ON_A_LINE)

    @property
    def default_distribution(self) -> str:
        return "grid"

    @abstractmethod
    def ends(self, points: int) -> tuple[Array, Array]:
        """Return the index of each member's first point, and the index just after its last."""

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        first, after = (end[members, None] for end in self.ends(domain.size or 0))
        places = domain.distribution.support_index(x)
        return np.asarray((first <= places) & (places < after))

    def positive_sums(self, weights: Array, domain: Domain) -> Array:
        first, after = self.ends(domain.size or 0)
        totals = np.pad(weights.cumsum(axis=1), ((0, 0), (1, 0)))
        return np.asarray(totals[:, after] - totals[:, first])


@CLASSES.add
class Thresholds(Runs):
    """On the grid, +1 from some point on, or nowhere; the smallest come first.

    The VC dimension is 1.
    """

    name = "thresholds"
    showcase = "distribution=grid:points=64 m=2..200"
    default_target = "threshold"

    def size(self, domain: Domain) -> int:
        return (domain.size or 0) + 1

    def vc(self, domain: Domain) -> int:
        return 1

    def ends(self, points: int) -> tuple[Array, Array]:
        return np.arange(points, -1, -1), np.full(points + 1, points)


@CLASSES.add
class Intervals(Runs):
    """On the grid, +1 on an interval, which may be empty; the shortest come first.

    The VC dimension is 2.
    """

    name = "intervals"
    showcase = "distribution=grid:points=64 m=2..200"
    default_target = "rectangle"

    def size(self, domain: Domain) -> int:
        return math.comb((domain.size or 0) + 1, 2) + 1

    def vc(self, domain: Domain) -> int:
        return min(2, domain.size or 0)

    def ends(self, points: int) -> tuple[Array, Array]:
        return _intervals(points)


@lru_cache(maxsize=4)
def _intervals(points: int) -> tuple[Array, Array]:
    first, after = np.triu_indices(points + 1, 1)
    order = np.argsort(after - first, kind="stable")
    return np.append(0, first[order]), np.append(0, after[order])


@CLASSES.add
class Halfplanes(FiniteClass):
    """Every way to cut the points of the distribution plane with a line.

    They come in the order of their truth tables. The VC dimension is 3.
    """

    name = "halfplanes"
    showcase = "m=2..100"
    needs = traits(Trait.IN_THE_PLANE)
    default_target = "halfspace"

    @property
    def default_distribution(self) -> str:
        return "plane"

    def size(self, domain: Domain) -> int:
        return 2 * math.comb(domain.size or 0, 2) + 2

    def vc(self, domain: Domain) -> int:
        return min(3, domain.size or 0)

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        return _halfplanes(domain)[members][:, domain.distribution.support_index(x)]


@lru_cache(maxsize=4)
def _halfplanes(domain: Domain) -> Array:
    """Return the sorted truth tables of all halfplanes on the listed points.

    A separating line can be moved until it meets two points, which may then go to either side.
    """
    x = domain.points
    tables = [np.zeros(len(x), dtype=bool), np.ones(len(x), dtype=bool)]
    for i, j in itertools.permutations(range(len(x)), 2):
        left = (x - x[i]) @ ((x[j] - x[i])[::-1] * [-1, 1]) > 0
        left[[i, j]] = True, False
        tables.append(left)
    return np.asarray(np.unique(tables, axis=0))


@CLASSES.add
class TableClass(FromFile, FiniteClass):
    """Your own matrix of ±1 or 0/1, with a row for each hypothesis and a column for each point.

    A header may name the points, and a first column the hypotheses. Repeated rows count once.
    The columns stand for the points of a grid, or of any distribution with as many.
    """

    name = "table"
    example = "table:path=class.csv"
    needs = traits(Trait.LISTED)

    @property
    def default_distribution(self) -> str:
        return f"grid:points={self.arrays[0].shape[1]}"

    def check(self, domain: Domain) -> None:
        if (columns := self.arrays[0].shape[1]) != domain.size:
            raise InputError(
                f"{self.path} has {columns} columns, but {domain.distribution.spec} at n = "
                f"{domain.n} has {domain.size or 'too many'} points. "
                f"Use {self.default_distribution}."
            )
        if self.arrays[0].size > limits.CLASS_CELLS:
            raise InputError(f"{self.path} has more than {limits.CLASS_CELLS:,} cells, the limit.")

    def size(self, domain: Domain) -> int:
        return len(self.arrays[0])

    def vc(self, domain: Domain) -> int:
        return _vc_bounds(self)[1]

    def exact_vc(self, domain: Domain) -> int | None:
        least, most = _vc_bounds(self)
        return least if least == most else None

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        return self.arrays[0][members][:, domain.distribution.support_index(x)]

    def point_names(self, domain: Domain) -> list[str]:
        return list(self.contents.names)


@lru_cache(maxsize=8)
def _vc_bounds(members: TableClass) -> tuple[int, int]:
    """Return lower and upper bounds on the VC dimension, from a search for shattered sets."""
    found = shattering(members.arrays[0])
    return len(found.points), found.most
