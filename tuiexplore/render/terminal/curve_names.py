"""Beside a chart that has room, each curve's name in words, near the row where it ends."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tuiexplore.render.terminal.palette import GREY, style_of
from tuiexplore.views.page import Chart, Series
from tuiexplore.views.parts.words.wording import printable

_LEAST_CHART, _MOST_NAME = 66, 34
_LEAST_NAME = 24


def named(chart: Chart) -> list[Series]:
    """The series whose names go beside the chart. Of a pin's curves, only the truth is named."""
    return [s for s in chart.series if s.style != "bars" and (s.key or (s.faint and s.is_truth))]


def margin_for(chart: Chart, width: int, height: int) -> int:
    """The width to reserve for curve names, or 0 if there is no room.

    While the axes are held still, the width does not depend on the names.
    """
    room, series = min(width - _LEAST_CHART, _MOST_NAME), named(chart)
    if room < _LEAST_NAME or not chart.names_curves or not 0 < len(series) <= height - 3:
        return 0
    return room if chart.held else min(room, 3 + max(cell_len(each.label) for each in series))


def names_by_row(ends: Sequence[tuple[Series, float]], rows: int, width: int) -> dict[int, Text]:
    """Give each curve's name its own row, near the curve's end and in the curves' order.

    `ends` pairs each series with the height, in rows, at which it ends.
    """
    ordered = sorted(ends, key=lambda end: end[1])
    places: list[int] = []
    for _, height in ordered:
        places.append(max(round(height), places[-1] + 1 if places else 0))
    for index in reversed(range(len(places))):
        places[index] = min(
            places[index], places[index + 1] - 1 if places[index + 1 :] else rows - 1
        )
    names = {}
    for (series, _), row in zip(ordered, places, strict=True):
        style = "rgb({},{},{})".format(*GREY) if series.faint else style_of(series.colour)
        names[row] = Text.assemble(" ", (series.key or "·", "bold"), " ", printable(series.label))
        names[row].style = style
        names[row].truncate(width, overflow="ellipsis")
    return names
