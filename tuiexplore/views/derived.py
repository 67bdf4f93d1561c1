"""The numbers that a view shows: rows in the chosen unit, and a few that follow from rows."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tuiexplore.core.quantities import QUANTITIES, in_nats
from tuiexplore.core.rows import Number, Report, Where, estimate, exact
from tuiexplore.core.summary import GIVEN_COINS
from tuiexplore.views.text import in_unit, scaled, words

TRAIN_PLUS = "train+"
"""Before the id of a bound on the gap: the training error plus that bound."""


class Derived(NamedTuple):
    words: str
    source: str
    how: str
    convert: Callable[[Number, Where], Number]
    nats: bool = False


def _chance(entropy: Number, where: Where) -> Number:
    if entropy.method == "infinite":
        return exact(0, entropy.note)
    value, high, low = (None if v is None else math.exp(-v) for v in entropy[1:4])
    return entropy._replace(value=value, low=low, high=high)


def _summed(each: Number, where: Where) -> Number:
    return scaled(each, where.m or 0)


DERIVED = {
    "summed_ismi": Derived("Σ ISMI", "ismi", "m times", _summed, nats=True),
    "collision": Derived("collision chance", "collision_entropy", "exp of minus", _chance),
    "global_stability": Derived("global stability", "min_entropy", "exp of minus", _chance),
}


def is_information(id: str) -> bool:
    return DERIVED[id].nats if id in DERIVED else in_nats(id)


def numbers_of(report: Report, where: Where, id: str, unit: str) -> list[Number]:
    if id.startswith(TRAIN_PLUS):
        return [_sum(report.number(where, "train"), report.number(where, id[len(TRAIN_PLUS) :]))]
    source = DERIVED[id].source if id in DERIVED else id
    numbers = report.numbers(where, source) or [report.number(where, source)]
    if id in DERIVED:
        numbers = [DERIVED[id].convert(number, where) for number in numbers]
    return [in_unit(number, unit) for number in numbers] if is_information(id) else numbers


def _sum(first: Number, second: Number) -> Number:
    if first.value is None or second.value is None:
        return first if first.value is None else second
    if not (trials := first.trials or second.trials):
        return exact(first.value + second.value)
    low, high = (a + b for a, b in zip(first.span, second.span, strict=True))
    return estimate(first.value + second.value, low, high, trials)


def label_of(id: str, method: str | None = None, numbers: Iterable[Number] = ()) -> str:
    """`numbers` are those that it labels."""
    if id.startswith(TRAIN_PLUS):
        return "training error + gap bound"
    name = DERIVED[id].words if id in DERIVED else words(id)
    if any(GIVEN_COINS in (number.note or "") for number in numbers):
        name += " given the coins"
    if (id in QUANTITIES or id in DERIVED) and method in ("exact", "estimate"):
        return f"{name}, {'exact' if method == 'exact' else 'measured'}"
    return name


def origin(id: str) -> tuple[str, str]:
    """The id whose explanation serves, and how this number follows from it."""
    if id.startswith(TRAIN_PLUS):
        return id[len(TRAIN_PLUS) :], "This is the training error plus the following bound."
    if id in DERIVED:
        return DERIVED[id].source, f"This is {DERIVED[id].how} the following, taken in nats."
    return id, ""
