"""The numbers that a view shows, in the chosen unit, and their labels."""

from collections.abc import Iterable

from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import hints_of
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.derived import DERIVED, numbers_at, total
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.quantities import QUANTITIES, in_nats, root
from tuiexplore.core.results.rows import Report
from tuiexplore.views.parts.words.wording import in_unit, words

TRAIN_PLUS = "train+"
"""The prefix that turns the id of a bound on the gap into the training error plus that bound."""


_PLAINLY = {
    "MI": "information",
    "ISMI": "one-example information",
    "CMI": "conditional information",
    "ISMI and the cumulant": "cumulant",
    "ISMI and the variance": "variance",
    "the angle": "angle",
    "replace-one stability": "stability",
    "Rademacher complexity": "Rademacher",
}


def is_information(id: str) -> bool:
    """Whether a row is an amount of information, and so is shown in bits or nats."""
    return DERIVED[id].nats if id in DERIVED else in_nats(id)


def numbers_of(report: Report, where: Where, id: str, unit: str) -> list[Number]:
    """A row's numbers at a point, with information in `unit`. The id may be a derived one."""
    if id.startswith(TRAIN_PLUS):
        return [total(report.number(where, "train"), report.number(where, id[len(TRAIN_PLUS) :]))]
    numbers = numbers_at(report, where, id)
    return [in_unit(number, unit) for number in numbers] if is_information(id) else numbers


def plain_name(id: str, where: Where | None = None) -> str:
    """A theorem's name for a newcomer, as in "information bound, Massey's cap".

    The learner at `where` has one usual bound on each outcome, whose cap goes without saying.
    """
    bound = BOUNDS[id]
    if not bound.theorem.words.startswith("via ") or bound.is_own:
        return bound.words
    route = bound.theorem.words.removeprefix("via ")
    name = f"{_PLAINLY.get(route, route)} bound"
    hints = hints_of(where) if where else Hints()
    if id == next((each for each in hints.bounds if root(each) == root(id)), None):
        is_headline = hints.headline and id == hints.bounds[0]
        return f"{name} ({hints.headline})" if is_headline else name
    if bound.cap:
        return f"{name}, {bound.cap.words}"
    return f"{name}, true {route}" if route in ("MI", "ISMI", "CMI") else name


def label_of(
    id: str, method: str | None = None, numbers: Iterable[Number] = (), where: Where | None = None
) -> str:
    """The name of a curve or of a table's row, which has these numbers."""
    if id.startswith(TRAIN_PLUS):
        return "training error + gap bound"
    if id in BOUNDS and BOUNDS[id].kind == "theorem":
        name = plain_name(id, where)
    else:
        name = DERIVED[id].words if id in DERIVED else words(id)
    reasons = {number.reason for number in numbers}
    if "given_coins" in reasons:
        name += " given the coins"
    if (id in QUANTITIES or id in DERIVED) and method and "bracket" in reasons:
        return f"{name}, a range"
    if (id in QUANTITIES or id in DERIVED) and method in ("exact", "estimate"):
        return f"{name}, {'exact' if method == 'exact' else 'measured'}"
    return name


def origin(id: str) -> tuple[str, str]:
    """Return the id whose explanation covers this row, and a sentence on how they are related."""
    if id.startswith(TRAIN_PLUS):
        return id[len(TRAIN_PLUS) :], "This is the training error plus the following bound."
    if id in DERIVED:
        return DERIVED[id].source, f"This is {DERIVED[id].how} the following, taken in nats."
    return id, ""
