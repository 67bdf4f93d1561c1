"""What `check` found, in sentences."""

import math
from collections import Counter
from collections.abc import Collection, Iterator

from tuiexplore.core.analyses.claims.judging.comparison import reads_bracket
from tuiexplore.core.analyses.claims.judging.record import (
    Beyond,
    Coverage,
    GrowthOfC,
    Judgement,
    Status,
)
from tuiexplore.core.analyses.claims.judging.verdict import as_judged, blocks
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.analyses.claims.searching.worst_targets import FAMILIES
from tuiexplore.core.measure.sampled.certificates import MOST_SAMPLES, OVER_POSTERIOR
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import ABSENT, Number, bracket, estimate, exact
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.ranges import written
from tuiexplore.views.parts.words.experiments import learning
from tuiexplore.views.parts.words.wording import (
    Numeral,
    brief,
    half_width,
    how_often,
    rounded,
    short,
    shown,
    shown_slope,
    significant,
    symbol,
)

_NO_NOISE = "No point with label noise could be compared: that needs trials, or is refused."
_TRENDS = {
    "settles": "It settles as the range widens.",
    "slower": "It keeps moving, but by no clear power. It may lack a logarithm, or settle later.",
    "narrow": "It still moves, and the range could not be widened enough to say how.",
    "fixed": "The settings leave no range to widen.",
}


def verdict_headline(found: Judgement) -> str:
    """The first line of a check's result: the claim as it was read, and the verdict."""
    only = (
        " That covers only the points tried, and is no proof." if found.verdict == "holds" else ""
    )
    link = f" at its link {found.link + 1}" if found.links and found.verdict != "holds" else ""
    return f"{found.reading or found.claim}: {found.verdict}{link}.{only}"


def how_it_is_read(report: Report) -> Iterator[str]:
    """Yield notes on the headline: which link decides, and what the claim's names assume."""
    found: Judgement = report.about["check"]
    claim = as_judged(found)
    for id in _link(found).ids:
        if report.number(found.focus.point, id).reason == "given_coins":
            yield f"{id} is given the learner's coins, so the prediction CMI can exceed the CMI."
    if found.links and found.verdict != "holds":
        yield f"That link is {found.links[found.link].reading}."
    if claim.term_count and claim.formulas[0].averaged:
        yield f"Here {OVER_POSTERIOR}."


def tally(found: Judgement) -> str:
    """Count the judged points by status, as in "2 refuted, 30 confirmed"."""
    counts = Counter(point.status for point in found.points)
    order: tuple[Status, ...] = ("refuted", "open", "unavailable", "confirmed", "vacuous")
    return ", ".join(f"{counts[status]} {status}" for status in order if counts[status])


def main_finding(report: Report) -> Iterator[str]:
    """Yield the main sentence: the constant, the counterexample, or the closest or worst point."""
    found: Judgement = report.about["check"]
    if found.constant:
        yield _constant(found.constant)
    elif found.smallest is not None:
        yield f"The smallest counterexample found is {_sides_at(report, found.smallest)}."
    elif found.focus.left and found.focus.status != "vacuous":
        which = "closest" if found.verdict == "holds" else "worst"
        yield f"The {which} point is {_sides_at(report, found.worst)}."


def why_undecided(report: Report) -> Iterator[str]:
    """Say why a claim is inconclusive, and what might settle it."""
    found: Judgement = report.about["check"]
    worst = found.points[found.worst]
    if found.verdict != "inconclusive":
        return
    if worst.note:
        yield f"Where {place_of(worst.point)}: {worst.note}."
    elif worst.status == "open" and not found.constant:
        yield _advice(found, report)


def further_findings(report: Report) -> Iterator[str]:
    """Yield the lesser findings: the worst point, notes on points, and the best factor."""
    found: Judgement = report.about["check"]
    link = _link(found)
    if found.smallest not in (None, found.worst):
        yield f"The worst is {_sides_at(report, found.worst)}."
    noted = {point.status: point for point in found.points[::-1] if point.note}.values()
    missing = [f"Where {place_of(each.point)}: {each.note}." for each in noted]
    yield from dict.fromkeys([*missing, *why_undecided(report)])
    is_scaled = not (link.has_constant or as_judged(found).allowed)
    if is_scaled and (found.factor or found.verdict == "violated"):
        bracketed = any(reads_bracket(link, report, each.point) for each in found.points)
        yield _factor(found.factor, link.at_most, bracketed)
    if link.has_constant and found.smallest is not None:
        yield "No value of C fixes it there."


