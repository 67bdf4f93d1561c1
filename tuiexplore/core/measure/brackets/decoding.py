"""Ends for the information in a learner's output, from trials on a listed support."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np
import scipy

from tuiexplore.core.fourier.parities import parities
from tuiexplore.core.learners.counts_learner import CountsLearner
from tuiexplore.core.measure.brackets.decoder import Decoder, output_features, tests, tilted_gains
from tuiexplore.core.measure.brackets.output_law import Fingerprints, OutputLaw, Posteriors
from tuiexplore.core.measure.budget import Effort, auxiliary_fits
from tuiexplore.core.measure.ends import End, mean_end, moments
from tuiexplore.core.measure.exact.enumeration import enumeration_obstacle
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns, chunks, fingerprints, joined
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.distribution import OnCube
from tuiexplore.core.problems.statistics import LinearStatistics, ParityStatistics, Statistics
from tuiexplore.core.problems.tally import Tally, example_chances
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs import limits

IN_OUTPUT = ("tv_stability", "ismi", "mi")
IN_STATISTIC = ("ismi.statistic", "mi.statistic")
STATISTIC_GIVEN_OUTPUT = "statistic given the output"
"""The id of H(T|W), the statistic's entropy given the output. It has an end but no row."""

FITTING_BATCHES, SCORED_BATCHES = 4, 8
BATCHES = FITTING_BATCHES + SCORED_BATCHES

_FEWEST_IN_BATCH, _MOST_FITS = 4, 2048


def is_bracketed(point: Point, effort: Effort) -> bool:
    """Return whether enumeration is impossible, and there are enough trials for a bracket."""
    return effort.trials >= limits.BRACKET_TRIALS and bool(enumeration_obstacle(point, effort))


def is_decoded(point: Point, effort: Effort) -> bool:
    """Return whether to fit a decoder, which needs a bracket, listed points and a small n."""
    few = point.n < limits.COVARIANCE_COEFFICIENTS
    return bool(point.problem.support_size) and few and is_bracketed(point, effort)


def reads_own_statistic(point: Point) -> bool:
    """Return whether the learner reads the sample through sums that are few enough to decode."""
    size, learner = point.facts.counts, point.learner
    few = not isinstance(size, NotApplicable) and size <= limits.COVARIANCE_COEFFICIENTS
    return few and isinstance(learner, CountsLearner)


def statistics_of(point: Point) -> Statistics:
    """Return the statistics to decode: the learner's own if it can, or else y·(1, x)."""
    learner, problem = point.learner, point.problem
    if isinstance(learner, CountsLearner) and reads_own_statistic(point):
        return ParityStatistics(problem, learner.basis(problem))
    if isinstance(problem.distribution, OnCube):
        return ParityStatistics(problem, parities(problem.n, 1))
    return LinearStatistics(problem)


