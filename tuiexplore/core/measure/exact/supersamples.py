"""Conditional mutual information. Given a supersample it is exact, from all 2^m selectors."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from tuiexplore import information
from tuiexplore.core.learners.compressing import Compressing
from tuiexplore.core.learners.order_blind import Choices
from tuiexplore.core.measure.budget import Effort, as_cases, over_exact_limit, too_large
from tuiexplore.core.measure.exact import coins
from tuiexplore.core.measure.exact.channel import Entries
from tuiexplore.core.measure.exact.enumeration import enumeration_obstacle
from tuiexplore.core.measure.exact.summation import Pause, Summation
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics import multisets
from tuiexplore.core.numerics.arrays import (
    Array,
    Columns,
    as_words,
    beyond_rounding,
    chunks,
    histograms,
)
from tuiexplore.core.numerics.grouping import Catalogue, as_keys, grouped
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally, example_chances
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import NotApplicable, Number, exact, unavailable
from tuiexplore.core.specs import limits

_IDS = ("cmi", "prediction_cmi")
_FEWEST = 16


def supersample_obstacle(point: Point, effort: Effort) -> Number | None:
    """Return why even a few supersamples are too expensive to sum over, or else None."""
    if point.m > limits.SELECTOR_BITS or not _selectors_fit(point):
        return too_large(f"a supersample has 2^{point.m} selectors")
    selectors = 2.0**point.m
    cases = max(selectors, as_cases(_FEWEST * selectors, point.fit_cells + point.m))
    return over_exact_limit(cases, effort.exact_limit)


def _selectors_fit(point: Point) -> bool:
    """Whether the outputs of one supersample fit in memory."""
    branches = point.by_counts.branches(point.problem) if point.by_counts else 1
    per_selector = 100 * branches + (point.problem.support_size or 0) / 4
    return bool(2**point.m * per_selector <= 2 * limits.ENUMERATION_BYTES)


@dataclass(frozen=True)
class AllSupersamples(Summation):
    """A task that gives the exact CMI, by summing over every multiset of unordered pairs."""

    kind = "all supersamples"

    @classmethod
    def is_possible(cls, point: Point, effort: Effort) -> bool:
        """Return whether the learner runs on counts, and the sum is within every limit."""
        if point.m > limits.SELECTOR_BITS or not (point.by_counts and _selectors_fit(point)):
            return False
        task = cls(point, 1)
        cases = max(task.selectors, as_cases(task.selectors, point.fit_cells))
        return cases <= effort.exact_limit and effort.trials + task.fits <= effort.fits

    @property
    def gives(self) -> tuple[str, ...]:
        return _IDS

    @property
    def cases(self) -> float:
        kinds = self.point.problem.example_kinds
        return multisets.how_many(self.point.m, kinds * (kinds + 1) // 2)

    @property
    def selectors(self) -> float:
        """The number of selectors over all the supersamples, with 2^m for each."""
        return self.cases * 2.0**self.point.m

    @property
    def fits_per_draw(self) -> float:
        return self.selectors * (2 if self.point.is_external else 1)

    def summed(self, pause: Pause | None, must_pause: Callable[[], bool]) -> Columns | Pause:
        point, chances = self.point, example_chances(self.point.problem)
        pairs = np.stack(np.triu_indices(len(chances)), axis=1)
        pair_chances = chances[pairs].prod(axis=1) * np.where(pairs[:, 0] == pairs[:, 1], 1, 2)
        done, totals = (pause.cases, pause.sums["totals"]) if pause else (0, np.zeros(2))
        for draws, logs in multisets.as_draws(point.m, pair_chances, _batch(point), skip=done):
            totals = totals + _cmi_of_supersamples(point, pairs[draws]) @ np.exp(logs)
            done += len(draws)
            if done < self.cases and must_pause():
                return Pause(done, {"totals": totals})
        return dict(zip(_IDS, totals[:, None], strict=True))

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        return {id: exact(beyond_rounding(columns[id][0])) for id in _IDS}


@dataclass(frozen=True)
class DrawnSupersamples(Task):
    """A task that estimates the CMI without bias, as a mean over drawn supersamples."""

    kind = "supersamples"
    exhaustive = True
    fewest = _FEWEST

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        """Offer all supersamples if the exact limit allows, or else what a tenth of it allows."""
        if AllSupersamples.is_possible(point, effort):
            yield AllSupersamples(point, 1)
            return
        of_samples = enumeration_obstacle(point, effort)
        if point.learner.randomised and of_samples and of_samples.reason == "not_enumerable":
            yield Obstacle(["cmi"], of_samples)
        if (obstacle := supersample_obstacle(point, effort)) or not effort.trials:
            yield Obstacle(_IDS, obstacle or NO_TRIALS)
            return
        each = as_cases(2.0**point.m, point.fit_cells + point.m)
        yield cls(point, min(effort.trials, max(_FEWEST, int(effort.exact_limit / 10 / each))))

    @property
    def gives(self) -> tuple[str, ...]:
        return _IDS

    @property
    def fits_per_draw(self) -> float:
        """One fit for each selector, or two orders for a user's order-blind learner."""
        return 2.0**self.point.m * (2 if self.point.is_external and self.point.batched else 1)

    @cached_property
    def size(self) -> float:
        return self.fits_per_draw * self.point.fit_cells

    @property
    def cells(self) -> int:
        return super().cells << self.point.m

    def draw(self, size: int, streams: Streams) -> Columns:
        point = self.point
        if point.by_counts or (point.batched and not point.learner.randomised):
            chances = example_chances(point.problem)
            drawn = streams.data.choice(len(chances), (size, point.m, 2), p=chances)
            starts = range(0, size, batch := _batch(point))
            values = np.hstack([_cmi_of_supersamples(point, drawn[i : i + batch]) for i in starts])
        else:
            values = np.transpose([_by_fitting(point, streams) for _ in range(size)])
        return dict(zip(_IDS, values.round(11), strict=True))

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        note = "exact for each supersample, and averaged over drawn ones"
        point = self.point
        size = point.facts.log_class_size
        most = min(point.m * math.log(2), math.inf if isinstance(size, NotApplicable) else size)
        return {
            id: unavailable("not_enumerable", "needs outputs that can be told apart, and no coins")
            if np.isnan(columns[id]).any()
            else intervals.skewed_mean(columns[id], level, most).noted(note)
            for id in _IDS
        }


