"""Points where an unbounded loss leaves the mean without a value. The median stands in there."""

from dataclasses import replace

from tuiexplore.core.results.numbers import Number
from tuiexplore.views.page import HOLES, Page
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.words.wording import equation, roughly, words

_OF_TAILS = ("heavy_tail", "few_trials")


def _is_hole(number: Number) -> bool:
    return number.value is None and number.reason in _OF_TAILS


def has_holes(grid: Grid, curve: Curve, outcome: str) -> bool:
    """Whether a heavy tail or too few trials leave the mean without a value on this curve."""
    return any(_is_hole(grid.report.number(where, outcome)) for where in curve.points.values())


def hole_sentence(grid: Grid, outcome: str) -> str:
    """Say why the mean has no value at the chosen point, and give the median; else return ""."""
    mean, median = grid.number(outcome), grid.number(f"{outcome}_median")
    if not _is_hole(mean):
        return ""
    state = "is infinite" if mean.method == "infinite" else "is not known"
    said = f"The mean {words(outcome)} {state} {grid.place}: {mean.note}."
    return said if median.value is None else f"{said} The median is {roughly(median)}."


def with_holes(page: Page, grid: Grid, outcome: str) -> Page:
    """The page with a mark at each hole of the chosen curve, and a remark on what they are."""
    holes = {x: number for x, number in grid.along(outcome).items() if _is_hole(number)}
    if not (page.chart and holes):
        return page
    remarks = []
    for is_infinite, (mark, meaning) in HOLES.items():
        if xs := [x for x, each in holes.items() if (each.method == "infinite") == is_infinite]:
            place = equation(grid.axis, xs[0]) + (f" and {len(xs) - 1} more" if xs[1:] else "")
            remarks.append(f"{mark} {meaning}, at {place}: {holes[xs[0]].note}.")
    marks = tuple((x, number.method == "infinite") for x, number in holes.items())
    return replace(page, chart=replace(page.chart, holes=marks), remarks=(*remarks, *page.remarks))
