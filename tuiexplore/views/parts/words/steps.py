"""The steps of a proof, in words."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tuiexplore.core.analyses.proof_steps import ProofStep, contenders
from tuiexplore.core.bounds.proofs import WHOLE_THEOREM
from tuiexplore.views.display import Display
from tuiexplore.views.parts.words.wording import between, numeral, significant, times

_NOTICEABLE_FACTOR = 1.1
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def step_name(step: ProofStep) -> str:
    """A step's name: the words of its links, joined by semicolons."""
    return "; ".join(link.words for link in step.links)


@numeral
def lost(step: ProofStep) -> str:
    """Format the factor that a step loses: one number if it is exact, and otherwise a range."""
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


class Worst(NamedTuple):
    """The step of a proof that most likely loses most."""

    step: ProofStep
    first: int
    """The number of its first link, from 1. It has several if a row between has no value."""
    links: int
    """How many links the whole proof has."""
    is_certain: bool

    @property
    def numbered(self) -> str:
        """The step's position in words, such as "step 2" or "steps 1 to 3"."""
        last = self.first + len(self.step.links) - 1
        return f"step {last}" if last == self.first else f"steps {self.first} to {last}"


def worst_step(steps: Sequence[ProofStep]) -> Worst | None:
    """The step that most likely loses most, or None if there is only one or too little is known."""
    if len(steps) < 2 or not (found := contenders(steps)):
        return None
    if found[1:] and found[0].span[0] < _NOTICEABLE_FACTOR:
        return None
    likeliest = max(found, key=lambda step: math.prod(step.span))
    sizes = [len(step.links) for step in steps]
    return Worst(likeliest, 1 + sum(sizes[: steps.index(likeliest)]), sum(sizes), not found[1:])


def where_most_is_lost(steps: Sequence[ProofStep]) -> str:
    """Name the worst step and its factor, for a page that lists the steps."""
    if not (worst := worst_step(steps)):
        return "Too little is known here to say which step loses most." if steps[1:] else ""
    named = worst.numbered
    named += "" if worst.step.links[1:] else f", ‘{worst.step.links[0].words}’"
    if worst.is_certain:
        return f"Most is lost in {named}: {lost(worst.step)}."
    return f"Most may be lost in {named}: {lost(worst.step)}. The intervals do not settle it."


def worst_step_in_brief(steps: Sequence[ProofStep], display: Display) -> str:
    """Say which step is worst, and how to see it, for a page that does not list the steps."""
    if not (worst := worst_step(steps)):
        return ""
    way = display.offer(" (9 shows it)", " (--view proof shows it)")
    if worst.is_certain and step_name(worst.step) == WHOLE_THEOREM:
        return f"The theorem itself is loose, not the cap that is put into it{way}."
    if worst.step.links[1:] or worst.first > len(_ORDINALS):
        verb = "loses" if worst.is_certain else "may lose"
        return f"The proof {verb} most in {worst.numbered}{way}."
    verb = "loses most" if worst.is_certain else "may lose most"
    return f"The proof's {_ORDINALS[worst.first - 1]} step {verb}{way}."
