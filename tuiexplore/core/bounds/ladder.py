"""Evaluate every bound at a point, from the learner's facts and the rows known there."""

import itertools
import math

from tuiexplore.core.bounds import BOUNDS, Bound
from tuiexplore.core.facts import Facts, NotApplicable
from tuiexplore.core.point import Point
from tuiexplore.core.quantities import QUANTITIES, root
from tuiexplore.core.rows import Number, estimate, exact, infinite, unavailable


def climb(point: Point, facts: Facts, known: dict[str, Number]) -> dict[str, Number]:
    """Every bound that `known` lacks. Caps come first, so that theorems can read them."""
    numbers = dict(known)
    for bound in BOUNDS.values():
        if bound.id not in known:
            numbers[bound.id] = evaluate(bound, point, facts, numbers)
    return {id: number for id, number in numbers.items() if id not in known}


def evaluate(bound: Bound, point: Point, facts: Facts, numbers: dict[str, Number]) -> Number:
    for name in bound.assumptions:
        if isinstance(fact := getattr(facts, name), NotApplicable):
            return unavailable(fact.reason)
    inputs = {name: numbers[id] for name, id in bound.reads.items()}
    for name, number in inputs.items():
        if number.value is None:
            # A cap's reason is the composed bound's own; a quantity's needs a subject.
            own = bound.cap and root(bound.cap.id) == name
            subject = "" if own else f"{QUANTITIES[name].words} is {number.method}: "
            return Number(number.method, note=f"{subject}{number.note}")

    fixed = {name: getattr(facts, name) for name in bound.facts}
    fixed |= {"point": point} if "point" in bound.parameters else {}
    value = bound.formula(**fixed, **{name: number.value for name, number in inputs.items()})
    if isinstance(value, NotApplicable):
        return unavailable(value.reason)
    if math.isinf(value):
        return infinite("too large for a floating-point number")
    trials = [number.trials for number in inputs.values() if number.trials]
    if not trials:
        return exact(value)
    corners = itertools.product(*(set(number.span) for number in inputs.values()))
    mapped = [bound.formula(**fixed, **dict(zip(inputs, c, strict=True))) for c in corners]
    values = [value, *(each for each in mapped if not isinstance(each, NotApplicable))]
    return estimate(value, min(values), max(values), min(trials))
