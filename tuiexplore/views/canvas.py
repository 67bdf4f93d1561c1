"""The upper part of a page as lines of text: its picture, or its chart with the inset beside."""

from rich.text import Text

from tuiexplore.views.page import Page
from tuiexplore.views.picture import picture_lines
from tuiexplore.views.plot import Plot, plot

_ROOM_FOR_TWO = 72


def draw(page: Page, width: int, height: int) -> Plot:
    if page.picture:
        return Plot(picture_lines(page.picture, width, height), {})
    if page.chart is None:
        return Plot([], {})
    if page.inset is None or width < _ROOM_FOR_TWO:
        return plot(page.chart, width, height)
    aside = max(width * 3 // 8, 34)
    left, right = plot(page.chart, width - aside, height), plot(page.inset, aside, height)
    for line in left.lines:
        line.align("left", width - aside)
    lines = [Text.assemble(*pair) for pair in zip(left.lines, right.lines, strict=False)]
    return Plot(lines, left.columns)
