"""The Stability view: how often the output repeats, and the inequalities between the notions."""

import math
from collections.abc import Callable
from typing import NamedTuple

from tuiexplore.core.display import Display
from tuiexplore.core.quantities import ENTROPIES
from tuiexplore.core.rows import Number, best
from tuiexplore.views.curves import Drawing
from tuiexplore.views.derived import is_information, numbers_of
from tuiexplore.views.grid import Curve, Grid
from tuiexplore.views.ladder import ladder
from tuiexplore.views.page import Column, Line, Page, Table
from tuiexplore.views.text import provenance, shown, terse

_CHANCES = ("replicability", "collision", "global_stability", "tv_stability")
_LISTED = (*_CHANCES, "tv_stability.ismi", "tv_stability.mi", *ENTROPIES)


class Inequality(NamedTuple):
    words: str
    smaller: str
    larger: str
    source: str
    """In chapter 4 of Yehudayoff's notes."""
    of_smaller: Callable[[float], float] = abs


INEQUALITIES = (
    Inequality("H∞ ≤ H₂", "min_entropy", "collision_entropy", ""),
    Inequality("H₂ ≤ H", "collision_entropy", "output_entropy", ""),
    Inequality("MI ≤ H", "mi", "output_entropy", ""),
    Inequality("global² ≤ collision", "global_stability", "collision", "", lambda p: p**2),
    Inequality("collision ≤ replicability", "collision", "replicability", ""),
    Inequality(
        "global⁴ ≤ replicability", "global_stability", "replicability", "Ex. 11", lambda p: p**4
    ),
    Inequality("Σ ISMI ≤ MI", "summed_ismi", "mi", "Lemma 11"),
    Inequality("TV ≤ √(ISMI/2)", "tv_stability", "tv_stability.ismi", "Lemma 12"),
    Inequality("TV ≤ √(MI/2m)", "tv_stability", "tv_stability.mi", "Thm 10"),
    Inequality("|E gap| ≤ TV", "gap", "tv_stability", "Ex. 9"),
    Inequality("E|gap| ≤ √((MI+ln 2)/2m)", "abs_gap", "abs_gap.mi", "Thm 9"),
)


def stability_page(grid: Grid, display: Display) -> Page:
    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return display.show
        return _CHANCES if len(grid.curves) == 1 else _CHANCES[:1]

    drawing = Drawing(grid, display.unit)
    drawing.add_lines(lines)
    checked = _checked(grid, display.unit)
    tables = ladder(drawing, list(_LISTED), f"exact or ±; H in {display.unit}", both=False), checked
    units = {display.unit if is_information(s.id) else "chance" for s in drawing.series}
    chart = drawing.chart(", ".join(sorted(units)) or "chance", vacuous=False)
    remarks = ("Sources are in chapter 4 of Yehudayoff's notes.",) * bool(checked.lines)
    return Page(chart, _sentence(grid, checked), tuple(t for t in tables if t.lines), remarks)


def verdict(smaller: Number, larger: Number) -> str:
    (least, most), (low, high) = smaller.span, larger.span
    sure = "" if smaller.method == larger.method == "exact" else " at 95%"
    if most <= low + 1e-9:
        return f"holds{sure}"
    return f"FAILS{sure}" if least > high + 1e-9 else "within error"


def _mapped(number: Number, function: Callable[[float], float]) -> Number:
    """`function` rises with the absolute value."""
    assert number.value is not None
    ends = [function(end) for end in number.span]
    mapped = number._replace(value=function(number.value))
    if number.method == "exact":
        return mapped
    return mapped._replace(low=min(ends) * number.differs_from_zero, high=max(ends))


def _checked(grid: Grid, unit: str) -> Table:
    lines = []
    for each in INEQUALITIES:
        smaller, larger = (
            best(numbers_of(grid.report, grid.where, id, unit))
            for id in (each.smaller, each.larger)
        )
        if smaller.value is not None and larger.value is not None:
            smaller = _mapped(smaller, each.of_smaller)
            cells = (each.words, terse(smaller), terse(larger), verdict(smaller, larger))
            details = (f"Left. {provenance(smaller)}", f"Right. {provenance(larger)}")
            lines.append(Line((*cells, each.source), each.larger, details=details))
    titles = (f"checked {grid.place}", "left", "right", "verdict")
    return Table((*map(Column, titles), Column("source", optional=True)), tuple(lines))


def _sentence(grid: Grid, checked: Table) -> str:
    number = grid.number("replicability")
    if number.value is None:
        return f"Replicability has no value: {number.note}."
    if number.method == "exact" and math.isclose(number.value, 0):
        return "Two runs never give the same output."
    verdicts = [line.cells[3].split()[0] for line in checked.lines]
    tally = f" {verdicts.count('holds')} of {len(verdicts)} inequalities hold"
    tally += f", {verdicts.count('FAILS')} FAIL" * ("FAILS" in verdicts)
    tally += ", the rest within error" * ("within" in verdicts)
    return f"Two runs agree with chance {shown(number)}." + f"{tally}." * bool(verdicts)
