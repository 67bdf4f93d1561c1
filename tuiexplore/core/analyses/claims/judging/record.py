"""What a result of `check` records beside its rows."""

import math
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, TypeAdapter

from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.results.coordinates import Where

Status = Literal["confirmed", "refuted", "open", "unavailable", "vacuous"]
Verdict = Literal["holds", "violated", "inconclusive"]
_SAVED_SPAN = TypeAdapter(
    tuple[float | None, float | None, float | None], config=ConfigDict(defer_build=True)
)


def _read_span(saved: Any) -> Span:
    """A file has null for an infinite value or end."""
    if isinstance(saved, Span):
        return saved
    value, low, high = _SAVED_SPAN.validate_python(saved)
    if value is None:
        return Span(math.inf, math.inf if low is None else low, math.inf)
    return Span(value, -math.inf if low is None else low, math.inf if high is None else high)


def _written_span(span: Span) -> list[float | None]:
    return [each if math.isfinite(each) else None for each in span]


Joint = Annotated[Span, PlainValidator(_read_span), PlainSerializer(_written_span)]
"""A value and its joint interval."""


def _as_where(point: Any) -> Where:
    return point if isinstance(point, Where) else Where.read(dict(point))


Place = Annotated[Where, PlainValidator(_as_where), PlainSerializer(Where.flat)]


class _Recorded(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Judged(_Recorded):
    point: Place
    status: Status
    left: Joint | None = None
    right: Joint | None = None
    note: str | None = None
    wrong_side: bool = False
    """Of an open point: whether its estimate is against the claim."""
    searched: bool = False
    """Whether the search found it, off the grid."""
    trials: int | None = None
    """Of the point that is shown first, if they are not the experiment's."""


class RangeOfC(_Recorded):
    edges: dict[str, float]
    """How far out each axis goes."""
    needed: Joint
    point: Place
    """The one that needs it."""


class GrowthOfC(_Recorded):
    least: bool
    """Whether a larger C makes the claim weaker. If not, the greatest C is sought."""
    needed: Joint
    """At all of the points together."""
    ranges: list[RangeOfC]
    """Each is inside the next."""
    trend: Literal["settles", "power", "slower", "narrow", "fixed"]
    """Growth over too narrow a range says little, and a fixed range cannot be widened."""
    powers: dict[str, Joint] = {}


class Beyond(_Recorded):
    """A short search outside the scope, which nothing confirms."""

    what: str
    """What it could compare."""
    unseen: str = ""
    points: int
    fails_at: Place | None


class Coverage(_Recorded):
    given: dict[str, Any]
    """The settings that the user gave, with each SPEC as it was typed."""
    pinned: bool = True
    """Whether n and m are among them, so that each point of the grid must be decided."""
    agnostic: bool = False
    worst: str | None = None
    scouted: int = 0
    ranges: dict[str, tuple[float, float]] = {}
    """Of the axes that were searched, where the sides had values."""
    targets: int = 0
    edges: list[str] = []
    """The axes on which the closest point is as far out as could be computed."""
    out_of_budget: bool = False
    beyond: Beyond | None = None

    @property
    def misses_noise(self) -> bool:
        """Whether it was to cover label noise, and could compare no point that has any."""
        return (
            self.agnostic and "noise" not in self.given and not self.ranges.get("noise", (0, 0))[1]
        )


class Judgement(_Recorded):
    """For a chain it is that of the link which decides, and `links` holds them all."""

    claim: str
    reading: str = ""
    let: dict[str, str] = {}
    """The user's own symbols."""
    verdict: Verdict
    worst: int
    """The place in `points` of the one that is most against the claim."""
    smallest: int | None = None
    """That of the smallest counterexample."""
    factor: Joint | None
    """By which to multiply the right side, so that the claim just holds."""
    trials_to_settle: int | None
    reproduce: str = ""
    constant: GrowthOfC | None = None
    coverage: Coverage | None = None
    link: int = 0
    links: list["Judgement"] = []
    points: list[Judged]

    @property
    def focus(self) -> Judged:
        """The point to show first."""
        return self.points[self.worst if self.smallest is None else self.smallest]

    def settings_at_focus(self, experiment: dict[str, Any]) -> dict[str, Any]:
        """Those that try that point alone, on the same draws."""
        own = {} if self.focus.trials is None else {"trials": self.focus.trials}
        return experiment | self.focus.point.flat() | own

    @property
    def searched(self) -> set[Where]:
        return {each.point for each in self.points if each.searched}
