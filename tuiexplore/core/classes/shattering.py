"""Shattered sets and the growth function of a matrix with a row for each hypothesis.

Searches stop after a fixed amount of work, never by the clock, and then return the lower and upper
bounds that they have reached.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.grouping import as_keys
from tuiexplore.core.numerics.multisets import combinations

_SEARCH_CELLS = 6e8
_GROWTH_CELLS = 3e7
_LONGEST_GROWTH = 16


class Shattering(NamedTuple):
    """The result of a search for the largest shattered set."""

    points: tuple[int, ...]
    """The largest shattered set that was found."""
    most: int
    """An upper bound on the size of any shattered set."""


class _OutOfWorkError(Exception):
    pass


def shattering(matrix: Array, most: int | None = None) -> Shattering:
    """Search for the largest shattered set of columns. `most` is the VC dimension, if known."""
    matrix = matrix[_first_of_each(matrix)]
    # No shattered set holds both a column and its copy or negation, so keep one of each.
    columns = _first_of_each((matrix ^ matrix[0]).T)
    cells, work = matrix[:, columns].T.astype(np.int32), 0.0
    most = min(len(matrix).bit_length() - 1, len(columns)) if most is None else most

    def extend(parts: Array, candidates: Array, more: int) -> tuple[int, ...] | None:
        """Return `more` candidate columns that every part of the rows shatters, or None.

        `parts` gives the number of each row's part: 0, 1, 2, …
        """
        nonlocal work
        if (work := work + len(candidates) * len(parts) + 30_000) > _SEARCH_CELLS:
            raise _OutOfWorkError
        sizes = np.bincount(parts)
        ones = np.add.reduceat(
            cells[candidates][:, parts.argsort()], sizes.cumsum() - sizes, axis=1
        )
        candidates = candidates[(np.minimum(ones, sizes - ones) >= 1 << more - 1).all(axis=1)]
        for place, column in enumerate(candidates[: max(len(candidates) - more + 1, 0)]):
            later = candidates[place + 1 :]
            rest = () if more == 1 else extend(2 * parts + cells[column], later, more - 1)
            if rest is not None:
                return (int(columns[column]), *rest)
        return None

    best: tuple[int, ...] = ()
    try:
        while len(best) < most:
            found = extend(np.zeros(len(matrix), dtype=int), np.arange(len(columns)), len(best) + 1)
            if found is None:
                return Shattering(best, len(best))
            best = found
    except _OutOfWorkError:
        pass
    return Shattering(best, most)


def _first_of_each(rows: Array) -> Array:
    """Return the index of the first occurrence of each distinct row, in order."""
    return np.sort(np.unique(as_keys(np.packbits(rows, axis=1)), return_index=True)[1])


def sauer(d: int, m: int) -> int:
    """Return Sauer's bound Σ_{i≤d} C(m, i), as an exact integer."""
    return sum(math.comb(m, i) for i in range(min(d, m) + 1))


def growth(matrix: Array, found: Shattering) -> Iterator[tuple[int, int, int]]:
    """Yield each m up to 16, with lower and upper bounds on the growth function at m.

    The growth function is the largest number of patterns of labels on any m points.
    """
    size, points = matrix.shape
    cells = np.ascontiguousarray(matrix.T).astype(np.uint16)
    chosen: list[int] = []
    most = 1
    for m in range(1, min(points, _LONGEST_GROWTH) + 1):
        most = min(2 * most, sauer(found.most, m), size)
        if m <= len(found.points):
            chosen, least = list(found.points[:m]), 2**m
        else:
            others = np.setdiff1d(np.arange(points), chosen)
            codes = sum((cells[c] << i + 1 for i, c in enumerate(chosen)), cells[others])
            counts = _count_distinct(codes)
            chosen, least = [*chosen, others[counts.argmax()]], int(counts.max())
        if least < most and math.comb(points, m) * size <= _GROWTH_CELLS:
            for subsets in combinations(points, m, max(1, 2**19 // size)):
                counts = _count_distinct(
                    sum((cells[subsets[:, i]] << i for i in range(1, m)), cells[subsets[:, 0]])
                )
                if counts.max() > least:
                    chosen, least = list(subsets[counts.argmax()]), int(counts.max())
                if least == most:
                    break
            most = least
        yield m, least, most


def _count_distinct(codes: Array) -> Array:
    """Count the distinct values in each row."""
    ordered = np.sort(codes, axis=1, kind="stable")
    return np.asarray(1 + np.count_nonzero(ordered[:, 1:] != ordered[:, :-1], axis=1))
