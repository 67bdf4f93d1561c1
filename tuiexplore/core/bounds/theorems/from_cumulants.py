"""Bounds for the squared loss of a Gaussian error, which has no range and is not sub-Gaussian."""

import math

from tuiexplore.core.bounds.registry import After, theorem

_SOURCE = "Bu, Zou and Veeravalli (2020)"


@theorem(
    "gap.cumulant",
    words="via ISMI and the cumulant",
    statement="|E G| ≤ inf over λ > 0 of (I_i + ψ(λ))/λ, where "
    "ψ(λ) = λ(ns + b) − (n/2) ln(1 + 2λs) − λb/(1 + 2λs)",
    source=_SOURCE,
    composes=False,
    step=After(
        "gap",
        "our loss → any that has its cumulant",
        "How the output depends on one example. Only the amount of information is kept, and "
        "Donsker and Varadhan's formula lets all of it go toward lowering the loss.",
    ),
)
def cumulant(ismi: float, n: int, error_variance: float, squared_bias: float) -> float:
    """ψ is the cumulant generating function of minus the loss on a fresh example. At the best λ the
    bound is ψ′(λ), and λψ′(λ) − ψ(λ) is the ISMI. This bounds E G from above, and for the sample
    mean, E G is never negative.
    """
    s, b = error_variance, squared_bias
    low, high = 0.0, 1.0 if ismi else 0.0  # Bisect on w = 2λs/(1 + 2λs).
    while low < (w := (low + high) / 2) < high:
        spent = n / 2 * _log_beyond_linear(w) + b / (2 * s) * w**2
        low, high = (w, high) if spent < ismi else (low, w)
    return n * s * high + b * high * (2 - high)


@theorem(
    "gap.cumulant.variance",
    words="via ISMI and the variance",
    statement="|E G| ≤ 2√((ns² + 2sb) · I_i)",
    source=_SOURCE,
    composes=False,
    step=After(
        "gap.cumulant",
        "cumulant → variance",
        "That the loss cannot go below 0. Its lower tail is taken to be as long as a Gaussian's.",
    ),
)
def cumulant_variance(ismi: float, n: int, error_variance: float, squared_bias: float) -> float:
    """The cumulant is at most λ² times half the loss's variance, 2ns² + 4sb."""
    s, b = error_variance, squared_bias
    return 2 * math.sqrt((n * s**2 + 2 * s * b) * ismi)


def _log_beyond_linear(w: float) -> float:
    """Return −ln(1 − w) − w, using its series at small w to avoid cancellation."""
    return -math.log1p(-w) - w if w > 1e-4 else w**2 * (1 / 2 + w / 3 + w**2 / 4)
