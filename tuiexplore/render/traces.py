"""A page's charts as plain numbers, for the figure and for pgfplots."""

import math
from typing import NamedTuple

from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.errors import InputError
from tuiexplore.render.documents import Document
from tuiexplore.views.page import Chart, Picture, Series, Style
from tuiexplore.views.parts.wording import printable, symbol

# Okabe and Ito's palette, which readers with colour blindness can tell apart.
COLOURS = ("000000", "D55E00", "0072B2", "009E73", "CC79A7", "E69F00", "56B4E9")
_MOST_PLACES = 1500


class Dot(NamedTuple):
    x: float
    y: float
    low: float
    high: float


class Trace(NamedTuple):
    label: str
    colour: int
    style: Style
    dots: list[Dot | None]
    """A line breaks at None."""
    limits: list[tuple[float, float]]
    """Upper limits on values that cannot be told from zero."""


class Panel(NamedTuple):
    x_label: str
    y_label: str
    log_x: bool
    log_y: bool
    vacuous: float | None
    traces: list[Trace]
    note: str = ""


def panels(document: Document) -> list[Panel]:
    assert document.page is not None
    page = document.page()
    if page.picture:
        return [_of_picture(page.picture)]
    found = [_of_chart(chart) for chart in (page.chart, *page.insets) if chart]
    if not any(panel.traces for panel in found):
        raise InputError(f"There is nothing to draw. {page.sentence}")
    if document.report.partial:
        found[0] = found[0]._replace(note=f"partial run {found[0].note}".strip())
    return found


def _of_chart(chart: Chart) -> Panel:
    traces = [_trace(series, chart) for series in chart.series]
    traces = [trace for trace in traces if any(trace.dots) or trace.limits]
    notes = [chart.caveat]
    if not chart.linear:
        zeros = [s.label for s in chart.series if any(n.value == 0 for _, n in s.points)]
        notes.append(f"zeros left out: {'; '.join(zeros)}" if zeros else "")
    above = any(dot and dot.y > (chart.vacuous or 0) for trace in traces for dot in trace.dots)
    note = printable("; ".join(filter(None, notes)))
    labels = symbol(chart.x_label), printable(chart.y_label)
    return Panel(
        *labels, chart.log_x, not chart.linear, chart.vacuous if above else None, traces, note
    )


def _trace(series: Series, chart: Chart) -> Trace:
    linear = chart.linear

    def dot(x: float, number: Number) -> Dot | None:
        if number.value is None or not (linear or number.differs_from_zero):
            return None
        sign = 1 if linear else math.copysign(1, number.value)
        return Dot(x, sign * number.value, *sorted(sign * end for end in number.span))

    dots = [dot(x, number) for x, number in series.points]
    limits = chart.upper_limits(series)
    colour = series.colour and (series.colour - 1) % (len(COLOURS) - 1) + 1
    return Trace(printable(series.label), colour, series.style, dots, limits)


def _of_picture(picture: Picture) -> Panel:
    traces = [
        Trace(
            layer.meaning or f"label {layer.mark}",
            layer.colour,
            "scatter",
            [
                Dot(x, y, y, y)
                for x, y in layer.places[:: 1 + len(layer.places) // _MOST_PLACES].tolist()
            ],
            [],
        )
        for layer in picture.layers
        if isinstance(layer.colour, int)
    ]
    return Panel("across, scaled to 0 to 1", "up", False, False, None, traces, picture.title)
