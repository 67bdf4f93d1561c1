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
"""Lower and upper limits on each trial's true value."""
UNBOUNDED = (-math.inf, math.inf)
_LONGEST_CACHED = 10**6


@dataclass(frozen=True, eq=False)
class TrialColumn:
    """One number for each trial. It is computed when it is first read."""

    compute: Callable[[], Array]
    range: tuple[float, float] = UNBOUNDED
    """The smallest and largest values that any trial could have."""
    find_limits: Callable[[float], Limits] | None = None
    """Set if the numbers are only estimates, as a risk on fresh points is. See `limits`."""
    _values: list[Array] = field(default_factory=list, init=False)
    _limits: dict[float, Limits] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, values: Array, range: tuple[float, float] = UNBOUNDED) -> "TrialColumn":
        """Wrap values that are already computed."""
        return cls(lambda: values, range)

    @property
    def values(self) -> Array:
        """The number for each trial. Very long columns are not cached, to save memory."""
        if self._values:
            return self._values[0]
        if len(values := np.atleast_1d(self.compute())) <= _LONGEST_CACHED:
            self._values.append(values)
        return values

    @property
    def is_measured(self) -> bool:
        """Whether each trial's number is itself an estimate, with sampling error."""
        return self.find_limits is not None

    def limits(self, level: float) -> Limits:
        """Return lower and upper limits on each trial's true value.

        They hold for all trials at once, except with probability `measurement_error_budget(level)`.
        """
        if self.find_limits is None:
            return (values := self.values), values
        if level not in self._limits:
            self._limits[level] = self.find_limits(level)
        return self._limits[level]


def measurement_error_budget(level: float) -> float:
    """Return the error probability set aside for measured columns: a tenth of 1 − level."""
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
    """Set for a continuous law, whose rows are intervals. It subdivides the marked rows."""
    slip: float = 0.0
    """The share of trials whose limits may be wrong, if they do not hold for all at once."""
    refusals: str = ""
    """Set if trials are left out because their fits were refused: how many, and why."""
    remembered: dict[Hashable, Any] = field(default_factory=dict, init=False)
    """A cache of what claims have computed from this table."""

    def chance(self, surely: Array, maybe: Array, level: float) -> Number:
        """Return an event's probability, from masks of the trials where it surely and maybe holds.

        If the masks differ, the result is a bracket.
        """
        if self.chances is not None:
            low, high = (min(float(self.chances @ each), 1.0) for each in (surely, maybe))
            return exact(low) if low == high else bracket(low, high, None)
        fewest, most = int(np.count_nonzero(surely)), int(np.count_nonzero(maybe))
        if maybe is not surely:
            level += measurement_error_budget(level)
        lower, upper = (intervals.proportion(count, self.size, level) for count in (fewest, most))
        low, high = max(lower.span[0] - self.slip, 0.0), min(upper.span[1] + self.slip, 1.0)
        return (
            lower._replace(low=low, high=high) if fewest == most else bracket(low, high, self.size)
        )
