"""Axes: the map from values to the unit interval, and their ticks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tuiexplore.core.numbers import round_steps


@dataclass(frozen=True)
class Axis:
    """Its limits are always finite and unequal, and are logarithms on a log axis."""

    low: float
    high: float
    log: bool

    @classmethod
    def spanning(cls, values: Sequence[float], log: bool, margin: float = 0.0) -> "Axis":
        places = [math.log10(value) for value in values] if log else values
        low, high = min(places), max(places)
        pad = margin * (high - low) if high - low > 1e-9 * abs(high) + 1e-300 else 0.5
        return cls(low - pad, high + pad, log)

    def place(self, value: float) -> float:
        return ((math.log10(value) if self.log else value) - self.low) / (self.high - self.low)

    def ticks(self, most: int) -> list[float]:
        """Round values: decades where there are enough of them."""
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


def tick_label(value: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size <= abs(value) < 1000 * size:
            return f"{value / size:.6g}{suffix}"
    if value == 0 or 1e-3 <= abs(value) < 1e3:
        return f"{value:.6g}"
    mantissa, exponent = f"{value:.3e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}"
