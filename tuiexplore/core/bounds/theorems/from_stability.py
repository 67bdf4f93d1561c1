"""Bounds from total-variation and replace-one stability, and bounds on those two quantities."""

import math

from tuiexplore.core.bounds.registry import After, cap, theorem


@theorem(
    "gap.tv_stability",
    words="via TV stability",
    statement="|E G| ≤ TV",
    source="Yehudayoff's notes, chapter 4, Exercise 9",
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
    composes=False,
)
def pinsker(ismi: float) -> float:
    return math.sqrt(ismi / 2)


@theorem(
    "tv_stability.mi",
    words="via MI",
    statement="TV ≤ √(I / 2m)",
    source="Yehudayoff's notes, Theorem 10, from Lemmas 11 and 12",
    composes=False,
)
def low_information_is_stable(mi: float, m: int) -> float:
    return math.sqrt(mi / (2 * m))


@theorem(
    "gap.replace_one",
    words="via replace-one stability",
    statement="|E G| ≤ E D, where D is the largest change in loss when one example is replaced",
    source="After Bousquet and Elisseeff (2002)",
    step=After(
        "gap",
        "one example → the worst example",
        "The gap is the mean change in loss on the example that was replaced. The largest change "
        "on any example stands in for it, whatever its sign.",
    ),
)
def replaced_example(replace_one: float) -> float:
    """The example that is replaced is in one sample, and is fresh to the other."""
    return replace_one


@cap(
    "replace_one.uniform",
    words="uniform stability",
    statement="E D ≤ β",
    source="Bousquet and Elisseeff (2002)",
    step=After(
        "replace_one",
        "a usual sample → the worst sample",
        "The change on the worst sample, with the worst replacement, stands in for its mean.",
    ),
)
def uniform_stability(stability: float) -> float:
    return stability


@theorem(
    "gap_quantile.uniform_stability",
    words="via uniform stability",
    statement="|G| ≤ β + (2mβ + M)·√(ln(2/δ) / 2m) with probability 1 − δ, for a learner with no "
    "coins and a loss whose range has width M",
    source="Bousquet and Elisseeff (2002), in the replace-one form of Mohri, Rostamizadeh and "
    "Talwalkar (2018)",
)
def stable_quantile(stability: float, m: int, delta: float, loss_width: float) -> float:
    """Replacing an example moves the gap by at most 2β + M/m, so McDiarmid's inequality applies."""
    deviation = math.sqrt((math.log(2) - math.log(delta)) / (2 * m))
    return stability + (2 * m * stability + loss_width) * deviation
