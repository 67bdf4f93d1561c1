"""The exponential mechanism: a differentially private pick from a finite class."""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.batched import Fits
from tuiexplore.core.learners.class_learner import CountingClassLearner
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.order_blind import Choices
from tuiexplore.core.learners.posterior_averages import POSTERIOR
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range


@LEARNERS.add
class Gibbs(CountingClassLearner):
    """Picks a member of a class at random, favouring few mistakes, and is private.

    P(h) is proportional to exp(−privacy·mistakes/2). The coins are one uniform number, which
    is compared with the running total of these chances in the class's order.
    """

    name = "gibbs"
    group = "From a finite class"
    source = "McSherry and Talwar (2007); Tan (2023), section 3.5.1"
    hints = Hints(
        bounds=("gap.privacy", "gap.mi.class", "gap.mi", "risk.mi.privacy_sharp", "risk.mi.class")
    )

    randomised = True

    privacy: Annotated[float, Range("privacy", 0, 1000)] = Field(
        1.0,
        description="p of p-differential privacy; smaller is more private",
        examples=["0.01..10"],
    )

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        (picked,) = self._pick(self.mistakes(sample)[None], coins.random(1))
        return self.members.member(int(picked), sample.problem.domain)

    def decide(self, tally: Tally, coins: Array) -> Array:
        picked = self._pick(self.members.mistakes(tally), coins)
        return self.members.tables(picked, tally.problem.domain)

    def choices(self, tally: Tally) -> Choices:
        return Choices(self.members.matrix(tally.problem.domain)[None], self.log_posterior(tally))

    def log_posterior(self, tally: Tally) -> Array:
        return self._log_chances(self.members.mistakes(tally))

    def check(self, problem: Problem) -> None:
        super().check(problem)
        if 0 < self.privacy < 1e-4:
            raise InputError(
                f"In gibbs, privacy must be 0 or at least 0.0001, not {self.privacy:g}: below "
                "that its information is lost in rounding."
            )

    def branches(self, problem: Problem) -> int:
        return self.members.size(problem.domain)

    def facts(self, problem: Problem, m: int) -> Facts:
        facts = replace(super().facts(problem, m), privacy=self.privacy, gibbs_privacy=self.privacy)
        unlisted = NotApplicable("needs every member's risk, so points that can be listed")
        return replace(facts, posterior=True if self.batches_on(problem) else unlisted)

    def scored(self, tally: Tally, fits: Fits, streams: Streams) -> Columns:
        """Score a batch, adding the posterior averages that `averages_over` gives for one trial."""
        mistakes = self.members.mistakes(tally)
        chances = np.exp(logs := self._log_chances(mistakes))
        largest = math.log(logs.shape[1])
        averages = {
            "kl": np.maximum((chances * logs).sum(axis=1) + largest, 0),
            "largest kl": np.full(len(logs), largest),
            "train": (chances * mistakes).sum(axis=1) / tally.m,
            "risk": chances @ self.members.risks(tally.problem),
        }
        named = {POSTERIOR + name: column for name, column in averages.items()}
        return super().scored(tally, fits, streams) | named

    def _log_chances(self, mistakes: Array) -> Array:
        logs = self._log_weights(mistakes)
        return np.asarray(logs - np.log(np.exp(logs).sum(axis=1, keepdims=True)))

    def _log_weights(self, mistakes: Array) -> Array:
        return np.asarray(-self.privacy / 2 * (mistakes - mistakes.min(axis=1, keepdims=True)))

    def _pick(self, mistakes: Array, coins: Array) -> Array:
        totals = np.exp(self._log_weights(mistakes)).cumsum(axis=1)
        return np.asarray(np.argmax(totals > coins[:, None] * totals[:, -1:], axis=1))
