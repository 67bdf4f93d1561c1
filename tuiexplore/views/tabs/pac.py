"""The PAC view: the risk's quantile, the m that each bound asks for, and certificates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tuiexplore.core.analyses.sample_complexity import MEASURED, from_sweep, sample_sizes
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.views.commands.sample_sizes import (
    goal_words,
    needs_sentence,
    shown_goal,
    shown_size,
)
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under, listed_rows, outcome_needs
from tuiexplore.views.page import Chart, Page, Series
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.default_bounds import unasked
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.tables import certificates
from tuiexplore.views.parts.tables.ladder import ladder
from tuiexplore.views.parts.words import obstacles
from tuiexplore.views.parts.words.wording import (
    provenance,
    words,
)
from tuiexplore.views.table import Column, Line, Table, Written
from tuiexplore.views.view import View, add_view

_OUTCOME = "risk_quantile"
_ROOTS = (_OUTCOME, "failure", "excess_failure")
_BINS, _HISTOGRAM_TRIALS = 24, 10_000
_MOST_LINES = 4


def pac_study(point: Point, display: Display) -> Study:
    point = replace(point, m=1)
    subject = f"samples|{point.identity}|{point.epsilon}|{point.delta}|{point.alpha}"
    return Study(point, 1, subject, partial(sample_sizes, point))


def _needs(experiment: Experiment, points: Sequence[Point], display: Display) -> Needs:
    along, at_cursor = outcome_needs(experiment, points, display, _OUTCOME)
    certified = ids_under(["certificate"])
    drawn = certified if display.show is None else []
    return Needs(
        [*along, *MEASURED, "risk", *drawn], [*at_cursor, *listed_rows(points, _ROOTS), *certified]
    )


def pac_page(grid: Grid, display: Display) -> Page:
    where = grid.where
    needs = dict(grid.findings or {}) | {"least_risk": grid.number("least_risk")}
    failure, goal, goal_name = (
        shown_goal(needs, where),
        _goal(grid, where),
        goal_words(needs, where),
    )
    is_plain = goal_name == "ε"
    legend = f"the goal, {goal_name}"

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return tuple(id for id in display.show if id in BOUNDS)
        own, certified = unasked(grid, curve, _OUTCOME), certificates.tightest_first(grid, curve)
        if len(grid.curves) > 1:
            return (*own, *certified)[:1]
        return (*own[: max(_MOST_LINES - len(certified), 1)], *certified)

    drawing = Drawing(grid, display.unit)
    drawing.add_truth(_OUTCOME)
    drawing.add_lines(lines)
    certificates.show_spreads(drawing)
    certifies = any(series.id in BOUNDS.certificates for series in drawing.series)
    if certifies:
        drawing.add_measured("risk", "○")
    if grid.axis != "epsilon" and grid.axis != "noise":
        level = tuple((x, exact(_goal(grid, at))) for x, at in grid.curve.points.items())
        drawing.series.append(Series("epsilon", legend, "ε" if is_plain else "g", 5, "line", level))
    real = {way: from_sweep(grid.report, where, way, failure) for way in ("estimate", "exact")}
    if MEASURED[failure] in needs and grid.number(failure).method == "exact":
        real["exact"] = needs[MEASURED[failure]]
    # The one that pins m down best.
    needs[MEASURED[failure]] = min(
        (real["exact"], real["estimate"]) if real["exact"].value else real.values(),
        key=lambda n: math.inf if n.value is None else n.span[1] - n.span[0],
    )
    ids = [_OUTCOME, *(["risk"] if certifies else []), *ids_under([_OUTCOME, failure])[1:]]
    ids += BOUNDS.certificates
    listed = [_OUTCOME, *(id for id, number in needs.items() if number.value is not None)]
    table = _with_needs(ladder(drawing, ids, "exact, or ± 95%", listed=listed), needs, real)
    if not is_plain and drawing.series[-1:] and drawing.series[-1].id == "epsilon":
        line = Line(legend, {"value": exact(goal)}, key="g", colour=5, pinned=True)
        table = replace(table, lines=(*table.lines[:1], line, *table.lines[1:]))
    table = _with_certificates(table, drawing)
    best = certificates.certificate_sentence(grid, display.show)
    label = "risk" if certifies else f"risk's {1 - (where.delta or 0):g}-quantile"
    chart = drawing.chart(label, _OUTCOME)
    sentence = f"{needs_sentence(needs, where)} {best}".strip()
    remarks = (
        "“needs m” is where the truth first reaches its goal, or a bound stays at it.",
        f"The histogram is of {min(trials.size, _HISTOGRAM_TRIALS):,} trials, and ┊ marks "
        f"{goal_name}."
        if (trials := grid.report.simulated(where))
        else "A histogram needs single trials, and this result has none.",
    )
    return Page(chart, sentence, (table,), remarks, _histogram(grid, goal, is_plain))


def _goal(grid: Grid, where: Where) -> float:
    """The risk to reach: ε above the noise, or above the class's best if that is higher."""
    least = grid.report.number(where, "least_risk").value or 0
    return max(least, where.noise or 0) + (where.epsilon or 0)


