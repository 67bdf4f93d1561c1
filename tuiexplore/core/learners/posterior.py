"""A finite distribution over hypotheses, which a randomised learner may return.

Knowing the whole distribution lets the learner's information be measured.
"""

from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted


class Posterior:
    """The law of a learner's output: it is `members[i]` with chance `chances[i]`.

    Each member is a predict function or a hypothesis. The members and the `prior`, which is uniform
    unless given, must be the same on every call.
    """

    def __init__(
        self,
        members: Iterable[Callable[[Any], Any]],
        chances: Iterable[float],
        prior: Iterable[float] | None = None,
    ) -> None:
        self.members = list(members)
        if not 0 < (count := len(self.members)) <= limits.POSTERIOR_MEMBERS:
            most = limits.POSTERIOR_MEMBERS
            raise InputError(f"A Posterior has from 1 to {most:,} members, not {count:,}.")
        for member in self.members:
            if not callable(member):
                raise InputError(f"A member must be a predict function, not {quoted(member)}.")
        if count > 1 and _is_made_in_a_loop(*self.members[:2]):
            raise InputError(
                "The members share their loop's variable, so all are the last one. Write "
                "lambda points, i=i: …"
            )
        self.chances = _law("chances", chances, count)
        self.prior = np.full(count, 1 / count) if prior is None else _law("prior", prior, count)
        if self.chances[self.prior == 0].any():
            raise InputError("The prior is 0 on a member that has a chance, so KL is infinite.")

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """The members, each as a hypothesis."""
        return [each if isinstance(each, Hypothesis) else Rule(each) for each in self.members]

    def drawn(self, coins: Rng) -> Hypothesis:
        """Draw one member according to `chances`, using a single uniform number."""
        totals = self.chances.cumsum()
        return self.hypotheses[int(np.argmax(totals > coins.random() * totals[-1]))]


def _is_made_in_a_loop(first: object, second: object) -> bool:
    """Return whether two functions are indistinguishable copies, as lambdas made in a loop are."""
    if not (isinstance(first, FunctionType) and isinstance(second, FunctionType)):
        return False
    cells = [[*map(id, each.__closure__ or ())] for each in (first, second)]
    is_copy = first is not second and first.__code__ is second.__code__ and cells[0] == cells[1]
    return is_copy and not (first.__defaults__ or first.__kwdefaults__)


def _law(name: str, given: Iterable[float], count: int) -> Array:
    """Validate `count` probabilities, and return them normalised to sum to exactly 1."""
    law = np.asarray(given if isinstance(given, np.ndarray) else list(given), dtype=float)
    if law.shape != (count,):
        raise InputError(f"There are {count} members, and {name} has the shape {law.shape}.")
    if not (valid := law >= 0).all():
        raise InputError(f"{name} holds {law[valid.argmin()]:g}, which is no probability.")
    if not abs(law.sum() - 1) <= 1e-6:
        raise InputError(f"{name} must sum to 1, not {law.sum():.9g}. Divide by the sum.")
    return np.asarray(law / law.sum())
