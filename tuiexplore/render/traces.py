"""A page's charts as plain numbers, for the figure and for pgfplots."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.errors import InputError
from tuiexplore.render.documents import Document
from tuiexplore.render.latex.typeset import typeset
from tuiexplore.views.page import HOLES, Chart, Picture, Series, Style
from tuiexplore.views.parts.words.captions import Parts, parts_of
from tuiexplore.views.parts.words.wording import printable, symbol, tick_label
from tuiexplore.views.table import Stretch, Table, text_of

# Okabe and Ito's palette, which readers with colour blindness can tell apart.
COLOURS = ("000000", "D55E00", "0072B2", "009E73", "CC79A7", "E69F00", "56B4E9")
LOOKS = 6
_IN_BAND = ", within the band"
_MOST_PLACES = 6000


class Dot(NamedTuple):
    """One point of a trace, with the ends of its interval."""

    x: float
    y: float
    low: float
    high: float
    floor: float | None = None
    """For a bracket, its lower end. Then `y` is its upper end."""


class Trace(NamedTuple):
    """One series of a figure, as plain numbers and a style."""

    label: str
    colour: int
    style: Style
    dots: list[Dot | None]
    """Its points. A line breaks at None."""
    limits: list[tuple[float, float]]
    """Upper limits on values that cannot be told from zero."""
    maths: Parts = ()
    """Its label in parts, if some are mathematics."""
    is_truth: bool = False
    is_region: bool = False
    """Whether its dots only fill an area."""
    letter: str = ""
    """The letter that marks its area on a terminal, since a caption may refer to that."""
    look: int = 0
    """Which of the `LOOKS` dash patterns a line has, or which mark any other trace has."""

    @property
    def floors(self) -> list[Dot | None]:
        """The line through the lower ends of the trace's brackets, or [] if it has none."""
        if all(dot is None or dot.floor is None for dot in self.dots):
            return []
        lowered = (
            dot._replace(y=dot.floor) if dot and dot.floor is not None else dot for dot in self.dots
        )
        return [dot and Dot(dot.x, dot.y, dot.y, dot.y) for dot in lowered]


class Panel(NamedTuple):
    """One chart of a figure: its axes, and either traces or the bars of a waterfall."""

    x_label: str
    y_label: str
    log_x: bool
    log_y: bool
    vacuous: float | None
    traces: list[Trace]
    note: str = ""
    steps: tuple[tuple[Stretch, str], ...] = ()
    """For a waterfall, in place of traces: each bar, and the factor that it loses."""
    marked: float | None = None
    """An x to draw a line at."""
    has_ticks: bool = True
    """False for a picture, whose places are not the coordinates' own values."""
    holes: tuple[tuple[float, bool], ...] = ()

    @property
    def holes_by_kind(self) -> list[tuple[bool, str, list[float]]]:
        """Each kind of hole that it has: whether the mean is infinite, its words and its xs."""
        found = (
            (k, words, [x for x, each in self.holes if each == k])
            for k, (_, words) in HOLES.items()
        )
        return [each for each in found if each[2]]

    @property
    def vacuous_words(self) -> str:
        """The legend's text for the line above which a bound is vacuous."""
        return f"above {tick_label(self.vacuous or 1)} a bound says nothing"

    def plain_ticks(self, axis: str) -> list[float]:
        """Round ticks for a logarithmic axis that spans less than a factor of 100; else []."""
        dots = [dot for trace in self.traces for dot in trace.dots if dot]
        values = [v for d in dots for v in ((d.x,) if axis == "x" else (d.y, d.low, d.high))]
        values = [value for value in values if value > 0]
        values += [limit[axis == "y"] for trace in self.traces for limit in trace.limits]
        is_log = self.log_x if axis == "x" else self.log_y
        if not (is_log and values and 1.001 * min(values) < max(values) < 100 * min(values)):
            return []
        ticks = round_ticks(min(values), max(values))
        if axis == "x" and ticks[-1] * 1.15 < max(values) and not max(values) % 1:
            ticks.append(max(values))
        return ticks


def panels(document: Document) -> list[Panel]:
    """Convert a document's picture or charts to panels, or raise InputError if all are empty."""
    assert document.page is not None
    page = document.page()
    if page.picture:
        return [_of_picture(page.picture)]
    found = [_of_chart(chart) for chart in (page.chart, *page.insets) if chart]
    if page.leads:
        tables = [table for table in page.tables if any(line.stretch for line in table.lines)]
        found = [*map(_of_waterfall, tables), *(panel for panel in found if panel.traces)]
    if not any(panel.traces or panel.steps for panel in found):
        raise InputError(f"There is nothing to draw. {page.sentence}")
    if document.report.partial:
        found[0] = found[0]._replace(note=f"partial run {found[0].note}".strip())
    return found


