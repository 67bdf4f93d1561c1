"""One end of a bracket: a limit on a quantity from one side, widened by its sampling error."""

import math
from typing import Literal, NamedTuple

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results.intervals import unseen_chance

Side = Literal["low", "high"]

# No bracket rests on more ends than this, so a union bound splits its error this many ways.
_MOST_ENDS = 14


class End(NamedTuple):
    """A lower or upper limit on the quantity `id`. `trials` is None if the limit is certain."""

    id: str
    side: Side
    value: float
    trials: int | None = None


def chance_of_error(level: float) -> float:
    """Return the error probability allowed to each end of a bracket at this confidence level."""
    return (1 - level) / _MOST_ENDS


def moments(values: Array) -> Array:
    """Return the mean, standard deviation, skewness and count, as `mean_end` takes them."""
    deviation = float(values.std(ddof=1))
    skewness = float(np.mean(((values - values.mean()) / deviation) ** 3)) if deviation else 0.0
    return np.array([values.mean(), deviation, skewness, len(values)])


def mean_end(id: str, side: Side, summary: Array, chance: float, reach: float = 0.0) -> End:
    """Return a one-sided confidence limit on a mean, from the `moments` of independent values.

    It is Student's limit with error probability `chance`, plus Edgeworth's term where the skew
    would make that too tight. It also allows for values too rare to have been drawn, which may lie
    as far as `reach` from the mean, on that side.
    """
    mean, deviation, skewness, count = map(float, summary)
    sign, student = -1 if side == "low" else 1, float(scipy.special.stdtrit(count - 1, 1 - chance))
    student += max(sign * skewness, 0) * (2 * student**2 + 1) / (6 * math.sqrt(count))
    unseen = unseen_chance(int(count), 1 - chance) * reach
    return End(
        id, side, mean + sign * (student * deviation / math.sqrt(count) + unseen), int(count)
    )
