"""How the two sides of one inequality compare at one point."""

import math
from functools import partial
from typing import NamedTuple

from tuiexplore.core.analyses.claims.judging.record import Judged, Status
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Adjustment
from tuiexplore.core.analyses.claims.reading.spans import Span, UndefinedError
from tuiexplore.core.analyses.inequalities import Comparison, compare
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number, estimate, exact
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import Report

_TINY = 1e-12
_LAST_DIGITS = 1e-14
_STATUSES: dict[Comparison, Status] = {
    "holds": "confirmed",
    "fails": "refuted",
    "undecided": "open",
}
_TIE = "the sides agree to nine digits, which cannot decide a strict inequality"


class Pair(NamedTuple):
    """The two sides of the inequality small ≤ large, each with its interval."""

    small: Span
    large: Span

    @property
    def status(self) -> Status:
        """Whether the intervals confirm the inequality, refute it, or leave it open."""
        return _STATUSES[compare(self.small[1:], self.large[1:])]

    @property
    def may_tie(self) -> bool:
        """Whether large ≤ small is also possible, within the intervals and rounding."""
        return compare(self.large[1:], self.small[1:]) != "fails"

    @property
    def ratio(self) -> Span:
        """The least multiple of the large side that reaches the small one."""
        pairs = zip(self.small, (self.large.value, self.large.high, self.large.low), strict=True)
        return Span(*(_ratio(*pair) for pair in pairs))

    @property
    def growth(self) -> float:
        """The factor by which the trials must grow to separate the intervals.

        It assumes that the estimates stay where they are.
        """
        small, large = sorted(self)
        half_widths = small.high - small.value + large.value - large.low
        apart = large.value - small.value
        if apart > 0 and not small.value and not small.low:  # Such a limit falls as 1/trials.
            return 1.5 * half_widths / apart
        return 1.5 * min(half_widths / apart, 1e150) ** 2 if apart > 0 else math.inf


def _ratio(small: float, large: float) -> float:
    if large == math.inf or (large <= 0 and compare((small, small), (large, large)) == "holds"):
        return 0.0
    return max(small / large, 0.0) if large > 0 else math.inf


def widen_for_quadrature(id: str, number: Number) -> Number:
    """Widen a 0 from quadrature to a tiny interval, since quadrature gives tiny chances as 0."""
    return _doubting_zero(id, number) if number.reason == "quadrature" else number


def _doubting_zero(id: str, number: Number) -> Number:
    """Widen any exact 0 to a tiny interval.

    Enumeration may also give a tiny chance as 0, and its rows do not say so.
    """
    if number.method != "exact" or number.value:
        return number
    return number._replace(low=0.0, high=math.sqrt(_TINY) if id in BOUNDS else _TINY)


def _doubting_last_digits(id: str, number: Number) -> Number:
    """Widen an exact value by its floating-point error, which a difference can magnify."""
    if number.method != "exact" or not number.value or id in PROPERTIES:
        return _doubting_zero(id, number)
    slack = _LAST_DIGITS * abs(number.value)
    return number._replace(low=number.value - slack, high=number.value + slack)


def widen_for_rounding(id: str, number: Number) -> Number:
    """Widen an exact value by a generous allowance for rounding.

    A search goes wherever a ratio is large, so it would find any rounding error.
    """
    if number.method != "exact" or not (value := number.value):
        return _doubting_zero(id, number)
    if id in BOUNDS and BOUNDS[id].reads:  # It may be the root of a rounding error.
        slack = math.hypot(value, math.sqrt(_TINY)) - abs(value)
    elif id in QUANTITIES or id.endswith(".statistic"):
        slack = _TINY + 1e-9 * abs(value)
    else:
        return number
    return number._replace(low=max(value - slack, min(value, 0)), high=value + slack)


def _best_guess(id: str, number: Number) -> Number:
    """Replace an estimate by its value alone. A bracket has no best guess, so keeps both ends."""
    if number.method == "estimate" and not number.is_bracket:
        return exact(number.value or 0)
    return widen_for_rounding(id, number)


def pair_at(link: Claim, report: Report, where: Where, adjust: Adjustment) -> Pair:
    """Evaluate both sides at a point. Raise UndefinedError if they cannot be compared."""
    left, right = (side.span(report, where, adjust) for side in link.formulas)
    if math.isinf(left.value) and left.value == right.value:
        raise UndefinedError("both sides are infinite")
    return Pair(left, right) if link.at_most else Pair(right, left)


def compared(
    link: Claim, report: Report, where: Where, searched: bool = False
) -> tuple[Judged, Pair | None]:
    """Judge one inequality at one point, and return the judgement and the sides.

    The sides are None if the point is unavailable or vacuous. `searched` says that a search found
    the point, so that a refutation must allow for more rounding.
    """
    sides = partial(pair_at, link, report, where)
    try:
        pair = sides(widen_for_quadrature)
        status, note = pair.status, None
        if status == "refuted":
            sure = (
                sides(widen_for_rounding if searched else _doubting_last_digits).status == "refuted"
            )
            status = "refuted" if sure else "open"
        against = status == "open" and sides(_best_guess).status == "refuted"
    except UndefinedError as error:
        return Judged(point=where, status="unavailable", note=str(error), searched=searched), None
    if status == "confirmed" and _is_vacuous(link, report, where, pair):
        status, note = "vacuous", "it is vacuous, as it holds only through an infinite row"
    elif status == "confirmed" and link.is_strict and pair.may_tie:
        status, note, against = "open", _TIE, True
    left, right = pair if link.at_most else pair[::-1]
    judged = Judged(
        point=where,
        status=status,
        left=left,
        right=right,
        note=note,
        wrong_side=against,
        searched=searched,
    )
    return judged, None if status == "vacuous" else pair


def reads_bracket(claim: Claim, report: Report, where: Where) -> bool:
    """Return whether the claim reads a bracket at this point.

    If it does, only the ends of a side mean anything, and more trials do not close them.
    """
    terms = (side.number(report, where) for side in claim.formulas if side.terms)
    return any(n.is_bracket for n in (*(report.number(where, id) for id in claim.ids), *terms))


def _is_vacuous(link: Claim, report: Report, where: Where, pair: Pair) -> bool:
    """Return whether an infinite row makes the link hold, whatever its finite rows are.

    Examples are gap <= mi and gap/mi <= 1. A claim that reads no finite row, such as mi >= log(m),
    is truly confirmed.
    """
    infinite_ids = {id for id in link.ids if report.number(where, id).method == "infinite"}
    if not infinite_ids or infinite_ids == set(link.ids):
        return False

    def widened(id: str, number: Number) -> Number:
        if id in infinite_ids or id not in link.ids:
            return number
        return estimate(number.value or 0, _TINY, 1 / _TINY, None)

    try:
        return pair_at(link, report, where, widened).status == "confirmed"
    except UndefinedError:
        return pair.large.value == math.inf
