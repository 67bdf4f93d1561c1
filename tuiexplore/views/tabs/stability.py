"""The Stability view: how much the output moves with its sample, and the notions' inequalities."""

import math
from collections.abc import Sequence

from tuiexplore.core.analyses.inequalities import CheckedInequality, checked_inequalities
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.quantities import ENTROPIES, OUTCOMES
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.tables.ladder import ladder
from tuiexplore.views.parts.words.labels import is_information
from tuiexplore.views.parts.words.sentences import no_value
from tuiexplore.views.parts.words.story import counts_mistakes
from tuiexplore.views.parts.words.wording import (
    equation,
    in_unit,
    percent,
    provenance,
    roughly,
    rounded,
    shown,
    terse,
)
from tuiexplore.views.table import Column, Line, Table, Written, in_order
from tuiexplore.views.view import View, add_view, is_empty

_CHANCES = ("replicability", "collision", "global_stability", "tv_stability", "replace_one")
_DRAWN_BY_DEFAULT = ("tv_stability", "replace_one", "replace_one.uniform", "gap")
_VERDICTS = {"holds": "holds", "fails": "FAILS", "undecided": "within error"}
_LISTED = (
    *_CHANCES,
    "replace_one.uniform",
    "replicability_floor",
    "tv_stability.ismi",
    "tv_stability.mi",
    *ENTROPIES,
)


def _needs(experiment: Experiment, points: Sequence[Point], display: Display) -> Needs:
    drawn = ["replicability", *ENTROPIES, *(_DRAWN_BY_DEFAULT if display.show is None else ())]
    return Needs(drawn, [*ids_under(_ROOTS), *OUTCOMES, "mi", "ismi"])


def stability_page(grid: Grid, display: Display) -> Page:
    """Build the Stability view's page: the measures of stability, and their inequalities."""

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return display.show
        return usual if len(grid.curves) == 1 else usual[:1]

    # Where no two runs agree, the chart shows what one example changes, above the gap.
    repeats = not _outputs_never_repeat(grid)
    usual = _CHANCES if repeats else ("replace_one", "replace_one.uniform", "gap")
    drawing = Drawing(grid, display.unit)
    drawing.add_lines(lines, truth=usual[0])
    found = list(checked_inequalities(grid.report, grid.where))
    checked = _table(grid, found, display.unit)
    tables = (
        ladder(
            drawing,
            list(dict.fromkeys([*usual, *_LISTED])),
            f"value; H in {display.unit}",
            both=False,
        ),
        checked,
    )
    amount = "chance" if counts_mistakes(grid) else "chance, or loss" if repeats else "loss"
    units = {display.unit if is_information(s.id) else amount for s in drawing.series}
    chart = drawing.chart(", ".join(sorted(units)) or "chance")
    remarks = ("Sources are in chapter 4 of Yehudayoff's notes.",) if found else ()
    sentence = _sentence(grid, found) if repeats or display.show else _on_replacing(grid)
    return Page(chart, sentence, tuple(t for t in tables if t.lines), remarks)


def _table(grid: Grid, found: list[CheckedInequality], unit: str) -> Table:
    lines = []
    for each, left, right, comparison in found:
        verdict = _VERDICTS[comparison]
        if comparison != "undecided" and "estimate" in (left.method, right.method):
            verdict += " at 95%"
        if is_information(each.larger):
            left, right = in_unit(left, unit), in_unit(right, unit)
        cells = in_order(Written(terse, left), Written(terse, right), verdict, each.source)
        details = (f"Left. {provenance(left)}", f"Right. {provenance(right)}")
        lines.append(Line(each.words, cells, each.larger, details=details))
    titles = (f"checked {grid.place}", "left", "right", "verdict")
    return Table((*map(Column, titles), Column("source", optional=True)), tuple(lines))


def _sentence(grid: Grid, found: list[CheckedInequality]) -> str:
    number = grid.number("replicability")
    if number.value is None:
        return no_value("Replicability", number)
    if number.method == "exact" and not number.value:
        return "Two runs never give the same output."
    if number.value:
        agreeing = f"Two runs give the very same output with chance {shown(number)}."
    else:
        agreeing = f"No two runs agreed (a chance below {rounded(100 * number.span[1], 1)}%)."
    if failing := [each for each in found if each.comparison == "fails"]:
        return f"{agreeing} {len(failing)} of {len(found)} inequalities FAIL."
    if len(found) > 1:
        return f"{agreeing} All {len(found)} inequalities agree with the data."
    return agreeing


def _on_replacing(grid: Grid) -> str:
    """What replacing one example does at the chosen point, and that no two runs agree."""
    change = grid.number("replace_one")
    if change.value is None:
        return no_value("The replace-one change", change, grid.place)
    if counts_mistakes(grid):
        said = f"Replacing one example changes some prediction in {percent(change)} of runs."
    else:
        said = f"Replacing one example changes a loss by up to {roughly(change)}, on average."
    return f"{said} The mean gap is at most that.\n{_outputs_never_repeat(grid)}"


def _has_few_outputs(point: Point) -> bool:
    if point.problem.loss.labels:
        return (point.problem.support_size or math.inf) <= 32
    chance = point.closed_forms.get("replicability")
    is_solved = any("replicability" in each.ids for each in point.solutions)
    return bool(is_solved or (chance and chance.value))


def _outputs_never_repeat(grid: Grid) -> str | None:
    """Why there is little to draw, if outputs repeat at few points and not at the chosen one."""
    number, few = grid.number("replicability"), len(grid.report.points) // 5
    if number.value or not is_empty(grid, ["replicability"], but=few):
        return None
    if number.value is None:
        return f"Replicability has no value {grid.place}: {number.note}."
    verb = "ever give" if number.method == "exact" else "gave"
    said = f"No two runs {verb} the same hypothesis {grid.place}."
    along = grid.along("replicability")
    if repeating := [x for x, each in along.items() if each.value]:
        said += f" Some do at {equation(grid.axis, repeating[0])}."
    return said


def _emptiness(grid: Grid) -> str | None:
    return _outputs_never_repeat(grid) if is_empty(grid, ["replace_one"]) else None


_ROOTS = ("replicability", "replicability_floor", "tv_stability", "replace_one", *ENTROPIES)
add_view(
    View(
        "stability",
        "5",
        "Stability",
        stability_page,
        _ROOTS,
        about="How much the hypothesis changes with one example, or with a whole new sample.",
        draws_quantities=True,
        needs=_needs,
        emptiness=_emptiness,
        suits=_has_few_outputs,
        examples=(
            {"distribution": "cube", "target": "majority", "n": 3, "m": "1..200"},
            {"distribution": "grid", "target": None, "n": None, "m": "1..200"},
            {"distribution": "coin", "target": None, "n": None, "m": "1..200"},
            {
                "learner": "replicable:width=0.5",
                "distribution": "cube",
                "target": "majority",
                "n": 3,
            },
        ),
    )
)
