"""Ends for the pair CMI of any learner, from drawn selectors. All pairs share the fits."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy

from tuiexplore.core.measure.budget import Effort, spare_fits, too_large
from tuiexplore.core.measure.ends import End, mean_end, moments
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns, Rng, chunks, histograms
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.losses import ZERO_ONE
from tuiexplore.core.problems.tally import example_chances
from tuiexplore.core.results.intervals import unseen_chance
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.specs import limits

_FEWEST_SELECTORS, _MOST_SELECTORS, _MOST_FITS = 16, 128, 2**15
_WATCHED = 1024
ASSUMPTION = "the high end assumes that supersamples too rare to be drawn reveal little more"


@dataclass(frozen=True)
class Pairs(Task):
    """A draw is one supersample. Its selectors are in two halves, which are independent."""

    selectors: int

    kind = "pairs"
    patient = True
    fewest = 8

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if obstacle := _obstacle(point, effort.trials):
            yield Obstacle(["pair_cmi"], obstacle)
        else:
            cells = 3 * point.fit_cells + 2 * point.m
            yield cls.of_fits(point, min(spare_fits(point, effort.trials, cells), _MOST_FITS))

    @classmethod
    def of_fits(cls, point: Point, fits: int) -> Self:
        """About 16 supersamples, with more of them once the selectors are at their most."""
        selectors = min(max(fits // (16 * 4) * 4, _FEWEST_SELECTORS), _MOST_SELECTORS)
        return cls(point, max(fits // selectors, cls.fewest), selectors)

    def within(self, fits: float) -> Self:
        return self if self.fits <= fits else self.of_fits(self.point, int(fits))

    @property
    def gives(self) -> tuple[str, ...]:
        return ("pair_cmi",)

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.selectors}"

    @property
    def fits_a_draw(self) -> float:
        return self.selectors

    @cached_property
    def size(self) -> float:
        return self.selectors * (self.point.fit_cells + self.point.m)

    @property
    def cells(self) -> int:
        return 2**19

    def draw(self, size: int, streams: Streams) -> Columns:
        lows, highs = np.transpose([self._of_supersample(streams) for _ in range(size)])
        return {"low": lows, "high": highs}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        if len(columns["low"]) >= self.fewest:
            yield mean_end("pair_cmi", "low", moments(columns["low"]), chance)
            # Pairs that tell their selector may be too rare to have been drawn.
            reach = math.log(2) / min(self.point.m, _WATCHED)
            high = mean_end("pair_cmi", "high", moments(columns["high"]), chance, reach)
            if self.point.is_foreign:
                # So may a run of unknown code that tells every selector.
                runs = len(columns["high"]) * self.selectors
                rare = unseen_chance(runs, 1 - chance) * math.log(2)
                high = high._replace(value=high.value + rare)
            yield high

    def _of_supersample(self, streams: Streams) -> tuple[float, float]:
        m, half = self.point.m, self.selectors // 2
        watched = streams.data.choice(m, min(m, _WATCHED), replace=False)
        picks = np.vstack([_balanced(half, len(watched), streams.data) for _ in range(2)])
        labels = self._predictions(watched, picks, streams)
        cells = 2 * (2 * labels[..., 0] + labels[..., 1]) + picks
        # [half, pair, the two predictions, selector]
        counts = np.array([histograms(part.T, 8) for part in np.split(cells, 2)]).reshape(
            2, -1, 4, 2
        )

        decoder = (counts + 0.5) / (counts + 0.5).sum(axis=3, keepdims=True)
        held_out = math.log(2) + (counts * np.log(decoder[::-1])).sum() / counts.sum()
        joint = counts.sum(axis=0) / self.selectors
        plug_in = scipy.special.rel_entr(joint, joint.mean(axis=2, keepdims=True)).sum(axis=(1, 2))
        return float(held_out), float(plug_in.mean())

    def _predictions(self, watched: Array, picks: Array, streams: Streams) -> Array:
        """[selector, watched pair, member]: True where the output says +1."""
        problem, m, rng = self.point.problem, self.point.m, streams.data
        firsts = 2 * np.arange(m)

        def chosen(rows: Array) -> Array:
            bits = np.empty((len(rows), m), dtype=np.int8)
            if len(watched) < m:
                bits = rng.integers(2, size=bits.shape, dtype=np.int8)
            bits[:, watched] = rows
            return np.asarray(firsts + bits)

        shown: Array = (firsts[watched, None] + np.arange(2)).ravel()
        found = []
        if batched := self.point.batched:
            chances = example_chances(problem)
            examples = rng.choice(len(chances), 2 * m, p=chances)
            for rows in chunks(len(picks), (self.point.fit_cells + m) // 4):
                tables = batched.fit_each(
                    examples[chosen(picks[rows])], problem, streams.coins
                ).tables
                found.append(tables[:, examples[shown] % len(problem.labels)])
        else:
            supersample = problem.draw(2 * m, rng)
            for row in picks:
                (places,) = chosen(row[None])
                output = self.point.learner.fit(supersample.only(places), streams.coins)
                found.append(output.predict(supersample.x[shown]) > 0)
        return np.vstack(found).reshape(len(picks), -1, 2)


def _obstacle(point: Point, trials: int) -> Number | None:
    if point.problem.loss != ZERO_ONE:
        return unavailable("foreign", "needs predictions of ±1")
    name, cells = ("m", point.m) if point.by_counts else ("m·n", point.m * point.n)
    if cells > limits.SUPERSAMPLE_CELLS:
        return too_large(f"{name} is above {limits.SUPERSAMPLE_CELLS:,}")
    if trials < limits.BRACKET_TRIALS:
        reason = f"needs at least {limits.BRACKET_TRIALS} trials"
        return unavailable("few_trials" if trials else "no_trials", reason)
    return None


def _balanced(count: int, pairs: int, rng: Rng) -> Array:
    """Each column has as many 0s as 1s, and each row is a uniform selector."""
    return rng.permuted(np.tile(np.arange(count, dtype=np.int8)[:, None] % 2, pairs), axis=0)