def _batch(point: Point) -> int:
    """Return how many supersamples to process at once."""
    return max(1, (1 << 18) // (point.fit_cells << point.m))


def _cmi_of_supersamples(point: Point, supersamples: Array) -> Array:
    """Return the CMI and the prediction CMI (rows) given each supersample (columns).

    `supersamples` holds the indices of examples, as [supersample, pair, member].
    """
    count, selectors = len(supersamples), 1 << point.m
    catalogue = Catalogue()
    outputs, log_chances, distinct = _outputs(point, supersamples, catalogue)
    owner = np.arange(count).repeat(selectors)
    keys = owner[:, None] * len(catalogue) + outputs

    entries = Entries.of(keys, log_chances, distinct)
    weights = np.exp(entries.logs) / selectors
    found, law = grouped(entries.outputs, weights)
    owners, ids = np.divmod(found, len(catalogue))
    cmi = np.bincount(owners, scipy.special.entr(law))
    cmi += np.bincount(owner[entries.samples], weights * entries.logs)

    # Outputs that agree on the supersample's points are one prediction.
    points = len(point.problem.labels)
    seen = np.packbits(histograms(supersamples.reshape(count, -1) % points, points) > 0, axis=1)
    shown = np.column_stack(
        [owners.astype(np.uint64), as_words(catalogue.rows()[ids] & seen[owners])]
    )
    _, first, predictions = np.unique(as_keys(shown), return_index=True, return_inverse=True)
    if point.learner.randomised:
        # A choice that is not found has no chance, so any prediction will do for it.
        each = predictions.take(np.searchsorted(found, keys), mode="clip")
        jumps = coins.jumps(each, log_chances, np.full(len(each), 1 / selectors))
        which, levels, lengths = coins.steps(*grouped(*jumps))
        terms = scipy.special.entr(levels) * lengths
        predicted = np.bincount(owners[first][which], terms, minlength=count)
    else:
        predicted = np.bincount(owners[first], scipy.special.entr(np.bincount(predictions, law)))
    return np.maximum([cmi, predicted], 0)


def _outputs(point: Point, supersamples: Array, catalogue: Catalogue) -> tuple[Array, Array, bool]:
    """Return the learner's output ids, their log chances, and whether they are distinct.

    The arrays have a row for each selector of each supersample in turn.
    """
    m, pairs = point.m, np.arange(point.m)
    outputs, logs = [], []
    for rows in chunks(len(supersamples) << m, point.fit_cells // 4):
        cases = np.arange(rows.start, rows.stop)[:, None]
        examples = supersamples.ravel()[2 * (m * (cases >> m) + pairs) + (cases >> pairs & 1)]
        choices = _choices(point, examples)
        outputs.append(choices.ids(catalogue.ids, len(cases)))
        logs.append(np.broadcast_to(choices.log_chances, outputs[-1].shape))
    return np.concatenate(outputs), np.concatenate(logs), choices.distinct


def _choices(point: Point, examples: Array) -> Choices:
    if point.by_counts:
        return point.by_counts.choices(Tally.of_examples(examples, point.problem))
    assert point.batched is not None and not point.learner.randomised
    fits = point.batched.fit_each(examples, point.problem, generator(0, "unused"))
    return Choices(fits.tables[:, None], np.zeros((1, 1)))


def _by_fitting(point: Point, streams: Streams) -> tuple[float, float]:
    """Draw one supersample of any distribution, and return its CMI and prediction CMI.

    Every selector is fitted with the same coins. The CMI is NaN if the learner is randomised, or
    its outputs cannot be told apart.
    """
    problem, m = point.problem, point.m
    x, y = problem.draw(2 * m, streams.data)[:2]
    seed, pairs = int(streams.coins.integers(2**62)), np.arange(m)
    learner, signs = point.learner, problem.loss.labels == "signs"
    unused = None if learner.randomised else generator(seed, "")

    def described(hypothesis: Hypothesis) -> tuple[Hashable, bytes]:
        guesses = hypothesis.predict(x)
        shown = np.packbits(guesses > 0) if signs else guesses.round(11) + 0.0
        return None if learner.randomised else problem.identify(hypothesis), shown.tobytes()

    found, by_kept = [], dict[bytes, tuple[Hashable, bytes]]()
    for selector in range(1 << m):
        picked = 2 * pairs + (selector >> pairs & 1)
        sample = Sample(x[picked], y[picked], problem)
        if not isinstance(learner, Compressing):
            found.append(described(learner.fit(sample, unused or generator(seed, ""))))
            continue
        kept, side = learner.compress(sample)
        key = picked[kept].tobytes()  # Many selectors keep the same examples.
        if side is not None or key not in by_kept:
            by_kept[key] = described(learner.reconstruct(sample.only(kept), side))
        found.append(by_kept[key])
    outputs, predictions = zip(*found, strict=True)
    return math.nan if None in outputs else _entropy(outputs), _entropy(predictions)


def _entropy(equally_likely: Collection[Hashable]) -> float:
    counts = np.array(list(Counter(equally_likely).values()))
    return information.entropy(counts / len(equally_likely))
