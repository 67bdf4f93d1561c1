"""The steps of a proof, in words."""

import math
from collections.abc import Sequence

from tuiexplore.core.analyses.proof_steps import ProofStep, contenders
from tuiexplore.views.parts.words.wording import between, numeral, significant, times


def step_name(step: ProofStep) -> str:
    return "; ".join(link.words for link in step.links)


def quoted_step(step: ProofStep) -> str:
    first, more = f"‘{step.links[0].words}’", len(step.links) - 1
    if more > 1:
        return f"{first} and the next {more}"
    return f"{first} and the next" if more else first


@numeral
def lost(step: ProofStep) -> str:
    """An exact factor alone, and any other by both of its ends."""
    if not step.has_factor:
        return "–"
    low, high = step.span
    if math.isinf(low):
        return "×∞"
    if step.factor.method == "exact":
        return f"×{significant(low, 4 if 0.9 < low < 1.1 else 3 if low < 10 else 2)}"
    return (
        f"×{times(low, -1)} or more" if math.isinf(high) else f"×{between(low, high, factor=True)}"
    )


def where_most_is_lost(steps: Sequence[ProofStep], brief: bool = False) -> str:
    """Empty if there is only one step, or if the first steps are unknown."""
    if len(steps) < 2 or not (found := contenders(steps)):
        return ""
    likeliest = max(found, key=lambda step: math.prod(step.span))
    named = quoted_step(likeliest) + ("." if brief else f": {lost(likeliest)}.")
    if len(found) == 1:
        return f"Most is lost at {named}"
    doubt = "" if brief else " The intervals do not settle it."
    return f"Most may be lost at {named}{doubt}"
