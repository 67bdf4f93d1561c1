"""The plain sentences about the errors at the chosen point, for one who knows no theory."""

from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.goal import (
    failure_id,
    goal_at,
    goal_name,
    sizes_that_suffice,
)
from tuiexplore.views.parts.overlays.holes import hole_sentence
from tuiexplore.views.parts.words.experiments import counted
from tuiexplore.views.parts.words.labels import numbers_of
from tuiexplore.views.parts.words.sentences import is_vacuous, no_value
from tuiexplore.views.parts.words.wording import capital, percent, roughly, words

_LONGEST_NAME = 16


def counts_mistakes(grid: Grid) -> bool:
    """Whether the loss is the 0-1 loss. Any other states its range, or that it has none."""
    return not grid.report.numbers(grid.where, "loss_width")


def _amount(grid: Grid, number: Number) -> str:
    return percent(number) if counts_mistakes(grid) else roughly(number)


def _with_examples(grid: Grid) -> str:
    return f"With {counted(grid.where.m, 'example')}"


def how_it_does(grid: Grid, bound: str | None) -> str:
    """Say what the mean risk is, and what the bound with this id allows."""
    risk, learner = grid.number("risk"), grid.where.learner
    if risk.value is None:
        return hole_sentence(grid, "risk") or no_value("The mean risk", risk, grid.place)
    name = learner.name if learner and len(learner.name) <= _LONGEST_NAME else "the learner"
    if counts_mistakes(grid):
        said = f"{_with_examples(grid)} {name} errs on {percent(risk)} of new points."
    else:
        said = f"{_with_examples(grid)} {name} has a mean loss of {roughly(risk)} on new points."
    if risk.reason == "some_refused":
        return f"{said} That leaves out the fits that were refused."
    if bound is None:
        return said
    allowed = numbers_of(grid.report, grid.where, bound, "")[-1]
    if allowed.value is None:
        return said
    if is_vacuous(grid, "risk", allowed):
        return f"{said} The bound says nothing."
    if allowed.is_bracket:
        return f"{said} The bound is only known to lie from {_amount(grid, allowed)}."
    return f"{said} The bound allows {_amount(grid, allowed)}."


def when_it_succeeds(grid: Grid) -> str:
    """Say how many examples reach the goal that ε and δ set, or else how many runs miss it."""
    goal = f"{goal_name(grid)} = {_amount(grid, exact(goal_at(grid, grid.where)))}"
    delta = f"δ = {percent(exact(grid.where.delta or 0))}"
    err = "err on" if counts_mistakes(grid) else "lose"
    is_sweep = grid.axis == "m" and len(grid.xs) > 1
    sizes = sizes_that_suffice(grid)
    if is_sweep and (enough := sizes["exact" if sizes["exact"].value else "estimate"]).value:
        size = round(enough.value)
        about = "about " if enough.method != "exact" and size > grid.xs[0] else ""
        examples = f"{about}{counted(size, 'example')}"
        return f"With {examples}, all but {delta} of runs {err} at most {goal}."
    place, missing = "Here", grid.number(failure_id(grid))
    last = grid.along(failure_id(grid))[max(grid.curve.points)]
    if is_sweep and last.value is not None and last.span[0] > (grid.where.delta or 0):
        place, missing = f"Even with {counted(int(max(grid.curve.points)), 'example')},", last
    if missing.value is None:
        return ""
    said = f"{place} {percent(missing)} of runs {err} more than {goal}"
    if missing.span[1] <= (grid.where.delta or 0):
        return f"{said}, which {delta} allows."
    if missing.span[0] > (grid.where.delta or 0):
        return f"{said}; only {delta} may."
    return f"{said}, too near {delta} to tell."


def comparison(grid: Grid, outcome: str) -> str:
    """Say which curve has the least outcome at the chosen x; "" unless two have a value."""
    here = {c.label: c.points[grid.x] for c in grid.curves if grid.x in c.points}
    numbers = {label: grid.report.number(where, outcome) for label, where in here.items()}
    known = {label: number for label, number in numbers.items() if number.value is not None}
    if len(known) < 2:
        return ""
    (best, least), *others = sorted(known.items(), key=lambda pair: pair[1].value or 0)
    rival, second = min(others, key=lambda pair: pair[1].span[0])
    is_share = counts_mistakes(grid) and outcome == "risk"
    first, then = (percent(each) if is_share else roughly(each) for each in (least, second))
    if least.span[1] >= second.span[0] - 1e-9 * abs(second.span[0]):
        tie = f"{best} and {rival} cannot be told apart in {words(outcome)}"
        return f"{capital(grid.place)}, {tie}: {first} and {then}."
    if is_share:
        lead = f"{best} errs least: on {first} of new points"
    else:
        lead = f"{best} has the least {words(outcome)}: {first}"
    among = "" if len(known) == len(numbers) else ", of those with a value"
    return f"{capital(grid.place)}{among}, {lead}, against {then} for {rival}."
