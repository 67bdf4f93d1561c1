"""Whether a grid of points refutes a claim, confirms it, or leaves it open."""

import math
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from tuiexplore.core.analyses.claims.claim import Claim
from tuiexplore.core.analyses.claims.spans import Span, UndefinedError
from tuiexplore.core.analyses.inequalities import Comparison, compare
from tuiexplore.core.analyses.rates import rate_rows
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number, estimate
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError

CONFIDENCE = 0.999
_TINY = 1e-12

Status = Literal["confirmed", "refuted", "open", "unavailable", "vacuous"]
_STATUSES: dict[Comparison, Status] = {
    "holds": "confirmed",
    "fails": "refuted",
    "undecided": "open",
}
Triple = tuple[float | None, float | None, float | None]
"""A value and its joint interval. None stands for an infinite one."""


def _as_where(point: Any) -> Where:
    return point if isinstance(point, Where) else Where.read(dict(point))


class Judged(BaseModel):
    model_config = ConfigDict(defer_build=True)

    point: Annotated[Where, PlainValidator(_as_where), PlainSerializer(Where.flat)]
    status: Status
    left: Triple | None = None
    right: Triple | None = None
    note: str | None = None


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
    def status(self) -> Status:
        return _STATUSES[compare(self.small[1:], self.large[1:])]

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


def _ratio(small: float, large: float) -> float:
    if large == math.inf or (large <= 0 and compare((small, small), (large, large)) == "holds"):
        return 0.0
    return max(small / large, 0.0) if large > 0 else math.inf


def _doubted(report: Report, where: Where, every_zero: bool, id: str) -> Number:
    """Quadrature gives a tiny chance as 0, and says so. Enumeration may too, and cannot say."""
    number = report.number(where, id)
    if (
        number.method != "exact"
        or number.value
        or not (every_zero or number.reason == "quadrature")
    ):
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
        return Judged(point=where, status="unavailable", note=str(error)), None
    judged = Judged(point=where, status=status, left=_finite(left), right=_finite(right))
    if status == "confirmed" and _is_vacuous(claim, report, where, pair):
        note = "it is vacuous, as it holds only through an infinite row"
        return judged.model_copy(update={"status": "vacuous", "note": note}), None
    return judged, pair


def reads_bracket(claim: Claim, report: Report, where: Where) -> bool:
    """If it does, only the ends of a side mean anything, and more trials do not close them."""
    return any(report.number(where, id).is_bracket for id in claim.ids)


def _is_vacuous(claim: Claim, report: Report, where: Where, pair: _Pair) -> bool:
    """Whether it would hold whatever its finite rows were, as gap <= mi and gap/mi <= 1 do.

    A claim that reads no finite row, such as mi >= log(m), is truly borne out.
    """
    endless = {id for id in claim.ids if report.number(where, id).method == "infinite"}
    if not endless or endless == set(claim.ids):
        return False

    def widened(id: str) -> Number:
        number = report.number(where, id)
        if id in endless or id not in claim.ids:
            return number
        return estimate(number.value or 0, _TINY, 1 / _TINY, None)

    try:
        spans = [side.span(where, widened) for side in claim.sides.values()]
    except (UndefinedError, InputError):
        return pair.large.value == math.inf
    return _Pair(*spans[:: 1 if claim.at_most else -1]).status == "confirmed"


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
        (
            math.inf if reads_bracket(claim, report, points[i].point) else p.growth
            for i, p in pairs.items()
            if p.status == "open"
        ),
        default=math.inf,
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


def with_verdict(claim: Claim, report: Report, joint: Report) -> Report:
    """The rows keep their usual 95% intervals. The verdict rests on the wider ones of `joint`."""
    found, sides = judge(claim, joint), list(claim.rows(report))
    about = report.about | {"verdict": found.verdict, "check": found}
    rows = [*report.rows, *sides, *rate_rows(sides)]
    return replace(report, rows=rows, command="check", about=about)
