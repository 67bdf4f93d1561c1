"""Chooses the series of a chart and gives each its mark and colour."""

import itertools
import string
from collections.abc import Callable
from dataclasses import replace

from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.results.derived import vacuous_level
from tuiexplore.core.results.numbers import ABSENT, Number, best
from tuiexplore.views.page import Chart, Series
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.words.labels import label_of, numbers_of

_MOST_LINES = 6
MOST_CURVES = 8
_MARKS = "●◆■▲◇□△○"


class Drawing:
    """The series of one chart. `by_line` finds the series that a table's line describes."""

    def __init__(self, grid: Grid, unit: str) -> None:
        self.grid, self.unit = grid, unit
        self.series: list[Series] = []
        self.by_line: dict[tuple[Curve, str, str | None], Series] = {}
        self._letters = itertools.cycle(string.ascii_uppercase)
        self._colours = itertools.count(1)
        self._colour_of: dict[Curve, int] = {}
        first = grid.curves.index(grid.curve) // MOST_CURVES * MOST_CURVES
        self.curves = grid.curves[first : first + MOST_CURVES]
        drawn, total = len(self.curves), len(grid.curves)
        self._caveats = [f"{drawn} of {total} curves"] if drawn < total else []

    def add_truth(self, id: str) -> None:
        """Add the true quantity for every curve: its estimates, and its exact values if known."""
        for place, curve in enumerate(self.curves):
            self._colour_of[curve] = colour = next(self._colours) if place else 0
            for method, key in (("estimate", _MARKS[place]), ("exact", "=")):
                self._add(curve, id, method, key, colour, is_truth=True)

    def add_measured(self, id: str, key: str, curve: Curve | None = None) -> None:
        """Add a second quantity for one curve: its estimates, or else its exact values.

        The curve defaults to the chosen one.
        """
        colour, curve = next(self._colours), curve or self.grid.curve
        if not self._add(curve, id, "estimate", key, colour):
            self._add(curve, id, "exact", next(self._letters), colour)

    def add_lines(self, ids: Callable[[Curve], tuple[str, ...]], truth: str = "") -> None:
        """Add a line for each of `ids(curve)`, drawing identical lines only once.

        If there would be too many to read, only the chosen curve's lines are added.
        """
        wanted = [(curve, id) for curve in self.curves for id in ids(curve)]
        points = {(curve, id): self._points(curve, id, None) for curve, id in wanted}
        if len({(id, found) for (_, id), found in points.items() if found}) > _MOST_LINES:
            wanted = [(curve, id) for curve, id in wanted if curve is self.grid.curve]
            if len(self.curves) > 1:
                self._caveats.append(f"lines for {_MARKS[self.curves.index(self.grid.curve)]} only")
        twins: dict[tuple[str, object], list[Curve]] = {}
        for curve, id in wanted:
            if points[curve, id]:
                values = tuple((x, number[:4]) for x, number in points[curve, id])
                twins.setdefault((id, values), []).append(curve)
        for (id, _), (first, *others) in twins.items():
            # In a comparison, a curve's only line has the colour of its marks.
            is_only = len(self.curves) > 1 and [c for c, _ in wanted].count(first) == 1
            matched = self._colour_of.get(first) if is_only and not others else None
            colour = next(self._colours) if matched is None else matched
            self._add(first, id, None, next(self._letters), colour, id == truth)
            if others:
                self._share([first, *others], id)

    def _share(self, curves: list[Curve], id: str) -> None:
        """Relabel the last series as shared by all these curves."""
        series = self.series.pop()
        name = series.name
        whose = " and ".join(curve.label for curve in curves)
        label = (
            f"{name}, shared" if len(curves) == len(self.curves) else f"{name}, shared by {whose}"
        )
        chosen = self.grid.curve in curves
        self.series.append(replace(series, label=label, curve="", name="", specs=(), chosen=chosen))
        self.by_line |= {(curve, id, None): self.series[-1] for curve in curves}

    def chart(self, y_label: str, outcome: str | None = None, linear: bool = False) -> Chart:
        """Build the chart. With `outcome`, mark the level at which its bounds become vacuous."""
        grid = self.grid
        vacuous = vacuous_level(grid.report, grid.where, outcome) if outcome else None
        series = tuple(self.series)
        reasons = {number.reason for each in series for _, number in each.points}
        caveat = ", ".join(
            [*self._caveats, *["refused fits left out"] * ("some_refused" in reasons)]
        )
        return Chart(grid.axis, y_label, grid.xs, series, grid.x, vacuous, caveat, linear)

    def _add(
        self,
        curve: Curve,
        id: str,
        method: str | None,
        key: str,
        colour: int,
        is_truth: bool = False,
    ) -> bool:
        if points := self._points(curve, id, method):
            where = next(iter(curve.points.values()))
            name = label_of(id, method, (number for _, number in points), where)
            label = ": ".join(filter(None, [curve.label, name]))
            series = Series(
                id,
                label,
                key,
                colour,
                "dots" if method == "estimate" else "line",
                points,
                curve is self.grid.curve,
                curve=curve.label,
                name=name,
                specs=tuple(getattr(where, part) for part in PARTS if getattr(where, part)),
                method=method,
                is_truth=is_truth,
            )
            self.series.append(series)
            self.by_line[curve, id, method] = series
        return bool(points)

    def _points(
        self, curve: Curve, id: str, method: str | None
    ) -> tuple[tuple[float, Number], ...]:
        """Return a row's (x, number) pairs along a curve, or () if none has a value.

        Points without a value are kept, so that the line breaks there.
        """
        points = []
        for x, where in curve.points.items():
            found = numbers_of(self.grid.report, where, id, self.unit)
            # An infinite value is known exactly.
            wanted = ("exact", "infinite") if method == "exact" else (method,)
            found = [number for number in found if method is None or number.method in wanted]
            points.append((x, best(found) if found else ABSENT))
        return tuple(points) if any(number.value is not None for _, number in points) else ()
