"""Numbers that are simple functions of other rows' numbers."""

import math
from collections.abc import Callable
from typing import NamedTuple

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import ABSENT, Number, derived_from, exact
from tuiexplore.core.results.rows import Report

_OF_RISK = ("risk", "train", "risk_quantile", "risk_median")


class Derived(NamedTuple):
    """A quantity that `convert` computes from the row `source`, and that has no row itself.

    `words` is its label, and `how` describes the conversion, as in "m times".
    """

    words: str
    source: str
    how: str
    convert: Callable[[Number, Where], Number]
    nats: bool = False


def _exp_of_minus(entropy: Number, where: Where) -> Number:
    """Turn an entropy H into the probability exp(−H)."""
    if entropy.method == "infinite":
        return exact(0, entropy.note)
    value, high, low = (None if v is None else math.exp(-v) for v in entropy[1:4])
    return entropy._replace(value=value, low=low, high=high)


DERIVED = {
    "summed_ismi": Derived("Σ ISMI", "ismi", "m times", lambda n, at: n.scaled(at.m or 0), True),
    "collision": Derived("collision chance", "collision_entropy", "exp of minus", _exp_of_minus),
    "global_stability": Derived("global stability", "min_entropy", "exp of minus", _exp_of_minus),
}


def replicability_floor(min_entropy: Number) -> Number:
    """Return exp(−4·H∞), the global stability to the fourth: a lower bound on replicability."""
    return _exp_of_minus(min_entropy.scaled(4), Where())


def excess_over(risk: Number, least: float) -> Number:
    """Return a mean risk minus the least risk in the class, with 0 for mere rounding error."""
    value, low, high = (
        end if end is None else 0.0 if abs(end - least) <= 1e-12 * least else end - least
        for end in risk[1:4]
    )
    return risk._replace(value=value, low=low, high=high)


def numbers_at(report: Report, where: Where, id: str) -> list[Number]:
    """Return the numbers for a row's id or a `DERIVED` id at a point, or else [ABSENT]."""
    if id not in DERIVED:
        return report.numbers(where, id) or [ABSENT]
    return [DERIVED[id].convert(n, where) for n in numbers_at(report, where, DERIVED[id].source)]


def total(first: Number, second: Number) -> Number:
    """Return the sum of two numbers, with their intervals added.

    If either has no value, that one is returned.
    """
    if first.value is None or second.value is None:
        return first if first.value is None else second
    low, high = first.span[0] + second.span[0], first.span[1] + second.span[1]
    return derived_from((first, second), first.value + second.value, low, high)


def vacuous_level(report: Report, where: Where, outcome: str) -> float | None:
    """Return the largest possible value of an outcome, at or above which a bound is vacuous.

    It is None for an unbounded loss.
    """
    limit = "largest_loss" if outcome in _OF_RISK else "loss_width"
    stated = report.numbers(where, limit)
    return stated[0].value if stated and outcome not in ("failure", "excess_failure") else 1.0
