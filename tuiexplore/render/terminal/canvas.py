"""The upper part of a page as lines of text: its picture, or its chart with any insets."""

from dataclasses import replace

from rich.text import Text

from tuiexplore.render.terminal.picture import picture_lines
from tuiexplore.render.terminal.plot import Plot, plot
from tuiexplore.views.page import Chart, Page

_ROOM_FOR_TWO, _ROOM_FOR_FOUR = 72, 18


def draw(page: Page, width: int, height: int) -> Plot:
    if page.picture:
        return Plot(picture_lines(page.picture, width, height), {})
    if page.chart is None:
        return Plot([], {})
    if not page.insets or width < _ROOM_FOR_TWO:
        return plot(page.chart, width, height)
    beside, *below = page.insets
    if not below:
        return _pair(page.chart, beside, width, max(width * 3 // 8, 34), height)
    if height < _ROOM_FOR_FOUR:
        return _pair(page.chart, beside, width, width // 2, height)
    upper = _pair(page.chart, beside, width, width // 2, height - height // 2)
    lower = _pair(below[0], below[1], width, width // 2, height // 2)
    return Plot(upper.lines + lower.lines, upper.columns)


def _pair(first: Chart, second: Chart, width: int, aside: int, height: int) -> Plot:
    left, right = (
        plot(replace(first, names_curves=False), width - aside, height),
        plot(second, aside, height),
    )
    for line in left.lines:
        line.align("left", width - aside)
    lines = [Text.assemble(*pair) for pair in zip(left.lines, right.lines, strict=False)]
    return Plot(lines, left.columns)
