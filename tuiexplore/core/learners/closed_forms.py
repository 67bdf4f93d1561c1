"""The interface for learners that have exact formulas for some of their quantities."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.results.numbers import Number, exact, infinite
from tuiexplore.core.results.quantities import QUANTITIES


class Solution(NamedTuple):
    """Exact values that take some time to compute. They are skipped if the exact limit is 0."""

    ids: tuple[str, ...]
    compute: Callable[[], Sequence[float]]
    """Returns one value for each of `ids`, in order."""
    by_quadrature: bool = False
    reads: tuple[float, ...] = ()
    """The values of whichever of ε, δ and α the results depend on."""
    lower_ends: bool = False
    """Whether the results are only lower bounds, to be used as the lower ends of brackets."""


Law = Callable[[], Columns]
"""A function that returns a discrete distribution as columns: `risk`, `train` and `chances`."""


class RiskLaw(NamedTuple):
    """The continuous law of the risk of a learner whose training error is 0."""

    risk_at: Callable[[Array], Array]
    """Maps t to the risk that is exceeded with probability exp(−t)."""


CONTINUOUS = infinite("continuous")
INFINITE_INFORMATION = dict.fromkeys(
    ("mi", "ismi", "sibson", "leakage", "output_entropy"), CONTINUOUS
)
"""The information quantities that are infinite when the output reveals a continuous example."""
CERTAIN = {
    id: exact(id == "replicability", "the output is always the same")
    for id, quantity in QUANTITIES.items()
    if quantity.kind == "information"
}
"""The information quantities of a learner whose output never varies."""


class WithClosedForms(Learner):
    """Base class for learners with exact formulas. A subclass overrides any of these methods."""

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        """Return the exact values that are cheap to compute, by id: mostly information and caps."""
        return {}

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        """Return the exact computations that are slow enough to run as separate tasks."""
        return []

    def finite_moments(self, problem: Problem, m: int) -> float:
        """Return how many moments of the risk are finite. The default is infinity."""
        return math.inf

    def law(self, problem: Problem, m: int) -> Law | RiskLaw | None:
        """Return the joint distribution of the risk and training error, or None if unknown."""
        return None
