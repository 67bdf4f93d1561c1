"""Combines ends into brackets, using the best on each side and inequalities between quantities."""

import math
from collections.abc import Callable, Iterator, Mapping

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.evaluation import value_of
from tuiexplore.core.measure.brackets import pairs
from tuiexplore.core.measure.brackets.decoding import (
    IN_OUTPUT,
    IN_STATISTIC,
    STATISTIC_GIVEN_OUTPUT,
)
from tuiexplore.core.measure.brackets.strata import Stratum, least_entropy
from tuiexplore.core.measure.ends import End, chance_of_error
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.results.numbers import Number, bracket, exact, unavailable
from tuiexplore.core.results.quantities import in_nats, root

BRACKETED = (*IN_OUTPUT, *IN_STATISTIC, "pair_cmi")
_CAPS_ON_STATISTIC = ("mi.binomial", "mi.covariance")
_ROUNDING = 1e-12
_CROSSING = 1e-9
_EARLIER_SHARES = (0.5, 0.7, 0.85)

Map = Callable[[float], float]
Ends = dict[str, float]
"""One side's end of each quantity, by id."""


def brackets(
    point: Point, drawn: list[tuple[Task, Columns]], known: Mapping[str, Number], level: float
) -> dict[str, Number]:
    """Return a bracket for each quantity that has no value, if a task for it gave an end.

    If any two ends cross, all of these quantities are unavailable instead.
    """
    chance = chance_of_error(level)
    open_ids = {id for id in BRACKETED if id in known and known[id].method == "unavailable"}
    if not any(open_ids & task.all_ids for task, _ in drawn):
        return {}
    found = [(task, list(task.ends(columns, chance))) for task, columns in drawn]
    ids = [
        id for id in BRACKETED if id in open_ids and any(e and id in t.all_ids for t, e in found)
    ]
    if not ids:
        return {}
    ends = [end for _, each in found for end in each]
    lows, highs = _best_ends([*ends, *_certain_ends(point, known)])
    if strata := [(task, columns) for task, columns in drawn if isinstance(task, Stratum)]:
        _tighten_by_strata(lows, highs, strata, point.m, chance)
    _pass_along_inequalities(lows, highs, point.m)
    for id in (id for id in lows if lows[id] > highs[id] * (1 + _CROSSING) + _CROSSING):
        return dict.fromkeys(ids, _contradiction(id, lows[id], highs[id]))

    def closed(id: str) -> Number:
        own = [end for task, each in found if id in task.all_ids for end in each]
        draws = max(end.trials or 0 for end in own) or max(end.trials or 0 for end in ends)
        if not (high := max(highs[id], lows[id])):
            return exact(0)
        number = bracket(lows[id], high, draws or None)
        return number.noted(pairs.ASSUMPTION) if id == "pair_cmi" else number

    return {id: closed(id) for id in ids}


def _best_ends(ends: list[End]) -> tuple[Ends, Ends]:
    """Return the highest low end and the lowest high end of each quantity."""
    lows = dict.fromkeys((*BRACKETED, "cmi"), 0.0)
    highs = dict.fromkeys((*lows, STATISTIC_GIVEN_OUTPUT), math.inf)
    highs |= {"tv_stability": 1.0, "pair_cmi": math.log(2)}
    for id, side, value, _ in ends:
        if side == "high":
            highs[id] = min(highs[id], value)
        elif value > _ROUNDING:
            lows[id] = max(lows[id], value)
    return lows, highs


def _tighten_by_strata(
    lows: Ends, highs: Ends, strata: list[tuple[Stratum, Columns]], m: int, chance: float
) -> None:
    """Tighten the ends in place, using a lower limit on the entropy of the statistic."""
    least = least_entropy(strata, m, chance)
    lows["mi.statistic"] = max(lows["mi.statistic"], least - _ROUNDING)
    lows["mi"] = max(lows["mi"], least - highs[STATISTIC_GIVEN_OUTPUT])
    # H(T_k) is concave in k, so its last rise is at most its mean rise since any earlier k.
    for k in {int(share * m) for share in _EARLIER_SHARES} - {0}:
        rise = (highs["mi.statistic"] - least_entropy(strata, k, chance)) / (m - k)
        highs["ismi.statistic"] = min(highs["ismi.statistic"], rise)


def _pass_along_inequalities(lows: Ends, highs: Ends, m: int) -> None:
    """Tighten the ends in place: for f(a) ≤ b, raise b's low end and lower a's high end."""
    chain = _inequalities(m)
    for smaller, larger, up, _down in chain:
        lows[larger] = max(lows[larger], up(lows[smaller]))
    for smaller, larger, _up, down in reversed(chain):
        highs[smaller] = min(highs[smaller], down(highs[larger]))


def _contradiction(id: str, low: float, high: float) -> Number:
    """Return the unavailable number for a low end that is above its high end.

    Ends that cross cannot both be true, and every bracket at the point shares them.
    """
    unit = " nats" if in_nats(id) else ""
    return unavailable(
        "contradicted",
        f"{id} is shown to be at least {low:.3g}{unit}, and also at most {high:.3g}, so a fact "
        "that the learner states, such as its privacy or its class, is almost surely false",
    )


def _inequalities(m: int) -> list[tuple[str, str, Map, Map]]:
    """Return (a, b, f, f⁻¹) for each inequality f(a) ≤ b.

    The lines in which a quantity is the b come before those in which it is the a, so one pass in
    each direction is enough.
    """
    same: tuple[Map, Map] = (float, float)
    summed: tuple[Map, Map] = (lambda value: m * value, lambda value: value / m)
    return [
        ("pair_cmi", "cmi", *summed),
        ("cmi", "mi", *same),
        ("tv_stability", "ismi", lambda tv: 2 * tv**2, lambda ismi: math.sqrt(max(ismi, 0) / 2)),
        ("ismi", "mi", *summed),
        ("ismi", "ismi.statistic", *same),
        ("mi", "mi.statistic", *same),
        ("ismi.statistic", "mi.statistic", *summed),
    ]


def _certain_ends(point: Point, known: Mapping[str, Number]) -> Iterator[End]:
    """Yield the ends that have no sampling error: exact values, and exact built-in caps."""
    for id in (*BRACKETED, "cmi"):
        if id in known and known[id].method == "exact":
            yield from (End(id, side, known[id].span[0]) for side in ("low", "high"))
    facts = point.facts
    for id, cap in BOUNDS.items():
        is_proved = cap.kind == "cap" and not cap.is_own
        if is_proved and root(id) in ("mi", "ismi", "cmi") and id not in known:
            number = value_of(cap, point.settings, facts, known)
            if number.method == "exact":
                capped = "mi.statistic" if id in _CAPS_ON_STATISTIC else root(id)
                yield End(capped, "high", number.span[1])
