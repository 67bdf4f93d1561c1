"""Learners that know some of their own rows exactly."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.results.numbers import Number, exact, infinite
from tuiexplore.core.results.quantities import QUANTITIES


class Solution(NamedTuple):
    """Exact values that take some computing. An exact limit of 0 turns them off."""

    ids: tuple[str, ...]
    compute: Callable[[], Sequence[float]]
    by_quadrature: bool = False
    reads: tuple[float, ...] = ()
    """Those of ε, δ and α that they depend on."""
    lower_ends: bool = False
    """Whether they are only lower limits, for brackets."""


Law = Callable[[], Columns]
"""Computes each possible `risk` and `train`, and their `chances`."""


class RiskLaw(NamedTuple):
    """The continuous law of the risk of a learner whose training error is 0."""

    risk_at: Callable[[Array], Array]
    """Given t, the risk that is exceeded with chance exp(−t)."""


CONTINUOUS = infinite("continuous")
ENDLESS = dict.fromkeys(("mi", "ismi", "sibson", "leakage", "output_entropy"), CONTINUOUS)
CERTAIN = {
    id: exact(id == "replicability", "the output is always the same")
    for id, quantity in QUANTITIES.items()
    if quantity.kind == "information"
}


class WithClosedForms(Learner):
    """Derive from this and write any of these methods."""

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        """The information quantities and caps that are known at once."""
        return {}

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        """The exact values that are worth a task of their own."""
        return []

    def finite_moments(self, problem: Problem, m: int) -> float:
        """How many moments the risk has, if it is known that the rest are infinite."""
        return math.inf

    def law(self, problem: Problem, m: int) -> Law | RiskLaw | None:
        """The exact law of a trial's risk and training error, if it has a closed form."""
        return None
