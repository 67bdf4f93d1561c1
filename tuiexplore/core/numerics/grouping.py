"""Sums by key, over more cases than memory holds at once."""

import numpy as np

from tuiexplore.core.numerics.arrays import Array, as_words

_ENTRY_BYTES = 100


def as_keys(rows: Array) -> Array:
    """Turn each row into one sortable key. Rows of up to 8 bytes become integers, for speed."""
    words = as_words(rows)
    return words[:, 0] if words.shape[1] == 1 else words.view(f"V{words.shape[1] * 8}")[:, 0]


def distinct(keys: Array) -> tuple[Array, Array]:
    """Return the sorted distinct keys, and the index of each key among them.

    Integer keys must not be negative. If they are also small, a lookup table replaces the sort.
    """
    keys = keys.ravel()
    if keys.dtype.kind not in "iu" or not len(keys) or (most := int(keys.max())) > 4 * len(keys):
        return np.unique(keys, return_inverse=True)
    keys, places = keys.astype(int), np.zeros(most + 1, dtype=int)
    places[keys] = 1
    found = np.flatnonzero(places)
    places[found] = np.arange(len(found))
    return found, places[keys]


def grouped(keys: Array, weights: Array) -> tuple[Array, Array]:
    """Return the sorted distinct keys, and the total weight of each."""
    found, inverse = distinct(keys)
    return found, np.bincount(inverse, weights.ravel())


class Catalogue:
    """A numbering 0, 1, 2, … of distinct rows, which grows as batches of rows are seen.

    `bytes` estimates the memory that it uses.
    """

    def __init__(self) -> None:
        self._ids: dict[int | bytes, int] = {}
        self._parts: list[Array] = []
        self.bytes = 0

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, rows: Array) -> Array:
        """Return the id of each row, giving the next free ids to rows not seen before."""
        keys, inverse = distinct(as_keys(rows))
        before, ids = len(self), self._ids
        found = np.array([ids.setdefault(key, len(ids)) for key in keys.tolist()])
        example = np.empty(len(keys), dtype=int)
        example[inverse] = np.arange(len(rows))
        self._parts.append(rows[example[found >= before]])
        self.bytes += 2 * self._parts[-1].nbytes + _ENTRY_BYTES * (len(self) - before)
        return found[inverse]

    def rows(self) -> Array:
        """Return the distinct rows seen so far, in order of id."""
        return np.concatenate(self._parts)

    def saved(self) -> list[Array]:
        """Return the arguments for `restore`, or an empty list if nothing has been added."""
        return [self.rows()] if self._parts else []

    def restore(self, rows: Array) -> None:
        """Replace the contents with the rows that `saved` returned."""
        self._ids = {key: id for id, key in enumerate(as_keys(rows).tolist())}
        self._parts, self.bytes = [rows], 2 * rows.nbytes + _ENTRY_BYTES * len(rows)


class Totals:
    """Running sums of weights by key, accumulated one batch at a time."""

    def __init__(self) -> None:
        self._parts: list[tuple[Array, Array]] = []

    @property
    def bytes(self) -> int:
        """The memory that the keys and sums use."""
        return sum(keys.nbytes + sums.nbytes for keys, sums in self._parts)

    def add(self, keys: Array, weights: Array) -> None:
        """Add each weight to the sum of its key."""
        self._parts.append(grouped(keys, weights))
        # Merging whenever the parts have doubled keeps both time and memory linear.
        if sum(len(keys) for keys, _ in self._parts) > 2 * len(self._parts[0][0]) + 10**5:
            self.merged()

    def merged(self) -> tuple[Array, Array]:
        """Merge the batches, and return the sorted distinct keys and the sum of each."""
        self._parts = [grouped(*map(np.concatenate, zip(*self._parts, strict=True)))]
        return self._parts[0]

    def saved(self) -> list[Array]:
        """Return the arguments for `restore`, or an empty list if nothing has been added.

        The batches are left unmerged, because the timing of a merge affects the last digit of a
        sum.
        """
        if not self._parts:
            return []
        keys, sums = map(np.concatenate, zip(*self._parts, strict=True))
        return [keys, sums, np.array([len(self._parts[0][0])])]

    def restore(self, keys: Array, sums: Array, first: Array) -> None:
        """Replace the contents with the arrays that `saved` returned.

        `first` holds the length of the first batch.
        """
        self._parts = list(zip(np.split(keys, first), np.split(sums, first), strict=True))
