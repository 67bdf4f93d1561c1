"""What the numbers at the chosen point say, in plain words."""

from collections.abc import Iterator

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.quantities import root
from tuiexplore.core.rehearsal import UNREPEATABLE
from tuiexplore.core.rows import Number, Report
from tuiexplore.core.slopes import NO_ERROR, RANDOM_TARGET
from tuiexplore.views.grid import Grid
from tuiexplore.views.text import arm, factor, shown, symbol, words


def verdict(grid: Grid, outcome: str, bound: str | None, name: str) -> str:
    """Whether the bound holds, by what factor, and how both move along the axis."""
    if bound is None:
        truth = grid.number(outcome)
        if truth.value is None:
            return f"The {words(outcome)} has no value: {truth.note}."
        return f"The {words(outcome)} is {shown(truth)} {grid.place}."
    truth, number = grid.number(root(bound)), grid.number(bound)
    if number.value is None:
        return f"{name} has no value {grid.place}: {number.note}."
    least = min(map(abs, truth.span)) if truth.differs_from_zero else 0.0
    if number.span[1] < least * (1 - 1e-9) - 1e-12:
        doubt = " at 95% confidence" if "estimate" in (truth.method, number.method) else ""
        return f"{name} is below the truth{doubt}: {shown(number)} against {shown(truth)}."
    if number.value >= 1:
        first = f"{name} is vacuous here"
    elif truth.value is None:
        first = f"{name} gives {shown(number)}"
    elif not truth.differs_from_zero:
        zero = "is 0" if truth.method == "exact" else "cannot be told from 0"
        return f"{name} gives {shown(number)}; the truth {zero}."
    else:
        first = f"{name} holds: {factor(number, truth)}× the truth"
    slope, true_slope = grid.slope(bound), grid.slope(root(bound))
    if not _telling(slope):
        return f"{first}."
    second = f"It {'falls' if (slope.value or 0) < 0 else 'goes'} as {_power(grid.axis, slope)}"
    if _telling(true_slope):
        second += f", the truth as {_power(grid.axis, true_slope)}"
    elif NO_ERROR in (true_slope.note or ""):
        second += "; soon no trial errs"
    elif RANDOM_TARGET in (true_slope.note or ""):
        second += "; each n has its own target"
    return f"{first}. {second}."


def _telling(slope: Number) -> bool:
    """Whether it can be quoted without its interval and its note."""
    return slope.value is not None and arm(slope) < 0.5 and RANDOM_TARGET not in (slope.note or "")


def _power(axis: str, slope: Number) -> str:
    """To the decimals that the interval supports."""
    assert slope.value is not None
    return f"{axis}^{slope.value:z.{2 if arm(slope) < 0.03 else 1}f}"


def worst_step(grid: Grid, bound: str | None) -> Iterator[str]:
    """Which loses more of a composed bound: its theorem, or its cap."""
    if bound is None or (cap := BOUNDS[bound].cap) is None:
        return
    steps = [grid.number(id) for id in (root(bound), bound.rpartition(".")[0], bound)]
    truth, theorem, whole = (abs(number.value or 0) for number in steps)
    if not whole:
        return
    if steps[1].value is None:
        yield f"The loss cannot be split between theorem and cap. {_capital(steps[1].note or '')}."
    elif steps[0].differs_from_zero and theorem:
        worse = "theorem" if theorem / truth >= whole / theorem else "cap"
        yield (
            f"The {worse} loses most: the theorem {factor(steps[1], steps[0])}×, then the cap on "
            f"{words(root(cap.id))} {factor(steps[2], steps[1])}×."
        )


def caveats(grid: Grid, outcome: str) -> Iterator[str]:
    for number in grid.report.numbers(grid.where, outcome):
        if number.value is not None and number.note:
            yield f"{_capital(number.note)}."
        if outcome == "gap" and number.differs_from_zero and number.span[1] < 0:
            yield "The gap is negative here; the chart shows its absolute value."
    slope = grid.slope(outcome)
    if slope.value is None and slope.note and slope.note != "not in this result":
        yield f"No slope: {slope.note}."
    elif RANDOM_TARGET in (slope.note or ""):
        yield f"{_capital(RANDOM_TARGET)}."
    if grid.axis in ("epsilon", "delta"):
        yield f"The mean {words(outcome)} does not depend on {symbol(grid.axis)}; its tail does."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def data_remarks(report: Report) -> list[str]:
    """Which label of a user's table is +1."""
    shares = [report.number(where, "positive_share") for where in report.points[:1]]
    return [f"{_capital(share.note or '')}." for share in shares if share.value is not None]


def warnings_of(report: Report) -> list[str]:
    """What a user must hear, whatever the view."""
    learners = (row.where.learner for row in report.rows if row.number.note == UNREPEATABLE)
    return [f"In {learner}, {UNREPEATABLE}." for learner in dict.fromkeys(learners)]
