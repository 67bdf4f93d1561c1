"""What a learner must provide.

It may also derive from `Batched` or `OrderBlind`, from `WithPosterior`, and from `WithClosedForms`.
"""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from tuiexplore.core.bounds.facts import OUTSIDE_CLASS, Facts
from tuiexplore.core.classes.finite_class import FiniteClass
from tuiexplore.core.learners.gaussian_posterior import GaussianPosterior
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.posterior import Posterior
from tuiexplore.core.learners.posterior_averages import averages_over
from tuiexplore.core.numerics.arrays import Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.problem import Problem, Sample, Score, fresh_points
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.specs.components import Component, Registry

BLOCK_CELLS = 2**19
"""The most numbers that one block of draws handles."""
CALL_CELLS = 5000
"""A fit that is made alone counts as at least this many numbers, however small it is."""

OWN_VALUE = "own "
"""It starts the name of a column that holds a learner's own value."""


class Defaults(NamedTuple):
    """The SPECs and the n that suit a learner. None leaves the choice to the distribution."""

    distribution: str = "cube"
    target: str | None = None
    n: int | None = None


class Fit(NamedTuple):
    """All that one run of a learner gives."""

    hypothesis: Hypothesis
    values: Mapping[str, float] = {}
    """Numbers that it reports of itself. The mean of each becomes a row."""
    posterior: Posterior | GaussianPosterior | None = None
    """The law that the hypothesis was drawn from, if that is known."""
    used_coins: bool = False
    """Whether the coins did more than draw from a `Posterior`."""

    @property
    def listed_posterior(self) -> Posterior | None:
        """Its posterior, if that has finitely many members."""
        return self.posterior if isinstance(self.posterior, Posterior) else None


class Learner(Component):
    """An algorithm from samples to hypotheses. Only `fit` is required."""

    needs: ClassVar[Traits] = traits(Trait.ZERO_ONE_LOSS)
    """What it needs of the distribution. Unless it says otherwise, that is labels ±1."""
    defaults: ClassVar[Defaults] = Defaults()
    hints: ClassVar[Hints] = Hints()
    randomised: ClassVar[bool] = False
    """Whether `fit` uses its coins. This and `defaults` may be properties."""
    extras: ClassVar[tuple[str, ...]] = ()
    """The quantities, such as `mistakes`, that each `trial` gives among its values."""

    @abstractmethod
    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        """The algorithm, as its pseudocode has it."""

    def facts(self, problem: Problem, m: int) -> Facts:
        """What is true of it on this problem. Each fact turns on the bounds that assume it."""
        return Facts()

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        """The result of `fit`, with anything else that one run gives."""
        return Fit(self.fit(sample, coins))

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """`size` trials. A learner may replace this with a faster path of the same law."""
        return plain_trials(self, problem, m, size, streams)

    def check(self, problem: Problem) -> None:
        """Raise InputError if the problem does not suit. It must be quick and allocate nothing."""

    def reading(self, epsilon: float) -> Self:
        """A copy that knows ε, for a learner whose algorithm depends on it."""
        return self

    def loss(self, problem: Problem) -> Loss:
        """The problem's loss, with the range that it has on this learner's outputs."""
        return problem.loss

    def listed_class(self, problem: Problem) -> FiniteClass | None:
        """The class that it works with, if every member can be scored."""
        return None

    def least_risk(self, problem: Problem) -> float | None:
        """The least risk of any member of its class, or None if that is not known."""
        members = self.listed_class(problem)
        if members and (error := members.least_error(problem)) is not None:
            return problem.noise + problem.rho * error
        return problem.noise if problem.loss.labels and self.holds_target(problem) else None

    def holds_target(self, problem: Problem) -> bool:
        """Whether the target is known to be in its class."""
        return self.facts(replace(problem, noise=0.0), 1).consistent is True

    def is_meant_for(self, problem: Problem) -> bool:
        """Whether the target is of the kind that it was designed to learn."""
        return self.facts(replace(problem, noise=0.0), 1).consistent != OUTSIDE_CLASS

    def cells(self, problem: Problem, m: int) -> int:
        """The problem's size: roughly how many numbers one fit handles."""
        return CALL_CELLS + problem.n * m

    def scoring_cells(self, problem: Problem, m: int) -> int:
        """The size of scoring one output: on every listed point, or else on fresh ones."""
        if problem.support_size:
            return problem.n * problem.support_size
        return (m + fresh_points(m)) * problem.target.cells(problem.n) // 2

    def memory(self, problem: Problem, m: int) -> float:
        """Roughly the bytes that one trial holds at once."""
        return 24 * (problem.n + 1) * m


def plain_trials(
    learner: Learner, problem: Problem, m: int, size: int, streams: Streams
) -> Columns:
    """Draw, fit and score, one trial at a time."""
    loss, members = learner.loss(problem), learner.listed_class(problem)

    def trial() -> tuple[Score, dict[str, float]]:
        sample = problem.draw(m, streams.data)
        fit = learner.trial(sample, streams.coins)
        hypothesis = fit.hypothesis
        values = {k if k in learner.extras else OWN_VALUE + k: v for k, v in fit.values.items()}
        if fit.posterior:
            values |= averages_over(fit.posterior, sample, learner, loss, streams.fresh)
        if members:
            (values["uniform_gap"],) = members.uniform_gaps(Tally.of_sample(sample))
        if sample.places is None:
            values["train"] = float(loss.of(hypothesis.predict(sample.x), sample.y).mean())
            return problem.score(hypothesis, m, streams.fresh, loss), values
        score, train, unseen = problem.score_on_table(hypothesis, sample, streams.fresh, loss)
        return score, values | {"train": train, "unseen_risk": unseen}

    return as_columns(trial() for _ in range(size))


def as_columns(trials: Iterable[tuple[Score, dict[str, float]]]) -> Columns:
    """A column for the risk, and for each value. A trial that lacks a value has NaN."""
    scores, values = zip(*trials, strict=True)
    risk, error, output = zip(*scores, strict=True)
    names = dict.fromkeys(name for each in values for name in each)
    columns = {name: np.array([each.get(name) for each in values], dtype=float) for name in names}
    columns["risk"] = np.array(risk)
    if output[0] is None:
        return columns | {"risk_error": np.array(error)}
    return columns | {"output": np.array(output, dtype=np.uint64)}


LEARNERS = Registry[Learner]("learner")


def hints_of(where: Where) -> Hints:
    """The hints of a row's learner. A plugin that is not loaded has none."""
    kind = LEARNERS.by_name.get(where.learner.name) if where.learner else None
    hints = kind.hints if kind else Hints()
    degree = where.learner.numbers.get("degree", 1) if where.learner else 1
    if degree > 1 and hints.headline_above_degree_one:
        return hints._replace(headline=hints.headline_above_degree_one)
    return hints
