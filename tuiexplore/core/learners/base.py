"""What a learner must provide, and what it may."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

import numpy as np

from tuiexplore.core.arrays import Columns, Rng
from tuiexplore.core.facts import Facts
from tuiexplore.core.hypotheses import Hypothesis
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.problem import Score, fresh_points
from tuiexplore.core.rows import Number
from tuiexplore.core.seeds import Streams
from tuiexplore.core.specs import Component, Registry


class Cost(NamedTuple):
    """Of one trial, by formula. Time sets the size of blocks; memory is held to a limit."""

    nanoseconds: float
    bytes: float


class Learner(Component):
    distributions: ClassVar[tuple[str, ...]]
    """Those it can learn from. The first is its default."""
    bounds: ClassVar[tuple[str, ...]] = ()
    """Drawn unasked: for each outcome, the headline bound and at most three more."""
    headline: ClassVar[str] = ""
    """What its source calls the headline bound on the gap."""

    @abstractmethod
    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        """The algorithm, as its pseudocode has it."""

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts()

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        """Outcomes and information quantities that are known without computing."""
        return {}

    def check(self, problem: Problem) -> None:
        """Raise InputError if the problem does not suit. It must be quick and allocate nothing."""

    def cost(self, problem: Problem, m: int) -> Cost:
        scored = problem.support_size or fresh_points(m)
        return Cost(100_000 + 10 * problem.n * (m + scored), 24 * (problem.n + 1) * m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """`size` trials. A learner may replace this with a faster path of the same law."""
        return plain_trials(self, problem, m, size, streams)


def plain_trials(
    learner: Learner, problem: Problem, m: int, size: int, streams: Streams
) -> Columns:
    """Draw, fit and score, one trial at a time."""

    def trial() -> tuple[Score, float]:
        sample = problem.draw(m, streams.data)
        hypothesis = learner.fit(sample, streams.coins)
        train = float(np.mean(hypothesis.predict(sample.x) != sample.y))
        return problem.score(hypothesis, m, streams.fresh), train

    return as_columns(trial() for _ in range(size))


def as_columns(trials: Iterable[tuple[Score, float]]) -> Columns:
    risk, error, train = np.array([(*score, train) for score, train in trials]).T
    return {"risk": risk, "risk_error": error, "train": train}


LEARNERS = Registry[Learner]("learner")
