"""Targets on the cube that are not, in general, threshold functions."""

from typing import Annotated

import numpy as np
from pydantic import BeforeValidator, Field

from tuiexplore.core.fourier.cube_points import as_binary
from tuiexplore.core.fourier.parities import count_subsets, parities
from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.hypotheses import Halfspace, Hypothesis, Polynomial, Rule
from tuiexplore.core.problems.target import TARGETS, CubeTarget
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.input_files import FromFile
from tuiexplore.core.specs.ranges import Range


@TARGETS.add
class Tribes(CubeTarget):
    """An OR of ANDs on disjoint blocks of coordinates.

    The blocks have the width that brings the function nearest to balance. Coordinates left
    over at the end play no part.
    """

    name = "tribes"
    in_words = "the tribes function"
    group = "Other functions on the cube"
    source = "Ben-Or and Linial (1985)"

    def halfspaces(self, n: int) -> int:
        return n // _tribe_width(n)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        width = _tribe_width(n)
        shape = -1, n // width, width
        return Rule(lambda x: x[:, : n - n % width].reshape(shape).min(axis=2).max(axis=1))


def _tribe_width(n: int) -> int:
    """Return the block width that brings the probability of +1 closest to ½."""
    return min(range(1, min(n, 30) + 1), key=lambda w: abs((1 - 0.5**w) ** (n // w) - 0.5))


@TARGETS.add
class RandomPtf(CubeTarget):
    """The sign of a polynomial with independent standard normal coefficients."""

    name = "random_ptf"
    in_words = "a random polynomial's sign"
    group = "Other functions on the cube"
    random = True

    degree: Annotated[int, Range("degree", 0, limits.DIMENSION, whole=True)] = Field(
        2, description="of the polynomial", examples=["1,2,3"]
    )

    def check(self, n: int) -> None:
        if count_subsets(n, self.degree, limits.COEFFICIENTS) > limits.COEFFICIENTS:
            raise InputError(
                f"{self.spec} at n = {n} has more than {limits.COEFFICIENTS:,} coefficients, "
                "which is the limit. Lower the degree or n."
            )

    def cells(self, n: int) -> int:
        if n <= limits.TRUTH_TABLE_DIMENSION:
            return n
        return n + count_subsets(n, self.degree, limits.COEFFICIENTS) // 8

    def halfspaces(self, n: int) -> int | None:
        return 1 if self.degree <= 1 else None

    def sign_degree(self, n: int) -> int:
        return min(self.degree, n)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        basis = parities(n, self.degree)
        weights = rng.standard_normal(basis.size)
        if n > limits.TRUTH_TABLE_DIMENSION:
            return Polynomial(basis, weights)
        return _from_truth_table(walsh(basis).synthesise(weights[None])[0] >= 0)


@TARGETS.add
class Tree(CubeTarget):
    """A random complete decision tree, whose Fourier degree is at most its depth.

    No path asks for a coordinate twice, and the two leaves under a last question differ.
    """

    name = "tree"
    in_words = "a random decision tree"
    group = "Other functions on the cube"
    random = True

    depth: Annotated[int, Range("depth", 1, 12, whole=True)] = Field(
        3, description="questions on a path; n if that is fewer", examples=["1,2,3,4,5"]
    )

    def most_degree(self, n: int) -> int:
        return min(self.depth, n)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        depth = min(self.depth, n)
        queried = np.zeros(1 << depth, dtype=int)  # Node i has the children 2i and 2i + 1.
        for node in range(1, len(queried)):
            above = {queried[node >> up] for up in range(1, node.bit_length())}
            queried[node] = next(i for i in rng.choice(n, depth, replace=False) if i not in above)
        leaves = np.outer(rng.choice([-1.0, 1.0], len(queried) // 2), [-1, 1]).ravel()

        def predict(x: Array) -> Array:
            nodes = np.ones(len(x), dtype=int)
            for _ in range(depth):
                nodes = 2 * nodes + (x[np.arange(len(x)), queried[nodes]] > 0)
            return np.asarray(leaves[nodes - len(queried)])

        return Rule(predict)


@TARGETS.add
class TwoHalfspaces(CubeTarget):
    """The AND of two threshold functions with independent standard normal weights.

    It works on the cube, and on Gaussian points.
    """

    name = "two_halfspaces"
    needs = traits(Trait.CENTRED)
    in_words = "an AND of two halfspaces"
    group = "Other functions on the cube"
    random = True

    def halfspaces(self, n: int) -> int:
        return 2

    def function(self, n: int, rng: Rng) -> Hypothesis:
        first, second = map(Halfspace, rng.standard_normal((2, n)))
        return Rule(lambda x: np.minimum(first.predict(x), second.predict(x)))


@TARGETS.add
class Dnf(CubeTarget):
    """An OR of terms, each an AND of three random literals."""

    name = "dnf"
    in_words = "a random DNF formula"
    group = "Other functions on the cube"
    random = True

    terms: Annotated[int, Range("terms", 1, 1000, whole=True)] = Field(
        3, description="how many", examples=["1..20"]
    )

    def halfspaces(self, n: int) -> int:
        return self.terms

    def cells(self, n: int) -> int:
        return n + 3 * self.terms

    def most_degree(self, n: int) -> int:
        return min(3 * self.terms, n)

    def function(self, n: int, rng: Rng) -> Hypothesis:
        variables = np.array([rng.choice(n, min(n, 3), replace=False) for _ in range(self.terms)])
        terms = list(zip(variables, rng.choice([-1, 1], variables.shape), strict=True))

        def predict(x: Array) -> Array:
            met = [(x[:, chosen] == signs).all(axis=1) for chosen, signs in terms]
            return np.where(np.any(met, axis=0), 1.0, -1.0)

        return Rule(predict)


@TARGETS.add
class RandomTable(CubeTarget):
    """An independent fair label at every point."""

    name = "random"
    in_words = "random labels"
    group = "Other functions on the cube"
    has_low_degree_weight = False
    random = True

    def check(self, n: int) -> None:
        if n > limits.TRUTH_TABLE_DIMENSION:
            raise InputError(
                f"The target {self.name} is a whole truth table, so n can be at most "
                f"{limits.TRUTH_TABLE_DIMENSION}, not {n}."
            )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return _from_truth_table(rng.random(1 << n) < 0.5)


@TARGETS.add
class TruthTable(FromFile, CubeTarget):
    """Your own truth table, in ±1 or 0/1, whose length sets n.

    In both, 1 stands for +1. Value i, counted from 0, is at the point whose coordinates are the
    binary digits of i, with x₁ the highest and digit 1 for +1. So 0,0,1,1 is x₁. The file may
    instead have a row for each point, in any order, with x₁ first and the output last.
    """

    name = "table"
    in_words = "your truth table"
    group = "Other functions on the cube"
    example = "table:path=f.csv"

    @property
    def dimension(self) -> int:
        return len(self.arrays[0]).bit_length() - 1

    def check(self, n: int) -> None:
        if n > limits.TRUTH_TABLE_DIMENSION:
            raise InputError(
                f"{self.path} is a truth table on {n} bits, and the limit is "
                f"{limits.TRUTH_TABLE_DIMENSION}."
            )

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return _from_truth_table(self.arrays[0])


def _parse_signs(typed: object) -> str:
    signs = str(typed).replace("−", "-").replace("1", "+").replace("0", "-")
    if {*signs} - {*"+-"} or len(signs) not in [
        2**n for n in range(1, limits.TYPED_TABLE_DIMENSION + 1)
    ]:
        raise ValueError(
            f"it takes 2, 4, 8, … or 2^{limits.TYPED_TABLE_DIMENSION} signs, each + or -"
        )
    return signs


@TARGETS.add
class TypedTable(CubeTarget):
    """A truth table that is typed as signs, whose number sets n.

    They are in the order of the target table, so that --++ is x₁.
    """

    name = "signs"
    in_words = "your truth table"
    group = "Other functions on the cube"
    example = "signs:values=-++-"

    values: Annotated[str, BeforeValidator(_parse_signs)] = Field(
        description="+ or - for each point"
    )

    @property
    def dimension(self) -> int:
        return len(self.values).bit_length() - 1

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return _from_truth_table(np.array([sign == "+" for sign in self.values]))


def _from_truth_table(positive: Array) -> Hypothesis:
    """Return the function on the cube that is +1 where this truth table is True."""
    return Rule(lambda x: 2.0 * positive[as_binary(x > 0)] - 1)
