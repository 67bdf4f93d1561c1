"""The values of bounds, from settings, facts and the rows that they read."""

import itertools
import math
from collections.abc import Collection, Mapping

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.bounds.registry import BOUNDS, Bound
from tuiexplore.core.results.numbers import (
    ABSENT,
    NotApplicable,
    Number,
    derived_from,
    exact,
    infinite,
)
from tuiexplore.core.results.quantities import QUANTITIES, root


def all_bounds(
    settings: Mapping[str, float],
    facts: Facts,
    known: dict[str, Number],
    only: Collection[str] | None = None,
) -> dict[str, Number]:
    """Every bound that `known` lacks. Caps come first, so that theorems can read them."""
    numbers = dict(known)
    for bound in BOUNDS.values():
        if bound.id not in known and (only is None or bound.id in only):
            numbers[bound.id] = value_of(bound, settings, facts, numbers)
    return {id: number for id, number in numbers.items() if id not in known}


def value_of(
    bound: Bound, settings: Mapping[str, float], facts: Facts, numbers: Mapping[str, Number]
) -> Number:
    for name in bound.assumptions:
        if isinstance(fact := getattr(facts, name), NotApplicable):
            return fact.number
    inputs = {name: numbers.get(id, ABSENT) for name, id in bound.reads.items()}
    for name, number in inputs.items():
        if number.value is None:
            if bound.cap and root(bound.cap.id) == name:  # The cap's reason is this bound's own.
                return number
            return number._replace(
                note=f"{QUANTITIES[name].words} is {number.method}: {number.note}"
            )

    fixed = {name: getattr(facts, name) for name in bound.facts}
    fixed |= {name: settings[name] for name in bound.settings}
    value = bound.formula(**fixed, **{name: number.value for name, number in inputs.items()})
    if isinstance(value, NotApplicable):
        return value.number
    if math.isinf(value):
        return infinite("overflow", "too large for a floating-point number")
    if all(number.method == "exact" for number in inputs.values()):
        return exact(value)
    corners = itertools.product(*(set(number.span) for number in inputs.values()))
    mapped = [bound.formula(**fixed, **dict(zip(inputs, c, strict=True))) for c in corners]
    values = [value, *(each for each in mapped if not isinstance(each, NotApplicable))]
    return derived_from(inputs.values(), value, min(values), max(values))
