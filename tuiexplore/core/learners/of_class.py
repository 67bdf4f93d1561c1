"""What learners share when they pick a member of a finite class by its mistakes."""

import math
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core.arrays import Array, chunks
from tuiexplore.core.classes import CLASSES, FiniteClass
from tuiexplore.core.classes.base import Domain
from tuiexplore.core.classes.cube import Dictators
from tuiexplore.core.facts import NOISY, Facts, NotApplicable
from tuiexplore.core.learners.base import Cost, Home, Learner
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.tally import Tally


class ClassLearner(Learner):
    distributions: ClassVar[tuple[str, ...]] = ("cube",)

    members: Annotated[FiniteClass, CLASSES] = Field(
        default_factory=Dictators, alias="class", description="the class that it picks from"
    )

    @property
    def home(self) -> Home:
        return Home(self.members.distributions, self.members.default_target, self.members.default_n)

    def check(self, problem: Problem) -> None:
        self.members.check(Domain.of(problem))

    def facts(self, problem: Problem, m: int) -> Facts:
        domain = Domain.of(problem)
        return Facts(log_class_size=math.log(self.members.size(domain)), vc=self.members.vc(domain))

    def realisable(self, problem: Problem) -> bool | NotApplicable:
        """Whether some member never errs."""
        if problem.noise:
            return NOISY
        if (agreement := self.members.best_agreement(problem)) is None:
            return NotApplicable("needs a target that is known to be in the class")
        return agreement == 1 or NotApplicable("needs a target in the class, and this one is not")

    def mistakes(self, sample: Sample) -> Array:
        """Each member's mistakes on the sample."""
        domain = Domain.of(sample.problem)
        everyone = np.arange(self.members.size(domain))
        mistakes = np.zeros(len(everyone), dtype=int)
        for rows in chunks(len(sample.y), len(everyone)):
            wrong = self.members.predict(everyone, sample.x[rows], domain) != (sample.y[rows] > 0)
            mistakes += np.count_nonzero(wrong, axis=1)
        return mistakes


class CountingClassLearner(ClassLearner, OrderBlind):
    def batch_mistakes(self, tally: Tally) -> Array:
        """[sample, member]."""
        sums = self.members.positive_sums(tally.signed.astype(float), Domain.of(tally.problem))
        return np.asarray(tally.positives[:, None] - sums)

    def decision_nanoseconds(self, problem: Problem, m: int) -> float:
        return self.members.sums_nanoseconds(Domain.of(problem))

    def case_cells(self, problem: Problem) -> int:
        return super().case_cells(problem) + self.members.size(Domain.of(problem)) // 4

    def cost(self, problem: Problem, m: int) -> Cost:
        shared = super().cost(problem, m)
        return shared._replace(bytes=shared.bytes + 50 * self.members.size(Domain.of(problem)))
