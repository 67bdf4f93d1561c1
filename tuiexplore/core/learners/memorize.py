"""The learner that only remembers."""

from dataclasses import dataclass

import numpy as np

from tuiexplore.core.learners.closed_forms import INFINITE_INFORMATION, WithClosedForms
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.grouping import as_keys, grouped
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number


@dataclass(frozen=True, eq=False)
class Memorised(Hypothesis):
    """A hypothesis that is +1 on some points, given as sorted keys, and −1 everywhere else."""

    keys: Array

    def predict(self, x: Array) -> Array:
        keys = _keys(x)
        found = np.searchsorted(self.keys, keys, "right") > np.searchsorted(self.keys, keys)
        return np.where(found, 1.0, -1.0)

    def fingerprint(self) -> bytes:
        return self.keys.tobytes()


def _keys(x: Array) -> Array:
    return as_keys(x + 0.0)  # Adding zero turns -0.0 into 0.0.


@LEARNERS.add
class Memorize(OrderBlind, WithClosedForms):
    """Repeats the majority label of a point that it has seen, and says −1 elsewhere.

    A tie between the labels of a seen point is +1.
    """

    name = "memorize"
    group = "Baselines"
    needs = traits(Trait.ZERO_ONE_LOSS)
    source = "Tan (2023), section 2.3"
    hints = Hints(bounds=("gap.mi", "gap.ismi", "gap.cmi", "gap.loss_cmi"))

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        keys, votes = grouped(_keys(sample.x), sample.y)
        return Memorised(keys[votes >= 0])

    def decide(self, tally: Tally, coins: Array) -> Array:
        return np.asarray((tally.seen > 0) & (tally.signed >= 0))

    def memory(self, problem: Problem, m: int) -> float:
        return (1 if self.batches_on(problem) else 3) * super().memory(problem, m)

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        return INFINITE_INFORMATION if problem.has_continuous_positives else {}