def _with_needs(table: Table, needs: Mapping[str, Number], real: Mapping[str, Number]) -> Table:
    """The ladder with a column of sample sizes, in place of its steps and slopes."""
    lines = []
    for line in table.lines:
        number = real.get(line.method) if line.id == _OUTCOME else needs.get(line.id)
        if line.cells and line.where is None and number and number.method != "unavailable":
            cells = {**line.cells, "needs": Written(shown_size, number)}
            details = (*line.details, f"The m that it needs. {provenance(number)}")
            line = replace(line, cells=cells, details=details)
        lines.append(line)
    if (lower := needs.get("worst_case_lower")) and lower.value is not None:
        id = "worst_case_lower"
        lines.append(Line(words(id), {"needs": lower}, id, details=(provenance(lower),)))
    kept = (column for column in table.columns if column.id not in ("to parent", "slope"))
    return Table((*kept, Column("needs m", "right", id="needs")), tuple(lines))


def _with_certificates(table: Table, drawing: Drawing) -> Table:
    """They come after the lines that have a value, and before the one that folds up the rest."""
    if not (added := list(certificates.certificate_lines(drawing))):
        return table
    kept = [line for line in table.lines if line.id not in BOUNDS.certificates]
    numbered, folded = ([line for line in kept if bool(line.cells) == has] for has in (True, False))
    return Table((*table.columns, *certificates.COLUMNS), (*numbered, *added, *folded))


def _histogram(grid: Grid, goal: float, is_plain: bool) -> tuple[Chart, ...]:
    if (trials := grid.report.simulated(grid.where)) is None:
        return ()
    risks = trials.columns["risk"].values[:_HISTOGRAM_TRIALS]
    low = min(grid.where.noise or 0, risks.min())
    counts, edges = np.histogram(risks, _BINS, range=(low, 1.05 * max(risks.max(), goal)))
    bars = [
        ((a + b) / 2, exact(n / len(risks)))
        for a, b, n in zip(edges, edges[1:], counts, strict=False)
    ]
    series = tuple(
        Series("risk", name, key, colour, "bars", tuple(b for b in bars if (b[0] > goal) == late))
        for late, name, key, colour in ((False, "risk", "█", 0), (True, "past the goal", "▒", 5))
    )
    title = f"risks; ┊ {'ε' if is_plain else 'goal'}, ▒ past it"
    ends = edges[0], edges[-1]
    return (Chart("risk", "share", ends, series, goal, linear=True, title=title, even=True),)


add_view(
    View(
        "pac",
        "4",
        "PAC",
        pac_page,
        (*_ROOTS, "certificate"),
        pac_study,
        about="How many examples make the risk at most ε, for all but a share δ of samples.",
        needs=_needs,
        emptiness=obstacles.no_risk,
        examples=obstacles.EXAMPLES,
    )
)
