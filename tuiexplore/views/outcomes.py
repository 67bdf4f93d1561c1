"""The Risk and Gap views: a measured curve under its bounds."""

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.display import Display, drawable
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.quantities import QUANTITIES, root
from tuiexplore.views.curves import Drawing
from tuiexplore.views.derived import TRAIN_PLUS, numbers_of
from tuiexplore.views.grid import Curve, Grid
from tuiexplore.views.ladder import ladder
from tuiexplore.views.page import Page
from tuiexplore.views.sentences import caveats, verdict, worst_step
from tuiexplore.views.text import shown, words
from tuiexplore.views.trade import trade_sentence, trade_table

# Listed without their bounds.
_ALSO = {
    "risk": ["risk_quantile", "failure", "compression_size", "mistakes"],
    "gap": ["gap_quantile", "uniform_gap"],
}


def unasked(grid: Grid, curve: Curve, outcome: str) -> tuple[str, ...]:
    """The learner's own choice of bounds, headline first; else the tightest that there is."""

    def values(id: str) -> list[float]:
        numbers = (grid.report.number(where, id) for where in curve.points.values())
        return [number.value for number in numbers if number.value is not None]

    learner = LEARNERS.by_name.get(curve.learner)
    chosen = [
        id for id in (learner.bounds if learner else ()) if root(id) == outcome and values(id)
    ]
    if chosen:
        return tuple(chosen)
    others = [id for id in BOUNDS if root(id) == outcome and values(id)]
    # The loss CMI comes from the errors that it bounds, so it is the last resort.
    return tuple(sorted(others, key=lambda id: ("loss_cmi" in id, values(id)[-1]))[:1])


def outcome_page(grid: Grid, display: Display) -> Page:
    outcome, alone = display.view, len(grid.curves) == 1
    headline = unasked(grid, grid.curve, "gap")[:1]
    summed = [TRAIN_PLUS + id for id in headline if outcome == "risk"]

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return tuple(id for id in display.show if id in BOUNDS)
        own = unasked(grid, curve, outcome)
        return (*own, *summed) if alone else own[:1]

    drawing = Drawing(grid, display.unit)
    drawing.add_truth(outcome)
    drawing.add_lines(lines)
    # A bound is only ever drawn with the outcome that it bounds.
    asked = dict.fromkeys(map(root, display.show or ()))
    second = ["train"] if outcome == "risk" and alone else [id for id in asked if id != outcome]
    for id in second:
        drawing.add_measured(id, "○")

    ids = [id for id in drawable(outcome) if root(id) == outcome]
    ids[1:1] = ["train", *summed] if outcome == "risk" else []
    ids += [id for id in drawable(outcome) if root(id) in second and id not in ids]
    ids += [id for id in _ALSO[outcome] if id not in ids and grid.report.numbers(grid.where, id)]
    drawn = [id for id in lines(grid.curve) if id in BOUNDS]
    bound = next(iter([id for id in drawn if grid.number(id).value is not None] or drawn), None)
    sentence = verdict(grid, outcome, bound, _name(grid.curve, bound))
    if not (bound and grid.number(bound).value is not None) and {*summed} & {*lines(grid.curve)}:
        sentence = _summed_sentence(grid, summed[0]) or sentence
    remarks = (*worst_step(grid, bound), *caveats(grid, outcome))
    tables = (ladder(drawing, ids, "exact, or ± 95%"), *trade_table(grid, display.unit))
    if outcome == "risk" and (trade := trade_sentence(grid, display.unit)):
        sentence, remarks = trade, (sentence, *remarks)
    return Page(drawing.chart(QUANTITIES[outcome].words, vacuous=True), sentence, tables, remarks)


def _summed_sentence(grid: Grid, id: str) -> str | None:
    (total,) = numbers_of(grid.report, grid.where, id, "")
    if total.value is None:
        return None
    risk = shown(grid.number("risk"))
    return f"The risk is {risk} {grid.place}; training error + gap bound is {shown(total)}."


def _name(curve: Curve, bound: str | None) -> str:
    learner = LEARNERS.by_name.get(curve.learner)
    if learner and learner.headline and learner.bounds[0] == bound:
        return learner.headline
    return f"The bound {words(bound).partition(',')[0]}" if bound else ""
