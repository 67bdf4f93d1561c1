"""Whether a grid of points refutes a claim, confirms it, or leaves it open."""

import math
from functools import partial
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.claims.claim import Claim
from tuiexplore.core.claims.spans import Span, UndefinedError
from tuiexplore.core.exact.mean_direction import NOTE
from tuiexplore.core.quantities import QUANTITIES
from tuiexplore.core.rows import Number, Report, Where

CONFIDENCE = 0.999
# Quadrature and long sums are good to about this, so a smaller excess refutes nothing.
_RELATIVE, _TINY = 1e-9, 1e-12

Status = Literal["confirmed", "refuted", "open", "unavailable", "vacuous"]
Triple = tuple[float | None, float | None, float | None]
"""A value and its joint interval. None stands for an infinite one."""


class Judged(BaseModel):
    model_config = ConfigDict(defer_build=True)

    point: dict[str, str | int | float | None]
    status: Status
    left: Triple | None = None
    right: Triple | None = None
    note: str | None = None

    @property
    def where(self) -> Where:
        return Where(**self.point)  # type: ignore[arg-type]


class Judgement(BaseModel):
    """What a result of `check` records beside its rows."""

    model_config = ConfigDict(defer_build=True)

    claim: str
    verdict: Literal["holds", "violated", "inconclusive"]
    worst: int
    """The place in `points` of the one that is most against the claim."""
    factor: Triple | None
    """By which to multiply the right side, so that the claim just holds."""
    trials_to_settle: int | None
    reproduce: str = ""
    points: list[Judged]


class _Pair(NamedTuple):
    """The sides in the order that the claim puts them in."""

    small: Span
    large: Span

    @property
    def status(self) -> Literal["confirmed", "refuted", "open"]:
        if within(self.small.high, self.large.low):
            return "confirmed"
        return "open" if within(self.small.low, self.large.high) else "refuted"

    @property
    def ratio(self) -> Span:
        """The least multiple of the large side that reaches the small one."""
        pairs = zip(self.small, (self.large.value, self.large.high, self.large.low), strict=True)
        return Span(*(_ratio(*pair) for pair in pairs))

    @property
    def growth(self) -> float:
        """How many times the trials would part the intervals, if the estimates stay put."""
        small, large = sorted(self)
        reach = small.high - small.value + large.value - large.low
        apart = large.value - small.value
        return 1.5 * min(reach / apart, 1e150) ** 2 if apart > 0 else math.inf


def within(small: float, large: float) -> bool:
    return small <= large or small <= large + _RELATIVE * abs(large)


def _ratio(small: float, large: float) -> float:
    if large == math.inf or (large <= 0 and within(small, large)):
        return 0.0
    return max(small / large, 0.0) if large > 0 else math.inf


def _doubted(report: Report, where: Where, every_zero: bool, id: str) -> Number:
    """Quadrature gives a tiny chance as 0, and says so. Enumeration may too, and cannot say."""
    number = report.number(where, id)
    if number.method != "exact" or number.value or not (every_zero or number.note == NOTE):
        return number
    return number._replace(low=0.0, high=math.sqrt(_TINY) if id in BOUNDS else _TINY)


def compared(claim: Claim, report: Report, where: Where) -> tuple[Judged, _Pair | None]:
    def sides(every_zero: bool) -> tuple[list[Span], _Pair]:
        number = partial(_doubted, report, where, every_zero)
        spans = [side.span(where, number) for side in claim.sides.values()]
        return spans, _Pair(*spans[:: 1 if claim.at_most else -1])

    try:
        (left, right), pair = sides(every_zero=False)
        if math.isinf(left.value) and left.value == right.value:
            raise UndefinedError("both sides are infinite")
        status: Status = pair.status
        if status == "refuted" and sides(True)[1].status != "refuted":
            status = "open"
    except UndefinedError as error:
        return Judged(point=where._asdict(), status="unavailable", note=str(error)), None
    judged = Judged(point=where._asdict(), status=status, left=_finite(left), right=_finite(right))
    if pair.large.value == math.inf and not _is_lower_bound(claim):
        note = f"the {'right' if claim.at_most else 'left'} side is infinite, so it is vacuous"
        return judged.model_copy(update={"status": "vacuous", "note": note}), None
    return judged, pair


def _is_lower_bound(claim: Claim) -> bool:
    """As in mi >= log(m), which an infinite MI truly bears out."""
    small, large = list(claim.sides.values())[:: 1 if claim.at_most else -1]
    return large.id in QUANTITIES and not any(name in claim.ids for name in small.names)


def joint_level(claim: Claim, points: int) -> float:
    """The level of each interval at which all hold together, by Bonferroni's inequality."""
    # The loss CMI is bracketed by four intervals.
    read = sum(
        4 if id == "loss_cmi" else 1 for id in claim.reads if "." not in id and id in QUANTITIES
    )
    return 1 - (1 - CONFIDENCE) / (points * max(read, 1))


def judge(claim: Claim, report: Report) -> Judgement:
    """The report's intervals must be at the joint level."""
    found = [compared(claim, report, where) for where in report.points]
    points = [point for point, _ in found]
    pairs = {index: pair for index, (_, pair) in enumerate(found) if pair}
    statuses = {point.status for point in points}
    order = ("vacuous", "confirmed", "unavailable", "open", "refuted")

    def badness(index: int) -> tuple[float, ...]:
        pair = pairs.get(index)
        excess = (pair.ratio.value, pair.small.value - pair.large.value) if pair else ()
        return order.index(points[index].status), *excess

    growth = max(
        (pair.growth for pair in pairs.values() if pair.status == "open"), default=math.inf
    )
    needed = growth * report.experiment["trials"]
    verdict = "holds" if statuses - {"vacuous"} == {"confirmed"} else "inconclusive"
    return Judgement(
        claim=claim.text,
        verdict="violated" if "refuted" in statuses else verdict,  # type: ignore[arg-type]
        worst=max(range(len(points)), key=badness),
        factor=_factor(list(pairs.values()), claim.at_most),
        trials_to_settle=int(float(f"{needed:.2g}")) if 0 < needed < 1e15 else None,
        points=points,
    )


def _factor(pairs: list[_Pair], at_most: bool) -> Triple | None:
    if not pairs or any(pair.large.value < 0 for pair in pairs):
        return None
    value, low, high = map(max, zip(*(pair.ratio for pair in pairs), strict=True))
    if not at_most:
        value, high, low = (1 / end if end else math.inf for end in (value, low, high))
    return _finite(Span(value, low, high)) if math.isfinite(value) else None


def _finite(span: Span) -> Triple:
    value, low, high = (end if math.isfinite(end) else None for end in span)
    return value, low, high
