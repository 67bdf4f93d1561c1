"""The base class of learners, and the plain loop that runs their trials.

A learner may also derive from `Batched` or `OrderBlind`, from `WithPosterior`, and from
`WithClosedForms`.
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
"""The most cells (numbers handled) in one block of draws."""
CALL_CELLS = 5000
"""The overhead, in cells, of a fit that is not part of a batch, however small the fit is."""

OWN_VALUE = "own "
"""The prefix of a column that holds a value reported by the learner, other than its `extras`."""


class Defaults(NamedTuple):
    """A learner's default distribution, target and n. None lets the distribution choose."""

    distribution: str = "cube"
    target: str | None = None
    n: int | None = None


class Fit(NamedTuple):
    """The result of running a learner on one sample."""

    hypothesis: Hypothesis
    values: Mapping[str, float] = {}
    """Numbers that the learner reports about the run. The mean of each becomes a row."""
    posterior: Posterior | GaussianPosterior | None = None
    """The law that the hypothesis was drawn from, if that is known."""
    used_coins: bool = False
    """Whether the learner used randomness for anything other than drawing from a `Posterior`."""

    @property
    def listed_posterior(self) -> Posterior | None:
        """The posterior if it has finitely many members, and otherwise None."""
        return self.posterior if isinstance(self.posterior, Posterior) else None


class Learner(Component):
    """An algorithm from samples to hypotheses. Only `fit` is required."""

    needs: ClassVar[Traits] = traits(Trait.ZERO_ONE_LOSS)
    """The traits that the distribution must have. The default asks for labels ±1."""
    defaults: ClassVar[Defaults] = Defaults()
    hints: ClassVar[Hints] = Hints()
    randomised: ClassVar[bool] = False
    """Whether `fit` uses `coins`. A subclass may make this and `defaults` properties."""
    extras: ClassVar[tuple[str, ...]] = ()
    """The built-in quantities, such as `mistakes`, that `trial` reports among its values."""

    @abstractmethod
    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        """Return the hypothesis learned from a sample, taking any randomness from `coins`.

        This is the reference implementation, and should read like the algorithm's pseudocode.
        """

    def facts(self, problem: Problem, m: int) -> Facts:
        """Return the assumptions that the learner satisfies on this problem with m examples.

        Each fact enables the bounds that assume it.
        """
        return Facts()

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        """Fit one sample, and return the hypothesis with any reported values and posterior."""
        return Fit(self.fit(sample, coins))

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """Run `size` trials of m examples, and return columns with one entry for each trial.

        A learner may override this with a faster method whose results have the same distribution.
        """
        return plain_trials(self, problem, m, size, streams)

    def check(self, problem: Problem) -> None:
        """Raise InputError if the learner cannot run on this problem.

        This must be quick and allocate nothing.
        """

    def reading(self, epsilon: float) -> Self:
        """Return a copy of the learner that uses this ε, or itself if it does not depend on ε."""
        return self

    def loss(self, problem: Problem) -> Loss:
        """Return the problem's loss, with the range that it has on this learner's outputs."""
        return problem.loss

    def listed_class(self, problem: Problem) -> FiniteClass | None:
        """Return the learner's hypothesis class if every member can be scored, or else None."""
        return None

    def least_risk(self, problem: Problem) -> float | None:
        """Return the least risk of any member of the learner's class, or None if it is unknown."""
        members = self.listed_class(problem)
        if members and (error := members.least_error(problem)) is not None:
            return problem.noise + problem.rho * error
        return problem.noise if problem.loss.labels and self.holds_target(problem) else None

    def holds_target(self, problem: Problem) -> bool:
        """Return whether the target is known to be in the learner's class."""
        return self.facts(replace(problem, noise=0.0), 1).consistent is True

    def is_meant_for(self, problem: Problem) -> bool:
        """Return whether the target is of the kind that the learner was designed for."""
        return self.facts(replace(problem, noise=0.0), 1).consistent != OUTSIDE_CLASS

    def cells(self, problem: Problem, m: int) -> int:
        """Estimate the cost of one fit in cells: roughly how many numbers it handles."""
        return CALL_CELLS + problem.n * m

    def scoring_cells(self, problem: Problem, m: int) -> int:
        """Estimate the cost in cells of computing one hypothesis's risk.

        By default it is evaluated on every point of a listed support, or else on fresh points.
        """
        if problem.support_size:
            return problem.n * problem.support_size
        return (m + fresh_points(m)) * problem.target.cells(problem.n) // 2

    def memory(self, problem: Problem, m: int) -> float:
        """Estimate the peak memory of one trial, in bytes."""
        return 24 * (problem.n + 1) * m


def plain_trials(
    learner: Learner, problem: Problem, m: int, size: int, streams: Streams
) -> Columns:
    """Run `size` trials one at a time, each drawing a sample, fitting it and scoring the result."""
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
    """Convert each trial's score and values to columns. A value that a trial lacks becomes NaN."""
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
    """Return the hints of the learner at these coordinates. An unloaded plugin has empty hints."""
    kind = LEARNERS.by_name.get(where.learner.name) if where.learner else None
    hints = kind.hints if kind else Hints()
    degree = where.learner.numbers.get("degree", 1) if where.learner else 1
    if degree > 1 and hints.headline_above_degree_one:
        return hints._replace(headline=hints.headline_above_degree_one)
    return hints
