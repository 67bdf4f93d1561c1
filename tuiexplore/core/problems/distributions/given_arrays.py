"""Features and labels that are passed from Python as arrays, as the population."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.distributions.data import Data, population
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.input_files import Contents


class GivenArrays(Data):
    """Uniform on the rows of arrays (X, y) that were given in Python."""

    name = "arrays"

    id: str = Field(description="a digest of the arrays")
    path: str = Field("", exclude=True)
    label: str = Field("", exclude=True)
    not_numbers: str = Field("", exclude=True)
    """If the points are only codes for a DataFrame's cells, why the cells could not be used."""

    @property
    def identity(self) -> str:
        """The identity that a file with the same numbers would have."""
        return super().identity.replace(self.name, Data.name, 1)

    @property
    def has_frame_of_numbers(self) -> bool:
        """Whether the points came as a DataFrame that can also be used as a plain array."""
        return self.contents.frame is not None and not self.not_numbers

    def as_given(self, x: Array) -> Any:
        if (frame := self.contents.frame) is None:
            return x.copy()
        return frame.iloc[self.support_index(x)].reset_index(drop=True)


def is_pair_of_arrays(given: object) -> bool:
    """Return whether a value looks like (X, y), rather than a pair of distributions."""
    if not isinstance(given, tuple | list) or len(given) != 2:
        return False
    return not any(isinstance(each, str | tuple | Component) or callable(each) for each in given)


def as_distribution(
    features: Any, labels: Any, loss: str | None = None, keeps_cells: bool = False
) -> GivenArrays:
    """Return the uniform distribution on these rows. With a `loss`, the labels are numbers.

    Set `keeps_cells` for a learner that gets the DataFrame itself, and so can tell "01" from "1".
    """
    is_frame = hasattr(features, "iloc") and hasattr(features, "columns")
    y, not_numbers = np.asarray(labels), ""
    if is_frame:
        _check_shapes(features.shape, y)
    try:
        x = _as_numbers(features, y)
        if (
            is_frame
            and keeps_cells
            and any(
                column.nunique() != len(np.unique(x[:, i]))
                for i, (_, column) in enumerate(features.items())
            )
        ):
            raise InputError("X has cells that differ, but are equal as numbers.")
    except InputError as error:
        if not is_frame:
            raise
        x, not_numbers = _as_codes(features), str(error)
    codes, note = _real_labels(y.ravel(), loss) if loss else _classes(y.ravel())
    names = tuple(map(str, getattr(features, "columns", range(1, x.shape[1] + 1))))
    contents = population(
        x, codes, names, f"{note}; {len(x):,} rows; {x.shape[1]:,} feature{'s' * (x.shape[1] > 1)}"
    )
    fields = {"id": f"x{contents.digest[:10]}", "loss": loss, "not_numbers": not_numbers}
    given = GivenArrays.model_validate(fields | {"contents": contents})
    return _with_frame(given, features, x) if is_frame else given


def _check_shapes(shape: tuple[int, ...], y: Array) -> None:
    if len(shape) != 2 or not math.prod(shape) or y.shape not in (shape[:1], (shape[0], 1)):
        raise InputError(f"X needs a row for each label in y. Their shapes are {shape}, {y.shape}.")
    if (cells := math.prod(shape)) > 2 * limits.TABLE_CELLS:
        raise InputError(f"X has {cells:,} cells, and the limit is {2 * limits.TABLE_CELLS:,}.")


def _as_numbers(features: Any, y: Array) -> Array:
    try:
        x = np.array(features.toarray() if hasattr(features, "toarray") else features, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"X must hold only numbers ({error}). Code its words with pandas.get_dummies."
        ) from None
    x = x[:, None] if x.ndim == 1 else x
    _check_shapes(x.shape, y)
    if not (finite := np.isfinite(x).all(axis=1)).all():
        raise InputError(f"Row {finite.argmin()} of X is not finite. Fill or drop such rows.")
    return x


def _as_codes(frame: Any) -> Array:
    """Replace each cell by its rank in its column, or by −1 if it is missing.

    The codes serve only to tell the rows apart.
    """
    try:
        codes = [column.factorize(sort=True)[0] for _, column in frame.items()]
    except TypeError as error:
        raise InputError(f"Each cell of X must be a number, a word or a date: {error}.") from None
    return np.column_stack(codes).astype(float)


def _with_frame(given: GivenArrays, frame: Any, x: Array) -> GivenArrays:
    """Return a copy of the distribution that keeps a row of the frame for each listed point."""
    from pandas.util import hash_pandas_object

    rows = np.zeros(len(given.listing()), dtype=int)
    rows[given.support_index(x + 0.0)] = np.arange(len(x))
    listed = frame.iloc[rows]
    cells = hash_pandas_object(listed, index=False).to_numpy()
    digest = Contents((cells,), frame_digest=repr([*frame.dtypes.items()])).digest
    contents = replace(given.contents, frame=listed, frame_digest=digest)
    id = f"x{contents.digest[:10]}" if given.not_numbers else given.id
    return given.model_copy(update={"contents": contents, "id": id})


def _real_labels(y: Array, loss: str) -> tuple[Array, str]:
    """Return the labels as floats, and a note that says so."""
    try:
        values = y.astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"The {loss} loss needs numbers in y, and none missing: {error}."
        ) from None
    if not (valid := np.abs(values) <= limits.REAL_LABEL).all():
        raise InputError(
            f"Row {valid.argmin()} of y is missing, or above {limits.REAL_LABEL:g}. Drop such rows."
        )
    return values + 0.0, f"the label y is a number, under the {loss} loss"


def _classes(y: Array) -> tuple[Array, str]:
    """Return the labels coded as ±1, or else from 0, and a note that describes the coding."""
    try:
        classes, codes = np.unique(y, return_inverse=True)
    except TypeError:
        raise InputError("y mixes words with numbers or missing values. Drop those rows.") from None
    if (classes != classes).any():
        raise InputError("y has missing values. Drop those rows.")
    if not 1 < len(classes) <= limits.LABEL_CLASSES:
        is_numeric = len(classes) > 1 and y.dtype.kind in "iuf"
        raise InputError(
            f"y has {len(classes):,} distinct values, and needs from 2 to {limits.LABEL_CLASSES}."
            + ' As it is a number, use a regressor, with loss="squared" or "absolute".' * is_numeric
        )
    if len(classes) == 2:
        return 2 * codes - 1, f"in y, {quoted(classes[1])} is +1 and {quoted(classes[0])} is −1"
    return codes, f"in y, the classes from 0 are {', '.join(map(quoted, classes))}"
