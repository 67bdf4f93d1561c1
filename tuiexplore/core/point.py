"""A point: one combination of an experiment's values."""

from dataclasses import dataclass, field
from functools import cached_property

from tuiexplore.core.learners import Learner
from tuiexplore.core.problems import Problem
from tuiexplore.core.rows import Where


@dataclass(frozen=True)
class Point:
    learner: Learner
    problem: Problem
    m: int
    epsilon: float = 0.1
    delta: float = 0.05
    alpha: float = field(default=2.0, kw_only=True)

    @property
    def n(self) -> int:
        return self.problem.n

    @property
    def noise(self) -> float:
        return self.problem.noise

    @property
    def rho(self) -> float:
        return self.problem.rho

    @cached_property
    def where(self) -> Where:
        specs = self.learner.spec, self.problem.target.spec
        return Where(*specs, self.n, self.m, self.epsilon, self.delta, self.noise)

    @cached_property
    def identity(self) -> str:
        """All that the draws depend on. ε, δ and α only change how they are read, unless the
        learner itself reads ε.
        """
        return f"{self.learner.identity}|{self.problem.identity}|{self.m}"
