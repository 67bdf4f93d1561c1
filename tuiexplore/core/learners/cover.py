"""Empirical risk minimisation over an ε-cover of a class."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Self

from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.classes import FiniteClass, covers
from tuiexplore.core.learners.class_learner import CountingClassLearner
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Domain, Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally


@LEARNERS.add
class Cover(CountingClassLearner):
    """Picks the member of an ε-cover with the fewest mistakes, so that it reveals little.

    The cover is greedy, and is made from the distribution before any example is seen. It
    depends on ε, so changing ε simulates again.
    """

    name = "cover"
    group = "From a finite class"
    source = "Yehudayoff's notes, chapter 4, Exercise 7"
    hints = Hints(
        first_choice="cover:class=intervals",
        bounds=("gap.mi.class", "gap.mi", "gap.vc", "risk.mi.class"),
    )

    epsilon: float = Field(0.1, exclude=True)

    def reading(self, epsilon: float) -> Self:
        return self.model_copy(update={"epsilon": epsilon})

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        centres = _centres(self.members, sample.problem.domain, self.epsilon)
        best = centres[self.mistakes(sample)[centres].argmin()]
        return self.members.member(best, sample.problem.domain)

    def decide(self, tally: Tally, coins: Array) -> Array:
        centres = _centres(self.members, tally.problem.domain, self.epsilon)
        best = centres[self.members.mistakes(tally)[:, centres].argmin(axis=1)]
        return self.members.tables(best, tally.problem.domain)

    def check(self, problem: Problem) -> None:
        super().check(problem)
        self.members.check_comparable(problem.domain)

    def facts(self, problem: Problem, m: int) -> Facts:
        size = len(_centres(self.members, problem.domain, self.epsilon))
        return replace(super().facts(problem, m), log_class_size=math.log(size))


@lru_cache(maxsize=64)
def _centres(members: FiniteClass, domain: Domain, radius: float) -> Array:
    """Return the indices of the members that form a greedy cover of the class at this radius."""
    return covers.greedy_cover(covers.neighbours(members.matrix(domain), domain.chances, radius))
