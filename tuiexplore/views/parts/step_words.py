"""The steps of a proof, in words."""

import math
from collections.abc import Sequence

from tuiexplore.core.analyses.proof_steps import ProofStep, contenders
from tuiexplore.views.parts.wording import between, numeral, significant, times


def step_name(step: ProofStep) -> str:
    return "; ".join(link.words for link in step.links)


def quoted_step(step: ProofStep) -> str:
    more = len(step.links) - 1
    return f"‘{step.links[0].words}’" + (
        f" and the next {more}" if more > 1 else " and the next" * more
    )


@numeral
def lost(step: ProofStep) -> str:
    """An exact factor alone, and any other by both of its ends."""
    low, high = step.span
    if math.isinf(low):
        return "×∞"
    if step.factor.method == "exact":
        return f"×{significant(low, 4 if low < 1.1 else 3 if low < 10 else 2)}"
    return (
        f"×{times(low, -1)} or more" if math.isinf(high) else f"×{between(low, high, factor=True)}"
    )


def where_most_is_lost(steps: Sequence[ProofStep], brief: bool = False) -> str:
    """Empty if there is only one step."""
    if len(steps) < 2:
        return ""
    first, *rivals = contenders(steps)
    if not rivals:
        return f"Most is lost at {quoted_step(first)}" + ("." if brief else f": {lost(first)}.")
    if brief:
        return f"Most may be lost at {quoted_step(first)}."
    others = quoted_step(rivals[0]) if len(rivals) == 1 else f"one of {len(rivals)} other steps"
    return f"{quoted_step(first)} loses {lost(first)}; {others} may lose more."
