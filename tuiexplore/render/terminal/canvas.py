"""The upper part of a page as lines of text: its picture, or its chart with insets or panes."""

import itertools
from dataclasses import replace

from rich.text import Text

from tuiexplore.render.terminal.boxes import fits, pane_column
from tuiexplore.render.terminal.picture import picture_lines
from tuiexplore.render.terminal.plot import Plot, plot
from tuiexplore.views.page import Chart, Page

_ROOM_FOR_TWO, _ROOM_FOR_FOUR = 72, 18
# For a page this wide or wider, the width of its panes. A table needs a wide one.
_PANE_WIDTHS = {150: 60, 98: 48, 72: 33}


def draw(page: Page, width: int, height: int) -> Plot:
    """Draw a page's picture, or its chart with as many insets or panes as fit."""
    if page.picture:
        return Plot(picture_lines(page.picture, width, height), {})
    if page.chart is None:
        return Plot([], {})
    if page.panes and (aside := _room_for_panes(page, width, height)):
        chart = plot(replace(page.chart, names_curves=False), width - aside, height)
        return _side_by_side(chart, pane_column(page.panes, aside, height - 1), width - aside)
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


def _room_for_panes(page: Page, width: int, height: int) -> int:
    """The width to give the panes, or 0 if there is no room for them."""
    widths = [aside for least, aside in _PANE_WIDTHS.items() if width >= least]
    widths = widths if any(pane.table for pane in page.panes) else widths[-1:]
    has_room = widths and height > 6 and any(fits(pane, widths[0], height) for pane in page.panes)
    return widths[0] if has_room else 0


def _pair(first: Chart, second: Chart, width: int, aside: int, height: int) -> Plot:
    left = plot(replace(first, names_curves=False), width - aside, height)
    return _side_by_side(left, plot(second, aside, height).lines, width - aside)


def _side_by_side(left: Plot, right: list[Text], left_width: int) -> Plot:
    for line in left.lines:
        line.align("left", left_width)
    pairs = itertools.zip_longest(left.lines, right[: len(left.lines)], fillvalue="")
    return Plot([Text.assemble(*pair) for pair in pairs], left.columns)
