"""Ends for the MI of a learner that has a posterior, on any distribution."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from tuiexplore.core.learners.learner import Fit
from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.learners.posterior import Posterior
from tuiexplore.core.learners.with_posterior import WithPosterior
from tuiexplore.core.measure.brackets.decoding import (
    BATCHES,
    FITTING_BATCHES,
    IN_OUTPUT,
    SCORED_BATCHES,
    is_bracketed,
)
from tuiexplore.core.measure.brackets.output_law import Posteriors
from tuiexplore.core.measure.budget import COUNTED_TRIALS, Effort
from tuiexplore.core.measure.ends import End, mean_end, moments
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams

_COMPARED_POINTS = 1000


@dataclass(frozen=True)
class PosteriorLaw(Task):
    """A task that limits the MI from the learner's posteriors over a list of hypotheses.

    It has one draw, which stops after the first fit if that gives no such posterior.
    """

    batch: int

    kind = "posterior law"
    low_priority = True

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        may_have_one = isinstance(point.learner, WithPosterior | Plugin)
        if may_have_one and is_bracketed(point, effort):
            yield cls(point, 1, min(effort.trials, COUNTED_TRIALS) // BATCHES)

    @property
    def gives(self) -> tuple[str, ...]:
        return ()

    @property
    def may_give(self) -> tuple[str, ...]:
        return IN_OUTPUT

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.batch}"

    @property
    def fits_per_draw(self) -> float:
        return 1 + BATCHES * self.batch

    def within(self, fits: float) -> Self:
        return replace(self, batch=int(min(self.batch, max((fits - 1) / BATCHES, 4))))

    def draw(self, size: int, streams: Streams) -> Columns:
        nothing = {"no posterior": np.ones(1)}
        if (first := self._fit(streams).listed_posterior) is None:
            return nothing
        # The output is a function, so members that agree are one. Merging too many only lowers
        # the lower end. The upper end merges them only where all their values are known.
        alike, problem = self._alike(first, streams), self.point.problem
        apart = alike if problem.support_size else np.arange(len(alike))
        upper, lower = Posteriors(apart.max() + 1), Posteriors(alike.max() + 1)
        surprises, within, used_coins = [], [], False
        for batch in range(FITTING_BATCHES + SCORED_BATCHES):
            fits = [self._fit(streams) for _ in range(self.batch)]
            outputs = [fit.listed_posterior for fit in fits if fit.listed_posterior]
            if [len(each.chances) for each in outputs] != [len(alike)] * self.batch:
                return nothing
            used_coins = used_coins or any(fit.used_coins for fit in fits)
            if batch < FITTING_BATCHES:
                upper.learn(_log_laws(outputs, apart))
            else:
                surprises.append(upper.surprises(_log_laws(outputs, apart)))
                lower.surprises(_log_laws(outputs, alike))
                within.append(lower.close_batch())
        found = {"high": moments(np.concatenate(surprises))[None]}
        found["most"] = np.array([[upper.most_surprise, np.log(apart.max() + 1)]])
        # A posterior that depends on the coins reveals them too, so it gives no lower limit.
        return found if used_coins else found | {"low": moments(np.array(within))[None]}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        if "low" in columns:
            yield mean_end("mi", "low", columns["low"][0], chance)
        if "high" in columns:
            surprise, log_size = map(float, columns["most"][0])
            yield mean_end("mi", "high", columns["high"][0], chance, surprise)
            yield End("mi", "high", log_size)

    def _fit(self, streams: Streams) -> Fit:
        point = self.point
        return point.learner.trial(point.problem.draw(point.m, streams.data), streams.coins)

    def _alike(self, output: Posterior, streams: Streams) -> Array:
        """Return a group number for each member, shared by those that predict alike."""
        problem = self.point.problem
        if problem.support_size:
            guesses = [np.packbits(problem.table(member) > 0) for member in output.hypotheses]
        else:
            points = problem.draw(min(_COMPARED_POINTS, 1 + 10**6 // problem.n), streams.fresh).x
            guesses = [member.predict(points).ravel() for member in output.hypotheses]
        return np.unique(guesses, axis=0, return_inverse=True)[1].ravel()


def _log_laws(outputs: list[Posterior], groups: Array) -> Array:
    """Return each posterior's log-probability of each group of members."""
    laws = [np.bincount(groups, output.chances) for output in outputs]
    return np.asarray(np.log(np.maximum(laws, 1e-300)))
