"""Stability in total variation: what it bounds, and what bounds it."""

import math

from tuiexplore.core.bounds.registry import After, theorem

_SHARP = "Lemma 12 of the notes has √I; Pinsker's sharp form is √(I/2), in nats."


@theorem(
    "gap.tv_stability",
    words="via TV stability",
    statement="|E G| ≤ TV",
    source="Yehudayoff's notes, chapter 4, Exercise 9",
    correction="In chapter 4, Exercise 9 of the notes, stability bounds |E G| only: a learner can "
    "have TV = 0 and E |G| = ½.",
    step=After(
        "gap",
        "our loss → the worst test",
        "The gap is how well one test, the loss, tells a training example from a fresh one. TV "
        "stability takes the best of all tests.",
    ),
)
def stable_gap(tv_stability: float, loss_width: float) -> float:
    """Under two laws, the means of a loss differ by at most its width times their distance."""
    return loss_width * tv_stability


@theorem(
    "tv_stability.ismi",
    words="via ISMI",
    statement="TV ≤ √(I_i / 2)",
    source="Pinsker's inequality; Yehudayoff's notes, Lemma 12",
    correction=_SHARP,
    composes=False,
)
def pinsker(ismi: float) -> float:
    return math.sqrt(ismi / 2)


@theorem(
    "tv_stability.mi",
    words="via MI",
    statement="TV ≤ √(I / 2m)",
    source="Yehudayoff's notes, Theorem 10, from Lemmas 11 and 12",
    correction=_SHARP,
    composes=False,
)
def low_information_is_stable(mi: float, m: int) -> float:
    return math.sqrt(mi / (2 * m))
