"""The PAC view: the risk's quantile, the m that each bound asks for, and certificates."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tuiexplore.core.analyses.sample_complexity import MEASURED, sample_sizes
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.views.commands.sample_sizes import (
    needs_sentence,
    shown_size,
)
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under, listed_rows, outcome_needs
from tuiexplore.views.page import Chart, Page, Series
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.default_bounds import default_bounds
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.overlays.goal import (
    failure_id,
    goal_at,
    goal_name,
    narrowest_estimate,
    sizes_that_suffice,
    with_goal,
)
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
    """The study that finds the sample size which each bound asks for. It does not depend on m."""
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
    """Build the PAC view's page: the risk's quantile, sample sizes and certificates."""
    where = grid.where
    needs = dict(grid.findings or {}) | {"least_risk": grid.number("least_risk")}
    failure = failure_id(grid)

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return tuple(id for id in display.show if id in BOUNDS)
        own, certified = (
            default_bounds(grid, curve, _OUTCOME),
            certificates.tightest_first(grid, curve),
        )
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
    real = sizes_that_suffice(grid)
    if MEASURED[failure] in needs and grid.number(failure).method == "exact":
        real["exact"] = needs[MEASURED[failure]]
    needs[MEASURED[failure]] = narrowest_estimate(real)
    ids = [_OUTCOME, *(["risk"] if certifies else []), *ids_under([_OUTCOME, failure])[1:]]
    ids += BOUNDS.certificates
    listed = [_OUTCOME, *(id for id, number in needs.items() if number.value is not None)]
    table = _with_needs(ladder(drawing, ids, listed=listed), needs, real)
    table = _with_certificates(table, drawing)
    best = certificates.certificate_sentence(grid, display.show)
    share = f"{100 - 100 * (where.delta or 0):.10g}%"
    chart = drawing.chart("risk" if certifies else f"risk's {share} quantile", _OUTCOME)
    chart = chart if certifies else replace(chart, title=f"risk that {share} of runs do not exceed")
    sentence = f"{needs_sentence(needs, where)} {best}".strip()
    remarks = (
        "“needs m” is where the truth first reaches its goal, or a bound stays at it.",
        f"The histogram is of {min(trials.size, _HISTOGRAM_TRIALS):,} trials, and ┊ marks "
        f"{goal_name(grid)}."
        if (trials := grid.report.simulated(where))
        else "A histogram needs single trials, and this result has none.",
    )
    return with_goal(Page(chart, sentence, (table,), remarks, _histogram(grid)), grid)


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
    kept = (
        column._replace(optional=column.id == "to truth")
        for column in table.columns
        if column.id not in ("to parent", "slope")
    )
    return Table((*kept, Column("needs m", "right", id="needs")), tuple(lines))


def _with_certificates(table: Table, drawing: Drawing) -> Table:
    """Add the certificates' lines after the lines with values, and before the folded rest."""
    if not (added := list(certificates.certificate_lines(drawing))):
        return table
    kept = [line for line in table.lines if line.id not in BOUNDS.certificates]
    numbered, folded = ([line for line in kept if bool(line.cells) == has] for has in (True, False))
    return Table((*table.columns, *certificates.COLUMNS), (*numbered, *added, *folded))


def _histogram(grid: Grid) -> tuple[Chart, ...]:
    if (trials := grid.report.simulated(grid.where)) is None:
        return ()
    goal = goal_at(grid, grid.where)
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
    title = f"shaded runs miss {'ε' if goal_name(grid) == 'ε' else 'the goal'}"
    ends = edges[0], edges[-1]
    return (
        Chart("risk in each run", "share", ends, series, goal, linear=True, title=title, even=True),
    )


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
        reads=("epsilon", "delta"),
        emptiness=obstacles.no_risk,
        examples=obstacles.EXAMPLES,
    )
)
