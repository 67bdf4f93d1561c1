"""The y axis of a chart: what it must hold, and its labels."""

import math
from dataclasses import replace

from tuiexplore.core.results.numbers import Number
from tuiexplore.render.terminal.axes import Axis
from tuiexplore.views.page import Chart
from tuiexplore.views.parts.words.wording import tick_label

_HEADROOM = 10.0  # Nothing above this many times the vacuous level is worth the room.
_LINEAR_HEADROOM = 1.25
_DECADES = 12


def size_of(value: float | None) -> float | None:
    """A value's magnitude, clamped to what an axis can hold. None if missing or not finite."""
    if value is None or not math.isfinite(value):
        return None
    return abs(value) and min(max(abs(value), 1e-290), 1e290)


def is_clear(number: Number) -> bool:
    """Whether a number is finite and distinct from zero, so that a logarithmic axis can show it."""
    return number.differs_from_zero and all(map(math.isfinite, (number.value or 0, *number.span)))


def y_axis(chart: Chart, rows: int) -> tuple[Axis, dict[float, str]]:
    """The axis, and the label at each level. Zeros on a logarithmic axis get the lowest row."""
    heights = [*chart.heights, *chart.held]
    zeros = not chart.linear and 0 in heights
    if chart.linear:
        most = _LINEAR_HEADROOM * (chart.vacuous or math.inf)
        values = [min(math.copysign(size, h), most) for h in heights if (size := size_of(h))]
        axis = Axis.spanning([0.0, *(values or [1.0])], log=False)
    else:
        positive = [size for size in map(size_of, heights) if size] or [0.01, 1.0]
        top = min(max(positive), _HEADROOM * (chart.vacuous or math.inf))
        axis = Axis.spanning([min(max(min(positive), top * 10.0**-_DECADES), top / 2), top], True)
    axis, ticks = axis.on_rows(rows - zeros)
    if zeros:
        axis = replace(axis, low=axis.low - (axis.high - axis.low) / (rows - 2))
    labels = {min(max(axis.place(tick), 0.0), 1.0): tick_label(tick) for tick in ticks}
    return axis, (labels | {0.0: "0"}) if zeros else labels
