"""The Stability view: how often the output repeats, and the inequalities between the notions."""

from tuiexplore.core.analyses.inequalities import CheckedInequality, checked_inequalities
from tuiexplore.core.results.quantities import ENTROPIES
from tuiexplore.views.display import Display
from tuiexplore.views.page import Column, Line, Page, Table
from tuiexplore.views.parts.curves import Drawing
from tuiexplore.views.parts.grid import Curve, Grid
from tuiexplore.views.parts.labels import is_information
from tuiexplore.views.parts.ladder import ladder
from tuiexplore.views.parts.wording import in_unit, provenance, rounded, shown, terse
from tuiexplore.views.view import View, add_view

_CHANCES = ("replicability", "collision", "global_stability", "tv_stability")
_VERDICTS = {"holds": "holds", "fails": "FAILS", "undecided": "within error"}
_LISTED = (*_CHANCES, "replicability_floor", "tv_stability.ismi", "tv_stability.mi", *ENTROPIES)


def stability_page(grid: Grid, display: Display) -> Page:
    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return display.show
        return _CHANCES if len(grid.curves) == 1 else _CHANCES[:1]

    drawing = Drawing(grid, display.unit)
    drawing.add_lines(lines)
    found = list(checked_inequalities(grid.report, grid.where))
    checked = _table(grid, found, display.unit)
    tables = ladder(drawing, list(_LISTED), f"exact or ±; H in {display.unit}", both=False), checked
    units = {display.unit if is_information(s.id) else "chance" for s in drawing.series}
    chart = drawing.chart(", ".join(sorted(units)) or "chance")
    remarks = ("Sources are in chapter 4 of Yehudayoff's notes.",) if found else ()
    return Page(chart, _sentence(grid, found), tuple(t for t in tables if t.lines), remarks)


def _table(grid: Grid, found: list[CheckedInequality], unit: str) -> Table:
    lines = []
    for each, left, right, comparison in found:
        verdict = _VERDICTS[comparison]
        if comparison != "undecided" and "estimate" in (left.method, right.method):
            verdict += " at 95%"
        if is_information(each.larger):
            left, right = in_unit(left, unit), in_unit(right, unit)
        cells = (each.words, terse(left), terse(right), verdict, each.source)
        details = (f"Left. {provenance(left)}", f"Right. {provenance(right)}")
        lines.append(Line(cells, each.larger, details=details))
    titles = (f"checked {grid.place}", "left", "right", "verdict")
    return Table((*map(Column, titles), Column("source", optional=True)), tuple(lines))


def _sentence(grid: Grid, found: list[CheckedInequality]) -> str:
    number = grid.number("replicability")
    if number.value is None:
        return f"Replicability has no value: {number.note}."
    if number.method == "exact" and not number.value:
        return "Two runs never give the same output."
    if number.value:
        agreeing = f"Two runs agree with chance {shown(number)}."
    else:
        agreeing = f"No two runs agreed (a chance below {rounded(100 * number.span[1], 1)}%)."
    if failing := [each for each in found if each.comparison == "fails"]:
        return f"{agreeing} {len(failing)} of {len(found)} inequalities FAIL."
    if len(found) > 1:
        return f"{agreeing} All {len(found)} inequalities agree with the data."
    return agreeing


_ROOTS = ("replicability", "replicability_floor", "tv_stability", *ENTROPIES)
add_view(View("stability", "5", "Stability", stability_page, _ROOTS, draws_quantities=True))
