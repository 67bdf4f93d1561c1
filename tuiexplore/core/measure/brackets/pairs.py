"""What a pair's two predictions reveal of its selector: `gap.fcmi`, and ends for the pair CMI.

All the pairs of a supersample share its fits.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import scipy

from tuiexplore.core.measure.budget import Effort, auxiliary_fits, too_large_to_draw
from tuiexplore.core.measure.ends import End, mean_end, moments
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns, Rng, chunks, histograms
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.problems.tally import example_chances
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results import intervals
from tuiexplore.core.results.intervals import unseen_chance
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.specs import limits

USUAL_SELECTORS = 32
_FEWEST_SELECTORS, _MOST_ROUNDS, _MOST_FITS = 16, 4, 2**15
_FEWEST_FOR_ENDS = 8
_WATCHED = 1024
"""The most pairs of a supersample whose predictions are recorded."""
_IDS = ("gap.fcmi", "pair_cmi")
ASSUMPTION = "the high end assumes that supersamples too rare to be drawn reveal little more"


@dataclass(frozen=True)
class Pairs(Task):
    """A task whose draw is one supersample, with a few rounds of selectors fitted on it.

    Each round gives a value of `gap.fcmi`. The ends pool the rounds, in two independent halves.
    """

    selectors: int
    """The number of selectors in each round."""
    rounds: int = 1
    is_fixed: bool = field(default=False, compare=False)
    """Whether the user chose its size, which a limit on fits then cannot cut."""

    kind = "pairs"
    low_priority = True
    fewest = _FEWEST_FOR_ENDS

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if obstacle := _obstacle(point, effort):
            yield Obstacle(_IDS, obstacle)
            return
        cells = 3 * point.fit_cells + 2 * point.m
        fits = min(auxiliary_fits(point, effort.trials, cells), _MOST_FITS)
        task = cls.of_fits(point, fits, effort.selectors or USUAL_SELECTORS, effort)
        if task.wanted < _FEWEST_FOR_ENDS:
            few = unavailable("few_trials", f"needs at least {_FEWEST_FOR_ENDS} supersamples")
            yield Obstacle(["pair_cmi"], few)
        yield task

    @classmethod
    def of_fits(cls, point: Point, fits: int, selectors: int, effort: Effort | None = None) -> Self:
        """Return a task that makes about this many fits, unless `effort` fixes its size.

        It aims at 16 supersamples, and has more once the number of rounds is at its maximum.
        """
        supersamples = effort and effort.supersamples
        is_fixed = bool(supersamples or (effort and effort.selectors))
        rounds = 1 if is_fixed else min(max(fits // (16 * selectors), 1), _MOST_ROUNDS)
        if point.m < selectors.bit_length():  # A round has every selector, and is one half.
            selectors, rounds = 2**point.m, 2
        draws = supersamples or max(fits // (selectors * rounds), cls.fewest)
        return cls(point, draws, selectors, rounds, is_fixed)

    def within(self, fits: float) -> Self:
        if self.fits <= fits or self.is_fixed:
            return self
        has_room = fits >= self.fewest * USUAL_SELECTORS
        return self.of_fits(
            self.point, int(fits), USUAL_SELECTORS if has_room else _FEWEST_SELECTORS
        )

    @property
    def gives(self) -> tuple[str, ...]:
        return _IDS if self.wanted >= _FEWEST_FOR_ENDS else _IDS[:1]

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.selectors}|{self.rounds}"

    @property
    def fits_per_draw(self) -> int:
        return self.selectors * self.rounds

    @cached_property
    def size(self) -> float:
        return self.fits_per_draw * (self.point.fit_cells + self.point.m)

    @property
    def cells(self) -> int:
        return 2**19

    def draw(self, size: int, streams: Streams) -> Columns:
        found = np.transpose([self._of_supersample(streams) for _ in range(size)])
        return dict(zip(("fcmi", "low", "high"), found, strict=True))

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        if len(columns["fcmi"]) < 2:
            return {}
        every = "all " if self._has_every_selector else ""
        count = len(columns["fcmi"])
        note = f"with {every}{self.selectors} selectors, on {count:,} supersamples"
        mean = intervals.mean(columns["fcmi"], level, most=math.sqrt(2 * math.log(2)))
        return {"gap.fcmi": mean.noted(note)}

    def ends(self, columns: Columns, chance: float) -> Iterator[End]:
        if len(columns["low"]) >= _FEWEST_FOR_ENDS:
            yield mean_end("pair_cmi", "low", moments(columns["low"]), chance)
            # Pairs that reveal their selector may be too rare to have been drawn.
            reach = math.log(2) / min(self.point.m, _WATCHED)
            high = mean_end("pair_cmi", "high", moments(columns["high"]), chance, reach)
            if self.point.is_external:
                # So may a run of unknown code that reveals every selector.
                runs = len(columns["high"]) * self.fits_per_draw
                rare = unseen_chance(runs, 1 - chance) * math.log(2)
                high = high._replace(value=high.value + rare)
            yield high

    @property
    def _has_every_selector(self) -> bool:
        return self.point.m < self.selectors.bit_length()

    def _of_supersample(self, streams: Streams) -> tuple[float, float, float]:
        """Draw a supersample, and return `gap.fcmi` and two estimates of the pair CMI.

        The first estimate is biased down, and the second up.
        """
        watched = streams.data.choice(self.point.m, min(self.point.m, _WATCHED), replace=False)
        parts = self._picks(len(watched), streams.data)
        picks = np.vstack(parts)
        shown, kinds = _numbered(self._predictions(watched, picks, streams), self.point.problem)
        cells = np.split(2 * shown + picks, np.cumsum([*map(len, parts)])[:-1])
        # [part, pair, the two predictions, selector]
        counts = np.array([histograms(part.T, 2 * kinds) for part in cells])
        counts = counts.reshape(len(parts), len(watched), kinds, 2)

        rounds = counts.reshape(self.rounds, -1, *counts.shape[1:]).sum(axis=1)
        halves = np.array([counts[0::2].sum(axis=0), counts[1::2].sum(axis=0)])
        decoder = (halves + 0.5) / (halves + 0.5).sum(axis=3, keepdims=True)
        held_out = math.log(2) + (halves * np.log(decoder[::-1])).sum() / halves.sum()
        fcmi = np.sqrt(2 * _plug_in(rounds)).mean()
        return float(fcmi), float(held_out), float(_plug_in(halves.sum(axis=0)).mean())

    def _picks(self, pairs: int, rng: Rng) -> list[Array]:
        """Draw independent sets of selectors, one to a row, for the two halves in turn."""
        if self._has_every_selector:
            return 2 * [(np.arange(2**pairs)[:, None] >> np.arange(pairs) & 1).astype(np.int8)]
        first = self.selectors // 4 * 2
        sizes = self.rounds * [first, self.selectors - first]
        return [_balanced(size, pairs, rng) for size in sizes]

    def _predictions(self, watched: Array, picks: Array, streams: Streams) -> Array:
        """Return the predicted classes, indexed [selector, watched pair, member], with −1 as 0."""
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
                found.append(np.maximum(output.predict(supersample.x[shown]), 0))
        return np.vstack(found).astype(np.int16).reshape(len(picks), -1, 2)


def _numbered(predictions: Array, problem: Problem) -> tuple[Array, int]:
    """Encode each pair's two predictions as one integer, and return the number of codes too."""
    classes = problem.distribution.class_count
    both = classes * predictions[..., 0] + predictions[..., 1]
    if classes == 2:
        return both, 4
    ranks = scipy.stats.rankdata(both, "dense", axis=0).astype(int) - 1
    return ranks, int(ranks.max()) + 1


def _plug_in(counts: Array) -> Array:
    """Return the plug-in MI of counts [..., predictions, selector], for a fair selector."""
    joint = counts / counts.sum(axis=(-2, -1), keepdims=True)
    terms = scipy.special.rel_entr(joint, joint.mean(axis=-1, keepdims=True))
    return np.asarray(np.maximum(terms.sum(axis=(-2, -1)), 0))


def _obstacle(point: Point, effort: Effort) -> Number | None:
    if not point.problem.has(Trait.CLASSES):
        return unavailable("foreign", "needs predictions that are classes")
    if obstacle := too_large_to_draw(point):
        return obstacle
    if effort.trials < limits.BRACKET_TRIALS and not effort.supersamples:
        reason = f"needs at least {limits.BRACKET_TRIALS} trials, or a number of supersamples"
        return unavailable("few_trials" if effort.trials else "no_trials", reason)
    return None


def _balanced(count: int, pairs: int, rng: Rng) -> Array:
    """Draw `count` uniform selectors as rows, so that each column has as many 0s as 1s."""
    return rng.permuted(np.tile(np.arange(count, dtype=np.int8)[:, None] % 2, pairs), axis=0)
