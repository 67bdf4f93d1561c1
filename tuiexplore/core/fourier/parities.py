"""Families of parities χ_S, and sums and polynomials over them at any points."""

from functools import cached_property, lru_cache

import numpy as np

from tuiexplore.core.fourier.cube_points import as_binary, characters
from tuiexplore.core.numerics.arrays import Array, chunks
from tuiexplore.core.results.indices import Subset


def count_subsets(n: int, degree: int, ceiling: int) -> int:
    """Return Φ_degree(n), the number of subsets of n coordinates of size at most `degree`.

    The sum stops once it exceeds `ceiling`, so a result above that is only a lower bound.
    """
    total = term = 1
    for size in range(1, min(degree, n) + 1):
        term = term * (n - size + 1) // size
        total += term
        if total > ceiling:
            break
    return total


class Parities:
    """The subsets of n coordinates up to a degree, by size and then in dictionary order.

    Subset j is subset `parent[j]` with coordinate `last[j]` added. `levels[k]` is the slice of the
    subsets of size k.
    """

    def __init__(self, n: int, degree: int) -> None:
        self.n, self.degree = n, min(degree, n)
        parents, lasts = [np.zeros(1, dtype=int)], [np.full(1, -1)]
        self.levels = [slice(0, 1)]
        for _ in range(self.degree):
            level, children = self.levels[-1], n - 1 - lasts[-1]
            parents.append(np.repeat(np.arange(level.start, level.stop), children))
            lasts.append(np.arange(children.sum()) - np.repeat(children.cumsum(), children) + n)
            self.levels.append(slice(level.stop, level.stop + len(lasts[-1])))
        self.parent, self.last = np.concatenate(parents), np.concatenate(lasts)
        self.size = len(self.parent)

    def subset(self, index: int) -> Subset:
        """Return the subset at this index, with coordinates counted from 1."""
        members = []
        while index:
            members.append(int(self.last[index]) + 1)
            index = self.parent[index]
        return Subset(tuple(reversed(members)))

    @cached_property
    def masks(self) -> Array:
        """Each subset as a bit mask, with x₁ as the highest bit. This needs n ≤ 62."""
        masks = np.zeros(self.size, dtype=np.int64)
        for level in self.levels[1:]:
            masks[level] = masks[self.parent[level]] | 1 << (self.n - 1 - self.last[level])
        return masks

    def find(self, masks: Array) -> Array:
        """Return the indices of the subsets with these masks."""
        order = np.argsort(self.masks)
        return order[np.searchsorted(self.masks, masks, sorter=order)]

    def values(self, x: Array, degree: int | None = None) -> Array:
        """Return χ_S(x) as a (points, subsets) matrix, for the subsets up to `degree` if given."""
        levels = self.levels[: None if degree is None else max(degree, 0) + 1]
        values = np.ones((len(x), levels[-1].stop))
        for level in levels[1:]:
            values[:, level] = values[:, self.parent[level]] * x[:, self.last[level]]
        return values

    # Both methods below write χ_S as χ_parent · x_last. The top degree, which holds nearly all
    # the subsets, is then one matrix product and is never built.

    def sums(self, x: Array, y: Array) -> Array:
        """Return Σ_i y_i χ_S(x_i) for every S. The sums are exact integers, held as floats."""
        products = np.zeros((self._parent_count, self.n))
        for rows in self._chunks(len(x)):
            products += (self.values(x[rows], self.degree - 1) * y[rows, None]).T @ x[rows]
        return np.concatenate([[y.sum()], products[self.parent[1:], self.last[1:]]])

    def evaluate(self, weights: Array, x: Array) -> Array:
        """Return Σ_S w_S χ_S(x) for each row of x."""
        if self.degree == 1:
            return np.asarray(x @ weights[1:] + weights[0])
        matrix = np.zeros((self._parent_count, self.n))
        matrix[self.parent[1:], self.last[1:]] = weights[1:]
        scores = np.empty(len(x))
        for rows in self._chunks(len(x)):
            partial = self.values(x[rows], self.degree - 1) @ matrix
            scores[rows] = np.einsum("ij,ij->i", partial, x[rows])
        return np.asarray(scores + weights[0])

    @property
    def _parent_count(self) -> int:
        """The number of subsets below the top degree, or 1 if there are none."""
        return max(1, self.levels[-1].start)

    def _chunks(self, points: int) -> list[slice]:
        return list(chunks(points, self._parent_count + self.n, least=8))


@lru_cache(maxsize=16)
def parities(n: int, degree: int) -> Parities:
    """Return the `Parities` of n coordinates up to a degree, from a cache."""
    return Parities(n, degree)


class ChosenParities:
    """An arbitrary list of subsets of a few coordinates, as bit masks with x₁ highest."""

    def __init__(self, n: int, masks: Array) -> None:
        self.n, self.masks, self.size = n, masks, len(masks)

    def subset(self, index: int) -> Subset:
        """Return the subset at this index, with coordinates counted from 1."""
        bits = f"{self.masks[index]:0{self.n}b}"
        return Subset(tuple(place for place, bit in enumerate(bits, 1) if bit == "1"))

    def sums(self, x: Array, y: Array) -> Array:
        """Return Σ_i y_i χ_S(x_i) for every S."""
        parts = (y[rows] @ self._values(x[rows]) for rows in chunks(len(x), self.size))
        return sum(parts, np.zeros(self.size))

    def evaluate(self, weights: Array, x: Array) -> Array:
        """Return Σ_S w_S χ_S(x) for each row of x."""
        parts = [self._values(x[rows]) @ weights for rows in chunks(len(x), self.size)]
        return np.concatenate(parts)

    def _values(self, x: Array) -> Array:
        return characters(as_binary(x > 0), self.masks)


Basis = Parities | ChosenParities