def _of_chart(chart: Chart) -> Panel:
    traces = [_trace(series, chart) for series in chart.series]
    traces = _with_looks(trace for trace in traces if any(trace.dots) or trace.limits)
    notes = [chart.caveat]
    if not chart.linear:
        zeros = [s.label for s in chart.series if any(n.value == 0 for _, n in s.points)]
        notes.append(f"zeros left out: {'; '.join(zeros)}" if zeros else "")
    above = any(dot and dot.y > (chart.vacuous or 0) for trace in traces for dot in trace.dots)
    note = printable("; ".join(filter(None, notes)))
    labels = symbol(chart.x_label), printable(chart.y_label)
    vacuous = chart.vacuous if above else None
    return Panel(*labels, chart.log_x, not chart.linear, vacuous, traces, note, holes=chart.holes)


def _with_looks(traces: Iterable[Trace]) -> list[Trace]:
    """Give the traces dash patterns and marks in turn, so that no two look alike."""
    found: list[Trace] = []
    for trace in traces:
        if trace.style in ("band", "bars") or trace.is_region:
            found.append(trace)
            continue
        kinds = ("line",) if trace.style == "line" else ("dots", "scatter")
        alike = [each for each in found if each.style in kinds and not each.is_region]
        taken = {(each.colour, each.look) for each in alike}
        colours = ((trace.colour + step) % len(COLOURS) for step in range(len(COLOURS)))
        looks = [(len(alike) + step) % LOOKS for step in range(LOOKS)]
        free = (each for each in itertools.product(colours, looks) if each not in taken)
        colour, look = next(free, (trace.colour, looks[0]))
        found.append(trace._replace(colour=colour, look=look))
    return found


def _trace(series: Series, chart: Chart) -> Trace:
    linear = chart.linear

    def dot(x: float, number: Number) -> Dot | None:
        if number.value is None or not (linear or number.differs_from_zero):
            return None
        sign = 1 if linear else math.copysign(1, number.value)
        low, high = sorted(sign * end for end in number.span)
        return (
            Dot(x, high, low, high, low)
            if number.is_bracket
            else Dot(x, sign * number.value, low, high)
        )

    dots = [dot(x, number) for x, number in series.as_drawn.points]
    limits = chart.upper_limits(series)
    colour = series.colour and (series.colour - 1) % (len(COLOURS) - 1) + 1
    label, style, maths = printable(series.label), series.style, parts_of(series.label)
    if series.formula and label.startswith(series.formula.text):
        maths = (
            (typeset(series.formula.tree), True),
            (label.removeprefix(series.formula.text), False),
        )
    if series.has_brackets:
        label, style = f"{label.removesuffix(', a range')}{_IN_BAND}", "line"
        maths = maths and (*maths, (_IN_BAND, False))
    return Trace(label, colour, style, dots, limits, maths, series.is_truth)


def _of_waterfall(table: Table) -> Panel:
    first, last, bars = table.lines[0], table.lines[-1], [e for e in table.lines if e.stretch]
    steps = tuple((line.stretch, text_of(line.cells["loses"])) for line in bars if line.stretch)
    start, end = (text_of(line.cells["reaches"]) for line in (first, bars[-1]))
    reached = "the bound" if last.id else last.label.removeprefix("≤ ")
    label = printable(f"from {first.label} ({start}) to {reached} ({end})")
    note = printable(f"{table.columns[0].title}; shading: 95% intervals")
    return Panel(label, "", True, False, None, [], note, steps)


def _of_picture(picture: Picture) -> Panel:
    traces = [
        Trace(
            f"{layer.mark}: {layer.meaning}" if layer.mark.isalpha() else layer.meaning,
            layer.colour if isinstance(layer.colour, int) else 0,
            "scatter",
            [
                Dot(x, y, y, y)
                for x, y in layer.places[:: 1 + len(layer.places) // _MOST_PLACES].tolist()
            ],
            [],
            is_region=layer.is_backdrop,
            letter=layer.mark if layer.mark.isalpha() else "",
        )
        for layer in picture.layers
        if layer.mark not in " ·"
    ]
    labels = picture.x_label, picture.y_label
    return Panel(*labels, False, False, None, _with_looks(traces), picture.title, has_ticks=False)


def round_ticks(least: float, most: float) -> list[float]:
    """A few round values on a logarithmic axis."""
    powers = range(math.floor(math.log10(least)), math.ceil(math.log10(most)) + 1)
    for leads in ((1,), (1, 2, 5), range(1, 10)):
        ticks = [
            t for power in powers for lead in leads if least <= (t := lead * 10.0**power) <= most
        ]
        if len(ticks) >= 3:
            return ticks[:: 1 + len(ticks) // 8]
    for step in (10.0 ** math.ceil(math.log10(most - least)) / parts for parts in (5, 10, 20, 50)):
        counts = range(math.ceil(least / step), math.floor(most / step) + 1)
        if len(counts) >= 3:
            return [float(f"{count * step:.9g}") for count in counts]
    return [least, most]
