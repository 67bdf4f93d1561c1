"""Axes: the map from values to the unit interval, and their ticks."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from tuiexplore.core.specs.ranges import round_steps

# In rows: how far a value may lie beyond the middle of the first or last one.
_OVERHANG = 0.4
# In rows: how far the value that labels a row may lie from its middle.
_OFF_CENTRE = 0.12
_MOST_STRETCH = 1.25


@dataclass(frozen=True)
class Axis:
    """A linear or logarithmic axis.

    Its limits are always finite and unequal, and are base-10 logarithms on a logarithmic axis.
    """

    low: float
    high: float
    log: bool

    @classmethod
    def spanning(cls, values: Sequence[float], log: bool) -> "Axis":
        """The smallest axis that holds these values, padded if they are all equal."""
        places = [math.log10(value) for value in values] if log else values
        low, high = min(places), max(places)
        pad = 0.0 if high - low > 1e-9 * abs(high) + 1e-300 else 0.5
        return cls(low - pad, high + pad, log)

    def place(self, value: float) -> float:
        """A value's position along the axis, from 0 at its low end to 1 at its high end."""
        return ((math.log10(value) if self.log else value) - self.low) / (self.high - self.low)

    def ticks(self, most: int) -> list[float]:
        """Up to about `most` round values for ticks: powers of ten where there are enough."""
        most = max(most, 2)
        if self.log:
            decades = range(math.ceil(self.low - 1e-9), math.floor(self.high + 1e-9) + 1)
            if self.high - self.low < 4:
                steps = round_steps(10 ** (self.low - 1e-9), 10 ** min(self.high + 1e-9, 307))
                if 2 <= len(steps) <= most and len(decades) < 3:
                    return steps
            if len(decades) >= 2:
                stride = math.ceil(len(decades) / most)
                return [float(f"1e{power}") for power in decades if power % stride == 0]
        low, high = (10**self.low, 10 ** min(self.high, 308)) if self.log else (self.low, self.high)
        step = round_steps((high - low) / most, (high - low) / most * 10)[0]
        return [
            step * i
            for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        ]

    def on_rows(self, rows: int) -> tuple["Axis", list[float]]:
        """The axis stretched a little, and ticks that then lie in the very middle of their rows.

        A label names its whole row. Were it up to half a row off, as a value may be too, 0.04
        could be drawn beside 0.1.
        """
        last, ticks = rows - 1, self.ticks(rows // 2 + 1)
        heights = [math.log10(tick) if self.log else tick for tick in ticks]
        fits = set()
        for lower, upper in itertools.combinations(heights, 2):
            most = int((last + 2 * _OVERHANG) * (upper - lower) / (self.high - self.low))
            for apart in range(max(most // 2, 1), most + 1):
                row = (upper - lower) / apart
                low = lower - row * math.ceil((lower - self.low) / row - _OVERHANG)
                if low + row * (last + _OVERHANG) >= self.high and self._holds(low, row * last):
                    fits.add((low, low + row * last))

        def waste(axis: Axis) -> float:
            """The cost of an axis. Round labels without long gaps matter more than lost height."""
            labels = axis._centred(rows)
            plain = [tick for tick in labels if not axis.log or math.log10(tick) % 1 == 0]
            worth = min(len(labels), 4) + min(len(plain), 3) if len(labels) > 1 else 0.01
            worth += 3 * (not axis.log and 0 in labels and len(labels) > 1)
            places = [0.0, *map(axis.place, labels), 1.0]
            bare = max(upper - lower for lower, upper in itertools.pairwise(places))
            return (
                ((axis.high - axis.low) / (self.high - self.low)) ** 2
                / math.sqrt(worth)
                * max(bare, 0.42)
            )

        tallest = _MOST_STRETCH * (self.high - self.low)
        snug = (Axis(low, high, self.log) for low, high in sorted(fits) if high - low <= tallest)
        best = min(snug, key=waste, default=self)
        return best, best._filled_in(best._centred(rows), rows) or ticks[:1]

    def _filled_in(self, ticks: list[float], rows: int) -> list[float]:
        """Return these ticks, with a further one in each long stretch of rows that has none."""
        longest = max(rows // 3, 2)
        labelled = {round(self.place(tick) * (rows - 1)): tick for tick in ticks}
        while True:
            # An end of the axis counts as half a stretch away from a label beyond it.
            edges = [-1 - longest // 2, *sorted(labelled), rows + longest // 2]
            options = [
                (
                    digits,
                    f"{abs(tick):e}"[0] not in "01235",
                    abs(2 * row - below - above),
                    row,
                    tick,
                )
                for below, above in itertools.pairwise(edges)
                if above - below - 1 > longest
                for row in range(max(below + 2, 0), min(above - 1, rows))
                for digits in (1, 2, 3)
                if (tick := self._round_value_of(row, rows, digits)) is not None
            ]
            if not options:
                return sorted(labelled.values())
            *_, row, labelled[row] = min(options)

    def _round_value_of(self, row: int, rows: int, digits: int) -> float | None:
        """The value of so many digits that lies in the middle of this row, if there is one."""
        height = self.low + (self.high - self.low) * row / (rows - 1)
        if self.log and abs(height) > 300:
            return None
        tick = float(f"{10**height if self.log else height:.{digits}g}")
        return tick if abs(self.place(tick) * (rows - 1) - row) < _OFF_CENTRE else None

    def _holds(self, low: float, width: float) -> bool:
        """Whether floating point can hold an axis so stretched."""
        return max(abs(low), abs(low + width)) < (300 if self.log else 1e300)

    def _centred(self, rows: int) -> list[float]:
        ticks = self.ticks(rows // 2 + 1)
        places = {tick: self.place(tick) * (rows - 1) for tick in ticks}
        return [
            tick for tick, place in places.items() if abs((place + 0.5) % 1 - 0.5) < _OFF_CENTRE
        ]
