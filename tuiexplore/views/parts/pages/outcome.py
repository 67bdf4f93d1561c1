"""A measured outcome under its bounds, as the Risk and Gap views have it."""

import itertools
from collections.abc import Sequence

from tuiexplore.core.analyses.proof_steps import steps_of
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.quantities import QUANTITIES, root
from tuiexplore.views.display import Display
from tuiexplore.views.needs import ids_under
from tuiexplore.views.page import GOAL, Page
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.default_bounds import built_in, own_bounds
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.overlays.holes import has_holes, hole_sentence, with_holes
from tuiexplore.views.parts.tables.ladder import ladder
from tuiexplore.views.parts.tables.trade_off import trade_table
from tuiexplore.views.parts.words.labels import TRAIN_PLUS, numbers_of
from tuiexplore.views.parts.words.sentences import (
    bound_name,
    caveats,
    repeated_rows,
    tighter,
    unusable_own_bounds,
    verdict,
)
from tuiexplore.views.parts.words.steps import worst_step_in_brief
from tuiexplore.views.parts.words.story import comparison
from tuiexplore.views.parts.words.wording import shown


def outcome_page(
    grid: Grid,
    display: Display,
    outcome: str,
    listed: Sequence[str],
    beside: Sequence[str] = (),
    summed: Sequence[str] = (),
    most: int = 4,
) -> Page:
    """Build a page that charts and tabulates an outcome, such as the gap, under its bounds.

    `listed` rows get a table line without their bounds. If there is only one curve, the outcomes
    `beside` are drawn too, and the `summed` bounds, which add the training error. By default the
    chart has the user's own bounds and up to `most` others.
    """
    alone = len(grid.curves) == 1

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return tuple(id for id in display.show if id in BOUNDS)
        own, usual = own_bounds(grid, curve, outcome), built_in(grid, curve, outcome)
        return (*own, *(*summed, *usual)[:most]) if alone else tuple(own) or usual[:1]

    drawing = Drawing(grid, display.unit)
    drawing.add_truth(outcome)
    drawing.add_lines(lines)
    # A bound is only ever drawn with the outcome that it bounds.
    asked = [id for id in dict.fromkeys(map(root, display.show or ())) if id not in (outcome, GOAL)]
    second = list(dict.fromkeys([*beside, *asked])) if alone else asked
    median = f"{outcome}_median"
    with_hole = [curve for curve in drawing.curves if has_holes(grid, curve, outcome)]
    second = [id for id in second if not (id == median and grid.curve in with_hole)]
    for curve in with_hole:
        drawing.add_measured(median, "◇", curve)
    for id, key in zip(second, itertools.cycle("○□△" if with_hole else "○◇□△"), strict=False):
        drawing.add_measured(id, key)

    ids = [
        outcome,
        *[median] * bool(with_hole),
        *beside,
        *summed,
        *ids_under([outcome, *second]),
    ]
    ids[1:1] = [id for id in listed if id == "train" or id.startswith(TRAIN_PLUS)]
    ids += own_values(grid)
    ids += [id for id in listed if grid.report.numbers(grid.where, id)]
    drawn = [id for id in lines(grid.curve) if id in BOUNDS]
    valued = [id for id in drawn if grid.number(id).value is not None]
    bound = next(iter(valued or drawn), None)
    series = drawing.by_line.get((grid.curve, bound or "", None))
    key = series.key if series and len(grid.xs) > 1 else ""
    sentence = verdict(grid, outcome, bound, bound_name(grid.where, bound, key) if bound else "")
    if not valued and {*summed} & {*lines(grid.curve)}:
        sentence = _summed_sentence(grid, summed[0]) or sentence
    elif bound:
        steps = steps_of(grid.report, grid.where, bound)
        said = sentence, worst_step_in_brief(steps, display), tighter(grid, bound)
        sentence = " ".join(filter(None, said))
    sentence = hole_sentence(grid, outcome) or sentence
    remarks = (*caveats(grid, outcome), *unusable_own_bounds(grid, outcome))
    sentence = " ".join(filter(None, [comparison(grid, outcome), sentence]))
    if warning := repeated_rows(grid):
        sentence, remarks = warning, (sentence, *remarks)
    table = ladder(
        drawing,
        list(dict.fromkeys([*ids[:1], *own_bounds(grid, grid.curve, outcome), *ids])),
    )
    tables = (table, *trade_table(grid, display.unit))
    chart = drawing.chart(QUANTITIES[outcome].words, outcome)
    return with_holes(Page(chart, sentence, tables, remarks, proof=bound), grid, outcome)


def own_values(grid: Grid) -> list[str]:
    """The ids of the values that the learner itself reports at the chosen point."""
    rows = grid.report.index[grid.where]
    return [id for (id, _), numbers in rows.items() if numbers[0].reason == "own_value"]


def _summed_sentence(grid: Grid, id: str) -> str | None:
    (total,) = numbers_of(grid.report, grid.where, id, "")
    if total.value is None:
        return None
    risk = shown(grid.number("risk"))
    return f"The risk is {risk} {grid.place}; training error + gap bound is {shown(total)}."
