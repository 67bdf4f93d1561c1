"""Features and labels that Python hands over as arrays, as the population."""

from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field

from tuiexplore.core.problems.distribution import DISTRIBUTIONS
from tuiexplore.core.problems.distributions.data import Data, population
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.input_files import Contents

_KEPT = 32


class GivenArrays(Data):
    """Uniform on the rows of arrays (X, y) that were given in Python."""

    name = "arrays"
    example = "arrays:id=…"
    given: ClassVar[dict[str, Contents]] = {}
    """The latest few, by id. An experiment is made again from its SPECs."""

    id: str = Field(description="a digest of the arrays")
    path: str = Field("", exclude=True)
    label: str = Field("", exclude=True)

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        if (id := keys.get("id", "")) not in cls.given:
            raise InputError("These arrays are gone. Give (X, y) again, from Python.")
        return [cls.model_validate({"id": id, "contents": cls.given[id]})]

    @property
    def identity(self) -> str:
        """As for a file with the same numbers."""
        return super().identity.replace(self.name, Data.name, 1)


def is_pair_of_arrays(given: object) -> bool:
    if not isinstance(given, tuple | list) or len(given) != 2:
        return False
    return not any(isinstance(each, str | tuple) or callable(each) for each in given)


def add_arrays(features: Any, labels: Any) -> str:
    """Their SPEC."""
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
    id = f"x{contents.digest[:10]}"
    earlier = [each for each in GivenArrays.given.items() if each[0] != id]
    GivenArrays.given = dict([*earlier[1 - _KEPT :], (id, contents)])
    DISTRIBUTIONS.add(GivenArrays)
    return f"{GivenArrays.name}:id={id}"
