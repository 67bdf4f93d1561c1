"""Theorems from the VC dimension."""

import math

from tuiexplore.core.bounds.registry import After, theorem
from tuiexplore.core.numerics.special_functions import log_growth
from tuiexplore.core.results.numbers import NotApplicable

_WORDS = "via VC dimension"


@theorem(
    "gap.rademacher",
    words="via Rademacher complexity",
    statement="|E G| ≤ E max_h (1/m) Σ σ_i h(x_i), for fair signs σ_i",
    source="Symmetrisation",
    step=After(
        "gap",
        "our output → the worst member",
        "Which member the learner picks. The largest gap in the class stands in for its gap, and "
        "symmetrisation bounds that.",
    ),
)
def rademacher(vc: int, zero_one: bool) -> NotApplicable:
    """This bound has no formula. Trials measure it, with an exact maximum over the class."""
    return NotApplicable("needs a finite class on points that can be listed", "foreign")


@theorem(
    "gap.vc",
    words=_WORDS,
    statement="|E G| ≤ √(2 ln Φ_d(m) / m), where Φ_d(m) = Σ_{i≤d} C(m,i)",
    source="Symmetrisation, with the lemmas of Massart (2000) and Sauer (1972)",
    step=After(
        "gap.rademacher",
        "Massart's and Sauer's lemmas",
        "How alike the members are on the sample. Only their number is kept, and that is bounded "
        "by the VC dimension.",
    ),
)
def gap_vc(vc: int, m: int, zero_one: bool) -> float:
    """The sum Φ_d(m) itself is used, since the usual form (em/d)^d needs m ≥ d."""
    return math.sqrt(2 * log_growth(vc, m) / m)


@theorem(
    "abs_gap.vc",
    words=_WORDS,
    statement="E |G| ≤ √(2 ln(2Φ_d(m)) / m)",
    source="Yehudayoff's notes, chapter 2, with the constant from Massart (2000)",
)
def absolute_vc(vc: int, m: int, zero_one: bool) -> float:
    return math.sqrt(2 * (math.log(2) + log_growth(vc, m)) / m)


@theorem(
    "gap_quantile.vc",
    words=_WORDS,
    statement="|G| ≤ √(2 ln(2Φ_d(m)) / m) + √(ln(1/δ) / 2m) with probability 1 − δ",
    source="Derived here",
)
def quantile_vc(vc: int, m: int, delta: float, zero_one: bool) -> float:
    """One example moves the largest gap over the class by at most 1/m."""
    return absolute_vc(vc, m, zero_one) + math.sqrt(-math.log(delta) / (2 * m))


@theorem(
    "risk_quantile.vc",
    words=_WORDS,
    statement="R ≤ (2/m) log₂(2Φ_d(2m)/δ) with probability 1 − δ",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth (1989); Tan (2023), Theorem 2",
)
def realisable_vc(vc: int, consistent: bool, m: int, delta: float, zero_one: bool) -> float:
    nats = math.log(2) + log_growth(vc, 2 * m) - math.log(delta)
    return 2 / m * nats / math.log(2)


@theorem(
    "uniform_gap.vc",
    words=_WORDS,
    statement="E max_h |G(h)| ≤ √(2 ln(2Φ_d(m)) / m)",
    source="Yehudayoff's notes, chapter 2, with the constant from Massart (2000)",
)
def uniform_vc(vc: int, m: int, zero_one: bool) -> float:
    return absolute_vc(vc, m, zero_one)


@theorem(
    "risk_quantile.agnostic",
    words="via uniform convergence",
    statement="R ≤ min_H R + 2(√(2 ln(2Φ_d(m)) / m) + √(ln(1/δ) / 2m)) with probability 1 − δ",
    source="After Tan (2023), Theorem 3, and Yehudayoff's notes, Lemma 1",
)
def agnostic(least_risk: float, vc: int, m: int, delta: float, zero_one: bool) -> float:
    """ERM loses the largest gap twice: on its own output, and on the best member."""
    return least_risk + 2 * quantile_vc(vc, m, delta, zero_one)


@theorem(
    "risk_quantile.hanneke",
    words="via Hanneke's vote",
    statement="R ≤ 1800(d + ln(18/δ))/(m+1) with probability 1 − δ",
    source="Hanneke (2016); Tan (2023), eq. 2.12",
)
def hanneke(optimal_vote: int, m: int, delta: float, zero_one: bool) -> float:
    return 1800 * (optimal_vote + math.log(18) - math.log(delta)) / (m + 1)
