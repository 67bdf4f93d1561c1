"""How many examples each bound asks for, and how many are really needed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from tuiexplore.core.bounds import BOUNDS, Bound
from tuiexplore.core.bounds.evaluation import value_of
from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import (
    NotApplicable,
    Number,
    estimate,
    exact,
    infinite,
    unavailable,
)
from tuiexplore.core.results.quantities import OUTCOMES, QUANTITIES, root
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs import limits

AGNOSTIC_BOUND = "risk_quantile.agnostic"
MEASURED = {"failure": "measured", "excess_failure": "measured_excess"}
"""For each chance of failure, the id of the least m at which it is at most δ."""
_DOUBLINGS = 50
_SIMULATED = "it needs simulation or enumeration at each m"


def sizes_from_bounds(point: Point) -> dict[str, Number]:
    """Return, for each bound, the least m from which it stays at or below its goal.

    The result also has `worst_case_lower`, the lower bound from the VC dimension. `point.m` is not
    read.
    """

    @cache
    def known(m: int) -> tuple[Facts, dict[str, Number]]:
        facts = replace(point, m=m).facts
        numbers = dict.fromkeys(QUANTITIES, unavailable("not_enumerable", _SIMULATED))
        if facts.consistent is True and (ends := point.loss.range):
            numbers["train"] = exact(ends[0])
        forms = replace(point, m=m).closed_forms
        return facts, numbers | {id: n for id, n in forms.items() if not BOUNDS.is_own(id)}

    def at(bound: Bound, m: int) -> Number:
        (facts, numbers), there = known(m), point.settings | {"m": m}
        if bound.cap and bound.cap.id not in numbers:
            numbers[bound.cap.id] = value_of(bound.cap, there, facts, numbers)
        return value_of(bound, there, facts, numbers)

    bounds = [bound for bound in BOUNDS.values() if root(bound.id) in OUTCOMES]
    numbers = {b.id: _least(partial(at, b), goal(b.id, point)) for b in bounds}
    return numbers | {"worst_case_lower": _worst_case(known(1)[0], point)}


def goal(id: str, point: Point) -> float:
    """Return the value that a bound must come down to: δ, ε, or the noise plus ε.

    For the agnostic bound on ERM, it is the class's least risk plus ε.
    """
    if root(id) in ("failure", "excess_failure"):
        return point.delta
    if id == AGNOSTIC_BOUND and point.least_risk is not None:
        return point.least_risk + point.epsilon
    if root(id) in ("risk", "risk_quantile", "risk_median"):
        return point.noise + point.epsilon
    return point.epsilon


def _least(bound: Callable[[int], Number], wanted: float) -> Number:
    """Find by bisection the least m from which `bound(m)` stays at or below `wanted`."""

    def met(m: int) -> bool:
        value = bound(m).value
        return value is not None and value <= wanted * (1 + 1e-13)

    high = 2**_DOUBLINGS
    if (last := bound(high)).value is None:
        return last
    if not met(high):
        if last.value < 0.99 * (bound(high // 2).value or 0):
            return unavailable("not_reached", "it needs an m above 1e15")
        return infinite("not_reached", f"it is still {last.value:.3g} at m = 1e15")
    # Coming down from above finds the m from which it stays there.
    while high > 1 and met(high // 2):
        high //= 2
    low = high // 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if met(middle) else (middle, high)
    return exact(high)


def _worst_case(facts: Facts, point: Point) -> Number:
    """Return (d − 1)/32ε, the examples that any learner needs on the hardest distribution."""
    if isinstance(facts.exact_vc, NotApplicable):
        return facts.exact_vc.number
    if facts.exact_vc < 2 or point.epsilon > 1 / 8 or point.delta > 1 / 100:
        return unavailable(
            "assumption", "needs a VC dimension of at least 2, ε ≤ 1/8 and δ ≤ 1/100"
        )
    note = "it holds for the hardest distribution only, which this one need not be"
    return exact((facts.exact_vc - 1) / (32 * point.epsilon), note)


def sizes_to_try(
    failures: dict[int, Number], delta: float, top: int, resolution: float
) -> Iterator[list[int]]:
    """Yield lists of values of m to try, by doubling up to `top` and then bisecting.

    After each list, the caller adds to `failures` the chance of failure at each m that is not too
    expensive to try. Bisection stops once a bracket's ends are adjacent, or within a factor of
    `resolution`.
    """
    yield [m := 1]
    while m in failures and m < top and failures[m].value and failures[m].span[1] > delta:
        yield [m := min(2 * m, top)]
    while sizes := {
        (short + enough) // 2
        for short, enough in boundaries(failures, delta)
        if enough and enough > max(short + 1, resolution * short)
    }:
        yield sorted(sizes)
        if not sizes & failures.keys():
            break


def solved(point: Point, top: int = limits.SAMPLE_SIZE) -> Number | None:
    """Return the least m that is enough, from the learner's exact chance of failure.

    Returns None if the learner has no exact solution for that chance.
    """
    failures: dict[int, Number] = {}
    for sizes in sizes_to_try(failures, point.delta, top, resolution=1):
        failures |= {
            m: exact(each.compute()[each.ids.index("failure")])
            for m in sizes
            for each in replace(point, m=m).solutions
            if "failure" in each.ids
        }
        if not failures:
            return None
    return measured(failures, point.delta)


def boundaries(failures: dict[int, Number], delta: float) -> list[tuple[int, int | None]]:
    """Return three pairs: the last m that fails a test (or 0), and the next m tried (or None).

    The tests are that the chance of failure may be, seems to be, and surely is at most δ.
    """
    sizes = sorted(failures)
    lows, highs = zip(*(failures[m].span for m in sizes), strict=True)
    # The best falling fit to the estimates is above δ just until their running excess over δ peaks.
    excess = np.cumsum([0.0, *((failures[m].value or 0.0) - delta for m in sizes)])
    lasts = (
        max((m for m, low in zip(sizes, lows, strict=True) if low > delta), default=0),
        [0, *sizes][int(np.argmax(excess))],
        max((m for m, high in zip(sizes, highs, strict=True) if high > delta), default=0),
    )
    return [(last, min((m for m in sizes if m > last), default=None)) for last in lasts]


def measured(failures: dict[int, Number], delta: float) -> Number:
    """Estimate the least m whose chance of failure is at most δ, from that chance at some m."""
    if not failures:
        return unavailable("no_trials", "needs trials")
    (surely_short, _), (short, enough), (_, surely_enough) = boundaries(failures, delta)
    largest = failures[max(failures)]
    if enough is None:
        return unavailable(
            "not_reached", f"the chance of failure is still {largest.value:.2g} at m = {short:,}"
        )
    if surely_enough is None:
        needed = math.ceil(math.log(0.025) / math.log1p(-delta))
        remedy = f"at least {needed:,} trials" if (largest.trials or 0) < needed else "a larger m"
        return unavailable(
            "few_trials", f"m = {enough:,} seems to be enough, but to be sure takes {remedy}"
        )
    trials = min(number.trials or math.inf for number in failures.values())
    low = min(surely_short + 1, enough)
    if trials == math.inf and low == enough:
        return exact(enough)
    value = float(enough)
    if short and enough > short + 1:  # The chance of failure falls about exponentially in m.
        floor = 0.5 / min(trials, 1e300)
        logs = [-math.log(max(failures[m].value or 0, floor)) for m in (short, enough)]
        value = math.ceil(np.interp(-math.log(delta), logs, [short + 1, enough]))
        value = min(max(float(f"{value:.2g}"), short + 1), enough)
    note = "the interval's ends are values of m that were tried; failure is taken to fall with m"
    drawn = None if trials == math.inf else int(trials)
    return estimate(value, min(low, value), max(surely_enough, value), drawn, note)


def sample_sizes(point: Point) -> dict[str, Number]:
    """Return the sample sizes that need no simulation: each bound's, and any exact true one."""
    found = solved(point)
    return sizes_from_bounds(point) | ({"measured": found} if found else {})


def failure_id_for(least_risk: float | None, noise: float | None) -> str:
    """Return the id of the chance of failure to show.

    It is `excess_failure` if the class's least risk is above the noise, and otherwise `failure`.
    """
    is_above = least_risk is not None and least_risk > (noise or 0) + 1e-12
    return "excess_failure" if is_above else "failure"


def from_sweep(report: Report, point: Where, method: str, id: str = "failure") -> Number:
    """Estimate the least m that is enough, from the report's sweep of m through `point`.

    Only the rows of the chance of failure `id` that have this method are used.
    """
    curve = point._replace(m=None)
    failures = {
        where.m: number
        for where in report.index
        for number in report.numbers(where, id)
        if where.m and where._replace(m=None) == curve and number.method == method
    }
    return measured(failures, curve.delta or 0)
