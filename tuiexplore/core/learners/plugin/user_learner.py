"""A user's own learner: a function from examples to a predict function or a posterior."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.foreign import ForeignLearner
from tuiexplore.core.learners.learner import OF_POSTERIOR, OWN_VALUE, FitLaw
from tuiexplore.core.learners.plugin.members import Members
from tuiexplore.core.learners.plugin.outputs import place_of, read_output
from tuiexplore.core.learners.plugin.stated_facts import FACTS, stated_fact
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.seeds import position
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.user_distribution import check_range, read_range
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.spec import Spec, canonical
from tuiexplore.core.specs.user_components import UserComponent

_NO_POSTERIOR = NotApplicable("needs a learner that returns a tuiexplore.Posterior", "foreign")


class Plugin(UserComponent, ForeignLearner):
    """Your own learner."""

    overhead = 100_000
    rehearsed = True
    arguments = ("x", "y", "rng")
    order_advice = "if yours does, say @tuiexplore.learner(order_blind=True)"

    spelt_out: bool = Field(False, exclude=True)
    """Whether its keywords are written even at their defaults."""

    @property
    def spec(self) -> Spec:
        full = super().spec
        return full if self.spelt_out or self._differs else replace(full, text=self.name)

    @property
    def _differs(self) -> bool:
        fields = type(self).model_fields.items()
        return any(getattr(self, name) != field.default for name, field in fields if field.title)

    @property
    def identity(self) -> str:
        return super().spec.text

    def among(self, others: Sequence[Component]) -> Self:
        peers = (each for each in others if isinstance(each, type(self)))
        compared = not self._differs and any(each._differs for each in peers)
        return self.model_copy(update={"spelt_out": True}) if compared else self

    def law(self, sample: Sample, coins: Rng) -> FitLaw:
        """The user's code gets copies, so that changing them does no harm."""
        own, before = self.definition, position(coins)
        y = sample.y.astype(int) if sample.problem.loss.labels else sample.y.copy()
        with own.running(place_of(sample)):
            returned = own.function(sample.x.copy(), y, coins, **self.keywords())
        return read_output(returned, own, sample, position(coins) != before)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.law(sample, coins).drawn(coins)

    def trial(self, sample: Sample, coins: Rng) -> tuple[Hypothesis, dict[str, float]]:
        output = self.law(sample, coins)
        hypothesis = output.drawn(coins)
        self._check_statements(hypothesis, sample)
        for key, given in self.keywords().items():
            if output.values.get(canonical(key), given) != given:
                raise self.definition.fault(f"{key} names a keyword and a value. Rename one.")
        values = {OWN_VALUE + name: value for name, value in output.values.items()}
        if output.prior is not None:
            averages = self.members_of(output, sample).averages(output, sample)
            values |= {OF_POSTERIOR + name: value for name, value in averages.items()}
        return hypothesis, values

    @cached_property
    def _members(self) -> dict[tuple[Problem, int], Members]:
        return {}

    def members_of(self, output: FitLaw, sample: Sample) -> Members:
        place = sample.problem, len(sample.y)
        if place not in self._members:
            self._members[place] = Members.of(output, sample, self.loss(sample.problem))
        elif changed := self._members[place].changed_in(output):
            raise self.definition.fault(
                f"two fits gave a Posterior different {changed}{place_of(sample)}. Only its "
                "chances may depend on the sample or on rng."
            )
        return self._members[place]

    def _check_statements(self, hypothesis: Hypothesis, sample: Sample) -> None:
        own, problem, m = self.definition, sample.problem, len(sample.y)
        ends = self.loss(problem).range
        is_consistent = "consistent" in own.stated and self.facts(problem, m).consistent is True
        if is_consistent and ends and (sample.losses(hypothesis) > ends[0]).any():
            raise own.fault(
                f"{self.name} says consistent=True, but erred on its own sample of the target "
                f"{problem.target.spec} at m = {m}. Remove that, or change the target."
            )

    def check(self, problem: Problem) -> None:
        self.facts(problem, 1)
        self.loss(problem)

    def loss(self, problem: Problem) -> Loss:
        """Where the range is the learner's own statement, every loss is tested against it."""
        stated = read_range(self.definition)
        if problem.loss.range or not stated:
            return problem.loss

        def tested(guesses: Array, labels: Array) -> Array:
            check_range(self.definition, losses := problem.loss.of(guesses, labels), stated)
            return losses.clip(*stated)

        return Loss(tested, stated)

    def facts(self, problem: Problem, m: int) -> Facts:
        own = self.definition
        stated: dict[str, Any] = {
            name: stated_fact(own, name, problem.n, self.keywords())
            for name in FACTS
            if name in own.stated
        }
        if "class_size" in stated:
            stated["log_class_size"] = math.log(stated.pop("class_size"))
        if not stated.get("consistent"):
            stated.pop("consistent", None)
        if noisy := problem.label_noise:
            stated |= {name: noisy for name in ("consistent", "compression") if name in stated}
        return Facts(**stated, posterior=_NO_POSTERIOR)
