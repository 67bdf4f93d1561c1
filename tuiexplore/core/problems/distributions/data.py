"""A user's table as the population."""

from functools import lru_cache
from typing import Literal

import numpy as np
from pydantic import Field

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, ListedDistribution
from tuiexplore.core.problems.losses import MANY_CLASSES, ON_NUMBERS, ZERO_ONE, Loss
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs.input_files import Contents, FromFile

OFFER_OF_LOSS = "add loss=squared or loss=absolute, and use a regressor such as ridge"


def population(x: Array, labels: Array, names: tuple[str, ...], note: str) -> Contents:
    """Summarise a table as its distinct examples, for a `Data` distribution.

    The arrays of the result are the points, their labels, their probabilities, a canonical order of
    the columns, and the number of rows that have each example.

    Integer labels are ±1, or else number three or more classes from 0. Floats are real labels.

    The examples are sorted by the columns in canonical order, so that the draws do not depend on
    how the table's rows or columns are arranged.
    """
    x = x + 0.0  # This turns -0.0 into 0.0.
    order = np.array(
        sorted(range(len(names)), key=lambda i: (np.sort(x[:, i]).tobytes(), names[i].casefold()))
    )
    examples, counts = _distinct(np.column_stack([x[:, order], labels]))
    points = np.ascontiguousarray(examples[:, np.argsort(order)])
    labels = examples[:, -1].astype(float if labels.dtype.kind == "f" else np.int8)
    return Contents((points, labels, counts / len(x), order, counts), names, note)


def _distinct(rows: Array) -> tuple[Array, Array]:
    """Return the sorted distinct rows and their counts, as `np.unique` would.

    It first tries sorting by two columns, which nearly always settles the order.
    """
    ordered = rows[np.lexsort(rows.T[1::-1])]
    if (ordered[1:, :2] == ordered[:-1, :2]).all(axis=1).any():
        ordered = rows[np.lexsort(rows.T[::-1])]
    starts = np.flatnonzero(np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1)))
    return ordered[starts], np.diff(starts, append=len(rows))


@DISTRIBUTIONS.add
class Data(FromFile, ListedDistribution):
    """Uniform on the rows of your table, so that risk is exact.

    Samples are drawn with replacement. Of two labels the larger, or the later in the alphabet, is
    +1, as + is beside −; more are numbered from 0 in that order. With loss=, the label is a
    number instead. Every other column but an id is a coordinate, and is not rescaled; words are
    one-hot coded. Rows that lack a cell in use are left out.
    """

    name = "data"
    in_words = "your table"
    group = "Yours"
    has = traits(Trait.OWN_LABELS)
    example = "data:path=data.csv:label=y"
    default_target = "label"

    label: str = Field(
        description="the column to predict: a name, or a number from 1", min_length=1
    )
    positive: str | None = Field(None, description="the class that is +1; all others are −1")
    loss_name: Literal["squared", "absolute"] | None = Field(
        None, alias="loss", description="squared or absolute, for a label that is a number"
    )
    drop: str | None = Field(None, description="columns to leave out, separated by commas")
    header: Literal["yes", "no"] | None = Field(
        None, description="yes or no: whether the first row names the columns"
    )
    sheet: str | None = Field(None, description="a workbook's sheet, if not the first visible one")
    encoding: str | None = Field(None, description="the codec of a text, such as shift_jis")

    @property
    def identity(self) -> str:
        return ":".join(filter(None, [self.name, _canonical_digest(self), self.loss_name]))

    @classmethod
    def class_lacks(cls, needs: Traits) -> list[Trait]:
        return super().class_lacks(needs - {Trait.REAL_LABELS})

    def advice_on_labels(self, needed: Trait) -> str:
        if self.loss_name:
            return "Leave out loss= to read them as classes."
        return (
            f"If the label is a number, {OFFER_OF_LOSS}."
            if self.class_count > 2 or needed is Trait.REAL_LABELS
            else ""
        )

    @property
    def revision(self) -> str:
        """A hash that includes the order of the columns, which a learner can see."""
        return str(self.contents.digest)

    @property
    def dimension(self) -> int:
        return int(self.arrays[0].shape[1])

    @property
    def repeats_points(self) -> bool:
        return _has_repeated_points(self)

    @property
    def class_count(self) -> int:
        return max(int(self.arrays[1].max()) + 1, 2)

    @property
    def own_loss(self) -> Loss:
        if self.loss_name:
            return ON_NUMBERS[self.loss_name]
        return ZERO_ONE if self.class_count == 2 else MANY_CLASSES

    @property
    def label_share(self) -> float | None:
        """The share of +1, or of the largest class if there are more. None for real labels."""
        labels, chances = self.arrays[1:3]
        if self.loss_name:
            return None
        if self.class_count == 2:
            return float(chances @ (labels > 0))
        return float(np.bincount(labels, chances).max())

    def row_counts(self) -> Array:
        return self.arrays[4]

    def listing(self) -> Array:
        return self.arrays[0]

    def own_labels(self) -> Array:
        return self.arrays[1]

    def support_chances(self, n: int) -> Array:
        return self.arrays[2]


@lru_cache(maxsize=8)
def _canonical_digest(data: Data) -> str:
    """Return a hash of the table that does not depend on the order of its rows or columns."""
    points, labels, chances, order = data.arrays[:4]
    return Contents((points[:, order], labels, chances)).digest


@lru_cache(maxsize=8)
def _has_repeated_points(data: Data) -> bool:
    points = data.arrays[0]
    return bool((points[1:] == points[:-1]).all(axis=1).any())
