"""Theorems from the VC dimension."""

import math

from tuiexplore.core.bounds.registry import theorem
from tuiexplore.core.formulas import log_growth
from tuiexplore.core.point import Point

_WORDS = "via VC dimension"
_SAUER = "The form (em/d)^d of Sauer's bound needs m ≥ d, so the sum Φ_d(m) itself is used."


@theorem(
    "gap.vc",
    words=_WORDS,
    statement="|E G| ≤ √(2 ln Φ_d(m) / m), where Φ_d(m) = Σ_{i≤d} C(m,i)",
    source="Symmetrisation, with the lemmas of Massart (2000) and Sauer (1972)",
    correction=_SAUER,
)
def gap_vc(vc: int, point: Point) -> float:
    return math.sqrt(2 * log_growth(vc, point.m) / point.m)


@theorem(
    "abs_gap.vc",
    words=_WORDS,
    statement="E |G| ≤ √(2 ln(2Φ_d(m)) / m)",
    source="Yehudayoff's notes, chapter 2, with the constant from Massart (2000)",
    correction=_SAUER,
)
def absolute_vc(vc: int, point: Point) -> float:
    return math.sqrt(2 * (math.log(2) + log_growth(vc, point.m)) / point.m)


@theorem(
    "gap_quantile.vc",
    words=_WORDS,
    statement="|G| ≤ √(2 ln(2Φ_d(m)) / m) + √(ln(1/δ) / 2m) with probability 1 − δ",
    source="Derived here",
)
def quantile_vc(vc: int, point: Point) -> float:
    """One example moves the largest gap over the class by at most 1/m."""
    return absolute_vc(vc, point) + math.sqrt(-math.log(point.delta) / (2 * point.m))


@theorem(
    "risk_quantile.vc",
    words=_WORDS,
    statement="R ≤ (2/m) log₂(2Φ_d(2m)/δ) with probability 1 − δ",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth (1989); Tan (2023), Theorem 2",
)
def realisable_vc(vc: int, consistent: bool, point: Point) -> float:
    nats = math.log(2) + log_growth(vc, 2 * point.m) - math.log(point.delta)
    return 2 / point.m * nats / math.log(2)


@theorem(
    "uniform_gap.vc",
    words=_WORDS,
    statement="E max_h |G(h)| ≤ √(2 ln(2Φ_d(m)) / m)",
    source="Yehudayoff's notes, chapter 2, with the constant from Massart (2000)",
    correction=_SAUER,
)
def uniform_vc(vc: int, point: Point) -> float:
    return absolute_vc(vc, point)


@theorem(
    "risk_quantile.agnostic",
    words="via uniform convergence",
    statement="R ≤ min_H R + 2(√(2 ln(2Φ_d(m)) / m) + √(ln(1/δ) / 2m)) with probability 1 − δ",
    source="Tan (2023), Theorem 3; Yehudayoff's notes, Lemma 1",
)
def agnostic(least_risk: float, vc: int, point: Point) -> float:
    """ERM loses the largest gap twice: on its own output, and on the best member."""
    return least_risk + 2 * quantile_vc(vc, point)


@theorem(
    "risk_quantile.hanneke",
    words="via Hanneke's vote",
    statement="R ≤ 1800(d + ln(18/δ))/(m+1) with probability 1 − δ",
    source="Hanneke (2016); Tan (2023), eq. 2.12",
)
def hanneke(optimal_vote: int, point: Point) -> float:
    return 1800 * (optimal_vote + math.log(18) - math.log(point.delta)) / (point.m + 1)