def scope_in_brief(report: Report) -> Iterator[str]:
    """Say briefly what the verdict covers, and mention any failure just outside that."""
    found: Judgement = report.about["check"]
    coverage = found.coverage or Coverage(given={})
    tried = f"Judged at {len(found.points)} {'points' if found.points[1:] else 'point'}"
    ranges = ", ".join(_ranges(coverage))
    yield f"{tried}, after a search of {ranges}." if ranges else f"{tried}."
    yield from _at_an_edge(found, coverage)
    if coverage.misses_noise:
        yield _NO_NOISE
    elif found.coverage:
        yield _scope(coverage, report, names_targets=False)
    if coverage.beyond and coverage.beyond.fails_at:
        yield _beyond(coverage.beyond, any(each.constant for each in found.links or [found]))


def what_was_covered(report: Report) -> Iterator[str]:
    """Say in full which points were judged and searched, and what the verdict covers."""
    found: Judgement = report.about["check"]
    coverage = found.coverage or Coverage(given={})
    spared = [p for p in found.points if p.status == "open" and not blocks(p, coverage.pinned)]
    why = (
        " Some points are undecided, but their estimates agree with the claim."
        if spared and found.verdict == "holds"
        else ""
    )
    yield f"Of the points judged: {tally(found)}.{why}"
    if coverage.scouted:
        yield _searched(coverage)
    yield from _at_an_edge(found, coverage)
    if coverage.misses_noise:
        yield _NO_NOISE
    elif found.coverage:
        yield _scope(coverage, report)
    if coverage.beyond:
        yield _beyond(coverage.beyond, any(each.constant for each in found.links or [found]))


def _at_an_edge(found: Judgement, coverage: Coverage) -> Iterator[str]:
    if coverage.edges and found.verdict == "holds" and not found.constant:
        edges = " and ".join(map(symbol, coverage.edges))
        yield f"The closest point is as far out in {edges} as could be computed."


def _link(found: Judgement) -> Claim:
    return as_judged(found).links[found.link]


def _sides_at(report: Report, place: int) -> str:
    found: Judgement = report.about["check"]
    at = found.points[place]
    bracketed = reads_bracket(_link(found), report, at.point)
    left, right = (shown_side(side, bracketed) for side in (at.left, at.right))
    varied = [*(found.coverage.ranges if found.coverage else ())]
    claim, link = as_judged(found), _link(found)
    if not (claim.allowed and link.formulas[1] == claim.allowed and at.left and at.right):
        return f"{place_of(at.point, varied)}: {left} against {right}"
    # The interval is the verdict's own, and the count is that of the row.
    fails = link.formulas[0].number(report, at.point)
    if fails.is_bracket or fails.value != at.left.value:
        fails = bracket(at.left.low, at.left.high, fails.trials)
    often = how_often(fails)
    if fails.trials and not fails.is_bracket:
        often += f", so with chance {left}"
    allows = f"δ = {at.right.value:g}" if claim.allowed.text == "delta" else f"{at.right.value:g}"
    there = place_of(
        at.point._replace(delta=None) if claim.allowed.text == "delta" else at.point, varied
    )
    return f"{there}: it fails {often}, against {allows}"


def _advice(found: Judgement, report: Report) -> str:
    link, where = _link(found), found.points[found.worst].point
    if capped := [id for id in link.ids if root(id) == "certificate_failure"]:
        name = capped[0].replace("_failure", "", 1)
        return (
            f"{capped[0]} reads at most {MOST_SAMPLES:,} trials. The claim "
            f'"with probability 1 - delta, risk <= {name}" reads them all.'
        )
    if reads_bracket(link, report, where):
        if link.term_count and not any(report.number(where, id).is_bracket for id in link.ids):
            remedy = "Give the posterior more draws=" if link.formulas[0].averaged else "Lower n"
            return f"Each trial's own errors are measured too roughly to settle it. {remedy}."
        return "A bracket is too wide to settle it. Lower n and m, or raise --exact-limit."
    needed = found.trials_to_settle
    first = (
        f"About {needed:,} trials might settle it." if needed else "The sides may be equal there."
    )
    if report.experiment.get("fits"):
        return f"{first} Raise --fits, which limits the trials too."
    return f"{first} Try --trials with fewer points, or a larger --exact-limit."


def _constant(growth: GrowthOfC) -> str:
    which = "least" if growth.least else "greatest"
    first = (
        f"The {which} C that serves every point tried is "
        f"{_safely_rounded(growth.needed, growth.least)}."
    )
    if growth.trend != "power":
        return f"{first} {_TRENDS[growth.trend]}"
    powers = " times ".join(
        f"{f'({name})' if '/' in name else name}^{_exponent(joint(power, False))}"
        for name, power in growth.powers.items()
    )
    return f"{'C' if growth.least else '1/C'} grows as {powers} over the ranges tried. {first}"


def _exponent(power: Number) -> str:
    return shown_slope(power) if power.method == "exact" else f"({shown_slope(power)})"


