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
    """Read a saved span, in which null stands for an infinite value or end."""
    if isinstance(saved, Span):
        return saved
    value, low, high = _SAVED_SPAN.validate_python(saved)
    if value is None:
        return Span(math.inf, math.inf if low is None else low, math.inf)
    return Span(value, -math.inf if low is None else low, math.inf if high is None else high)


def _written_span(span: Span) -> list[float | None]:
    return [each if math.isfinite(each) else None for each in span]


Joint = Annotated[Span, PlainValidator(_read_span), PlainSerializer(_written_span)]
"""A value with an interval at the joint level, at which all the intervals hold together."""


def _as_where(point: Any) -> Where:
    return point if isinstance(point, Where) else Where.read(dict(point))


Place = Annotated[Where, PlainValidator(_as_where), PlainSerializer(Where.flat)]


class _Recorded(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Judged(_Recorded):
    """The status of one inequality at one point, with the values of its sides."""

    point: Place
    status: Status
    left: Joint | None = None
    right: Joint | None = None
    note: str | None = None
    wrong_side: bool = False
    """For an open point, whether its estimate is against the claim."""
    searched: bool = False
    """Whether the search found it, off the grid."""
    trials: int | None = None
    """For the point that is shown first, its number of trials if not the experiment's."""


class RangeOfC(_Recorded):
    """The constant C that a claim needs within one range of the axes."""

    edges: dict[str, float]
    """How far out each axis goes."""
    needed: Joint
    point: Place
    """The point that needs this C."""


class GrowthOfC(_Recorded):
    """How the constant C that a claim needs changes as the range widens."""

    least: bool
    """Whether a larger C makes the claim weaker. If not, the greatest C is sought."""
    needed: Joint
    """The C that serves all of the points together."""
    ranges: list[RangeOfC]
    """Nested ranges, the narrowest first."""
    trend: Literal["settles", "power", "slower", "narrow", "fixed"]
    """Growth over too narrow a range says little, and a fixed range cannot be widened."""
    powers: dict[str, Joint] = {}


class Beyond(_Recorded):
    """The result of a short search outside the scope, which no fresh trials confirm."""

    what: str
    """The kinds of point at which the sides could be compared, such as "label noise"."""
    unseen: str = ""
    """The kinds of point at which they could not."""
    points: int
    fails_at: Place | None


class Coverage(_Recorded):
    """What a verdict covers: the user's settings, and how far the search went."""

    given: dict[str, Any]
    """The settings that the user gave, with each SPEC as it was typed."""
    pinned: bool = True
    """Whether n and m are among them, so that each point of the grid must be decided."""
    agnostic: bool = False
    worst: str | None = None
    scouted: int = 0
    """The number of points at which the coarse search compared the sides."""
    ranges: dict[str, tuple[float, float]] = {}
    """For each searched axis, the least and the greatest value where the sides had values."""
    targets: int = 0
    edges: list[str] = []
    """The axes on which the closest point is as far out as could be computed."""
    out_of_budget: bool = False
    beyond: Beyond | None = None

    @property
    def misses_noise(self) -> bool:
        """Whether the check was to cover label noise, but could compare no noisy point."""
        return (
            self.agnostic and "noise" not in self.given and not self.ranges.get("noise", (0, 0))[1]
        )


class Judgement(_Recorded):
    """The verdict on a claim, and the evidence at each point.

    For a chain, the fields are those of the link that decides the verdict, and `links` holds the
    judgements of all the links.
    """

    claim: str
    reading: str = ""
    let: dict[str, str] = {}
    """The user's own symbols."""
    verdict: Verdict
    worst: int
    """The index in `points` of the one that is most against the claim."""
    smallest: int | None = None
    """The index in `points` of the smallest counterexample, if there is one."""
    factor: Joint | None
    """The factor by which to multiply the right side, so that the claim just holds."""
    trials_to_settle: int | None
    reproduce: str = ""
    constant: GrowthOfC | None = None
    coverage: Coverage | None = None
    link: int = 0
    links: list["Judgement"] = []
    points: list[Judged]

    @property
    def focus(self) -> Judged:
        """The point to show first: the smallest counterexample, or else the worst point."""
        return self.points[self.worst if self.smallest is None else self.smallest]

    def settings_at_focus(self, experiment: dict[str, Any]) -> dict[str, Any]:
        """Return the settings that run the focus point alone, on the same draws."""
        own = {} if self.focus.trials is None else {"trials": self.focus.trials}
        return experiment | self.focus.point.flat() | own

    @property
    def searched(self) -> set[Where]:
        """The points that the search found, off the grid."""
        return {each.point for each in self.points if each.searched}
