"""Each estimated coefficient's mean and entropy, beside Massey's cap on that entropy."""

from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.wording import four_places, in_unit, provenance
from tuiexplore.views.table import Column, Line, Table, Written, in_order


def coefficient_table(grid: Grid, unit: str) -> Table:
    """A line for each coefficient that the learner estimates at the chosen point."""
    report, where = grid.report, grid.where
    columns = (
        Column("coefficient"),
        Column("mean μ", "right"),
        Column("entropy", "right"),
        Column(f"cap, {unit}", "right"),
    )
    lines = []
    for id, at in report.index[where]:
        if id == "coefficient":
            mean = report.number(where, id, at).scaled(1 - 2 * (where.noise or 0))
            entropy, cap = (
                in_unit(report.number(where, name, at), unit)
                for name in ("coefficient_entropy", "coefficient_entropy.massey")
            )
            cells, details = (
                in_order(Written(four_places, mean), entropy, cap),
                (provenance(entropy, unit),),
            )
            lines.append(Line(f"S = {{{at}}}", cells, "coefficient_entropy", details=details))
    if lines and mean.note:
        lines.append(Line(mean.note))
    return Table(columns, tuple(lines))
