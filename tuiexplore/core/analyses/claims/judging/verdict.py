"""Whether some points refute a claim, confirm it, or leave it open."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tuiexplore.core.analyses.claims.judging import constant
from tuiexplore.core.analyses.claims.judging.axes import SearchAxis, size_of
from tuiexplore.core.analyses.claims.judging.claim_rows import claim_rows
from tuiexplore.core.analyses.claims.judging.comparison import (
    Pair,
    compared,
    reads_bracket,
    widen_for_rounding,
)
from tuiexplore.core.analyses.claims.judging.constant import NestedRanges
from tuiexplore.core.analyses.claims.judging.growth import growth_of
from tuiexplore.core.analyses.claims.judging.record import Judged, Judgement, Verdict
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.names import is_drawn
from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.analyses.rates import rate_rows
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report

CONFIDENCE = 0.999
_WORST_FIRST: tuple[Verdict, ...] = ("violated", "inconclusive", "holds")


class Origin(NamedTuple):
    """How the points came to be tried."""

    pinned: bool = True
    """Whether the user chose the grid."""
    searched: Collection[Where] = ()
    axes: Sequence[SearchAxis] = ()
    widening: NestedRanges | None = None


def joint_level(claim: Claim, points: int) -> float:
    """Return the level for each interval so that all hold together, by Bonferroni's inequality."""
    # The loss CMI is bracketed by four intervals.
    measured = (
        id for id in claim.reads if not BOUNDS.is_on_rows(id) or id in ("gap.rademacher", "mi.kl")
    )
    read = sum(4 if id == "loss_cmi" else 1 for id in measured if is_drawn(id))
    read += claim.term_count
    return 1 - (1 - CONFIDENCE) / (points * max(read, 1))


def judge(claim: Claim, report: Report, origin: Origin) -> Judgement:
    """Return the verdict on a claim. The report's intervals must be at the `joint_level`."""
    links = [
        (_judge_constant if link.has_constant else _judge_link)(link, report, origin)
        for link in claim.links
    ]
    whole: dict[str, Any] = {"claim": claim.text, "reading": claim.reading, "let": dict(claim.lets)}
    if not claim.is_chain:
        return links[0].model_copy(update=whole)

    def rank(place: int) -> tuple[int, float]:
        factor = (links[place].factor or (0,))[0]
        return _WORST_FIRST.index(links[place].verdict), -factor if claim.links[
            place
        ].at_most else factor

    place = min(range(len(links)), key=rank)
    return links[place].model_copy(update=whole | {"link": place, "links": links})


def blocks(judged: Judged, pinned: bool) -> bool:
    """Return whether an undecided point keeps the claim from holding."""
    if pinned and not judged.searched:
        return judged.status in ("open", "unavailable")
    return judged.wrong_side


def _judge_link(link: Claim, report: Report, origin: Origin) -> Judgement:
    found = [compared(link, report, where, where in origin.searched) for where in report.points]
    points = [point for point, _ in found]
    pairs = {index: pair for index, (_, pair) in enumerate(found) if pair}
    refuted = [index for index, point in enumerate(points) if point.status == "refuted"]
    learners = {point.point.learner.name for point in points if point.point.learner}
    decided = [point for point in points if point.status in ("confirmed", "vacuous")]
    holds = (
        any(point.status == "confirmed" for point in points)
        and learners <= {point.point.learner.name for point in decided if point.point.learner}
        and not (report.partial or any(blocks(point, origin.pinned) for point in points))
    )
    order = (
        ("unavailable", "vacuous", "open", "confirmed")
        if holds
        else ("vacuous", "confirmed", "unavailable", "open")
    )

    def badness(index: int) -> tuple[float, ...]:
        point, pair = points[index], pairs.get(index)
        excess = (pair.ratio.value, pair.small.value - pair.large.value) if pair else ()
        if point.status == "refuted":
            return 2, 0, *excess
        return blocks(point, origin.pinned), order.index(point.status), *excess

    undecided = [i for i in pairs if points[i].status == "open"]
    growth = max(
        (
            math.inf if reads_bracket(link, report, points[i].point) else pairs[i].growth
            for i in [i for i in undecided if blocks(points[i], origin.pinned)] or undecided
        ),
        default=math.inf,
    )
    needed = growth * report.experiment["trials"]
    return Judgement(
        claim=link.text,
        reading=link.reading,
        verdict="violated" if refuted else "holds" if holds else "inconclusive",
        worst=max(range(len(points)), key=badness),
        smallest=min(refuted, key=lambda index: size_of(points[index].point), default=None),
        factor=_factor(list(pairs.values()), link.at_most),
        trials_to_settle=int(float(f"{needed:.2g}")) if 0 < needed < 1e15 else None,
        points=points,
    )


def _judge_constant(link: Claim, report: Report, origin: Origin) -> Judgement:
    """Judge an inequality with a free C, at the largest need of any point, and by its growth."""
    least = constant.larger_c_weakens(link, report, report.points)
    sure = constant.needs_at(link, report, least, widen_for_rounding)
    plain = {w: need for w, need in constant.needs_at(link, report, least).items() if w in sure}
    needs = {
        where: need if sure[where].low > 0 else need._replace(low=0.0)
        for where, need in plain.items()
        if need.value < math.inf
    }
    finite = (end for need in needs.values() if need.low for end in need if end < math.inf)
    most = max(finite, default=1.0) * (1 + 1e-8)
    # Against an exact 0 no C will do. Allowing for a rounded 1e-12 makes that need merely huge.
    hopeless = any(plain[where].value == math.inf and sure[where].low > 1e9 for where in plain)
    found = _judge_link(link.with_constant(most if least else 1 / most), report, origin)
    found.factor = None
    if hopeless or not needs:
        return found
    widening = origin.widening or constant.widening_of(origin.axes, needs)
    found.constant = growth = growth_of(needs, origin.axes, widening, least, report)
    found.worst, found.smallest = report.points.index(growth.ranges[-1].point), None
    if growth.trend == "power":
        found.verdict = "violated"
    elif growth.trend in ("slower", "narrow") or found.verdict == "violated":
        found.verdict = "inconclusive"
    return found


def _factor(pairs: list[Pair], at_most: bool) -> Span | None:
    """Return the multiple of the right side at which every pair just holds, or None."""
    if not pairs or any(pair.large.value < 0 for pair in pairs):
        return None
    value, low, high = map(max, zip(*(pair.ratio for pair in pairs), strict=True))
    if not at_most:
        value, high, low = (1 / end if end else math.inf for end in (value, low, high))
    return Span(value, low, high) if math.isfinite(value) else None


def as_judged(found: Judgement) -> Claim:
    """Return the claim of a judgement, with any free C set to the value that was found."""
    claim = Claim.read(found.claim, tuple(found.let.items()))
    for growth in (each.constant for each in found.links or [found] if each.constant):
        needed = growth.ranges[-1].needed.value
        return claim.with_constant(needed if math.isfinite(needed) else None)
    return claim.with_constant(1.0) if claim.has_constant else claim


def with_verdict(report: Report, found: Judgement) -> Report:
    """Return the report with the verdict, and rows for the claim's sides and their slopes.

    The rows keep their usual 95% intervals. The verdict rests on wider ones.
    """
    sides = list(claim_rows([as_judged(found)], report))
    about = report.about | {"verdict": found.verdict, "check": found}
    rows = [*report.rows, *sides, *rate_rows(sides)]
    return replace(report, rows=rows, command="check", about=about)
