"""The entropy table of some discrete variables, given as weighted rows."""

import itertools
import math
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

import numpy as np

from tuiexplore import information
from tuiexplore.core.numerics.arrays import Array, beyond_rounding
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Variables
from tuiexplore.core.results.numbers import exact, unavailable
from tuiexplore.core.results.rows import Row

FREQUENCIES = "exact for the table's own frequencies; as an estimate for a population it is biased"
Names = tuple[str, ...]


def entropy_rows(
    variables: dict[str, Array],
    weights: Array,
    note: str | None,
    triples: bool = True,
    varied: Collection[str] = (),
) -> Iterator[Row]:
    """Yield the entropies and mutual informations of the variables, in nats.

    Each variable holds a code from 0 for each row of the table, or −1 where its cell is missing. A
    quantity is computed on the rows that have all of its columns. Pairs come in column order, and
    `triples` adds their MI given each other variable.

    The values of the `varied` variables are nearly all distinct, and the rows of their MI say so.
    """
    incomplete = {name for name, codes in variables.items() if codes.min() < 0}
    # A missing cell takes the code 0, and its row the weight 0.
    shifted = {name: codes + 1 for name, codes in variables.items()}
    sizes = {name: int(codes.max()) + 1 for name, codes in shifted.items()}

    @lru_cache(maxsize=8)
    def kept(needed: frozenset[str]) -> tuple[Array, int]:
        whole = np.all(
            [np.ones(len(weights), dtype=bool), *(shifted[n] > 0 for n in needed)], axis=0
        )
        return weights * whole, int(whole.sum())

    @cache
    def of_set(names: frozenset[str], needed: frozenset[str], order: float) -> float:
        first, *others = sorted(names)
        joint, size = shifted[first], sizes[first]
        for name in others:
            joint, size = joint * sizes[name] + shifted[name], size * sizes[name]
            if size > 4 * len(weights):
                distinct, joint = np.unique(joint, return_inverse=True)
                size = len(distinct)
        law = np.bincount(joint, kept(needed)[0])
        return information.renyi_entropy(law / law.sum(), order)

    def row(id: str, at: Variables, plus: list[Names], minus: list[Names], order: float = 1) -> Row:
        """Return the row for the joint entropies of `plus`, less those of `minus`."""
        needed = frozenset(incomplete.intersection(itertools.chain(*plus)))
        used, count = kept(needed)
        if not used.any():
            return Row(Where(), id, unavailable("undefined", "no row has all of its columns"), at)
        added, taken = (
            sum(of_set(frozenset(s), needed, order) for s in sets) for sets in (plus, minus)
        )
        number = exact(beyond_rounding(added - taken), note)
        if needed:
            number = number.noted(
                f"on the {count:,} of {len(weights):,} rows that have its columns"
            )
        if id in ("mi", "cmi") and any(name in varied for name in itertools.chain(*plus)):
            number = number.noted(
                "a column's values are nearly all distinct, so this means nothing"
            )
        return Row(Where(), id, number, at)

    for x in variables:
        for id, order in (("entropy", 1), ("collision_entropy", 2), ("min_entropy", math.inf)):
            yield row(id, Variables((x,)), [(x,)], [], order)
    for x, y in itertools.combinations(variables, 2):
        yield row("joint_entropy", Variables((x, y)), [(x, y)], [])
        yield row("conditional_entropy", Variables((x,), given=y), [(x, y)], [(y,)])
        yield row("conditional_entropy", Variables((y,), given=x), [(x, y)], [(x,)])
        yield row("mi", Variables((x,), y), [(x,), (y,)], [(x, y)])
        for z in (z for z in variables if triples and z not in (x, y)):
            yield row("cmi", Variables((x,), y, z), [(x, z), (y, z)], [(x, y, z), (z,)])
    if len(variables) > 2:
        yield row("joint_entropy", Variables(tuple(variables)), [tuple(variables)], [])
