"""What each step of a proof loses at a point, and which loses most."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tuiexplore.core.analyses.inequalities import as_bounded
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.proofs import Link, proof_of
from tuiexplore.core.learners.learner import hints_of
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Ratio
from tuiexplore.core.results.numbers import (
    ABSENT,
    Number,
    bracket,
    derived_from,
    infinite,
    unavailable,
)
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.rows import Report, Row


class ProofStep(NamedTuple):
    """A step of a proof, from one row that has a value to the next.

    It has several `links` if it passes over rows that have no value, or may be 0.
    """

    ratio: Ratio
    links: tuple[Link, ...]
    lower: Number
    upper: Number
    proved: bool = True
    """False for a user's step, whose factor may be below 1."""

    @property
    def has_factor(self) -> bool:
        """Whether upper/lower has a meaning.

        Both sides need values. In a user's step, neither may be negative, nor both 0.
        """
        lower, upper = self.lower.value, self.upper.value
        if lower is None or upper is None:
            return False
        return self.proved or (lower >= 0 and upper >= 0 and self.lower.span[1] + upper > 0)

    @property
    def span(self) -> tuple[float, float]:
        """The interval of the factor upper/lower. It is unbounded if the lower row may be 0."""
        (least, most), (low, high) = map(positive_span, (self.lower, self.upper))
        smallest, largest = low / most if most else math.inf, high / least if least else math.inf
        return max(smallest, min(1.0, largest)) if self.proved else smallest, largest

    @property
    def factor(self) -> Number:
        """The factor upper/lower that the step loses, or the reason why it has no value."""
        if not self.has_factor:
            return ABSENT
        low, high = self.span
        if math.isinf(low):
            return infinite("other", "the row below it is 0")
        if math.isinf(high):
            least = math.floor(100 * low) / 100
            return unavailable("few_trials", f"it is at least {least:g}; the row below may be 0")
        value = (self.upper.value or 0) / (self.lower.value or 1)
        return derived_from((self.lower, self.upper), min(max(value, low), high), low, high)


def positive_span(number: Number) -> tuple[float, float]:
    """Return a number's interval, with a negative low end raised to 0."""
    return max(number.span[0], 0), number.span[1]


def steps_of(report: Report, where: Where, id: str) -> list[ProofStep]:
    """Return the steps of the proof of the bound `id`, from the truth up to the bound.

    If the truth has no value, they start from the first row that has one. There are none if the
    bound has no value, or a row is negative.
    """
    if id not in BOUNDS or report.number(where, id).value is None:
        return []
    links = proof_of(id)
    ids = [root(id), *(link.id for link in links)]
    numbers = [as_bounded(each, report.number(where, each)) for each in ids]
    if any((number.value or 0) < 0 for number in numbers):  # A factor then means nothing.
        return []
    proved = not BOUNDS[id].is_own
    numbers = _tightened(numbers) if proved else numbers
    valued = [place for place, number in enumerate(numbers) if number.value is not None]
    # A row between that may be 0 would split one known factor into two unknown ones.
    kept = [p for p in valued if numbers[p].differs_from_zero or p in (valued[0], valued[-1])]
    return [
        ProofStep(
            Ratio(ids[last], ids[first]),
            tuple(links[first:last]),
            numbers[first],
            numbers[last],
            proved,
        )
        for first, last in itertools.pairwise(kept)
        if numbers[last].span[1] > 0
    ]


def _tightened(numbers: Sequence[Number]) -> list[Number]:
    """Narrow each bracket by its neighbours, since each row is at most the next."""
    spans = [
        (0.0, math.inf)
        if n.value is None or (n.method == "estimate" and not n.is_bracket)
        else n.span
        for n in numbers
    ]
    tightened = list(numbers)
    for place, number in enumerate(numbers):
        low, high = max(s[0] for s in spans[: place + 1]), min(s[1] for s in spans[place:])
        if number.is_bracket and low <= high:
            tightened[place] = bracket(low, high, number.trials)
    return tightened


def contenders(steps: Sequence[ProofStep]) -> list[ProofStep]:
    """Return the steps that may lose most, in falling order of their low ends.

    There is just one if the intervals settle it, and none if some steps are unknown.
    """
    if not all(step.has_factor for step in steps) or (steps and steps[0].ratio.lower in BOUNDS):
        return []
    ranked = sorted(steps, key=lambda step: -step.span[0])
    return [*ranked[:1], *(step for step in ranked[1:] if step.span[1] > ranked[0].span[0])]


def tightest(report: Report, where: Where, outcome: str) -> str | None:
    """Return the id of the least built-in bound on an outcome, or None if none has a value.

    A bound that is computed from the errors that it bounds is the last resort.
    """
    proved = (id for id, bound in BOUNDS.items() if root(id) == outcome and not bound.is_own)
    numbers = {id: report.number(where, id) for id in proved}
    ranks = {
        id: (BOUNDS[id].circular, n.span[1]) for id, n in numbers.items() if n.value is not None
    }
    return min(ranks, key=lambda id: ranks[id], default=None)


def headline(report: Report, where: Where) -> str | None:
    """Return the id of the bound on the gap to show first, or None if none has a value.

    It is the first in the learner's hints that has a value here, or else the tightest.
    """
    own = (id for id in hints_of(where).bounds if root(id) == "gap")
    valued = (id for id in own if report.number(where, id).value is not None)
    return next(valued, None) or tightest(report, where, "gap")


def step_rows(report: Report, where: Where, id: str | None = None) -> Iterator[Row]:
    """Yield a row for each step of a proof, and one for the step that loses most.

    The proof is that of the bound `id`, or by default of the `headline` bound.
    """
    id = id or headline(report, where)
    steps = steps_of(report, where, id) if id else []
    yield from (Row(where, "step", step.factor, step.ratio) for step in steps)
    if len(worst := contenders(steps)) == 1:
        yield Row(where, "worst_step", worst[0].factor, worst[0].ratio)
    elif worst:
        between = " or ".join(str(step.ratio) for step in worst)
        yield Row(where, "worst_step", unavailable("undecided", f"it may be {between}"))
