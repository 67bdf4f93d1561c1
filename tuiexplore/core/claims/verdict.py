"""Whether a grid of points refutes a claim, confirms it, or leaves it open."""

import math
from functools import partial
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from tuiexplore.core.claims.claim import Claim
from tuiexplore.core.claims.spans import Span, UndefinedError
from tuiexplore.core.quantities import QUANTITIES
from tuiexplore.core.rows import Report, Where

CONFIDENCE = 0.999
# Quadrature and long sums are good to about this, so a smaller excess refutes nothing.
_RELATIVE, _ABSOLUTE = 1e-9, 1e-13

Triple = tuple[float | None, float | None, float | None]
"""A value and its joint interval. None stands for an infinite one."""


class Judged(BaseModel):
    model_config = ConfigDict(defer_build=True)

    point: dict[str, str | int | float | None]
    status: Literal["confirmed", "refuted", "open", "unavailable"]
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
        if _within(self.small.high, self.large.low):
            return "confirmed"
        return "open" if _within(self.small.low, self.large.high) else "refuted"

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


def _within(small: float, large: float) -> bool:
    return small <= large or small <= large + _RELATIVE * abs(large) + _ABSOLUTE


def _ratio(small: float, large: float) -> float:
    if large == math.inf or (small <= _ABSOLUTE and small <= large + _ABSOLUTE and large <= 0):
        return 0.0
    return max(small / large, 0.0) if large > 0 else math.inf


def joint_level(claim: Claim, points: int) -> float:
    """The level of each interval at which all hold together, by Bonferroni's inequality."""
    # The loss CMI is bracketed by four intervals.
    read = sum(
        4 if id == "loss_cmi" else 1 for id in claim.reads if "." not in id and id in QUANTITIES
    )
    return 1 - (1 - CONFIDENCE) / (points * max(read, 1))


def judge(claim: Claim, report: Report) -> Judgement:
    """The report's intervals must be at the joint level."""
    points, pairs = [], {}
    for index, where in enumerate(report.points):
        try:
            left, right = (
                s.span(where, partial(report.number, where)) for s in claim.sides.values()
            )
        except UndefinedError as error:
            points.append(Judged(point=where._asdict(), status="unavailable", note=str(error)))
            continue
        pairs[index] = pair = _Pair(left, right) if claim.at_most else _Pair(right, left)
        points.append(
            Judged(
                point=where._asdict(), status=pair.status, left=_finite(left), right=_finite(right)
            )
        )
    statuses = {point.status for point in points}
    order = ("confirmed", "unavailable", "open", "refuted")

    def badness(index: int) -> tuple[int, float]:
        return order.index(points[index].status), pairs[index].ratio.value if index in pairs else 0

    growth = max(
        (pair.growth for pair in pairs.values() if pair.status == "open"), default=math.inf
    )
    needed = growth * report.experiment["trials"]
    verdict = "holds" if statuses == {"confirmed"} else "inconclusive"
    return Judgement(
        claim=claim.text,
        verdict="violated" if "refuted" in statuses else verdict,  # type: ignore[arg-type]
        worst=max(range(len(points)), key=badness),
        factor=_factor(list(pairs.values()), claim.at_most),
        trials_to_settle=int(float(f"{needed:.2g}")) if needed < 1e15 else None,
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
