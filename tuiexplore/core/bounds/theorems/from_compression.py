"""Bounds for a learner that compresses its sample to at most k examples."""

import math

import numpy as np

from tuiexplore.core.bounds.facts import LossRange, rescaled
from tuiexplore.core.bounds.registry import After, cap, theorem
from tuiexplore.core.numerics.special_functions import log_binomials, log_sum
from tuiexplore.core.results.numbers import NotApplicable


@cap(
    "cmi.compression",
    words="compression",
    statement="C ≤ ln Σ_{i≤k} 2^i C(m,i)",
    source="Steinke and Zakynthinou (2020); after Tan (2023), eq. 3.78",
)
def kept_examples(compression: int, m: int) -> float:
    """The output is fixed by at most k pairs, and one member of each."""
    logs = log_binomials(m, compression)
    return log_sum(logs + np.arange(len(logs)) * math.log(2))


@theorem(
    "risk.leave_one_out",
    words="via leave-one-out",
    statement="E R ≤ k/(m+1)",
    source="Derived here",
    step=After(
        "risk",
        "every kept example counts as a mistake",
        "Fewer than k examples may be kept, and a kept one may still be classified rightly when it "
        "is left out.",
    ),
)
def leave_one_out(stable_compression: int, m: int, loss_range: LossRange) -> float:
    """Of m+1 examples, only one that is kept can be misclassified when it is left out."""
    return rescaled(stable_compression / (m + 1), loss_range)


@theorem(
    "risk_quantile.compression",
    words="via compression",
    statement="R ≤ ε with probability 1 − δ, where Σ_{i≤k} C(m,i)(1−ε)^(m−i) = δ",
    source="Littlestone and Warmuth (1986); Tan (2023), Theorem 4; Yehudayoff's notes, Theorem 5",
)
def littlestone_warmuth(
    compression: int, consistent: bool, m: int, delta: float, loss_range: LossRange
) -> float | NotApplicable:
    """A hypothesis with risk above ε that is determined by i of the examples gets the other m − i
    right with probability at most (1−ε)^(m−i).
    """
    if m <= compression:
        return NotApplicable(f"needs m > k = {compression}")
    logs = log_binomials(m, compression)
    others = m - np.arange(len(logs), dtype=float)
    # In t = −ln(1−ε) the sum's logarithm is convex and decreasing, so Newton never overshoots.
    t, step = 0.0, math.inf
    while step > 1e-14 * t:
        total = log_sum(terms := logs - others * t)
        step = (total - math.log(delta)) / float(np.exp(terms - total) @ others)
        t += step
    return rescaled(-math.expm1(-t), loss_range)


@theorem(
    "risk_quantile.stable_compression",
    words="via stable compression",
    statement="R ≤ 2(k ln 4 + ln(1/δ))/(m − 2k) with probability 1 − δ, for m > 2k",
    source="Bousquet, Hanneke, Moran and Zhivotovskiy (2020)",
)
def stable(
    stable_compression: int, m: int, delta: float, loss_range: LossRange
) -> float | NotApplicable:
    k = stable_compression
    if m <= 2 * k:
        return NotApplicable(f"needs m > 2k = {2 * k}")
    return rescaled(2 * (k * math.log(4) - math.log(delta)) / (m - 2 * k), loss_range)
