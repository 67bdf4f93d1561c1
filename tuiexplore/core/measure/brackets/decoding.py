"""Ends for the information in a learner's output, from trials on a listed support."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tuiexplore.core.fourier.parities import parities
from tuiexplore.core.learners.counts_learner import CountsLearner
from tuiexplore.core.measure.brackets import output_law
from tuiexplore.core.measure.brackets.decoder import Decoder, output_features, tests, tilted_gains
from tuiexplore.core.measure.ends import End, mean_end, moments
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.supersamples import by_counts
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Array, Columns, chunks, fingerprints, joined
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.distribution import OnCube
from tuiexplore.core.problems.statistics import LinearStatistics, ParityStatistics, Statistics
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs import limits

OF_OUTPUT = ("tv_stability", "ismi", "mi")
OF_STATISTIC = ("ismi.statistic", "mi.statistic")
UNEXPLAINED = "statistic given the output"
"""H(T|W), which has an end and no row."""

_FITTING_BATCHES = 4
BATCHES = _FITTING_BATCHES + output_law.SCORED_BATCHES


def reads_own_statistic(point: Point) -> bool:
    """Whether the learner reads the sample through sums that are few enough to decode."""
    size, learner = point.facts.counts, point.learner
    few = not isinstance(size, NotApplicable) and size <= limits.COVARIANCE_COEFFICIENTS
    return few and isinstance(learner, CountsLearner)


def statistics_of(point: Point) -> Statistics:
    learner, problem = point.learner, point.problem
    if isinstance(learner, CountsLearner) and reads_own_statistic(point):
        return ParityStatistics(problem, learner.basis(problem))
    if isinstance(problem.distribution, OnCube):
        return ParityStatistics(problem, parities(problem.n, 1))
    return LinearStatistics(problem)


@dataclass(frozen=True)
class Decoding(Task):
    """It is one draw. A third of its trials fit a decoder and a law, and the rest score them."""

    batch: int

    kind = "decoding"

    @property
    def gives(self) -> tuple[str, ...]:
        return (
            *OF_OUTPUT,
            *(OF_STATISTIC if isinstance(self.point.learner, CountsLearner) else ()),
        )

    @cached_property
    def key(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.batch}"

    @property
    def nanoseconds(self) -> float:
        problem = self.point.problem
        trial = self.point.learner.cost(problem, self.point.m).nanoseconds
        return BATCHES * self.batch * (trial + 60 * (problem.support_size or 0))

    def draw(self, size: int, streams: Streams) -> Columns:
        point, statistics = self.point, statistics_of(self.point)
        own = reads_own_statistic(point)
        fitting = joined(
            [seen for _, seen in self._trials(_FITTING_BATCHES * self.batch, statistics, streams)]
        )
        decoder = Decoder(statistics, fitting["features"], fitting["means"], point.m)
        parts = []
        count = output_law.SCORED_BATCHES * self.batch
        for tally, seen in self._trials(count, statistics, streams):
            features, means = seen.pop("features"), seen.pop("means")
            seen["ismi"], seen["tv_stability"] = tests(statistics, decoder.guess(features), tally)
            if own:
                seen["ismi.statistic"] = tilted_gains(statistics, means, tally)[2]
                seen[UNEXPLAINED] = decoder.code_lengths(features, means)
            parts.append(seen)
        scored = joined(parts)
        found = output_law.summaries(fitting, scored, self._log_outputs, point.learner.randomised)
        ids = ("ismi", "tv_stability", "ismi.statistic", UNEXPLAINED)
        found |= {id: moments(scored[id]) for id in ids if id in scored}
        return {name: summary[None] for name, summary in found.items()}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        for id in columns.keys() & {"ismi", "tv_stability", "ismi.statistic", "mi"}:
            yield mean_end(id, "low", columns[id][0], chance)
        if UNEXPLAINED in columns:
            yield mean_end(UNEXPLAINED, "high", columns[UNEXPLAINED][0], chance)
        yield mean_end("mi", "high", columns["surprise"][0], chance, columns["most surprise"][0, 0])
        yield End("mi", "high", self._log_outputs)

    @property
    def _log_outputs(self) -> float:
        size = self.point.facts.log_class_size
        tables = (self.point.problem.support_size or 0) * math.log(2)
        return tables if isinstance(size, NotApplicable) else size

    def _trials(
        self, count: int, statistics: Statistics, streams: Streams
    ) -> Iterator[tuple[Tally, Columns]]:
        problem, learner = self.point.problem, by_counts(self.point)
        for rows in chunks(count, 2 * (self.cells if learner else len(problem.labels))):
            tally, tables = self._fitted(rows.stop - rows.start, streams)
            seen = {
                "features": output_features(statistics, tables),
                "means": statistics.sums(tally.signed / tally.m),
                "output": fingerprints(tables),
            }
            if learner and (logs := learner.log_posterior(tally)) is not None:
                seen["posterior"] = np.exp(logs)
            yield tally, seen

    def _fitted(self, size: int, streams: Streams) -> tuple[Tally, Array]:
        problem, m = self.point.problem, self.point.m
        if learner := by_counts(self.point):
            tally = Tally.draw(problem, m, size, streams.data)
            return tally, learner.decide(tally, streams.coins.random(size))
        tallies, tables = [], []
        for _ in range(size):
            sample = problem.draw(m, streams.data)
            tallies.append(Tally.of_sample(sample))
            tables.append(problem.table(self.point.learner.fit(sample, streams.coins)) > 0)
        seen, signed = np.vstack([t.seen for t in tallies]), np.vstack([t.signed for t in tallies])
        return Tally(seen, signed, m, problem), np.array(tables)
