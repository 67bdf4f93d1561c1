"""A point: one combination of an experiment's values."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners import Learner
from tuiexplore.core.learners.batched import Batched
from tuiexplore.core.learners.closed_forms import Law, RiskLaw, Solution, WithClosedForms
from tuiexplore.core.learners.external import ExternalLearner
from tuiexplore.core.learners.learner import CALL_CELLS
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.learners.with_posterior import WithPosterior
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import blaming


@dataclass(frozen=True)
class Point:
    """One learner on one problem, at one sample size m and one ε and δ."""

    learner: Learner
    problem: Problem
    m: int
    epsilon: float = 0.1
    delta: float = 0.05
    alpha: float = field(default=2.0, kw_only=True)
    catoni_lambda: float = field(default=1.0, kw_only=True)
    coarse: bool = field(default=False, kw_only=True)
    """Whether this is for a coarse search, whose draws are independent of the usual ones."""

    def __getstate__(self) -> dict[str, object]:
        """Pickle without `facts`, whose large arrays are cheaper to recompute than to send."""
        return {name: value for name, value in vars(self).items() if name != "facts"}

    @property
    def n(self) -> int:
        """The dimension of the examples."""
        return self.problem.n

    @property
    def noise(self) -> float:
        """The probability that a label is flipped."""
        return self.problem.noise

    @property
    def settings(self) -> dict[str, float]:
        """The numbers that a bound may read, by name, with parameters such as `learner.k`."""
        numbers = {part: getattr(self.where, part).numbers for part in PARTS}
        found = {f"{part}.{key}": x for part in PARTS for key, x in numbers[part].items()}
        found |= {"m": self.m, "epsilon": self.epsilon, "delta": self.delta, "alpha": self.alpha}
        found["catoni_lambda"] = self.catoni_lambda
        return found | {"n": self.n, "noise": self.noise, "rho": self.problem.rho}

    @property
    def loss(self) -> Loss:
        """The problem's loss, with the range that it has on this learner's outputs."""
        return self.learner.loss(self.problem)

    @cached_property
    def facts(self) -> Facts:
        """The facts about the learner and the loss that bounds may assume here."""
        facts = self.learner.facts(self.problem, self.m).with_loss(self.loss)
        return replace(facts, posterior=True) if isinstance(self.learner, WithPosterior) else facts

    @cached_property
    def least_risk(self) -> float | None:
        """R*, the least risk in the learner's class, or None if that is not known."""
        return self.learner.least_risk(self.problem)

    @property
    def law(self) -> Law | RiskLaw | None:
        """The exact law of a trial's errors, or None if the learner has no closed form."""
        learner = self.learner
        return learner.law(self.problem, self.m) if isinstance(learner, WithClosedForms) else None

    @property
    def closed_forms(self) -> dict[str, Number]:
        """The exact values that the learner has formulas for, by row id."""
        learner = self.learner
        if not isinstance(learner, WithClosedForms):
            return {}
        return learner.closed_forms(self.problem, self.m)

    @property
    def has_infinite_variance(self) -> bool:
        """Whether the risk is known to have infinite variance over samples."""
        learner = self.learner
        return (
            isinstance(learner, WithClosedForms)
            and learner.finite_moments(self.problem, self.m) < 2
        )

    @property
    def solutions(self) -> list[Solution]:
        """The learner's exact computations that are slow enough to run as tasks."""
        learner = self.learner
        if not isinstance(learner, WithClosedForms):
            return []
        return learner.solutions(self.problem, self.m, self.epsilon, self.delta)

    @property
    def batched(self) -> Batched | None:
        """The learner if it can be run here on many samples at once, or else None."""
        learner = self.learner
        return (
            learner if isinstance(learner, Batched) and learner.batches_on(self.problem) else None
        )

    @property
    def by_counts(self) -> OrderBlind | None:
        """The learner if it can be run here on count vectors, or else None."""
        return learner if isinstance(learner := self.batched, OrderBlind) else None

    @property
    def is_external(self) -> bool:
        """Whether the learner is a user's or scikit-learn's code, whose cost is unknown."""
        return isinstance(self.learner, ExternalLearner)

    @cached_property
    def fit_cells(self) -> int:
        """The size of one fit of a given sample: roughly how many numbers it handles."""
        if batched := self.batched:
            return batched.case_cells(self.problem, self.m)
        # A learner's own `cells` may be those of a fast path, which never forms the sample.
        cells = max(self.learner.cells(self.problem, self.m), CALL_CELLS // 3 + self.n * self.m)
        # Without coins, outputs are told apart by their truth tables.
        table = 0 if self.learner.randomised else self.n * (self.problem.support_size or 0)
        return cells + table // 4

    @cached_property
    def trial_cells(self) -> int:
        """The size of one trial, with any fresh points that score it."""
        learner, problem, m = self.learner, self.problem, self.m
        cells = max(learner.cells(problem, m), self.fit_cells if self.batched else 0)
        return cells + learner.scoring_cells(problem, m)

    def part(self, name: str) -> Component:
        """Return the component for `name`: "learner", "distribution" or "target"."""
        parts = self.learner, self.problem.distribution, self.problem.target
        return parts[PARTS.index(name)]

    @cached_property
    def where(self) -> Where:
        """The point's coordinates, which label its rows."""
        learner, target, law = self.learner, self.problem.target, self.problem.distribution
        numbers = self.n, self.m, self.epsilon, self.delta, self.noise
        return Where(learner.spec, target.spec, *numbers, law.spec)

    @cached_property
    def identity(self) -> str:
        """A string that identifies the draws: the learner, the problem with its seed, and m.

        It leaves out ε, δ, α and λ, which only change how the draws are read, unless the learner
        itself reads ε.
        """
        usual = f"{self.learner.identity}|{self.problem.identity}|{self.m}"
        return f"{usual}|coarse" if self.coarse else usual

    def check(self) -> None:
        """Raise InputError if the learner, distribution and target do not suit one another."""
        self.problem.check()
        with blaming("learner"):
            self.learner.check(self.problem)
            if self.is_external:  # A user's fact may be wrong at this m alone.
                self.learner.facts(self.problem, self.m)
