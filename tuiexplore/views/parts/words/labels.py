"""The numbers that a view shows, in the chosen unit, and their labels."""

from collections.abc import Iterable

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.derived import DERIVED, numbers_at, total
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.quantities import QUANTITIES, in_nats
from tuiexplore.core.results.rows import Report
from tuiexplore.views.parts.words.wording import in_unit, words

TRAIN_PLUS = "train+"
"""Before the id of a bound on the gap: the training error plus that bound."""


def is_information(id: str) -> bool:
    return DERIVED[id].nats if id in DERIVED else in_nats(id)


def numbers_of(report: Report, where: Where, id: str, unit: str) -> list[Number]:
    if id.startswith(TRAIN_PLUS):
        return [total(report.number(where, "train"), report.number(where, id[len(TRAIN_PLUS) :]))]
    numbers = numbers_at(report, where, id)
    return [in_unit(number, unit) for number in numbers] if is_information(id) else numbers


def label_of(id: str, method: str | None = None, numbers: Iterable[Number] = ()) -> str:
    """`numbers` are those that it labels."""
    if id.startswith(TRAIN_PLUS):
        return "training error + gap bound"
    name = DERIVED[id].words if id in DERIVED else words(id)
    reasons = {number.reason for number in numbers}
    if "given_coins" in reasons:
        name += " given the coins"
    if (id in QUANTITIES or id in DERIVED) and method and "bracket" in reasons:
        return f"{name}, bracketed"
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
