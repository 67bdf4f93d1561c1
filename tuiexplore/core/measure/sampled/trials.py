"""Simulated trials, and the outcomes that they measure."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import scipy

from tuiexplore.core.bounds.evaluation import unmet
from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.ends import End
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled import replicas
from tuiexplore.core.measure.sampled.certificates import (
    certificate_numbers,
    from_trials,
    ids_of,
)
from tuiexplore.core.measure.sampled.loss_information import estimated_loss_cmi
from tuiexplore.core.measure.sampled.outcomes import Outcomes, outcomes_at
from tuiexplore.core.measure.sampled.own_values import extra_numbers
from tuiexplore.core.measure.sampled.refusals import (
    most_refused,
    refusal_note,
    refused_trial,
    without_refused,
)
from tuiexplore.core.measure.sampled.tabling import posterior_draws, trial_table
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.quantities import AGAINST_THE_BEST, EACH_TRIAL, ENTROPIES, OUTCOMES
from tuiexplore.core.results.trial_table import TrialTable
from tuiexplore.core.specs.errors import RefusedFitError

_BRACKET_TRIALS = 10_000
NO_LEAST_RISK = unavailable(
    "foreign", "needs a class whose least risk is known: a listed one, or one with the target in it"
)


@dataclass(frozen=True)
class Trials(Task):
    """The main task: each draw takes a sample, fits the learner, and scores its output."""

    only: Collection[str] | None = field(default=None, compare=False)
    """The rows to give. None means all."""

    kind = "trials"
    urgent = True

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if not point.learner.listed_class(point.problem):
            needs = "needs a finite class on points that can be listed"
            yield Obstacle(["uniform_gap"], unavailable("foreign", needs))
        if point.least_risk is None:
            yield Obstacle(AGAINST_THE_BEST, NO_LEAST_RISK)
        for bound in BOUNDS.certificates.values():
            if lacking := unmet(bound, point.facts):
                yield Obstacle([bound.id], lacking.number)
        if effort.trials:
            yield cls(point, effort.trials)
        else:
            ids = (*OUTCOMES, "loss_cmi", *point.learner.extras, *_certificate_ids(point))
            yield Obstacle(ids, NO_TRIALS)

    @property
    def gives(self) -> tuple[str, ...]:
        point, learner, problem = self.point, self.point.learner, self.point.problem
        ids = [*outcomes_at(point), "loss_cmi", *learner.extras, *_certificate_ids(point)]
        if point.facts.posterior is True:
            ids.append("mi.kl")
        if problem.distribution.row_counts() is not None:
            ids.append("unseen_risk")
        if problem.support_size:
            ids += ENTROPIES if learner.randomised else (*ENTROPIES, "replicability")
        return tuple(ids)

    def serves(self, ids: Collection[str]) -> bool:
        """Return whether the trials are needed, as they are for any row of a user's learner.

        Only the trials show which values such a learner gives, or that it has a posterior.
        """
        return super().serves(ids) or EACH_TRIAL in ids or bool(self.point.learner.file and ids)

    def narrowed(self, ids: Collection[str]) -> Self:
        return replace(self, only=ids)

    def draw(self, size: int, streams: Streams) -> Columns:
        try:
            return self.point.learner.simulate(self.point.problem, self.point.m, size, streams)
        except RefusedFitError as error:
            if not self.point.is_external:  # Only such a learner's blocks are single trials.
                raise
            return refused_trial(error)

    def reason_to_abandon(self, columns: Columns) -> str | None:
        return most_refused(columns, self.wanted)

    def cut(self, columns: Columns) -> Columns:
        return without_refused(super().cut(columns))

    def table(self, columns: Columns) -> TrialTable:
        table = trial_table(self.point, columns)
        return replace(table, refusals=note) if (note := refusal_note(columns)) else table

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point, table = self.point, self.table(columns)
        error = float(columns["risk_error"].mean()) if "risk_error" in columns else 0.0
        outcomes = Outcomes(table, point, level, error)
        numbers = {id: outcomes.number(id) for id in outcomes_at(point) if self._is_wanted(id)}
        numbers |= extra_numbers(columns, point, level)
        if self._is_wanted("loss_cmi"):
            numbers["loss_cmi"] = outcomes.noted(_loss_cmi(columns, point, level))
        if table.over_posterior:
            numbers["mi.kl"] = _mean_divergence(columns, level)
        bounds = [b for b in from_trials() if any(map(self._is_wanted, ids_of([b])))]
        numbers |= certificate_numbers(bounds, point, columns, level)
        if "unseen_risk" in columns:
            numbers["unseen_risk"] = _unseen_risk(columns["unseen_risk"], level)
        if "output" in columns and any(map(self._is_wanted, (*ENTROPIES, "replicability"))):
            randomised = point.learner.randomised
            numbers |= replicas.from_fingerprints(columns["output"], level, randomised)
        return numbers

    def _is_wanted(self, id: str) -> bool:
        return self.only is None or id in self.only

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        """Yield lower limits on information from the risk and the training error.

        The loss is one test of whether an example was in the sample, so a gap implies some
        information.
        """
        if (ends := self.point.loss.range) is None:
            return
        least, width, level = ends[0], ends[1] - ends[0], 1 - 2 * chance
        risk, train = ((columns[id][:_BRACKET_TRIALS] - least) / width for id in ("risk", "train"))
        gap = intervals.mean(risk - train, level, -1).size()
        yield End("tv_stability", "low", gap.span[0], len(risk))
        yield End("pair_cmi", "low", estimated_loss_cmi(risk, train, level).span[0], len(risk))
        seen, fresh = intervals.mean(train, level).span[1], intervals.mean(risk, level).span[0]
        if seen < fresh < 1:
            divergence = scipy.special.rel_entr([seen, 1 - seen], [fresh, 1 - fresh]).sum()
            yield End("ismi", "low", float(divergence), len(risk))


def _certificate_ids(point: Point) -> tuple[str, ...]:
    """Return the ids of the certificates' rows that the trials give."""
    return ids_of(bound for bound in from_trials() if not unmet(bound, point.facts))


def _loss_cmi(columns: Columns, point: Point, level: float) -> Number:
    if (ends := point.loss.range) is None:
        return unavailable("assumption", "needs a bounded loss")
    if point.loss.labels:
        return estimated_loss_cmi(columns["risk"], columns["train"], level)
    risk, train = ((columns[id] - ends[0]) / (ends[1] - ends[0]) for id in ("risk", "train"))
    note = "it is the information of a coin whose chance is the loss, and less than the loss's own"
    return estimated_loss_cmi(risk, train, level).noted(note)


def _mean_divergence(columns: Columns, level: float) -> Number:
    """Estimate the mean KL of the posterior from the prior.

    If no maximum is known, the interval allows for an unseen KL of twice the largest seen.
    """
    drawn = posterior_draws(columns)
    kl = drawn["kl"]
    most = max(drawn["largest kl"].max(), kl.max()) if "largest kl" in drawn else 2 * kl.max()
    return intervals.long_tailed_mean(kl, level, 0, most)


def _unseen_risk(risks: Array, level: float) -> Number:
    """Estimate the mean risk on the rows of a data table that are not in the sample."""
    if 2 * len(known := risks[~np.isnan(risks)]) <= len(risks):
        return unavailable("undefined", "most samples of this size hold every row of the table")
    return intervals.mean(known, level)
