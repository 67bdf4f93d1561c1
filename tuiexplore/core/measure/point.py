"""A point: one combination of an experiment's values."""

from dataclasses import dataclass, field
from functools import cached_property

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners import Learner
from tuiexplore.core.learners.learner import Solution
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import blaming


@dataclass(frozen=True)
class Point:
    learner: Learner
    problem: Problem
    m: int
    epsilon: float = 0.1
    delta: float = 0.05
    alpha: float = field(default=2.0, kw_only=True)
    scouting: bool = field(default=False, kw_only=True)
    """Whether a search is only taking a look. Its draws are then apart from the usual ones."""

    def __getstate__(self) -> dict[str, object]:
        """Facts can hold large arrays, which a worker is better off making again."""
        return {name: value for name, value in vars(self).items() if name != "facts"}

    @property
    def n(self) -> int:
        return self.problem.n

    @property
    def noise(self) -> float:
        return self.problem.noise

    @property
    def settings(self) -> dict[str, float]:
        """Those that a bound may read. Each parameter is there too, as in `learner.k`."""
        numbers = {part: getattr(self.where, part).numbers for part in PARTS}
        found = {f"{part}.{key}": x for part in PARTS for key, x in numbers[part].items()}
        found |= {"m": self.m, "epsilon": self.epsilon, "delta": self.delta, "alpha": self.alpha}
        return found | {"n": self.n, "noise": self.noise, "rho": self.problem.rho}

    @property
    def loss(self) -> Loss:
        """The problem's, with the range that it has on this learner's outputs."""
        return self.learner.loss(self.problem)

    @cached_property
    def facts(self) -> Facts:
        return self.learner.facts(self.problem, self.m).with_loss(self.loss)

    @property
    def solutions(self) -> list[Solution]:
        return self.learner.solutions(self.problem, self.m, self.epsilon, self.delta)

    def part(self, name: str) -> Component:
        """Its learner, distribution or target."""
        parts = self.learner, self.problem.distribution, self.problem.target
        return parts[PARTS.index(name)]

    @cached_property
    def where(self) -> Where:
        learner, target, law = self.learner, self.problem.target, self.problem.distribution
        numbers = self.n, self.m, self.epsilon, self.delta, self.noise
        return Where(learner.spec, target.spec, *numbers, law.spec)

    @cached_property
    def identity(self) -> str:
        """All that the draws depend on. ε, δ and α only change how they are read, unless the
        learner itself reads ε.
        """
        usual = f"{self.learner.identity}|{self.problem.identity}|{self.m}"
        return f"{usual}|scouting" if self.scouting else usual

    def check(self) -> None:
        """Raises InputError if its parts do not suit one another."""
        self.problem.check()
        with blaming("learner"):
            self.learner.check(self.problem)
