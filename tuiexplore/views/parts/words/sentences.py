"""What the numbers at the chosen point say, in plain words."""

import itertools
import math
from collections.abc import Iterator

from tuiexplore.core.analyses.inequalities import as_bounded, is_below_truth
from tuiexplore.core.analyses.proof_steps import tightest
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners.learner import hints_of
from tuiexplore.core.measure.sampled.self_test import UNREPEATABLE
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.derived import vacuous_level
from tuiexplore.core.results.numbers import ABSENT, Number
from tuiexplore.core.results.quantities import QUANTITIES, in_nats, root
from tuiexplore.core.results.rows import Report
from tuiexplore.core.results.slopes import is_flawless
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.labels import plain_name
from tuiexplore.views.parts.words.wording import (
    capital,
    factor,
    half_width,
    how_often,
    roughly,
    shown,
    symbol,
    terse,
    words,
)


def verdict(grid: Grid, outcome: str, bound: str | None, name: str, rates: bool = True) -> str:
    """Say whether the bound holds, by what factor, and how it and the truth move along the axis."""
    if bound is None:
        truth = grid.number(outcome)
        if truth.value is None:
            return no_value(f"The {words(outcome)}", truth)
        return f"The {words(outcome)} is {shown(truth)} {grid.place}."
    truth, number = as_bounded(bound, grid.number(root(bound))), grid.number(bound)
    if number.value is None:
        return no_value(name, number, grid.place)
    if is_below_truth(grid.report, grid.where, bound):
        doubt = " at 95% confidence" if "estimate" in (truth.method, number.method) else ""
        return f"{name} is below the truth{doubt}: {shown(number)} against {shown(truth)}."
    vacuous = is_vacuous(grid, root(bound), number)
    if vacuous and not truth.differs_from_zero:
        first = f"{name} says nothing here"
    elif truth.value is None:
        first = f"{name} gives {shown(number)}"
    elif truth.span[1] < 0:
        first = f"{name} gives {shown(number)}, for a {words(root(bound))} of {shown(truth)}"
    elif not truth.differs_from_zero:
        zero = "is 0" if truth.method == "exact" else "cannot be told from 0"
        return f"{name} gives {shown(number)}; the truth {zero}."
    else:
        kind = "measured " if truth.method == "estimate" and not truth.is_bracket else ""
        times = factor(number, truth, not BOUNDS[bound].is_own)
        first = f"{name} is {times}× the {kind}{words(root(bound))}"
        first += ", and says nothing" if vacuous else ""
    slope, true_slope = grid.slope(bound), grid.slope(root(bound))
    if not (rates and _is_quotable(slope)):
        return f"{first}."
    if abs(slope.value or 0) < 0.005:  # That is fitted on the upper half of the sweep alone.
        course = "does not change with" if _is_constant(grid, bound) else "is nearly flat at large"
        return f"{first}. It {course} {symbol(grid.axis)}."
    second = f"It {'falls' if (slope.value or 0) < 0 else 'goes'} as {_power(grid.axis, slope)}"
    if _is_quotable(true_slope):
        second += f", the {words(root(bound))} as {_power(grid.axis, true_slope)}"
    elif true_slope.reason == "no_error":
        is_ahead = any(x > grid.x and is_flawless([risk]) for x, risk in grid.along("risk").items())
        second += "; with more examples no run errs" if is_ahead else ""
    elif true_slope.reason == "random_target":
        second += "; each n has its own target"
    return f"{first}. {second}."


def no_value(subject: str, number: Number, place: str = "") -> str:
    """Say why a number is missing."""
    if number.reason == "pending":
        return "Computing…"
    return f"{subject} has no value{f' {place}' if place else ''}: {number.note}."


def of_curve(grid: Grid, sentence: str) -> str:
    """The sentence, with the name of the chosen curve if there are several."""
    if len(grid.curves) == 1 or not sentence:
        return sentence
    return f"For {grid.curve.label}, {sentence[0].lower()}{sentence[1:]}"