@dataclass(frozen=True)
class Decoding(Task):
    """A task that limits the information in the output by decoding the sample from it.

    It has one draw, of `BATCHES` batches of `batch` trials. A third of the trials fit a decoder and
    a law of the output, and the rest score them.
    """

    batch: int

    kind = "decoding"
    low_priority = True

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if is_decoded(point, effort):
            with_decoder = point.trial_cells + 5 * (point.problem.support_size or 0)
            fits = min(auxiliary_fits(point, effort.trials, with_decoder / 2), _MOST_FITS)
            is_quick = point.by_counts and not point.is_external
            fits = min(fits, 2 * effort.trials if is_quick else effort.trials)
            yield cls(point, 1, max(fits // BATCHES, _FEWEST_IN_BATCH))

    @property
    def gives(self) -> tuple[str, ...]:
        return (
            *IN_OUTPUT,
            *(IN_STATISTIC if isinstance(self.point.learner, CountsLearner) else ()),
        )

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.batch}"

    @property
    def fits_per_draw(self) -> float:
        return BATCHES * self.batch

    def within(self, fits: float) -> Self:
        batch = min(self.batch, max(fits / BATCHES, _FEWEST_IN_BATCH))
        return replace(self, batch=int(batch))

    def draw(self, size: int, streams: Streams) -> Columns:
        point, statistics = self.point, statistics_of(self.point)
        law, fitting, fitted = self._output_law(), [], self._fitted(streams)
        for _, outputs, seen in self._trials(FITTING_BATCHES * self.batch, statistics, fitted):
            law.learn(outputs)
            fitting.append(seen)
        decoder = Decoder(statistics, **joined(fitting), m=point.m)

        own, parts, within = reads_own_statistic(point), [], []
        for _batch in range(SCORED_BATCHES):
            for tally, outputs, seen in self._trials(self.batch, statistics, fitted):
                part = tests(statistics, decoder.guess(seen["features"]), tally)
                part["surprise"] = law.surprises(outputs)
                if own:  # Here θ may depend on T itself, so it is 0 where that does better.
                    gains = tilted_gains(statistics, seen["means"], tally)[2]
                    part["ismi.statistic"] = np.maximum(gains, 0)
                    part[STATISTIC_GIVEN_OUTPUT] = decoder.code_lengths(**seen)
                parts.append(part)
            within.append(law.close_batch())
        scored = joined(parts) | {"mi": np.array(within)}
        example = float(scipy.special.entr(example_chances(point.problem)).sum())
        extremes = {
            "most mi": min(self._log_outputs, point.m * example),
            "most surprise": law.most_surprise,
            # One example moves θ·T/m by this much. Shares of a halfspace stray by about √(N/m).
            "ismi reach": 2 * scored.pop("largest score").mean() / point.m,
            "tv_stability reach": min(1, math.sqrt((len(statistics.mean) + 8) / point.m)),
        }
        found = {name: moments(values)[None] for name, values in scored.items()}
        return found | {name: np.array([value]) for name, value in extremes.items()}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        found = {name: column[0] for name, column in columns.items()}
        for id in found.keys() & {"ismi", "tv_stability", "ismi.statistic", "mi"}:
            yield mean_end(id, "low", found[id], chance, found.get(f"{id} reach", 0.0))
        if STATISTIC_GIVEN_OUTPUT in found:
            yield mean_end(STATISTIC_GIVEN_OUTPUT, "high", found[STATISTIC_GIVEN_OUTPUT], chance)
        yield mean_end("mi", "high", found["surprise"], chance, found["most surprise"])
        yield End("mi", "high", float(found["most mi"]))

    def _output_law(self) -> OutputLaw:
        learner, problem = self.point.by_counts, self.point.problem
        if learner and (logs := learner.log_posterior(Tally.of_target(problem))) is not None:
            return Posteriors(logs.shape[1])
        return Fingerprints(self._log_outputs, self.point.learner.randomised)

    @property
    def _log_outputs(self) -> float:
        """The logarithm of the number of possible outputs."""
        size = self.point.facts.log_class_size
        tables = (self.point.problem.support_size or 0) * math.log(2)
        return tables if isinstance(size, NotApplicable) else size

    def _trials(
        self, count: int, statistics: Statistics, fitted: Iterator[tuple[Array, Array, Array]]
    ) -> Iterator[tuple[Tally, Array, Columns]]:
        """Yield `count` trials in chunks: tallies, outputs for `OutputLaw`, decoder inputs."""
        problem, learner = self.point.problem, self.point.by_counts
        for rows in chunks(count, (self.point.fit_cells if learner else len(problem.labels)) // 4):
            taken = islice(fitted, rows.stop - rows.start)
            counts, signed, tables = map(np.array, zip(*taken, strict=True))
            tally = Tally(counts, signed, self.point.m, problem)
            seen = {
                "features": output_features(statistics, tables),
                "means": statistics.sums(tally.signed / tally.m),
            }
            logs = learner.log_posterior(tally) if learner else None
            yield tally, fingerprints(tables) if logs is None else logs, seen

    def _fitted(self, streams: Streams) -> Iterator[tuple[Array, Array, Array]]:
        """Run the trials, and yield each one's counts, label sums and truth table."""
        problem, m, count = self.point.problem, self.point.m, BATCHES * self.batch
        if learner := self.point.batched:
            for start in range(0, count, step := self.largest_block):
                tally, fits = learner.fit_drawn(problem, m, min(step, count - start), streams)
                yield from zip(tally.seen, tally.signed, fits.tables, strict=True)
            return
        for _ in range(count):
            tally = Tally.of_sample(sample := problem.draw(m, streams.data))
            table = problem.table(self.point.learner.fit(sample, streams.coins)) > 0
            yield tally.seen[0], tally.signed[0], table
