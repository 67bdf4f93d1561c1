"""The trials of one point, as a table with a column for each thing that is known of a trial."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, bracket, exact

Limits = tuple[Array, Array]
"""The least and the most that each trial's true value can be."""
UNBOUNDED = (-math.inf, math.inf)
_LONGEST_KEPT = 10**6


@dataclass(frozen=True, eq=False)
class TrialColumn:
    """One number for each trial. It is computed when it is first read."""

    compute: Callable[[], Array]
    range: tuple[float, float] = UNBOUNDED
    """The least and the most that it could be in any trial."""
    find_limits: Callable[[float], Limits] | None = None
    """Set if the numbers were only measured, as a risk on fresh points is. See `limits`."""
    _values: list[Array] = field(default_factory=list, init=False)
    _limits: dict[float, Limits] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, values: Array, range: tuple[float, float] = UNBOUNDED) -> "TrialColumn":
        return cls(lambda: values, range)

    @property
    def values(self) -> Array:
        """A long column is computed anew each time, since keeping each would take much memory."""
        if self._values:
            return self._values[0]
        if len(values := np.atleast_1d(self.compute())) <= _LONGEST_KEPT:
            self._values.append(values)
        return values

    @property
    def is_measured(self) -> bool:
        return self.find_limits is not None

    def limits(self, level: float) -> Limits:
        """Limits that hold for all trials at once, but for the `spare_chance` of this level."""
        if self.find_limits is None:
            return (values := self.values), values
        if level not in self._limits:
            self._limits[level] = self.find_limits(level)
        return self._limits[level]


def spare_chance(level: float) -> float:
    """Of an interval's chance of error, a tenth goes to the limits on measured columns."""
    return (1 - level) / 10


@dataclass(frozen=True, eq=False)
class TrialTable:
    """Simulated trials, or else an exact law: each possible trial, with its chance."""

    columns: Mapping[str, TrialColumn]
    size: int
    chances: Array | None = None
    """Set for an exact law."""
    over_posterior: "TrialTable | None" = None
    """The same trials, with their errors averaged over the learner's posterior."""
    split: "Callable[[Array], TrialTable] | None" = None
    """Set for a continuous law, whose rows are intervals. It cuts the marked rows finer."""
    slip: float = 0.0
    """The share of trials whose limits may be wrong, if they do not hold for all at once."""
    refusals: str = ""
    """Set if trials are left out because their fits were refused: how many, and why."""
    remembered: dict[Hashable, Any] = field(default_factory=dict, init=False)
    """What claims have computed from it."""

    def chance(self, surely: Array, maybe: Array, level: float) -> Number:
        """The chance of an event, given the trials in which it surely and possibly holds.

        Where those differ, it is a bracket.
        """
        if self.chances is not None:
            low, high = (min(float(self.chances @ each), 1.0) for each in (surely, maybe))
            return exact(low) if low == high else bracket(low, high, None)
        fewest, most = int(np.count_nonzero(surely)), int(np.count_nonzero(maybe))
        if maybe is not surely:
            level += spare_chance(level)
        lower, upper = (intervals.proportion(count, self.size, level) for count in (fewest, most))
        low, high = max(lower.span[0] - self.slip, 0.0), min(upper.span[1] + self.slip, 1.0)
        return (
            lower._replace(low=low, high=high) if fewest == most else bracket(low, high, self.size)
        )