def says_little(grid: Grid, id: str) -> bool:
    """Whether a bracket of information is too wide to be useful.

    That is so if its ends differ by more than a factor of 10, and also by more than 1 nat for the
    MI or CMI, or 1/m nats for any other row.
    """
    number = grid.number(id)
    if not number.is_bracket:
        return False
    low, high = number.span
    return high > 10 * low and high - low > (1 if id in ("mi", "cmi") else 1 / (grid.where.m or 1))


def is_vacuous(grid: Grid, outcome: str, bound: Number) -> bool:
    """Whether a bound reaches the level at which it says nothing about this outcome."""
    level = None if in_nats(outcome) else vacuous_level(grid.report, grid.where, outcome)
    return (
        level is not None
        and bound.value is not None
        and (bound.span[0] if bound.is_bracket else bound.value) >= level
    )


def _is_constant(grid: Grid, id: str) -> bool:
    """Whether a row has the same value all along the chosen curve."""
    return len({number.value for number in grid.along(id).values()}) == 1


def _is_quotable(slope: Number) -> bool:
    """Whether a slope can be quoted without its interval and its note."""
    return slope.value is not None and half_width(slope) < 0.5 and slope.reason != "random_target"


def _power(axis: str, slope: Number) -> str:
    """Write a power law such as "m^-0.5", to the decimals that the slope's interval supports."""
    assert slope.value is not None
    return f"{symbol(axis)}^{slope.value:z.{2 if half_width(slope) < 0.03 else 1}f}"


def bound_name(where: Where, bound: str, key: str = "") -> str:
    """Name a bound as the subject of a sentence. `key` is its letter on the chart."""
    hints = hints_of(where)
    if BOUNDS[bound].is_own:
        return f"Your bound {bound}"
    if hints.headline and hints.bounds[0] == bound:
        return f"Bound {key} ({hints.headline})" if key else hints.headline
    if BOUNDS[bound].kind == "cap":
        return f"The cap {bound}"
    if key:
        return f"Bound {key}"
    name, _, cap = plain_name(bound, where).partition(", ")
    return f"The {name} ({cap})" if cap else f"The {name}"


def tighter(grid: Grid, bound: str) -> str:
    """Name the tightest bound if it is clearly below this one, and otherwise return ""."""
    other, number = tightest(grid.report, grid.where, root(bound)), grid.number(bound)
    if other is None or number.value is None or BOUNDS[other].circular:
        return ""
    if grid.number(other).span[1] >= 0.95 * number.span[0]:
        return ""
    if other == BOUNDS[bound].theorem.id:
        return "It is tighter with the true information in it."
    return f"{bound_name(grid.where, other)} is tighter, at {roughly(grid.number(other))}."


def caveats(grid: Grid, outcome: str) -> Iterator[str]:
    """Yield remarks on the outcome's value and slope, such as why it has no slope."""
    for number in grid.report.numbers(grid.where, outcome):
        if number.value is not None and number.note:
            yield f"{capital(number.note)}."
        if outcome == "gap" and number.differs_from_zero and number.span[1] < 0:
            yield "The gap is negative here; the chart shows its absolute value."
    slope = grid.slope(outcome)
    if slope.value is None and slope != ABSENT and slope.reason not in ("refused", "heavy_tail"):
        yield f"No slope: {slope.note}."
    elif slope.reason == "random_target":
        yield f"The slope is {slope.note}."
    if grid.axis in ("epsilon", "delta") and _is_constant(grid, outcome):  # A learner may read ε.
        yield f"The mean {words(outcome)} does not depend on {symbol(grid.axis)}; its tail does."


def unusable_own_bounds(grid: Grid, outcome: str) -> Iterator[str]:
    """Yield the reason for each of the user's bounds on this outcome that has no value here."""
    for id, bound in BOUNDS.written.items():
        number = grid.number(id)
        if bound.file and root(id) == outcome and number.value is None and number != ABSENT:
            yield f"Your bound {id} has no value {grid.place}: {number.note}."


def _flattering_share(rows: float | None, m: int | None) -> float:
    """The mean share of a table's rows in a sample of size m, or 0 if that is under a fifth."""
    share = 1 - (1 - 1 / rows) ** (m or 0) if rows else 0
    return share if share >= 0.2 else 0


