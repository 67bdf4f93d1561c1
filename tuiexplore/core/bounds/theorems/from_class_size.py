"""Bounds for a learner whose outputs lie in a finite class."""

import math

from tuiexplore.core.bounds.facts import LossRange, rescaled
from tuiexplore.core.bounds.registry import After, cap, theorem
from tuiexplore.core.results.numbers import NotApplicable

_WORDS = "class size"


@cap(
    "mi.class",
    words=_WORDS,
    statement="I ≤ ln |H|",
    source="Yehudayoff's notes, chapter 4, Exercise 2",
)
def class_information(log_class_size: float) -> float:
    """Information is at most the output's entropy."""
    return log_class_size


@cap(
    "mi.kl",
    words="the posterior's KL",
    statement="I ≤ E KL(Q‖P), for the posterior Q and any prior P",
    source="Catoni (2007)",
    step=After(
        "mi",
        "the prior's mismatch",
        "The mean of KL(Q‖P) is the MI plus KL(P_W‖P): how far the prior is from the output's law.",
    ),
)
def mean_divergence(posterior: bool) -> NotApplicable:
    """This cap has no formula. Trials measure the KL that the PAC-Bayes certificates use."""
    return NotApplicable("needs trials, and none were asked for", "no_trials")


@cap("leakage.class", words=_WORDS, statement="L ≤ ln |H|", source="Issa, Kamath and Wagner (2016)")
def class_leakage(log_class_size: float) -> float:
    """The leakage is ln Σ_w max_S P(w | S), and each output w adds at most 1 to the sum."""
    return log_class_size


@theorem(
    "risk_quantile.occam",
    words="via Occam's razor",
    statement="R ≤ ln(|H|/δ)/m with probability 1 − δ",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth (1987); Tan (2023), Theorem 1",
)
def occam(
    log_class_size: float, consistent: bool, m: int, delta: float, loss_range: LossRange
) -> float:
    """A member with risk above ε fits the sample with probability under exp(−εm)."""
    return rescaled((log_class_size - math.log(delta)) / m, loss_range)
