"""What a learner must provide, and what it may."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from tuiexplore.core.bounds.facts import OUTSIDE_CLASS, Facts
from tuiexplore.core.classes import FiniteClass
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.problem import Score, fresh_points
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Traits, traits
from tuiexplore.core.results.numbers import Number, exact, infinite
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.specs.components import Component, Registry

BLOCK_CELLS = 2**19
"""The most numbers that one block of draws handles."""


class Cost(NamedTuple):
    """Of one trial, by formula. Time sets the size of jobs; memory is held to a limit."""

    nanoseconds: float
    bytes: float


class Defaults(NamedTuple):
    """The SPECs and the n that suit a learner. None leaves the choice to the distribution."""

    distribution: str = "cube"
    target: str | None = None
    n: int | None = None


class FitLaw(NamedTuple):
    """The law of one fit: each hypothesis that it may give, and its chance."""

    members: Sequence[Hypothesis]
    chances: Array
    prior: Array | None
    """None unless it is a posterior."""
    values: dict[str, float]
    used_coins: bool
    """Whether this law itself depended on the coins."""

    def drawn(self, coins: Rng) -> Hypothesis:
        if self.prior is None:
            return self.members[0]
        totals = self.chances.cumsum()
        return self.members[int(np.argmax(totals > coins.random() * totals[-1]))]


OWN_VALUE, OF_POSTERIOR = "own ", "posterior "
"""Before the names of the columns that a user's learner adds to a trial."""


class Solution(NamedTuple):
    """Exact values that take some computing. An exact limit of 0 turns them off."""

    ids: tuple[str, ...]
    compute: Callable[[], Sequence[float]]
    by_quadrature: bool = False
    reads: tuple[float, ...] = ()
    """Those of ε, δ and α that they depend on."""
    lower_ends: bool = False
    """Whether they are only lower limits, for brackets."""


CONTINUOUS = infinite("continuous")
ENDLESS = dict.fromkeys(("mi", "ismi", "sibson", "leakage", "output_entropy"), CONTINUOUS)
CERTAIN = {
    id: exact(id == "replicability", "the output is always the same")
    for id, quantity in QUANTITIES.items()
    if quantity.kind == "information"
}