def repeated_rows(grid: Grid) -> str:
    """Warn if a sample holds so much of a table that its risk is no guide to new data; else ""."""
    rows, unseen = grid.number("table_rows").value, grid.number("unseen_risk")
    if not (share := _flattering_share(rows, grid.where.m)):
        return ""
    held = f"A sample holds {math.floor(100 * share)}% of the table's rows, which flatters the risk"
    return f"{held}." if unseen.value is None else f"{held}: on the others it is {terse(unseen)}."


def repeated_rows_in_sweep(report: Report) -> Iterator[str]:
    """Yield the warning of `repeated_rows` for a whole sweep, if any of its points needs it."""
    sizes = [
        where.m
        for where in report.points
        if where.m and _flattering_share(report.number(where, "table_rows").value, where.m)
    ]
    if sizes:
        yield (
            f"From m = {min(sizes):,}, a sample holds a fifth or more of the table's rows, which "
            "flatters the risk. The error on the rows not drawn is unseen_risk."
        )


def data_remarks(report: Report) -> list[str]:
    """How each of a user's tables was read, such as which label is +1."""
    tables = {where.distribution: where for where in report.points}
    rows = itertools.product(tables.items(), ("positive_share", "table_rows"))
    numbers = ((law, report.number(where, id)) for (law, where), id in rows)
    notes = {law: each.note for law, each in numbers if each.value is not None and each.note}
    return [
        f"{law}: {note}." if len(tables) > 1 else f"{capital(note)}." for law, note in notes.items()
    ]


def warnings_of(report: Report) -> list[str]:
    """The warnings to show in any view: unrepeatable fits, contradicted facts and false bounds."""
    learners = (row.where.learner for row in report.rows if row.number.reason == "unrepeatable")
    unrepeatable = [f"In {learner}, {UNREPEATABLE}." for learner in dict.fromkeys(learners)]
    withheld = (row for row in report.rows if row.number.reason == "contradicted")
    crossed = {row.where.learner: row for row in withheld if row.id in QUANTITIES}
    contradictions = [
        f"For {learner} at n = {row.where.n}, m = {row.where.m}, {row.number.note}. Do not trust "
        "the bounds that rest on its facts."
        for learner, row in crossed.items()
    ]
    return [
        *unrepeatable,
        *contradictions,
        *(
            (*_false_bounds(report), *_false_certificates(report))
            if report.command == "run"
            else ()
        ),
    ]


def _false_certificates(report: Report) -> Iterator[str]:
    """Yield a warning for each of the user's certificates that clearly fails more often than δ."""
    for id in (id for id, bound in BOUNDS.certificates.items() if bound.is_own):
        row = id.replace("certificate", "certificate_failure", 1)
        failures = ((where, report.number(where, row)) for where in report.points)
        for where, failure in failures:
            if failure.value is not None and failure.span[0] > (where.delta or 0):
                yield (
                    f"Your {id} fails {how_often(failure)}, against δ = {where.delta:g}, for "
                    f"{where.learner} at n = {where.n}, m = {where.m}."
                )
                break


def _false_bounds(report: Report) -> Iterator[str]:
    """Yield a warning for each of the user's bounds or caps that falls below the truth.

    The warning quotes exact evidence where there is some.
    """
    told = set()
    for id, bound in BOUNDS.items():
        author = bound.theorem.id if bound.file or not bound.cap else bound.cap.id
        if not bound.is_own or author in told:
            continue
        if low := [where for where in report.points if is_below_truth(report, where, id)]:
            told.add(author)
            pairs = {at: (report.number(at, id), report.number(at, root(id))) for at in low}
            exact = [at for at in low if all(each.method != "estimate" for each in pairs[at])]
            where = (exact or low)[0]
            value, truth = pairs[where][0], as_bounded(id, pairs[where][1])
            unit = " nats" if in_nats(id) else ""
            doubt = "" if exact else f' That is at 95%: check "{root(id)} <= {id}" makes sure.'
            yield (
                f"Your bound {id} is below the truth at {len(low)} of {len(report.points)} points: "
                f"{terse(value)} against {terse(truth)}{unit}, for "
                f"{where.learner} at n = {where.n}, m = {where.m}.{doubt}"
            )
