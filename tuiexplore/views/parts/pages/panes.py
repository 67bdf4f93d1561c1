"""The boxes beside a chart: the information in brief, a proof's steps, and the coefficients."""

from collections.abc import Iterator
from dataclasses import replace

from tuiexplore.core.analyses.proof_steps import ProofStep
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.quantities import root
from tuiexplore.views.display import Display
from tuiexplore.views.page import Pane
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.pages.waterfall import numbered_lines
from tuiexplore.views.parts.tables.coefficients import coefficient_table
from tuiexplore.views.parts.words.sentences import says_little
from tuiexplore.views.parts.words.steps import worst_step
from tuiexplore.views.parts.words.wording import in_unit, roughly
from tuiexplore.views.table import Cell, Column, Table, Written

_REVEALED = {"mi": "of its sample", "ismi": "of one example"}


def information_pane(
    grid: Grid, display: Display, bound: str | None, steps: list[ProofStep]
) -> Pane:
    """Build the pane with what the output reveals, the bound's cap on that, and its worst step."""
    cap = BOUNDS[bound].cap if bound else None
    facts: list[tuple[str, Cell]] = [("The output reveals", "")]
    for id, words in _REVEALED.items():
        facts.append((f" {words}", Written(_amount, in_unit(grid.number(id), display.unit))))
        if cap and root(cap.id) == id:
            allowed = in_unit(grid.number(cap.id), display.unit)
            facts.append(("  the theorem allows", Written(_amount, allowed)))
    sentence = ""
    if worst := worst_step(steps):
        verb = "loses" if worst.is_certain else "may lose"
        way = display.offer(" (9 shows it)")
        whose = "Its" if cap else "The bound's"
        sentence = f"{whose} proof {verb} most in {worst.numbered} of {worst.links}{way}."
    elif grid.number("mi").reason in ("too_large", "bracket"):
        sentence = f"Too large to compute exactly.{display.small_version}"
    if says_little(grid, "mi"):
        sentence = f"That range says little.{display.small_version}"
    if len(grid.curves) > 1:
        facts[0] = (f"{grid.curve.label} reveals", "")
    return Pane(f"information, in {display.unit}", tuple(facts), sentence=sentence)


def _amount(number: Number) -> str:
    if number.method != "unavailable":
        return roughly(number)
    return "computing…" if number.reason == "pending" else "not known"


def proof_pane(grid: Grid, steps: list[ProofStep]) -> Iterator[Pane]:
    """Yield a pane with the proof's waterfall, if the proof has several steps."""
    if len(steps) > 1:
        columns = Column("step"), Column("loses", optional=True, id="loses")
        table = Table(columns, tuple(numbered_lines(grid, steps)))
        yield Pane("where the bound's proof loses", table=table)


def coefficient_pane(grid: Grid, unit: str) -> Iterator[Pane]:
    """Yield a pane with each coefficient's entropy, if the learner estimates any."""
    table = coefficient_table(grid, unit)
    if table.lines:
        brief = replace(table, lines=tuple(line for line in table.lines if line.cells))
        yield Pane(f"entropy of each coefficient, in {unit}", table=brief)
