"""The chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.events import Click
from textual.message import Message

from tuiexplore.tui.lines import Lines
from tuiexplore.views.page import Chart
from tuiexplore.views.plot import Plot, plot


class ChartView(Lines):
    @dataclass
    class Picked(Message):
        x: float

    chart: Chart | None = None
    _plot = Plot([], {})

    def show(self, chart: Chart | None) -> None:
        if chart != self.chart:
            self.chart = chart
            self.redraw()

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        self._plot = plot(self.chart, width, height) if self.chart else Plot([], {})
        return self._plot.lines

    def on_click(self, event: Click) -> None:
        if columns := self._plot.columns:
            self.post_message(self.Picked(min(columns, key=lambda x: abs(columns[x] - event.x))))
