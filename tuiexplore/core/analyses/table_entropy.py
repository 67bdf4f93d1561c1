"""The entropy table of some discrete variables, given as weighted rows."""

import itertools
import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from tuiexplore import information
from tuiexplore.core.numerics.arrays import Array, beyond_rounding
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Variables
from tuiexplore.core.results.numbers import exact
from tuiexplore.core.results.rows import Row


def entropy_rows(variables: dict[str, Array], weights: Array, note: str | None) -> Iterator[Row]:
    """Each variable holds a code from 0 for each row. Pairs come in column order."""
    chances = weights / weights.sum()

    def codes(names: tuple[str, ...]) -> Array:
        joint = np.zeros(len(weights), dtype=np.int64)
        for name in names:
            joint = joint * (variables[name].max() + 1) + variables[name]
            if joint.max() > len(weights):
                joint = np.unique(joint, return_inverse=True)[1]
        return joint

    @cache
    def of_set(names: frozenset[str], order: float) -> float:
        law = np.bincount(codes(tuple(sorted(names))), chances)
        return information.renyi_entropy(law, order)

    def h(*names: str, order: float = 1) -> float:
        return of_set(frozenset(names), order)

    def row(id: str, at: Variables, value: float) -> Row:
        return Row(Where(), id, exact(beyond_rounding(value), note), at)

    for x in variables:
        yield row("entropy", Variables((x,)), h(x))
        yield row("collision_entropy", Variables((x,)), h(x, order=2))
        yield row("min_entropy", Variables((x,)), h(x, order=math.inf))
    for x, y in itertools.combinations(variables, 2):
        yield row("joint_entropy", Variables((x, y)), h(x, y))
        yield row("conditional_entropy", Variables((x,), given=y), h(x, y) - h(y))
        yield row("conditional_entropy", Variables((y,), given=x), h(x, y) - h(x))
        yield row("mi", Variables((x,), y), h(x) + h(y) - h(x, y))
        for z in (z for z in variables if z not in (x, y)):
            yield row("cmi", Variables((x,), y, z), h(x, z) + h(y, z) - h(x, y, z) - h(z))
    if len(variables) > 2:
        yield row("joint_entropy", Variables(tuple(variables)), h(*variables))
