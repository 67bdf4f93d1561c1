"""The chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.text import Text
from textual.events import Click
from textual.message import Message

from tuiexplore.render.terminal.canvas import draw
from tuiexplore.render.terminal.glyphs import drawing_with
from tuiexplore.render.terminal.plot import Plot
from tuiexplore.tui.widgets.lines import Lines
from tuiexplore.views.page import Page


class ChartView(Lines):
    """The widget that draws a page's chart or picture, with its insets or panes."""

    @dataclass
    class PointClicked(Message):
        """The chart was clicked, nearest to this x."""

        x: float

    page = Page(None, "", ())
    glyphs = "braille"
    _plot = Plot([], {})

    def show(self, page: Page | None, glyphs: str) -> None:
        """Show a page's charts, redrawing only if they or the glyphs have changed."""
        drawn = replace(page or ChartView.page, sentence="", tables=(), remarks=())
        if (drawn, glyphs) != (self.page, self.glyphs):
            self.page, self.glyphs = drawn, glyphs
            self.redraw()

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        with drawing_with(self.glyphs):
            self._plot = draw(self.page, width, height)
        return self._plot.lines

    def on_click(self, event: Click) -> None:
        if columns := self._plot.columns:
            self.post_message(
                self.PointClicked(min(columns, key=lambda x: abs(columns[x] - event.x)))
            )