class Learner(Component):
    needs: ClassVar[Traits] = traits()
    """Of the distribution."""
    defaults: ClassVar[Defaults] = Defaults()
    showcase: ClassVar[str] = ""
    """For the explorer: settings under which it visibly and quickly learns, as in "n=2 m=1..50"."""
    first_choice: ClassVar[str] = ""
    """The SPEC that the explorer's list gives, where the defaults would show little."""
    bounds: ClassVar[tuple[str, ...]] = ()
    """Drawn unasked: for each outcome, the headline bound and at most three more."""
    headline: ClassVar[str] = ""
    """What its source calls the headline bound on the gap."""
    rehearsed: ClassVar[bool] = False
    """Whether a few fits should test that it repeats itself, and keeps to its facts."""
    extras: ClassVar[tuple[str, ...]] = ()
    """The ids of what `trial` reports."""
    order_advice: ClassVar[str] = ""
    """How a user can have it enumerated, if that is in their hands."""

    def needed(self) -> Traits:
        """Its `needs`, where they depend on its parameters."""
        return self.needs

    def suited(self) -> Defaults:
        """Its `defaults`, where they depend on its parameters."""
        return self.defaults

    def showcased(self) -> str:
        """Its `showcase`, where that depends on its parameters."""
        return self.showcase

    @property
    def randomised(self) -> bool:
        """Whether `fit` uses its coins."""
        return False

    @abstractmethod
    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        """The algorithm, as its pseudocode has it."""

    def trial(self, sample: Sample, coins: Rng) -> tuple[Hypothesis, dict[str, float]]:
        """`fit`, and a value for each of its `extras`."""
        return self.fit(sample, coins), {}

    def law(self, sample: Sample, coins: Rng) -> FitLaw:
        """The law of `fit`, if it is a user's."""
        raise NotImplementedError

    def rehearse(self, sample: Sample, points: Array, coins: Rng) -> None:
        """Raise InputError if its guesses at these points belie something that it states."""

    def reading(self, epsilon: float) -> Self:
        """Itself at this ε, for a learner that reads it."""
        return self

    def listed_class(self, problem: Problem) -> FiniteClass | None:
        """The class that it works with, if every member can be scored."""
        return None

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts()

    def loss(self, problem: Problem) -> Loss:
        """The problem's loss, with the range that it has on this learner's outputs."""
        return problem.loss

    def margins(self, hypothesis: Hypothesis, sample: Sample) -> Array:
        """y·w·x / ‖w‖‖x‖ for each example's features x, if it states the fact `halfspace`."""
        raise NotImplementedError

    def posterior_trials(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """The posterior's `divergence`, mean `train` and mean `risk`, if it states that fact."""
        raise NotImplementedError

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        """Information quantities and caps that are known at once."""
        return {}

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        return []

    def check(self, problem: Problem) -> None:
        """Raise InputError if the problem does not suit. It must be quick and allocate nothing."""

    def is_meant_for(self, problem: Problem) -> bool:
        """Whether the target is of the kind that it was designed to learn."""
        return self.facts(replace(problem, noise=0.0), 1).consistent != OUTSIDE_CLASS

    def has_shape(self, problem: Problem) -> bool:
        """Whether the distribution can score its output without fresh points."""
        return False

    def cost(self, problem: Problem, m: int) -> Cost:
        scored = problem.support_size or (0 if self.has_shape(problem) else fresh_points(m))
        return Cost(100_000 + 10 * problem.n * (m + scored), 24 * (problem.n + 1) * m)

    def cells(self, problem: Problem, m: int) -> int:
        """How many numbers one trial handles. Trials made one at a time go a few to a block."""
        return 2**15 + problem.n * (m + (problem.support_size or 0))

    def fit_nanoseconds(self, problem: Problem, m: int) -> float:
        """What `fit` costs alone."""
        return self.cost(problem, m).nanoseconds

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """`size` trials. A learner may replace this with a faster path of the same law."""
        return plain_trials(self, problem, m, size, streams)

    def replicate(self, problem: Problem, m: int, size: int, streams: Streams) -> Array:
        """For `size` pairs of samples, whether the same coins give the same output."""

        def output(seed: int) -> object:
            return problem.identify(self.fit(problem.draw(m, streams.data), generator(seed, "")))

        seeds = streams.coins.integers(2**62, size=size).tolist()
        return np.array([output(seed) == output(seed) for seed in seeds])


def plain_trials(
    learner: Learner, problem: Problem, m: int, size: int, streams: Streams
) -> Columns:
    """Draw, fit and score, one trial at a time."""

    def trial() -> tuple[Score, dict[str, float]]:
        sample = problem.draw(m, streams.data)
        hypothesis, values = learner.trial(sample, streams.coins)
        if members := learner.listed_class(problem):
            (values["uniform_gap"],) = members.uniform_gaps(Tally.of_sample(sample))
        if sample.places is None:
            loss = learner.loss(problem)
            values["train"] = float(loss.of(hypothesis.predict(sample.x), sample.y).mean())
            return problem.score(hypothesis, m, streams.fresh, loss), values
        score, values["train"], values["unseen_risk"] = problem.score_on_table(
            hypothesis, sample, streams.fresh
        )
        return score, values

    return as_columns(trial() for _ in range(size))


def as_columns(trials: Iterable[tuple[Score, dict[str, float]]]) -> Columns:
    scores, values = zip(*trials, strict=True)
    risk, error, output = zip(*scores, strict=True)
    names = dict.fromkeys(name for each in values for name in each)
    columns = {name: np.array([each.get(name) for each in values], dtype=float) for name in names}
    columns["risk"] = np.array(risk)
    if output[0] is None:
        return columns | {"risk_error": np.array(error)}
    return columns | {"output": np.array(output, dtype=np.uint64)}


LEARNERS = Registry[Learner]("learner")
