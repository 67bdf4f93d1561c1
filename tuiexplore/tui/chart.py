"""The chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.text import Text
from textual.events import Click
from textual.message import Message

from tuiexplore.tui.lines import Lines
from tuiexplore.views.canvas import draw
from tuiexplore.views.glyphs import drawing_with
from tuiexplore.views.page import Page
from tuiexplore.views.plot import Plot


class ChartView(Lines):
    @dataclass
    class Picked(Message):
        x: float

    page = Page(None, "", ())
    glyphs = "braille"
    _plot = Plot([], {})

    def show(self, page: Page | None, glyphs: str) -> None:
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
            self.post_message(self.Picked(min(columns, key=lambda x: abs(columns[x] - event.x))))
