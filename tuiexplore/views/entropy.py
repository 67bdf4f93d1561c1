"""The Entropy view: information quantities under their caps, and each coefficient's share."""

from tuiexplore.core.display import VIEW_ROOTS, Display, drawable
from tuiexplore.core.quantities import root
from tuiexplore.core.rows import Number
from tuiexplore.views.curves import Drawing
from tuiexplore.views.grid import Curve, Grid
from tuiexplore.views.ladder import ladder
from tuiexplore.views.page import Column, Line, Page, Table
from tuiexplore.views.text import in_unit, provenance, scaled, shown, words

# In the order in which they earn one of the chart's few places.
_PREFERRED = ("mi.massey", "mi", "cmi", "ismi", "mi.binomial", "cmi.massey", "ismi.hermite")
_MOST_DRAWN = 5


def entropy_page(grid: Grid, display: Display) -> Page:
    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return display.show
        known = [
            id
            for id in _PREFERRED
            if any(grid.report.number(at, id).value is not None for at in curve.points.values())
        ]
        return tuple(known[: _MOST_DRAWN if len(grid.curves) == 1 else 1]) or ("loss_cmi",)

    drawing = Drawing(grid, display.unit)
    drawing.add_lines(lines)
    # Each quantity's loosest cap comes first, so that the chain reads downwards.
    ids = [
        id for name in VIEW_ROOTS["entropy"] for id in drawable("entropy")[::-1] if root(id) == name
    ]
    tables = [
        ladder(drawing, ids, f"{display.unit}, exact or ±"),
        _coefficients(grid, display.unit),
    ]
    chart = drawing.chart(display.unit, vacuous=False)
    return Page(chart, _sentence(grid, display.unit), tuple(t for t in tables if t.lines))


def _sentence(grid: Grid, unit: str) -> str:
    def amount(id: str) -> str:
        return f"{shown(in_unit(grid.number(id), unit))} {unit}"

    def known(id: str) -> bool:
        return grid.number(id).value is not None

    mi = grid.number("mi")
    caps = [id for id in drawable("entropy") if id.startswith("mi.") and known(id)]
    if mi.method == "infinite":
        rest = [id for id in ("ismi", "ismi.hermite", "cmi") if known(id)]
        return f"MI is ∞: {mi.note}." + "".join(f" {words(id)}: {amount(id)}." for id in rest[:1])
    if known("mi"):
        loosest = "".join(
            f" {words(id).removeprefix('MI, ')} allows {amount(id)}." for id in caps[-1:]
        )
        return f"The output holds {amount('mi')} of the sample.{loosest}"
    if caps:
        tightest = min(caps, key=lambda id: grid.number(id).value or 0)
        return f"The output holds at most {amount(tightest)} of the sample {grid.place}."
    return f"MI has no value: {mi.note}."


def _coefficients(grid: Grid, unit: str) -> Table:
    report, where = grid.report, grid.where
    columns = (
        Column("coefficient"),
        Column("mean μ", "right"),
        Column(f"entropy, {unit}", "right"),
        Column(f"Massey's cap, {unit}", "right"),
    )
    lines = []
    for id, at in report.index[where]:
        if id == "coefficient":
            mean = scaled(report.number(where, id, at), 1 - 2 * (where.noise or 0))
            entropy, cap = (
                in_unit(report.number(where, name, at), unit)
                for name in ("coefficient_entropy", "coefficient_entropy.massey")
            )
            cells = (f"S = {{{at}}}", _mean(mean), shown(entropy), shown(cap))
            lines.append(Line(cells, "coefficient_entropy", details=(provenance(entropy, unit),)))
    if lines and mean.note:
        lines.append(Line((mean.note,)))
    return Table(columns, tuple(lines))


def _mean(number: Number) -> str:
    return f"{number.value:z.4f}"
