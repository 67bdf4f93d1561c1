"""A learner that is perfectly stable in total variation, and still overfits."""

import numpy as np

from tuiexplore.core.learners.closed_forms import Solution, WithClosedForms
from tuiexplore.core.learners.counts_learner import tilt
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.core.specs.errors import InputError

_LARGEST_CUBE = 16


@LEARNERS.add
class AllOrNothing(WithClosedForms):
    """Errs on a random half of the cube, which holds all of its sample or none of it.

    A fair coin decides which. If the sample has more than half of the points, the half is any
    one. By symmetry the output is independent of each single example, so its TV stability is 0
    and so is its mean gap. Yet with no noise, and m at most 2ⁿ/2, every run has a gap of ±½.
    """

    name = "all_or_nothing"
    group = "Baselines"
    source = "Derived here, for Yehudayoff's notes, chapter 4, Exercise 9"
    needs = traits(Trait.INDEPENDENT_SIGNS, Trait.ZERO_ONE_LOSS)
    hints = Hints(showcase="m=10..500 trials=300")
    randomised = True

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        problem, law = sample.problem, sample.problem.distribution
        size, seen = len(problem.labels), np.unique(law.support_index(sample.x))
        ranks = coins.random(size)
        if 2 * len(seen) <= size:
            ranks[seen] = coins.choice([-1, 2])
        table = problem.labels.astype(float)
        table[np.argsort(ranks)[: size // 2]] *= -1
        return Rule(lambda x: table[law.support_index(x)])

    def check(self, problem: Problem) -> None:
        if tilt(problem) != 0.5 or problem.n > _LARGEST_CUBE:
            raise InputError(
                f"The learner {self.name} needs the uniform cube, with n up to {_LARGEST_CUBE}."
            )

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        nothing = exact(0, "the output is independent of each single example")
        return dict.fromkeys(("tv_stability", "ismi"), nothing)

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        found = [Solution(("risk", "train", "gap"), lambda: [0.5, 0.5, 0.0])]
        if 2 * m <= 2**problem.n and not problem.noise:
            found.append(Solution(("abs_gap",), lambda: [0.5]))
        return found
