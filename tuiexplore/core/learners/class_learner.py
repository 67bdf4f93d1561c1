"""Base classes for learners that choose among the members of a finite class by their mistakes."""

import math
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core.bounds.facts import OUTSIDE_CLASS, Facts
from tuiexplore.core.classes import CLASSES, FiniteClass
from tuiexplore.core.classes.cube_classes import Dictators
from tuiexplore.core.learners.learner import Defaults, Learner
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numerics.arrays import Array, chunks
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.distribution import check_suits
from tuiexplore.core.problems.problem import NOISY
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.errors import blaming


class ClassLearner(Learner):
    """Base class for learners that take a finite hypothesis class as the parameter `class`."""

    needs: ClassVar[Traits] = traits(Trait.LISTED, Trait.ZERO_ONE_LOSS)

    members: Annotated[FiniteClass, CLASSES] = Field(
        default_factory=Dictators, alias="class", description="the class that it picks from"
    )

    @property
    def defaults(self) -> Defaults:  # type: ignore[override]
        """The default distribution, target and n of the hypothesis class."""
        members = self.members
        return Defaults(members.default_distribution, members.default_target, members.default_n)

    def listed_class(self, problem: Problem) -> FiniteClass | None:
        return self.members if problem.support_size else None

    def check(self, problem: Problem) -> None:
        with blaming("distribution"):
            needs = self.needs | self.members.needs
            check_suits(f"The learner {self.spec}", needs, problem.distribution)
        self.members.check(problem.domain)

    def facts(self, problem: Problem, m: int) -> Facts:
        domain = problem.domain
        exact = self.members.exact_vc(domain)
        return Facts(
            log_class_size=math.log(self.members.size(domain)),
            vc=self.members.vc(domain),
            exact_vc=Facts().exact_vc if exact is None else exact,
        )

    def least_risk(self, problem: Problem) -> float | None:
        error = self.members.least_error(problem)
        return None if error is None else problem.noise + problem.rho * error

    def is_meant_for(self, problem: Problem) -> bool:
        return self.members.least_error(problem) == 0

    def realisable(self, problem: Problem) -> bool | NotApplicable:
        """Return True if some member of the class has zero risk, or else the reason why not."""
        if problem.noise:
            return NOISY
        if (error := self.members.least_error(problem)) is None:
            return NotApplicable("needs a target that is known to be in the class")
        return error == 0 or OUTSIDE_CLASS

    def mistakes(self, sample: Sample) -> Array:
        """Return the number of mistakes that each member of the class makes on the sample."""
        domain = sample.problem.domain
        everyone = np.arange(self.members.size(domain))
        mistakes = np.zeros(len(everyone), dtype=int)
        for rows in chunks(len(sample.y), len(everyone)):
            wrong = self.members.predict(everyone, sample.x[rows], domain) != (sample.y[rows] > 0)
            mistakes += np.count_nonzero(wrong, axis=1)
        return mistakes


class CountingClassLearner(ClassLearner, OrderBlind):
    """A `ClassLearner` whose output does not depend on the order of the examples."""

    def case_cells(self, problem: Problem, m: int) -> int:
        return super().case_cells(problem, m) + self.members.size(problem.domain) // 4

    def memory(self, problem: Problem, m: int) -> float:
        return super().memory(problem, m) + 50 * self.members.size(problem.domain)