def _ranges(coverage: Coverage) -> list[str]:
    return [
        f"{symbol(name)} from {short(low)} to {short(high)}"
        for name, (low, high) in coverage.ranges.items()
        if low < high
    ]


def _searched(coverage: Coverage) -> str:
    ranges = _ranges(coverage)
    if coverage.targets > 1:
        ranges.append(
            f"{coverage.targets} {FAMILIES[coverage.worst].words if coverage.worst else 'targets'}"
        )
    end = " It used its whole budget." if coverage.out_of_budget else ""
    return (
        f"A search looked at {coverage.scouted} points, with {', '.join(ranges) or 'no range'}. "
        f"The worst were judged on fresh trials.{end}"
    )


def _scope(coverage: Coverage, report: Report, names_targets: bool = True) -> str:
    noise = f"noise {brief(report.experiment['noise'])}"
    if "noise" in coverage.ranges:
        noise = f"noise up to {written(coverage.ranges['noise'][1])}"
    if coverage.worst:
        targets = FAMILIES[coverage.worst].words
    elif "target" in coverage.given:
        targets = "the target given"
    elif coverage.agnostic:
        targets = "every named target"
    elif not names_targets:
        targets = "the targets that the learner is meant for"
    else:
        targets = f"the targets that the learner is meant for: {brief(report.experiment['target'])}"
        if coverage.targets > len(report.experiment["target"]):
            targets += ", and other members of its class"
    return f"The verdict covers {noise} and {targets}."


def _beyond(beyond: Beyond, constant: bool) -> str:
    if beyond.fails_at:
        seems = (
            f"{'to need another C' if constant else 'to fail'}, as at {place_of(beyond.fails_at)}"
        )
        return f"With {beyond.what} it seems {seems}. --agnostic decides."
    unseen = f"Nothing could be compared with {beyond.unseen}." if beyond.unseen else ""
    if not beyond.what:
        return unseen
    count = f"{beyond.points} {'point' if beyond.points == 1 else 'points'}"
    return (
        f"With {beyond.what} it seems to survive too, at {count}. {unseen or '--agnostic decides.'}"
    )


def _factor(factor: Span | None, at_most: bool, bracketed: bool) -> str:
    if factor is None or math.isinf(factor.value):
        return "No positive factor on the right side fixes it, or that side is negative."
    return (
        f"The {'least' if at_most else 'greatest'} factor on the right side that makes it hold at "
        f"the points compared is {_safely_rounded(factor, at_most, bracketed)}."
    )


def _safely_rounded(found: Span, up: bool, bracketed: bool = False) -> str:
    """Format a constant or factor, rounded in the direction that keeps the claim true."""
    value, low, high = found
    if math.isinf(value):
        return "unbounded"
    if low == high:
        return f"{rounded(value, 1 if up else -1, 4)} (exact)"
    span = (
        f"from {rounded(max(low, 0), -1, 3)} to {'∞' if math.isinf(high) else rounded(high, 1, 3)}"
    )
    return span if bracketed else f"{rounded(value, 1 if up else -1, 3)} (an estimate, {span})"


def joint(side: Span | None, bracketed: bool) -> Number:
    """Convert a value with its joint confidence interval to a `Number`, for formatting."""
    if side is None:
        return ABSENT
    value, low, high = side
    if not all(map(math.isfinite, side)):
        return Number("infinite" if math.isinf(value) else "unavailable")
    if low == high:
        return exact(value)
    return bracket(low, high, 1) if bracketed else estimate(value, low, high, 1)


def shown_side(side: Span | None, bracketed: bool) -> str:
    """Format one side of a claim with its interval.

    A verdict depends on one end of the interval, so a lopsided interval is written out in full.
    """
    number = joint(side, bracketed)
    if number.method != "estimate" or number.is_bracket or number.value is None:
        return shown(number)
    low, high = number.span
    if not number.value and high <= 1e-6:
        return Numeral(f"0 (under {rounded(high, 1, 1)})")
    if half_width(number) <= 0.505 * (high - low):
        return shown(number)
    return Numeral(
        f"{significant(number.value, 3)} ({rounded(low, -1, 3)} to {rounded(high, 1, 3)})"
    )


def place_of(where: Where, varied: Collection[str] = ()) -> str:
    """Describe a point in words, leaving out a default ε, δ or noise unless it is `varied`."""
    usual = Where(epsilon=0.1, delta=0.05, noise=0)
    names = [
        name
        for name in ("n", "m", "epsilon", "delta", "noise")
        if getattr(where, name) not in (None, None if name in varied else getattr(usual, name))
    ]
    values = [f"{symbol(name)} = {short(getattr(where, name))}" for name in names]
    return ", ".join([learning(where), *values])
