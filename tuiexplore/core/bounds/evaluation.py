"""Evaluation of bounds, from the settings, a learner's facts, and the rows that they read."""

import itertools
import math
from collections.abc import Collection, Container, Mapping
from typing import Any, NamedTuple

from tuiexplore.core.bounds.facts import LETTERS, LOW_PRIORITY_FACTS, Facts
from tuiexplore.core.bounds.registry import BOUNDS, Bound
from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.results.numbers import (
    ABSENT,
    NotApplicable,
    Number,
    derived_from,
    exact,
    infinite,
    unavailable,
)
from tuiexplore.core.results.quantities import QUANTITIES, root
from tuiexplore.core.specs.user_code import CodeError

_UNDEFINED_AT_ENDPOINT = "it has no value at one end of the interval of what it reads"


def all_bounds(
    settings: Mapping[str, float],
    facts: Facts,
    known: dict[str, Number],
    only: Collection[str] | None = None,
    coarse: bool = False,
) -> dict[str, Number]:
    """Evaluate the caps and theorems that are not in `known`, and return them by id.

    Caps come first, so that theorems can read them. If `only` is given, other ids are skipped.

    The coarse stage of a search may call a user's bound where it is not defined, such as at m = 1.
    With `coarse`, an error in the user's code therefore gives an undefined value and is not raised.
    """
    numbers = dict(known)
    for bound in BOUNDS.values():
        is_asked = only is None or bound.id in only
        if bound.id in known or bound.absent or bound.kind == "certificate" or not is_asked:
            continue
        try:
            number = value_of(bound, settings, facts, numbers)
        except CodeError as error:
            if not coarse:
                raise
            number = unavailable("undefined", str(error))
        is_marked = bound.is_own and number.value is not None
        numbers[bound.id] = number.noted("it rests on your own bound") if is_marked else number
    return {id: number for id, number in numbers.items() if id not in known}


def value_of(
    bound: Bound, settings: Mapping[str, float], facts: Facts, numbers: Mapping[str, Number]
) -> Number:
    """Return a bound's value, with the interval that its inputs imply, or why it has no value."""
    if isinstance(given := arguments(bound, settings, facts, numbers), NotApplicable):
        return given.number
    inputs = {name: numbers.get(id, ABSENT) for name, id in (bound.reads | given.values).items()}
    return _unusable_input(bound, inputs) or _evaluate(bound, given.fixed, inputs)


class Arguments(NamedTuple):
    """The arguments of a bound, other than the built-in rows or columns that it reads."""

    fixed: dict[str, Any]
    """The values of settings, facts and component parameters, by parameter name."""
    values: dict[str, str]
    """Maps each parameter that reads a value reported by the learner to that value's name."""


def arguments(
    bound: Bound, settings: Mapping[str, float], facts: Facts, values: Container[str]
) -> Arguments | NotApplicable:
    """Collect a bound's arguments, or return the reason why one of them is unavailable.

    `values` holds the names of the values that the learner reports.
    """
    if lacking := unmet(bound, facts):
        return lacking
    fixed = {name: getattr(facts, name) for name in bound.facts}
    given = Arguments(fixed | {name: settings[name] for name in bound.settings}, {})
    return (bound.file and _add_user_arguments(bound, settings, facts, values, *given)) or given


def unmet(bound: Bound, facts: Facts) -> NotApplicable | None:
    """Return the reason why the facts fail the bound's first unmet assumption, or None."""
    stated = (getattr(facts, name) for name in bound.assumptions)
    return next((fact for fact in stated if isinstance(fact, NotApplicable)), None)


def _unusable_input(bound: Bound, inputs: Mapping[str, Number]) -> Number | None:
    """Return a Number that explains why an input of the bound is unusable, or None if none is."""
    for name, number in inputs.items():
        if number.reason == "own_value" and name in QUANTITIES and not bound.file:
            return unavailable("undefined", f"your learner's own value has the name {name}")
        if number.value is not None:
            continue
        if bound.cap and root(bound.cap.id) == name:  # Pass on the cap's reason as it is.
            return number
        words = QUANTITIES[name].words if name in QUANTITIES else name
        reason = "undefined" if number.reason == "own_value" else number.reason
        return number._replace(note=f"{words} is {number.method}: {number.note}", reason=reason)
    if bound.cap and bound.cap.file and inputs[root(bound.cap.id)].span[0] < 0:
        return unavailable("undefined", f"your cap {bound.cap.id} can be negative here")
    return None


def _evaluate(bound: Bound, fixed: Mapping[str, Any], inputs: Mapping[str, Number]) -> Number:
    """Evaluate the formula at the inputs' values, and at the corners of their intervals.

    The least and greatest results give the bound's own interval.
    """
    value = bound.formula(**fixed, **{name: number.value for name, number in inputs.items()})
    if isinstance(value, NotApplicable):
        return value.number
    if math.isinf(value):
        return infinite("overflow", "too large for a floating-point number")
    if all(number.method == "exact" for number in inputs.values()):
        return exact(value)
    corners = itertools.product(*(set(number.span) for number in inputs.values()))
    try:
        mapped = [bound.formula(**fixed, **dict(zip(inputs, c, strict=True))) for c in corners]
    except CodeError as error:
        return unavailable("undefined", f"{_UNDEFINED_AT_ENDPOINT}: {error}")
    if bound.file and not all(isinstance(each, float) and each < math.inf for each in mapped):
        return unavailable("undefined", _UNDEFINED_AT_ENDPOINT)
    values = [value, *(each for each in mapped if not isinstance(each, NotApplicable))]
    return derived_from(inputs.values(), value, min(values), max(values))


def _add_user_arguments(
    bound: Bound,
    settings: Mapping[str, float],
    facts: Facts,
    values: Container[str],
    fixed: dict[str, Any],
    inputs: dict[str, str],
) -> NotApplicable | None:
    """Add to `fixed` and `inputs`, in place, the other arguments that a user's bound names.

    Return the reason why one of them is unavailable, or None on success.
    """
    for name, part in itertools.product(bound.settings, PARTS):
        if f"{part}.{name}" in settings:
            return NotApplicable(f"{name} is both a setting and the {part}'s keyword; rename that")
    for name in bound.facts:
        if isinstance(fixed[name], NotApplicable):  # The parameter's default applies.
            del fixed[name]
    for name in bound.others:
        if keys := [key for part in PARTS if (key := f"{part}.{name.lower()}") in settings]:
            fixed[name] = settings[keys[0]]
        elif name in LETTERS:
            fixed[name] = getattr(facts, LETTERS[name])
            if isinstance(lacking := fixed[name], NotApplicable):
                return lacking
        elif name.lower() in values:
            inputs[name] = name.lower()
        elif name in LOW_PRIORITY_FACTS and not isinstance(getattr(facts, name), NotApplicable):
            fixed[name] = getattr(facts, name)
        elif name in bound.required:
            return NotApplicable(f"needs a parameter {name}, or trials that give that value")
    return None
