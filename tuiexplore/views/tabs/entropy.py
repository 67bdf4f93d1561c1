"""The Entropy view: information quantities under their caps, and each coefficient's share."""

from collections.abc import Iterator, Sequence

from tuiexplore.core.analyses.proof_steps import steps_of
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.numbers import Number, best
from tuiexplore.core.results.quantities import OUTCOMES, root
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under, listed_rows
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.tables.ladder import ladder
from tuiexplore.views.parts.tables.trade_off import is_trade, trade_sentence, trade_table
from tuiexplore.views.parts.words import obstacles
from tuiexplore.views.parts.words.labels import label_of, numbers_of
from tuiexplore.views.parts.words.steps import where_most_is_lost
from tuiexplore.views.parts.words.wording import (
    four_places,
    in_unit,
    provenance,
    shown,
    terse,
    words,
)
from tuiexplore.views.table import Column, Line, Table, Written, in_order
from tuiexplore.views.view import View, add_view, is_empty

_ROOTS = (
    *("mi", "cmi", "prediction_cmi", "ismi", "pair_cmi", "loss_cmi"),
    *("sibson", "leakage", "output_entropy"),
)
# Each bounds the next.
_CHAIN = ("mi.massey", "mi.massey_target", "mi.binomial", "mi.statistic", "mi", "cmi")
# In the order in which they earn one of the chart's few places.
_PREFERRED = (
    *("mi", "mi.massey", "mi.binomial", "mi.statistic", "mi.class", "mi.privacy_sharp", "cmi"),
    *("summed_ismi", "cmi.massey", "ismi.hermite", "ismi.statistic", "prediction_cmi"),
)
_MOST_DRAWN = 6


def _needs(experiment: Experiment, points: Sequence[Point], display: Display) -> Needs:
    own = [id for id in ids_under(_ROOTS) if BOUNDS.is_own(id)]
    drawn = [*own, *_PREFERRED, "ismi", "loss_cmi"] if display.show is None else []
    return Needs([*drawn, "risk"], [*listed_rows(points, _ROOTS), *OUTCOMES])


def entropy_page(grid: Grid, display: Display) -> Page:
    unit, trading = display.unit, is_trade(grid) and display.show is None
    beside = ["risk"] if trading else []

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return display.show

        def values(id: str) -> int:
            found = (best(numbers_of(grid.report, at, id, unit)) for at in curve.points.values())
            return len([number for number in found if number.value is not None])

        # A value at one point of many is no curve.
        known = [id for id in _PREFERRED if values(id) >= min(2, len(curve.points))]
        known = [id for id in ids if id in BOUNDS and BOUNDS[id].file and values(id)] + known
        kept = known[: _MOST_DRAWN if len(grid.curves) == 1 and not trading else 1]
        return (*beside, *([id for id in ids if id in kept] or ["loss_cmi"]))

    # Each quantity's loosest cap comes first, so that the table reads downwards.
    ids = [id for name in _ROOTS for id in reversed(ids_under([name]))]
    ids = [id for id in ids if root(id) == "mi" and id not in _CHAIN] + list(_CHAIN) + ids
    ids = list(dict.fromkeys([*ids[: ids.index("cmi") + 1], "summed_ismi", *ids]))
    drawing = Drawing(grid, unit)
    drawing.add_lines(lines, truth="mi")
    tables = (
        ladder(drawing, [*beside, *ids], f"{unit}, exact or 95%", both=False, chain=_CHAIN),
        *trade_table(grid, unit),
        _coefficients(grid, unit),
    )
    chart = drawing.chart(f"{unit}, and risk" if trading else unit, linear=trading)
    sentence = trade_sentence(grid, unit) or _sentence(grid, unit)
    return Page(chart, sentence, tuple(t for t in tables if t.lines), tuple(_worst_link(grid)))


def _sentence(grid: Grid, unit: str) -> str:
    def number(id: str) -> Number:
        return best(numbers_of(grid.report, grid.where, id, unit))

    def known(*ids: str) -> list[str]:
        return [id for id in ids if number(id).value is not None]

    def brief(id: str) -> str:
        name = "" if "." in id else f"{label_of(id)} "
        return name + terse(number(id))

    mi = grid.number("mi")
    caps = known(*ids_under(["mi"])[1:])
    if mi.method == "infinite":
        rest = known("ismi", "ismi.statistic", "cmi")[:1]
        bounded = (
            f" {words(root(id))} {'≤' if '.' in id else '='} {shown(number(id))} {unit}."
            for id in rest
        )
        return f"MI is ∞: {mi.note}.{''.join(bounded)}"
    # An estimate that cannot be told from 0 would read as a cap of 0.
    telling = [id for id in caps if number(id).method == "exact" or number(id).differs_from_zero]
    tightest = sorted(telling or caps, key=lambda id: grid.number(id).span[1])[:1]
    if known("mi"):
        upper = known("mi.massey", "mi.binomial", "mi.statistic") or tightest
        upper = [id for id in upper if not number(id).is_bracket]
        chain = " ≥ ".join(map(brief, [*upper, *known("mi", "cmi")]))
        summed = "".join(f"; {brief(id)} ≤ MI" for id in known("summed_ismi"))
        return f"In {unit}: {'caps ' if upper else ''}{chain}{summed}."
    if tightest:
        return f"The output holds at most {shown(number(tightest[0]))} {unit} of the sample."
    return f"MI has no value: {mi.note}."


def _worst_link(grid: Grid) -> Iterator[str]:
    if grid.number("mi").value is not None:
        steps = steps_of(grid.report, grid.where, _CHAIN[0])
        yield from filter(None, [where_most_is_lost(steps)])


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


def _no_information(grid: Grid) -> str | None:
    if not is_empty(grid, ids_under(_ROOTS)):
        return obstacles.nothing_is_learnt(grid)
    return obstacles.nothing_is_learnt(grid) or _sentence(grid, "bits")


add_view(
    View(
        "entropy",
        "3",
        "Entropy",
        entropy_page,
        _ROOTS,
        about="How much the hypothesis reveals about its sample, under the caps on that.",
        draws_quantities=True,
        needs=_needs,
        emptiness=_no_information,
        examples=obstacles.EXAMPLES,
        suits=obstacles.learns_something,
    )
)
