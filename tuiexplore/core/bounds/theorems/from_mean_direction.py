"""Bounds on the halfspace along the mean of y·x, for Gaussian points."""

import math

import scipy

from tuiexplore.core.bounds.registry import After, cap, theorem
from tuiexplore.core.problems.problem import NOISY
from tuiexplore.core.results.numbers import NotApplicable


@cap(
    "ismi.hermite",
    words="Hermite's cap",
    statement="I_i ≤ ((n−1)/2) ln(m/(m−1)) + 1.11/m, for m ≥ 2",
    source="Derived here; it gives Theorem 25 of Tan (2023) an explicit constant",
    step=After(
        "ismi.statistic",
        "a closed form for the sum",
        "The law of a sum of half-normals, for which Gaussian maximality and the entropy power "
        "inequality stand in.",
    ),
)
def individual_sample(mean_direction: bool, m: int, n: int) -> float | NotApplicable:
    """Orthogonally to the target's normal, the mean of y·x is Gaussian. Along the normal, it is a
    sum of half-normals.
    """
    if m < 2:
        return NotApplicable("needs m ≥ 2")
    return (n - 1) / 2 * math.log1p(1 / (m - 1)) + 1.11 / m


@theorem(
    "risk_quantile.hermite",
    words="via the angle",
    statement="R ≤ arctan(χ/(t√m))/π with probability 1 − δ, where χ is the (1−δ/2)-quantile of "
    "the χ law with n−1 degrees of freedom and t = √(2/π) − √(2 ln(2/δ)/m) > 0; without noise",
    source="After Tan (2023), Theorem 29",
)
def angle(
    mean_direction: bool, m: int, n: int, delta: float, noise: float
) -> float | NotApplicable:
    if noise:
        return NOISY
    confidence = math.log(2) - math.log(delta)
    along = math.sqrt(2 / math.pi) - math.sqrt(2 * confidence / m)
    if along <= 0:
        return NotApplicable(f"needs m > π ln(2/δ) = {math.pi * confidence:.1f}")
    across = math.sqrt(scipy.special.chdtri(n - 1, delta / 2)) if n > 1 else 0.0
    return math.atan(across / (along * math.sqrt(m))) / math.pi
