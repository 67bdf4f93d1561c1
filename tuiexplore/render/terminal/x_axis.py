"""The lower edge of a chart: its ticks with their labels, and under them the axis's name."""

from collections.abc import Callable

from rich.text import Text

from tuiexplore.core.specs.ranges import round_steps
from tuiexplore.render.terminal.axes import Axis
from tuiexplore.views.page import Chart
from tuiexplore.views.parts.words.wording import axis_words, printable, tick_label


def lower_edge(chart: Chart, axis: Axis, columns: int, column_of: Callable[[float], int]) -> str:
    """Draw the frame's lower edge between its corners, with ticks, as in ┬10────┬100──."""
    is_few = len(chart.xs) <= columns // 10 and not chart.even and len(chart.xs) < 5
    round_ones = list(chart.xs) if is_few else axis.ticks(columns // 8)
    edge, ticked = ["─"] * columns, list[int]()
    # Further ticks go at the ends, and in any long stretch that has none.
    ends = dict.fromkeys((chart.xs[-1], chart.xs[0]), max(columns // 8, 6))
    between = round_steps(chart.xs[0], chart.xs[-1]) if axis.log else []
    wanted = [*((x, 0) for x in round_ones), *ends.items(), *((x, columns // 5) for x in between)]
    for tick, clearance in wanted:
        start = column_of(tick)
        label = tick_label(float(f"{tick:.3g}") if clearance and chart.even else tick)
        if any(abs(start - other) < clearance for other in ticked):
            continue
        marks = f"┬{label}"
        if start + len(marks) > columns:
            start, marks = start - len(label), f"{label}┬"
        if start >= 0 and {*edge[max(start - 1, 0) : start + len(marks) + 1]} == {"─"}:
            edge[start : start + len(marks)] = marks
            ticked.append(column_of(tick))
    return "".join(edge)


def axis_name(chart: Chart, columns: int) -> Text:
    """The x axis's name in words, centred."""
    name = Text(printable(axis_words(chart.x_label)), "dim")
    name.align("center", columns)
    name.rstrip()
    return name
