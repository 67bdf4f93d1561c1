"""Learners that ignore their sample: the constant function, and the target itself."""

import math
from abc import abstractmethod
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.closed_forms import CERTAIN, Law, Solution, WithClosedForms
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Constant, Hypothesis
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.errors import InputError

_LARGEST_LAW = 10**6


class Fixed(OrderBlind, WithClosedForms):
    """Base class for learners whose output does not depend on the sample."""

    hints = Hints(bounds=("gap.mi", "risk.mi"))

    @abstractmethod
    def output(self, problem: Problem) -> Hypothesis:
        """Return the hypothesis that the learner always outputs on this problem."""

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.output(sample.problem)

    def decide(self, tally: Tally, coins: Array) -> Array:
        return np.broadcast_to(_table(self, tally.problem), tally.seen.shape)

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(log_class_size=0.0, vc=0, stability=0.0)

    def least_risk(self, problem: Problem) -> float | None:
        return problem.exact_risk(self.output(problem))

    def law(self, problem: Problem, m: int) -> Law | None:
        """Return the exact distribution: the risk is constant, and the mistakes are binomial."""
        risk = self.least_risk(problem)
        return None if risk is None or m > _LARGEST_LAW else partial(_binomial_law, risk, m)

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        return CERTAIN

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        risk = problem.exact_risk(self.output(problem))
        if risk is None:
            return [Solution(("gap",), lambda: [0.0])]
        return [Solution(("risk", "train", "gap"), lambda: [risk, risk, 0.0])]


def _binomial_law(risk: float, m: int) -> Columns:
    """Return the distribution of the training error of a fixed hypothesis with this risk.

    Counts of mistakes whose probability is below the smallest float are left out.
    """
    reach = 20 * math.isqrt(m) + 20
    mistakes = np.arange(max(round(m * risk) - reach, 0), min(round(m * risk) + reach, m) + 1)
    if 0 < risk < 1:  # From the ratios of neighbours, which lose no digits at a large m.
        ratios = np.log((m - mistakes[:-1]) / mistakes[1:] * (risk / (1 - risk)))
        logs = np.append(0, ratios.cumsum(dtype=np.longdouble))
        weights = np.exp(logs - logs.max()).astype(float)
    else:
        weights = 1.0 * (mistakes == m * risk)
    train, chances = mistakes[weights > 0] / m, weights[weights > 0] / weights.sum()
    return {"risk": np.full(len(train), risk), "train": train, "chances": chances}


@lru_cache(maxsize=8)
def _table(learner: Fixed, problem: Problem) -> Array:
    return problem.table(learner.output(problem)) > 0


@LEARNERS.add
class AlwaysPositive(Fixed):
    """Always says +1. It learns nothing, so it cannot overfit."""

    name = "constant"
    group = "Baselines"
    source = "Tan (2023), section 3.2"
    needs = traits(Trait.ZERO_ONE_LOSS)

    def output(self, problem: Problem) -> Hypothesis:
        return Constant(1.0)


@LEARNERS.add
class Bayes(Fixed):
    """Outputs the target itself. No hypothesis has a lower risk."""

    name = "bayes"
    group = "Baselines"
    hints = Fixed.hints._replace(showcase="noise=0.1")
    source = "Yehudayoff's notes, chapter 2, Exercise 1"
    needs = traits(Trait.CLASSES)

    def check(self, problem: Problem) -> None:
        if problem.has(Trait.OWN_EXAMPLES):
            law = problem.distribution.name
            raise InputError(f"The learner bayes outputs the target function, and {law} has none.")

    def output(self, problem: Problem) -> Hypothesis:
        return problem.truth

    def facts(self, problem: Problem, m: int) -> Facts:
        return replace(super().facts(problem, m), consistent=problem.label_noise or True)
