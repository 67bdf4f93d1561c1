"""Bounds for a learner whose outputs lie in a finite class."""

import math

from tuiexplore.core.bounds.registry import cap, theorem

_WORDS = "class size"


@cap("mi.class", words=_WORDS, statement="I ≤ ln |H|", source="Tan (2023), section 3.2")
def class_information(log_class_size: float) -> float:
    """Information is at most the output's entropy."""
    return log_class_size


@cap("leakage.class", words=_WORDS, statement="L ≤ ln |H|", source="Issa, Kamath and Wagner (2016)")
def class_leakage(log_class_size: float) -> float:
    """Each output adds at most 1 to the sum."""
    return log_class_size


@theorem(
    "risk_quantile.occam",
    words="via Occam's razor",
    statement="R ≤ ln(|H|/δ)/m with probability 1 − δ",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth (1987); Tan (2023), Theorem 1",
)
def occam(log_class_size: float, consistent: bool, m: int, delta: float) -> float:
    """A member with risk above ε fits the sample with probability under exp(−εm)."""
    return (log_class_size - math.log(delta)) / m
