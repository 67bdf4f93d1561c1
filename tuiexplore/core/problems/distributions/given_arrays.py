"""Features and labels that Python hands over as arrays, as the population."""

from typing import Any

import numpy as np
from pydantic import Field

from tuiexplore.core.problems.distributions.data import Data, population
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError, quoted


class GivenArrays(Data):
    """Uniform on the rows of arrays (X, y) that were given in Python."""

    name = "arrays"

    id: str = Field(description="a digest of the arrays")
    path: str = Field("", exclude=True)
    label: str = Field("", exclude=True)

    @property
    def identity(self) -> str:
        """As for a file with the same numbers."""
        return super().identity.replace(self.name, Data.name, 1)


def is_pair_of_arrays(given: object) -> bool:
    if not isinstance(given, tuple | list) or len(given) != 2:
        return False
    return not any(isinstance(each, str | tuple | Component) or callable(each) for each in given)


def as_distribution(features: Any, labels: Any) -> GivenArrays:
    try:
        x = np.array(features.toarray() if hasattr(features, "toarray") else features, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"X must hold only numbers ({error}). Code its words with pandas.get_dummies."
        ) from None
    x, y = x[:, None] if x.ndim == 1 else x, np.asarray(labels)
    if x.ndim != 2 or not x.size or y.shape not in ((len(x),), (len(x), 1)):
        raise InputError(
            f"X needs a row for each label in y. Their shapes are {x.shape}, {y.shape}."
        )
    if x.size > 2 * limits.TABLE_CELLS:
        raise InputError(f"X has {x.size:,} cells, and the limit is {2 * limits.TABLE_CELLS:,}.")
    if not (finite := np.isfinite(x).all(axis=1)).all():
        raise InputError(f"Row {finite.argmin()} of X is not finite. Fill or drop such rows.")
    try:
        classes, codes = np.unique(y.ravel(), return_inverse=True)
    except TypeError:
        raise InputError("y mixes words with numbers or missing values. Drop those rows.") from None
    if (classes != classes).any():
        raise InputError("y has missing values. Drop those rows.")
    if not 1 < len(classes) <= limits.LABEL_CLASSES:
        raise InputError(
            f"y has {len(classes):,} distinct values, and needs from 2 to {limits.LABEL_CLASSES}."
        )
    if len(classes) == 2:
        codes, said = 2 * codes - 1, f"{quoted(classes[1])} is +1 and {quoted(classes[0])} is −1"
    else:
        said = f"the classes from 0 are {', '.join(map(quoted, classes))}"
    names = tuple(map(str, getattr(features, "columns", range(1, x.shape[1] + 1))))
    note = f"in y, {said}; {len(x):,} rows; {x.shape[1]:,} features"
    contents = population(x, codes, names, note)
    return GivenArrays.model_validate({"id": f"x{contents.digest[:10]}", "contents": contents})
