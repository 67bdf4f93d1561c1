"""Classes on the Boolean cube."""

import itertools
from functools import cache
from typing import ClassVar

import numpy as np

from tuiexplore.core.classes.finite_class import CLASSES, FiniteClass
from tuiexplore.core.fourier.cube_points import as_binary, cube_points
from tuiexplore.core.fourier.parities import parities
from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import Domain, Problem
from tuiexplore.core.problems.targets.linear_on_cube import Dictator
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError

_HUGE_DIMENSION = 64  # Far past the limit on size. Capping n avoids computing 3^1000000.


class CubeClass(FiniteClass):
    """Base class of the finite classes on points of ±1."""

    needs: ClassVar[Traits] = traits(Trait.SIGNS)

    @property
    def default_distribution(self) -> str:
        return "cube"


@CLASSES.add
class Dictators(CubeClass):
    """The n functions x_i. The VC dimension is ⌊log₂ n⌋."""

    name = "dictators"
    showcase = "noise=0.2 m=1..100"
    default_target = "dictator"

    def size(self, domain: Domain) -> int:
        return domain.n

    def vc(self, domain: Domain) -> int:
        return domain.n.bit_length() - 1

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        return x.T[members] > 0

    def positive_sums(self, weights: Array, domain: Domain) -> Array:
        sums = walsh(parities(domain.n, 1)).analyse(weights)
        return np.asarray((sums[:, :1] + sums[:, 1:]) / 2)

    def least_error(self, problem: Problem) -> float | None:
        return 0.0 if isinstance(problem.target, Dictator) else super().least_error(problem)


@CLASSES.add
class ParityClass(CubeClass):
    """The 2ⁿ products of coordinates, by size and then in dictionary order.

    The VC dimension is n.
    """

    name = "parities"
    showcase = "n=8 m=1..20:all"
    default_target = "parity"

    def size(self, domain: Domain) -> int:
        return 1 << min(domain.n, _HUGE_DIMENSION)

    def vc(self, domain: Domain) -> int:
        return domain.n

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        masks = parities(domain.n, domain.n).masks[members]
        return np.asarray(np.bitwise_count(masks[:, None] & as_binary(x < 0)) & 1 == 0)

    def positive_sums(self, weights: Array, domain: Domain) -> Array:
        sums = walsh(parities(domain.n, domain.n)).analyse(weights)
        return np.asarray((sums[:, :1] + sums) / 2)


@CLASSES.add
class Conjunctions(CubeClass):
    """The 3ⁿ ANDs of literals x_i and −x_i, and the function that is always −1.

    That function comes first, and then each conjunction before any that it implies. The VC
    dimension is n, or 2 at n = 1.
    """

    name = "conjunctions"
    showcase = "n=4 m=2..200"
    default_target = "and"

    def size(self, domain: Domain) -> int:
        return int(3 ** min(domain.n, _HUGE_DIMENSION)) + 1

    def vc(self, domain: Domain) -> int:
        return max(domain.n, 2)

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        # In base 3, the digits of member − 1 ask for −1, for +1 or for nothing.
        digits = (members[:, None] - 1) // 3 ** np.arange(domain.n - 1, -1, -1) % 3
        asked, wanted = as_binary(digits < 2)[:, None], as_binary(digits == 1)[:, None]
        return np.asarray((as_binary(x > 0) & asked == wanted) & (members[:, None] > 0))

    def positive_sums(self, weights: Array, domain: Domain) -> Array:
        sums = weights
        for done in range(domain.n):
            halves = sums.reshape(-1, 2, 3**done)
            sums = np.concatenate([halves, halves[:, :1] + halves[:, 1:]], axis=1)
        return np.pad(sums.reshape(len(weights), -1), ((0, 0), (1, 0)))


@CLASSES.add
class Ltfs(CubeClass):
    """All threshold functions sgn(w·x + bias), for n ≤ 4, in the order of their truth tables.

    The VC dimension is n + 1.
    """

    name = "ltfs"
    showcase = "m=2..100"
    default_target = "random_ltf"
    default_n = 4

    def check(self, domain: Domain) -> None:
        if domain.n > limits.LISTED_LTF_DIMENSION:
            raise InputError(
                f"The class ltfs is listed only up to n = {limits.LISTED_LTF_DIMENSION}, "
                f"not n = {domain.n}. Lower n."
            )

    def size(self, domain: Domain) -> int:
        return len(_threshold_functions(domain.n))

    def vc(self, domain: Domain) -> int:
        return domain.n + 1

    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        return _threshold_functions(domain.n)[members][:, as_binary(x > 0)]


@cache
def _threshold_functions(n: int) -> Array:
    """Return the sorted truth tables of all threshold functions on n ≤ 4 bits.

    Integer weights from −3 to 3 are enough to give them all.
    """
    weights = np.array(list(itertools.product(range(-3, 4), repeat=n)))
    scores = weights @ cube_points(n).T
    codes = np.unique([as_binary(scores >= level) for level in range(-3 * n, 3 * n + 2)])
    return np.asarray(codes[:, None] >> np.arange((1 << n) - 1, -1, -1) & 1 == 1)
