"""The Entropy view: information quantities under their caps, and each coefficient's share."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tuiexplore.core.analyses.proof_steps import steps_of
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.quantities import OUTCOMES, root
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under, listed_rows
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.pages.panes import coefficient_pane
from tuiexplore.views.parts.tables.coefficients import coefficient_table
from tuiexplore.views.parts.tables.ladder import ladder
from tuiexplore.views.parts.tables.trade_off import is_trade, trade_sentence, trade_table
from tuiexplore.views.parts.words import obstacles
from tuiexplore.views.parts.words.sentences import no_value, of_curve, says_little
from tuiexplore.views.parts.words.steps import lost, step_name, worst_step
from tuiexplore.views.parts.words.wording import (
    in_unit,
    roughly,
)
from tuiexplore.views.view import View, add_view, is_empty

_ROOTS = (
    *("mi", "cmi", "prediction_cmi", "ismi", "pair_cmi", "loss_cmi"),
    *("sibson", "leakage", "output_entropy"),
)
# Each bounds the next.
_CHAIN = ("mi.massey", "mi.massey_target", "mi.binomial", "mi.statistic", "mi", "cmi")
# For each quantity that the chart may be about, the caps that it may draw, the best known first.
_CAPS = {
    "mi": ("mi.massey", "mi.class", "mi.privacy_sharp", "mi.kl"),
    "ismi": ("ismi.hermite", "ismi.statistic"),
    "cmi": ("cmi.compression", "cmi.massey"),
    "loss_cmi": (),
}
_SUBJECTS = {
    "mi": "its sample",
    "ismi": "one example",
    "cmi": "which of each two examples it was given",
    "loss_cmi": "which of two examples it saw, by its losses alone",
}


def _needs(experiment: Experiment, points: Sequence[Point], display: Display) -> Needs:
    own = [id for id in ids_under(_ROOTS) if BOUNDS.is_own(id)]
    drawn = [*own, *_CAPS, *itertools.chain(*_CAPS.values())] if display.show is None else []
    return Needs([*drawn, "risk"], [*listed_rows(points, _ROOTS), *OUTCOMES])


def _usual_curves(grid: Grid, curve: Curve) -> list[str]:
    """The first quantity that is known along the curve or has a cap there, and that cap."""

    def is_known(id: str) -> bool:
        # A value at one point of many is no curve.
        numbers = (grid.report.number(where, id) for where in curve.points.values())
        return sum(number.value is not None for number in numbers) >= min(2, len(curve.points))

    own = [id for id in ids_under(_ROOTS) if id in BOUNDS and BOUNDS[id].file and is_known(id)]
    for quantity, caps in _CAPS.items():
        if found := [*filter(is_known, [quantity]), *[*filter(is_known, caps)][:1]]:
            return [*found, *own]
    return own or ["loss_cmi"]


def entropy_page(grid: Grid, display: Display) -> Page:
    """Build the Entropy view's page: what the output reveals, under the caps on that."""
    unit, trading = display.unit, is_trade(grid) and display.show is None
    beside = ["risk"] if trading else []

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return display.show
        usual = _usual_curves(grid, curve)
        return (*beside, *(usual if len(grid.curves) == 1 and not trading else usual[:1]))

    # MI comes first. Then each quantity's loosest cap does, so that the table reads downwards.
    ids = [id for name in _ROOTS for id in reversed(ids_under([name]))]
    ids = ["mi", *(id for id in ids if root(id) == "mi" and id not in _CHAIN), *_CHAIN, *ids]
    ids = list(dict.fromkeys([*ids[: ids.index("cmi") + 1], "summed_ismi", *ids]))
    drawing, subject = Drawing(grid, unit), root(_usual_curves(grid, grid.curve)[0])
    subject = subject if subject in _SUBJECTS else "mi"
    drawing.add_lines(lines, truth="mi" if display.show else subject)
    tables = (
        ladder(drawing, [*beside, *ids], f"value, {unit}", both=False, chain=_CHAIN),
        *trade_table(grid, unit),
        coefficient_table(grid, unit),
    )
    chart = drawing.chart(f"{unit}, and risk" if trading else unit, linear=trading)
    if not trading:
        chart = replace(chart, title=f"what the output reveals, in {unit}")
    sentence = trade_sentence(grid, unit) or of_curve(grid, _sentence(grid, display))
    remarks = tuple(_worst_link(grid))
    panes = tuple(coefficient_pane(grid, unit))
    return Page(chart, sentence, tuple(t for t in tables if t.lines), remarks, panes=panes)


def _sentence(grid: Grid, display: Display) -> str:
    """What the output reveals at the chosen point, by the first quantity that is known there."""
    unit, mi = display.unit, grid.number("mi")
    is_infinite = mi.method == "infinite"
    said = ["The output's information on its whole sample is infinite."] if is_infinite else []
    for id, subject in _SUBJECTS.items():
        number = in_unit(grid.number(id), unit)
        caps = [in_unit(grid.number(cap), unit) for cap in _CAPS[id]]
        # An estimate that cannot be told from 0 would read as a cap of 0.
        cap = next((n for n in caps if n.method == "exact" or n.differs_from_zero), None)
        allowed = [f"The theorem allows {roughly(cap)}."] if cap else []
        if number.value is None:
            if cap:
                said.append(f"The output reveals at most {roughly(cap)} {unit} of {subject}.")
                break
            continue
        if says_little(grid, id):
            said.append(
                f"We know only that the output reveals {roughly(number)} {unit} of {subject}, "
                f"which says little.{display.small_version}"
            )
        else:
            said.append(f"The output reveals {roughly(number)} {unit} of {subject}.")
        said += [*allowed, *_falling_knowledge(grid)] if id == "mi" else allowed
        break
    return " ".join(said) or no_value("The information", mi)


def _falling_knowledge(grid: Grid) -> Iterator[str]:
    """Yield a warning if the MI's lower limit falls along the curve while its upper does not."""
    spans = [number.span for number in grid.along("mi").values() if number.is_bracket]
    pairs = itertools.pairwise(spans)
    if any(low < 0.9 * before and high >= top for (before, top), (low, high) in pairs):
        yield "Where the band's lower edge falls, it is our knowledge that falls."


def _worst_link(grid: Grid) -> Iterator[str]:
    steps = steps_of(grid.report, grid.where, _CHAIN[0])
    if grid.number("mi").value is not None and (worst := worst_step(steps)):
        verb = "is" if worst.is_certain else "may be"
        yield f"Up to the cap, most {verb} lost at ‘{step_name(worst.step)}’: {lost(worst.step)}."


def _no_information(grid: Grid) -> str | None:
    if not is_empty(grid, ids_under(_ROOTS)):
        return obstacles.nothing_is_learnt(grid)
    return obstacles.nothing_is_learnt(grid) or _sentence(grid, Display())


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
