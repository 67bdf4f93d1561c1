"""The goal that ε sets, and the spread of runs that δ sets, laid over a chart of the risk."""

import math
from dataclasses import replace

from tuiexplore.core.analyses.sample_complexity import failure_id_for, from_sweep
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.views.commands.sample_sizes import goal_words
from tuiexplore.views.page import GOAL, SHADE, Page, Series
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.wording import percent, provenance
from tuiexplore.views.table import Line

_GOAL_COLOUR, _BAND_COLOUR = 5, 2


def goal_at(grid: Grid, where: Where) -> float:
    """The risk to reach: ε above the noise, or above the class's best if that is higher."""
    least = grid.report.number(where, "least_risk").value or 0
    return max(least, where.noise or 0) + (where.epsilon or 0)


def goal_name(grid: Grid) -> str:
    """The goal at the chosen point in words, such as "noise + ε"."""
    return goal_words({"least_risk": grid.number("least_risk")}, grid.where)


def failure_id(grid: Grid) -> str:
    """The id of the row that has the chance of missing the goal."""
    return failure_id_for(grid.number("least_risk").value, grid.where.noise)


def sizes_that_suffice(grid: Grid) -> dict[str, Number]:
    """By each method, the least m on the sweep at which all but δ of runs reach the goal."""
    failure = failure_id(grid)
    return {way: from_sweep(grid.report, grid.where, way, failure) for way in ("estimate", "exact")}


def narrowest_estimate(sizes: dict[str, Number]) -> Number:
    """The sample size with the narrowest interval, of those from `sizes_that_suffice`."""
    order = ("exact", "estimate") if sizes["exact"].value else ("estimate", "exact")
    return min(
        (sizes[method] for method in order),
        key=lambda size: math.inf if size.value is None else size.span[1] - size.span[0],
    )


def with_goal(page: Page, grid: Grid) -> Page:
    """Add a line at the goal to the chart, and to the table too unless the goal is just ε."""
    if not page.chart or grid.axis in ("epsilon", "noise"):
        return page
    name = goal_name(grid)
    key, label = "ε" if name == "ε" else "g", f"the goal, {name}"
    level = tuple((x, exact(goal_at(grid, at))) for x, at in grid.curve.points.items())
    series = Series(GOAL, label, key, _GOAL_COLOUR, "line", level)
    line = Line(label, {"value": exact(goal_at(grid, grid.where))}, key=key, colour=_GOAL_COLOUR)
    return _with(page, series, None if name == "ε" else line)


def with_band(page: Page, grid: Grid) -> Page:
    """The page with shading from the mean risk to the risk that all but δ of runs stay within."""
    means, tops = grid.along("risk"), grid.along("risk_quantile")
    band = tuple(_between(means[x], top) for x, top in tops.items())
    if not page.chart:
        return page
    if not any(band):
        here = grid.number("risk_quantile")
        if here.reason != "few_trials" or grid.report.partial:
            return page
        return _with_line(page, Line(f"No band of runs: {here.note}.", id="risk_quantile"))
    deltas = {where.delta or 0 for where in grid.curve.points.values()}
    share = percent(exact(1 - deltas.pop())) if len(deltas) == 1 else "1 − δ"
    share = "1 − δ" if share == "100%" else share
    label, here = f"band: the mean up to {share} of runs", grid.number("risk_quantile")
    points = tuple(
        (x, top if ends else top._replace(value=None))
        for (x, top), ends in zip(tops.items(), band, strict=True)
    )
    series = Series("risk_quantile", label, SHADE, _BAND_COLOUR, "band", points, band=band)
    details = (provenance(here), "The band runs from the mean risk to this quantile.")
    return _with(
        page,
        series,
        Line(
            f"{share} of runs are at most", {"value": here}, series.id, SHADE, _BAND_COLOUR, details
        ),
    )


def _between(mean: Number, quantile: Number) -> tuple[float, float] | None:
    """The band's ends, or None unless both are positive: a logarithmic axis cannot reach 0."""
    if not (mean.value and quantile.value) or min(mean.value, quantile.value) < 0:
        return None
    return min(mean.value, quantile.value), max(mean.value, quantile.value)


def _with(page: Page, series: Series, line: Line | None) -> Page:
    assert page.chart
    page = replace(page, chart=replace(page.chart, series=(*page.chart.series, series)))
    return _with_line(page, line) if line else page


def _with_line(page: Page, line: Line) -> Page:
    """Insert a line after the truth's lines in the first table, replacing any with its id."""
    first, *others = page.tables
    lines = [each for each in first.lines if not (line.id and each.id == line.id)]
    place = sum(each.id == first.lines[0].id and not each.where for each in lines)
    lines.insert(place, replace(line, pinned=True))
    return replace(page, tables=(replace(first, lines=tuple(lines)), *others))
