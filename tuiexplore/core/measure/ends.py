"""One end of a bracket: a limit on a quantity from one side, widened by its sampling error."""

import math
from typing import Literal, NamedTuple

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results.intervals import unseen_chance

Side = Literal["low", "high"]

# No bracket rests on more ends than this, so each may be wrong with this share of the chance.
_MOST_ENDS = 14


class End(NamedTuple):
    id: str
    side: Side
    value: float
    trials: int | None = None


def chance_of_error(level: float) -> float:
    """What each end is allowed, so that a bracket holds at this confidence level."""
    return (1 - level) / _MOST_ENDS


def moments(values: Array) -> Array:
    """All that `mean_end` needs of independent values."""
    deviation = float(values.std(ddof=1))
    skewness = float(np.mean(((values - values.mean()) / deviation) ** 3)) if deviation else 0.0
    return np.array([values.mean(), deviation, skewness, len(values)])


def mean_end(id: str, side: Side, summary: Array, chance: float, reach: float = 0.0) -> End:
    """Student's limit, with Edgeworth's term where the skew is against it.

    Values that no draw showed may lie as far as `reach` from the mean, on that side.
    """
    mean, deviation, skewness, count = map(float, summary)
    sign, student = -1 if side == "low" else 1, float(scipy.special.stdtrit(count - 1, 1 - chance))
    student += max(sign * skewness, 0) * (2 * student**2 + 1) / (6 * math.sqrt(count))
    unseen = unseen_chance(int(count), 1 - chance) * reach
    return End(
        id, side, mean + sign * (student * deviation / math.sqrt(count) + unseen), int(count)
    )
