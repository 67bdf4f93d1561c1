"""Caps for a learner whose outputs lie in a finite class."""

from tuiexplore.core.bounds.registry import cap

_WORDS = "class size"


@cap("mi.class", words=_WORDS, statement="I ≤ ln |H|", source="Tan (2023), section 3.2")
def class_information(log_class_size: float) -> float:
    """Information is at most the output's entropy."""
    return log_class_size


@cap("leakage.class", words=_WORDS, statement="L ≤ ln |H|", source="Issa, Kamath and Wagner (2016)")
def class_leakage(log_class_size: float) -> float:
    """Each output adds at most 1 to the sum."""
    return log_class_size
