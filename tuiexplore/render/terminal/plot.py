"""Draws a chart as lines of text. This is the only module that touches plotext.

plotext aborts the process on a NaN, crawls on a point far outside its limits and misplaces ticks
on its log scale. So all that it sees here is finite coordinates in the unit square.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from rich.text import Text

from tuiexplore.core.results.numbers import ABSENT, Number, exact
from tuiexplore.render.terminal.axes import Axis
from tuiexplore.render.terminal.curve_names import margin_for, named, names_by_row
from tuiexplore.render.terminal.glyphs import line_marker
from tuiexplore.render.terminal.palette import GREY, Colour, colour_of
from tuiexplore.render.terminal.x_axis import axis_name, lower_edge
from tuiexplore.render.terminal.y_axis import is_clear, size_of, y_axis
from tuiexplore.views.page import GOAL, HOLES, SHADE, Chart, Series
from tuiexplore.views.parts.words.wording import tick_label

Place = tuple[float, float]

_SMALLEST = (24, 6)
# plotext picks a colour for a mark that has none, so one colour stands for the terminal's own.
_PLAIN, _PLAIN_CODE = (1, 2, 3), "38;2;1;2;3m"


class Plot(NamedTuple):
    """A chart drawn as lines of text."""

    lines: list[Text]
    columns: dict[float, int]
    """Where on the screen each x is."""


def plot(chart: Chart, width: int, height: int) -> Plot:
    """Draw a chart in so many columns and rows of text."""
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return Plot([Text("No room for the chart."[:width])], {})
    margin, wanting_names = margin_for(chart, width, height), named(chart)
    canvas = _Canvas(chart, width - margin, height)
    canvas.guides()
    shaded = _shaded(chart)
    goals = [series for series in chart.series if series.id == GOAL and not series.faint]
    for series in goals:
        canvas.level(series)
    edges = [
        edge for series in chart.series for edge in _edges(series, chart.linear, series in shaded)
    ]
    for series in chart.series:
        if series in shaded:
            canvas.shade(series)
        elif (series.band or (series.has_brackets and not shaded)) and not series.faint:
            canvas.intervals(series.as_drawn, least_rows=2)
        if series.style == "bars":
            canvas.bars(series)
    lines = [series for series in edges if series.style == "line"]
    dots = [series for series in edges if series.style in ("dots", "scatter")]
    exact_ones = {(series.id, series.colour, series.faint) for series in lines if series.is_whole}
    joined = [s for s in dots if s.is_truth and (s.id, s.colour, s.faint) not in exact_ones]
    if any(series.style == "band" for series in shaded):  # It joins the marks, and may be thin.
        joined = [series for series in joined if series.faint or not series.chosen]
    # What is drawn later covers the rest.
    for series in sorted([*reversed(lines), *joined], key=canvas.weight):
        if series not in goals:
            canvas.line(series)
    dots = sorted((each for each in dots if not each.faint), key=lambda series: not series.chosen)
    for series in dots:
        if series.style == "dots":
            canvas.intervals(series)
    for series in dots:
        canvas.dots(series)
    canvas.holes()
    bracketed = [_edges(series, chart.linear)[0] for series in shaded if series.has_brackets]
    canvas.letters([series for series in (*lines, *bracketed) if series.key])
    text = canvas.text(canvas.coinciding([series for series in lines if series.key]))
    if margin:
        ends = [
            (series, row) for series in wanting_names if (row := canvas.end(series)) is not None
        ]
        for row, name in names_by_row(ends, canvas.rows, margin).items():
            text[canvas.rows - row].append_text(name)
    return Plot(text, {x: canvas.column(x) for x in chart.xs})


def _shaded(chart: Chart) -> list[Series]:
    """The series whose brackets or bands are shaded. Many would hide each other."""
    wide = [s for s in chart.series if (s.has_brackets or s.band) and not s.faint]
    return [s for s in wide if s.style == "band" or len(wide) == 1 or (s.is_truth and s.chosen)]


def _edges(series: Series, linear: bool, is_shaded: bool = False) -> list[Series]:
    """The lines that stand for a series. A bracket is never drawn by its midpoint."""
    if not series.has_brackets:
        return [series]
    if is_shaded:
        plain = tuple((x, ABSENT if n.is_bracket else n) for x, n in series.points)
        return [replace(series, style="line", key="", points=plain)]

    def edge(number: Number, side: int) -> Number:
        if number.is_bracket and (linear or number.differs_from_zero):
            return exact(number.span[side])
        return ABSENT if number.is_bracket and not side else number

    return [
        replace(
            series,
            style="line",
            key=key,
            points=tuple((x, edge(n, side)) for x, n in series.points),
        )
        for side, key in ((1, series.key), (0, ""))
    ]


class _Canvas:
    def __init__(self, chart: Chart, width: int, height: int) -> None:
        self.chart, self.rows = chart, height - 3
        self.y, y_ticks = y_axis(chart, self.rows)
        self._floor = 1 / (self.rows - 1) if self.y.log and y_ticks.get(0.0) == "0" else 0.0
        log = chart.log_x
        self.x = Axis.spanning(chart.xs, log)
        y_labels = [label.rjust(5) for label in y_ticks.values()]
        self.margin = max(map(len, y_labels), default=0)
        self.columns = width - self.margin - 2
        # The last cells of each row are kept for the letters.
        self.reach = 1 - 4 / (self.columns - 1)

        self._dotted: dict[tuple[int, int], Series] = {}
        self._plotext = plotext = import_module("plotext")  # It is slow, so not before a chart.
        plotext.terminal.limit(False, False)
        self.figure: Any = plotext.figure
        self.figure.clear()
        self.figure.theme("simple")
        self.figure.plot_size(width, height)
        for name, places, labels in (("x", [0.0], [" "]), ("y", list(y_ticks), y_labels)):
            self.figure.ruler(name).lim(0, 1)
            self.figure.ruler(name).ticks(places, labels)

    def guides(self) -> None:
        if self._shows_vacuous:
            level = self.y.place(self.chart.vacuous or 1)
            self._marks([(i / (self.columns - 1), level) for i in range(self.columns)], "┈", GREY)
        cursor = self._across(self.chart.xs[0] if self.chart.cursor is None else self.chart.cursor)
        mark = " " if self.chart.cursor is None else "┊"
        self._marks([(cursor, row / (self.rows - 1)) for row in range(self.rows)], mark, GREY)

    def holes(self) -> None:
        """Mark each x where the mean has no value, on the top row, which is kept free for that."""
        for x, is_infinite in self.chart.holes:
            self._marks([(self._across(x), 1.0)], HOLES[is_infinite][0], colour_of(0), bold=True)

    def level(self, series: Series) -> None:
        """Draw a dashed line, which everything drawn later covers."""
        places = [place for point in series.points if (place := self._mark_place(*point))]
        if places:
            self.figure.draw(self._signal(places, "╌", colour_of(series.colour), False).lines())

    def line(self, series: Series) -> None:
        weight, marker = self.weight(series), line_marker()
        dotted = any(s.style == "dots" and s.colour == series.colour for s in self.chart.series)
        colour = GREY if series.faint else colour_of(series.colour)
        # A heavy line is several, a dot apart. Blocks would bury the measured marks.
        dot = 0.25 / (self.rows - 1) if marker == "braille" else 0.5 / (self.rows - 1)
        shifts = {2: (-0.5, 0.5), 3: (-1, 0, 1)}.get(weight, (0,))
        if marker != "braille":
            shifts = (-0.5, 0.5) if weight == 3 and marker == "hd" else (0,)
            marker = marker if marker == "hd" else {2: "=", 3: "#"}.get(weight, marker)
        if series.faint and marker == "hd":
            marker = "·"
        is_bold = weight > 1 and not (dotted and marker == "hd")
        # A line does not join the row of zeros, which is not on the scale.
        for (_, is_zero), group in itertools.groupby(
            series.points, key=lambda point: self._kind(*point)
        ):
            run = [place for x, number in group if (place := self._place(x, number))]
            floor = 0.0 if is_zero else self._floor
            for segment in _visible(run, floor, overhang=0.5 / (self.rows - 1)):
                for shift in (0,) if is_zero else shifts:
                    moved = [(x, y + shift * dot) for x, y in segment]
                    self.figure.draw(self._signal(moved, marker, colour, is_bold).lines())
            if len(run) == 1 and series.style == "line":
                self._marks([(run[0][0], max(run[0][1], floor))], "•", colour)
        if series.style == "line" and not series.faint:
            self._limits(series)

    def weight(self, series: Series) -> int:
        """A line's weight: 0 for a pin, 2 for the truth, 3 for the selected row, and else 1."""
        if series.faint:
            return 0
        if (series.key, series.colour) == self.chart.lit and not (
            series.is_truth and series.chosen
        ):
            return 3
        return 2 if series.is_truth and series.chosen else 1

    def end(self, series: Series) -> float | None:
        """The height of a series' last point, in rows."""
        upper = _edges(series, self.chart.linear)[0]
        ends = [place for x, number in upper.points if (place := self._mark_place(x, number))]
        ends += self._limit_places(upper)
        return _clamped(max(ends)[1]) * (self.rows - 1) if ends else None

    def coinciding(self, lines: Sequence[Series]) -> str:
        """Name, in words, the lines that this chart cannot tell apart."""
        groups: list[list[Series]] = []
        for series in lines:
            if group := next((each for each in groups if self._agree(series, each[0])), None):
                group.append(series)
            else:
                groups.append([series])
        bracketed = {series.key for series in self.chart.series if series.has_brackets}
        said = []
        for group in (group for group in groups if group[1:]):
            *most, last = (f"{s.key}'s top" if s.key in bracketed else s.key for s in group)
            values = {tuple(f"{n.value or 0:.9g}" for _, n in each.points) for each in group}
            said.append(
                f"{', '.join(most)} and {last} {'overlap' if len(values) > 1 else 'coincide'}"
            )
        return "; ".join(said)

    def _agree(self, one: Series, other: Series) -> bool:
        near = (0.3 if line_marker() == "braille" else 0.5) / (self.rows - 1)
        first, second = ([self._place(*point) for point in each.points] for each in (one, other))
        if not any(first) or len(first) != len(second):
            return False
        pairs = zip(first, second, strict=True)
        return all(abs(a[1] - b[1]) < near if a and b else a == b for a, b in pairs)

    def bars(self, series: Series) -> None:
        """Draw bars one cell wide. A bar that is not zero is at least one cell tall."""
        ground, places = self._row(self.y.place(0)), []
        for x, number in series.points:
            if number.value and (place := self._place(x, number)):
                low, high = sorted([ground, self._row(place[1])])
                places += [(place[0], row / (self.rows - 1)) for row in range(low, high + 1)]
        self._marks(places, series.key, colour_of(series.colour))

    def shade(self, series: Series) -> None:
        """Fill the cells between the ends of a series' brackets, or of its band."""
        ends = [self._ends(series, x, number) for x, number in series.as_drawn.points]
        places = []
        for here, following in zip(ends, [*ends[1:], None], strict=True):
            if here is None:
                continue
            (first, *starts), (last, *stops) = here, following or here
            for column in range(first, last + 1):
                share = (column - first) / max(last - first, 1)
                low, high = (a + share * (b - a) for a, b in zip(starts, stops, strict=True))
                rows = range(self._row(low), self._row(high) + 1)
                places += [(column / (self.columns - 1), row / (self.rows - 1)) for row in rows]
        self._marks(places, SHADE, colour_of(series.colour))

    def _ends(self, series: Series, x: float, number: Number) -> tuple[int, float, float] | None:
        """The column of a point that is shaded, and the heights of its two ends."""
        if number.value is None or not (series.band or number.is_bracket):
            return None
        if not (self.chart.linear or number.span[1] > 0):
            return None
        low, high = (
            self.y.place(end) if self.chart.linear else self._level(size_of(max(end, 1e-290)) or 1)
            for end in number.span
        )
        return self._column_inside(x), low, high

    def intervals(self, series: Series, least_rows: int = 3) -> None:
        for x, number in series.points:
            if self._place(x, number) and (self.chart.linear or is_clear(number)):
                span = number.span if self.chart.linear else map(abs, number.span)
                ends = sorted(self._row(self._level(end)) for end in span)
                places = [
                    (self._across(x), r / (self.rows - 1)) for r in range(ends[0], ends[1] + 1)
                ]
                if len(places) >= least_rows:
                    self._marks(places, "│", colour_of(series.colour))

    def dots(self, series: Series) -> None:
        """Draw a series' marks. One that another curve's mark would hide goes beside it."""
        places = [place for x, n in series.points if (place := self._mark_place(x, n))]
        for index, (x, y) in enumerate(places if series.style == "dots" else ()):
            column, row = round(x * (self.columns - 1)), self._row(y)
            while self._dotted.setdefault((column, row), series) is not series:
                column += 1
            places[index] = column / (self.columns - 1), y
        mark = "braille" if (series.key, line_marker()) == ("·", "braille") else series.key
        self._marks(places, mark, colour_of(series.colour), series.style == "dots")
        self._limits(series)

    def letters(self, lines: Sequence[Series]) -> None:
        """Draw each line's letter beside its end, in the nearest free cell."""
        taken = set(self._dotted)
        for series in lines:
            ends = [place for x, number in series.points if (place := self._mark_place(x, number))]
            ends = sorted([*ends, *self._limit_places(series)])
            if not ends:
                continue
            column, row = round(ends[-1][0] * (self.columns - 1)) + 2, self._row(ends[-1][1])
            cells = [(column + dx, row + dy) for dy in (0, 1, -1, 2, -2) for dx in (0, 1, 2)]
            free = [c for c in cells if c not in taken and 0 <= c[1] < self.rows]
            if free:
                taken.add(free[0])
                place = free[0][0] / (self.columns - 1), free[0][1] / (self.rows - 1)
                self._marks([place], series.key, colour_of(series.colour))

    def text(self, remark: str) -> list[Text]:
        drawn = self.figure.build().string().replace(_PLAIN_CODE, "0m")
        lines = [Text.from_ansi(line) for line in drawn.splitlines()]
        plain = self.chart.y_label
        caveat = f"({self.chart.caveat}) " if self.chart.caveat else ""
        title = f" {self.chart.title or plain} {caveat}"
        keys = [remark] if remark else []
        kinds = {is_infinite for _, is_infinite in self.chart.holes}
        keys += [" ".join(HOLES[kind]) for kind in HOLES if kind in kinds]
        if any(map(self._limit_places, self.chart.series)):
            keys.append("▽ at most this")
        if self._shows_vacuous:
            keys.append(f"┈ above {tick_label(self.chart.vacuous or 1)} a bound says nothing")
        if (remark or kinds or caveat) and len(title) + len(
            keys[0] if remark or kinds else ""
        ) + 4 > self.columns:
            title = f" {plain} {caveat}"
        while keys and len(title) + len("  ".join(keys)) + 4 > self.columns:
            keys.pop()
        legend = f" {'  '.join(keys)} " if keys else ""
        if len(title) + 2 > self.columns:  # A number cut short would read as another.
            title = title[: self.columns - 3].rpartition(" ")[0] + "…"
        rule = "─" * (self.columns - len(title) - len(legend) - 2)
        lines[0] = Text.assemble(" " * self.margin, "┌─", title, rule, (legend, "dim"), "─┐")
        edge = lower_edge(self.chart, self.x, self.columns, self._column_inside)
        indent = " " * self.margin
        name = Text.assemble(indent, " ", axis_name(self.chart, self.columns))
        return [*lines[: self.rows + 1], Text(f"{indent}└{edge}┘"), name]

    def column(self, x: float) -> int:
        return self.margin + 1 + self._column_inside(x)

    def _column_inside(self, x: float) -> int:
        return round(self._across(x) * (self.columns - 1))

    @property
    def _shows_vacuous(self) -> bool:
        return bool(self.chart.vacuous and 0 < self.y.place(self.chart.vacuous) <= 1 + 1e-9)

    def _limits(self, series: Series) -> None:
        self._marks(self._limit_places(series), "▽", colour_of(series.colour))

    def _limit_places(self, series: Series) -> list[Place]:
        limits = ((x, size_of(top)) for x, top in self.chart.upper_limits(series))
        return [(self._across(x), self._level(top)) for x, top in limits if top]

    def _kind(self, x: float, number: Number) -> tuple[bool, bool]:
        return self._place(x, number) is None, not self.chart.linear and number.value == 0

    def _across(self, x: float) -> float:
        return _clamped(self.x.place(x)) * self.reach

    def _row(self, level: float) -> int:
        return round(_clamped(level) * (self.rows - 1))

    def _place(self, x: float, number: Number) -> Place | None:
        if (size := size_of(number.value)) is None:
            return None
        if self.chart.linear:
            return self._across(x), self.y.place(math.copysign(size, number.value or 0))
        if not size:
            return self._across(x), 0.0
        return (self._across(x), self.y.place(size)) if is_clear(number) else None

    def _mark_place(self, x: float, number: Number) -> Place | None:
        place = self._place(x, number)
        return (place[0], max(place[1], self._floor)) if place and number.value else place

    def _level(self, size: float) -> float:
        """The height of a value in the unit square, kept above the row of zeros."""
        return max(self.y.place(size), self._floor)

    def _marks(
        self, places: Sequence[Place], mark: str, colour: Colour, bold: bool = False
    ) -> None:
        if places:
            self.figure.draw(self._signal(places, mark, colour, bold))

    def _signal(self, places: Sequence[Place], mark: str, colour: Colour, bold: bool) -> Any:
        pixel = self._plotext.pixel(foreground=colour or _PLAIN, style="bold" if bold else None)
        marker = self._plotext.marker(mark, pixel=pixel)
        xs, ys = ([_clamped(place[i]) for place in places] for i in (0, 1))
        return self.figure.signal(xs, ys, marker=marker)


def _clamped(value: float, floor: float = 0.0) -> float:
    return min(max(value, floor), 1.0)


def _visible(run: list[Place], floor: float, overhang: float) -> Iterator[list[Place]]:
    """The pieces of a line that lie between the floor and height 1, or within their rows."""
    run = [(x, _clamped(y, floor) if floor - overhang < y < 1 + overhang else y) for x, y in run]
    piece: list[Place] = []
    for (x0, y0), (x1, y1) in itertools.pairwise(run):
        if max(y0, y1) < floor or min(y0, y1) > 1:
            continue
        heights = _clamped(y0, floor), _clamped(y1, floor)
        ends = [
            (x if y == height else x0 + (x1 - x0) * (height - y0) / (y1 - y0), height)
            for x, y, height in zip((x0, x1), (y0, y1), heights, strict=True)
        ]
        if piece and piece[-1] != ends[0]:
            yield piece
            piece = []
        piece += ends[1:] if piece else ends
    if piece:
        yield piece
