"""Along a learner's parameter: what is paid in risk for what is saved in information."""

from collections.abc import Iterator

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.quantities import root
from tuiexplore.core.specs.ranges import written
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.wording import Numeral, in_unit, numeral, shown, terse
from tuiexplore.views.table import Column, Line, Table, Written, in_order


def is_trade(grid: Grid) -> bool:
    """Whether the chosen curve varies a parameter of the learner."""
    return grid.coordinate.part == "learner" and len(set(grid.curve.points.values())) > 1


def _information(grid: Grid, where: Where, unit: str) -> tuple[str, Number]:
    """Return ("", the MI), or ("≤ ", its tightest cap) if the MI is unavailable."""
    mi = grid.report.number(where, "mi")
    caps = [grid.report.number(where, id) for id in BOUNDS if root(id) == "mi"]
    if mi.method == "unavailable" and (known := [cap for cap in caps if cap.value is not None]):
        return "≤ ", in_unit(min(known, key=lambda cap: cap.span[1]), unit)
    return "", in_unit(mi, unit)


def trade_table(grid: Grid, unit: str) -> Iterator[Table]:
    """Yield a table of the risk, gap and MI at each x, if x is a parameter of the learner."""
    if not is_trade(grid):
        return
    lines = []
    for x, where in grid.curve.points.items():
        sign, information = _information(grid, where, unit)
        errors = (grid.report.number(where, id) for id in ("risk", "gap"))
        lines.append(
            Line(Numeral(written(x)), in_order(*errors, Written(_signed, sign, information)), "mi")
        )
    columns = (Column(grid.axis), Column("risk"), Column("gap"), Column(f"MI, {unit}"))
    yield Table(columns, tuple(lines))


@numeral
def _signed(sign: str, number: Number) -> str:
    return sign + shown(number)


def trade_sentence(grid: Grid, unit: str) -> str | None:
    """Say how the risk and MI change along a learner's parameter, or return None."""
    if not is_trade(grid):
        return None
    xs = min(grid.curve.points), max(grid.curve.points)
    ends = [grid.curve.points[x] for x in xs]
    risks = [("", grid.report.number(where, "risk")) for where in ends]
    every = [_information(grid, where, unit) for where in grid.curve.points.values()]
    peak = max(every, key=lambda amount: amount[1].value or 0)
    amounts = [every[0], every[-1]]
    if peak not in amounts:
        amounts.insert(1, peak)
    if any(number.value is None for _, number in risks + amounts):
        return None

    def course(pair: list[tuple[str, Number]]) -> str:
        return " → ".join(sign.strip() + terse(number) for sign, number in pair)

    span = " → ".join(map(written, xs))
    return f"{grid.axis} {span}: risk {course(risks)}, MI {course(amounts)} {unit}."
