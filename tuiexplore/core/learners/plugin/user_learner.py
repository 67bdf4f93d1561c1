"""A user's own learner: a function from examples to a predict function or a posterior."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.external import ExternalLearner
from tuiexplore.core.learners.gaussian_posterior import GaussianPosterior
from tuiexplore.core.learners.learner import Fit
from tuiexplore.core.learners.plugin.outputs import place_of, read_output
from tuiexplore.core.learners.plugin.stated_facts import FACTS, stated_fact
from tuiexplore.core.learners.posterior import Posterior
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

_NO_POSTERIOR = NotApplicable(
    "needs a learner that returns a Posterior or a GaussianPosterior", "foreign"
)


class Plugin(UserComponent, ExternalLearner):
    """Your own learner."""

    arguments = ("x", "y", "rng")

    spelt_out: bool = Field(False, exclude=True)
    """Whether the learner's SPEC shows its keywords even when they are all at their defaults."""

    @property
    def spec(self) -> Spec:
        full = super().spec
        return full if self.spelt_out or self._differs else replace(full, text=self.name)

    @property
    def _differs(self) -> bool:
        """Whether any keyword differs from its default."""
        fields = type(self).model_fields.items()
        return any(getattr(self, name) != field.default for name, field in fields if field.title)

    @property
    def identity(self) -> str:
        return super().spec.text

    def among(self, others: Sequence[Component]) -> Self:
        peers = (each for each in others if isinstance(each, type(self)))
        compared = not self._differs and any(each._differs for each in peers)
        return self.model_copy(update={"spelt_out": True}) if compared else self

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        """Call the user's function on a sample, and validate what it returns.

        The function gets copies of the arrays, so changing them does no harm.
        """
        own, before, keywords = self.definition, position(coins), self.keywords()
        y = sample.y.astype(int) if sample.problem.loss.labels else sample.y.copy()
        with own.running(place_of(sample)):
            returned = own.function(sample.x.copy(), y, coins, **keywords)
        used_coins = position(coins) != before
        output, values = read_output(returned, own, sample)
        for key, given in keywords.items():
            if values.get(canonical(key), given) != given:
                raise own.fault(f"{key} names a keyword and a value. Rename one.")
        if isinstance(output, Posterior):
            fit = Fit(output.drawn(coins), values, output, used_coins)
        elif isinstance(output, GaussianPosterior):
            fit = Fit(output.drawn(coins), values, output, used_coins=True)
        else:
            fit = Fit(output, values, None, used_coins)
        self._check_consistent(fit.hypothesis, sample)
        return fit

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.trial(sample, coins).hypothesis

    def _check_consistent(self, hypothesis: Hypothesis, sample: Sample) -> None:
        """Raise InputError if the learner is declared consistent but errs on its own sample."""
        own, problem, m = self.definition, sample.problem, len(sample.y)
        if "consistent" not in own.stated or self.facts(problem, m).consistent is not True:
            return
        if (ends := self.loss(problem).range) and (sample.losses(hypothesis) > ends[0]).any():
            raise own.fault(
                f"{self.name} says consistent=True, but erred on its own sample of the target "
                f"{problem.target.spec} at m = {m}. Remove that, or change the target."
            )

    def check(self, problem: Problem) -> None:
        self.facts(problem, 1)
        self.loss(problem)

    def loss(self, problem: Problem) -> Loss:
        """Return the problem's loss, with the range that the user declared if it has none.

        Every loss is then checked against the declared range.
        """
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
            name: stated_fact(own, name, problem.n, m, self.keywords())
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
