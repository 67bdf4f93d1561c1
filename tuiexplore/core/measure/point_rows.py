"""The rows of one point: a pure function of its plan, its draws and the confidence level."""

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.evaluation import all_bounds
from tuiexplore.core.bounds.facts import Spectrum
from tuiexplore.core.measure.brackets import pairs
from tuiexplore.core.measure.brackets.closing import brackets
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.own_values import own_numbers
from tuiexplore.core.measure.sampled.refusals import refusal_note
from tuiexplore.core.measure.stated_rows import coefficient_rows, stated_rows
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.results.derived import excess_over, replicability_floor
from tuiexplore.core.results.indices import id_and_index
from tuiexplore.core.results.numbers import (
    Number,
    best,
    unavailable,
)
from tuiexplore.core.results.quantities import OUTCOMES, QUANTITIES, root
from tuiexplore.core.results.rows import Row
from tuiexplore.core.results.trial_table import TrialTable

_GIVEN_COINS = "given the coins, so the prediction CMI can exceed the CMI"
_INFORMATION = {id for id, quantity in QUANTITIES.items() if quantity.kind == "information"}
Found = dict[str, list[Number]]
"""By id: an exact value and an estimate, or one of them, or why there is neither."""


def point_rows(plan: Plan, draws: list[Columns | str | None], level: float) -> list[Row]:
    """Return the rows of one point: measured quantities, bounds and stated facts.

    `draws` has an entry for each of the plan's tasks: its columns so far, the reason why it was
    refused, or None if nothing has arrived.
    """
    point, where = plan.point, plan.point.where
    found = _measured(plan, draws, level)
    known = {id: best(numbers) for id, numbers in found.items()}
    bounds = all_bounds(point.settings, point.facts, known, plan.only, point.coarse)
    found |= {id: [number] for id, number in bounds.items()}
    for note in filter(None, (refusal_note(each) for each in draws if isinstance(each, dict))):
        found = {id: [_adjusted_for_refusals(id, each, note) for each in found[id]] for id in found}

    rows = []
    for name, numbers in found.items():
        id, at = id_and_index(name)
        rows += [Row(where, id, _with_caveat(name, number, point), at) for number in numbers]
    rows += stated_rows(point)
    listed = plan.only is None or any(root(id).startswith("coefficient") for id in plan.only)
    if listed and isinstance(spectrum := point.facts.spectrum, Spectrum):
        rows += coefficient_rows(spectrum, where, point.m)
    return rows


def _measured(plan: Plan, draws: list[Columns | str | None], level: float) -> Found:
    """Collect the numbers that closed forms, tasks and brackets give, by id."""
    sources, arrived = [plan.point.closed_forms], []
    # A bracket draws on many other rows.
    only = plan.only if plan.only and not {*map(root, plan.only)} & _INFORMATION else None
    for task, drawn in zip(plan.tasks, draws, strict=True):
        if isinstance(drawn, str):
            sources.append(dict.fromkeys(task.gives, unavailable("refused", drawn)))
        elif drawn:
            sources.append((task.narrowed(only) if only else task).numbers(drawn, level))
            arrived.append((task, drawn))
    found: Found = {id: [] for id in plan.reasons}
    for id, number in (pair for source in sources for pair in source.items()):
        found.setdefault(id, []).append(number)
    found = {
        id: _first_of_each_method(numbers) or [plan.reasons[id]] for id, numbers in found.items()
    }

    known = {id: best(numbers) for id, numbers in found.items()}
    found |= _excess_rows(found, plan.point)
    replaced = {} if only else brackets(plan.point, arrived, known, level)
    for task, columns in arrived:
        replaced |= task.withholds(columns) | own_numbers(columns, level)
    found |= {id: [number] for id, number in replaced.items()}
    found["replicability_floor"] = [replicability_floor(best(found["min_entropy"]))]
    # A user's bound may have taken the id of one that is measured.
    taken = {id for id in found if BOUNDS.is_own(id) and BOUNDS.is_on_rows(id)}
    return {id: numbers for id, numbers in found.items() if id not in taken}


def _excess_rows(found: Found, point: Point) -> Found:
    """Derive the excess risk and its chance of failure, if the class's least risk is known."""
    if (least := point.least_risk) is None:
        return {}
    rows = {"excess_risk": [excess_over(number, least) for number in found["risk"]]}
    return rows | ({"excess_failure": found["failure"]} if least == point.noise else {})


def _adjusted_for_refusals(id: str, number: Number, note: str) -> Number:
    """Adjust a number for refused fits.

    An error measured on the fits that ran keeps its value, with a note. Bounds and information are
    about every sample, so they become unavailable.
    """
    if number.value is None:
        return number
    if id in (*OUTCOMES, "unseen_risk", "gap_median") or number.reason == "own_value":
        return number.noted(note, "some_refused")
    return unavailable("refused", "it speaks of every sample, and some fits were refused")


def _with_caveat(id: str, number: Number, point: Point) -> Number:
    """Add a note on what the row assumes, where its name alone would mislead."""
    if number.value is None:
        return number
    if id in ("prediction_cmi", "gap.prediction_cmi") and point.learner.randomised:
        return number.noted(_GIVEN_COINS, "given_coins")
    if id == "gap.pair_cmi" and number.is_bracket:
        return number.noted(pairs.ASSUMPTION)
    return number


def _first_of_each_method(numbers: list[Number]) -> list[Number]:
    """Keep the first number of each method, and an unavailable one only if there is no other."""
    by_method = {number.method: number for number in reversed(numbers)}
    answers = [number for method, number in by_method.items() if method != "unavailable"]
    return sorted(answers, key=lambda number: number.method) or numbers[:1]


def point_tables(plan: Plan, draws: list[Columns | str | None]) -> list[TrialTable]:
    """Return the tables of a point's trials, with any exact law first."""
    arrived = zip(plan.tasks, draws, strict=True)
    tables = (task.table(drawn) for task, drawn in arrived if isinstance(drawn, dict) and drawn)
    return sorted(filter(None, tables), key=lambda table: table.chances is None)
