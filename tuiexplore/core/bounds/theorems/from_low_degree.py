"""Theorems on the sign of an estimated low-degree part. τ is the target's weight left out."""

import math

from tuiexplore.core.bounds.registry import After, theorem

_WORDS = "via Fourier weight"


@theorem(
    "risk.lmn",
    words=_WORDS,
    statement="E R ≤ η + ρ(τ + N/(ρ²m)), where τ is the target's weight on the subsets left out",
    source="After O'Donnell (2021), as in Tan (2023), section 5.3",
    step=After(
        "risk",
        "mistakes → squared error",
        "A mistake costs at least 1 in squared error. But the polynomial also has squared error at "
        "points where its sign is right, and that is counted too.",
    ),
)
def expected(tail_weight: float, counts: int, m: int, noise: float, rho: float) -> float:
    """A sign is wrong only where the polynomial is at least 1 from the target."""
    return noise + rho * (tail_weight + counts / (rho**2 * m))


@theorem(
    "risk_quantile.lmn",
    words=_WORDS,
    statement="R ≤ η + ρ(τ + 2N ln(2N/δ)/(ρ²m)) with probability 1 − δ",
    source="Linial, Mansour and Nisan (1993); Tan (2023), Theorem 21",
)
def with_high_probability(
    tail_weight: float, counts: int, m: int, delta: float, noise: float, rho: float
) -> float:
    """Hoeffding's inequality for each coefficient, and a union bound."""
    squared_error = 2 * counts * (math.log(2 * counts) - math.log(delta)) / m
    return noise + rho * (tail_weight + squared_error / rho**2)


@theorem(
    "failure.rounding",
    words="via rounding",
    statement="P(h ≠ f anywhere) ≤ 2N exp(−mρ²/(2·4^k)), at degree k",
    source="Tan (2023), eq. 5.30",
)
def rounding(rounding_degree: int, counts: int, m: int, rho: float) -> float:
    """An estimate rounds to the truth unless it errs by 2^−k. Apply Hoeffding's inequality."""
    return 2 * counts * math.exp(-m * rho**2 / (2 * 4**rounding_degree))
