"""Replace-one stability: how much a loss can change when one training example is replaced."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tuiexplore.core.bounds.evaluation import value_of
from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.learners.batched import Batched
from tuiexplore.core.measure.budget import Effort, auxiliary_fits, too_large_to_draw
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams, generator, position
from tuiexplore.core.problems.tally import draw_examples
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import NotApplicable, Number, unavailable
from tuiexplore.core.specs import limits

_TAIL_BOUND = "gap_quantile.uniform_stability"
_NEEDS_NO_COINS = unavailable("assumption", "needs a learner that uses no coins")
_NEEDS_A_RANGE = unavailable("assumption", "needs a bounded loss")
_FEWEST, _MOST_ONE_BY_ONE = 8, 200


@dataclass(frozen=True)
class ReplaceOne(Task):
    """A task whose draw is D, the largest change in a loss when one example is replaced.

    The two samples are fitted with the same coins.
    """

    kind = "replace_one"
    low_priority = True
    fewest = _FEWEST

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if _has_stated_stability(point):
            return
        if point.learner.randomised and not isinstance(point.facts.stability, NotApplicable):
            yield Obstacle([_TAIL_BOUND], _NEEDS_NO_COINS)
        if point.loss.range is None:
            yield Obstacle(["replace_one"], _NEEDS_A_RANGE)
        elif obstacle := too_large_to_draw(point) or (None if effort.trials else NO_TRIALS):
            yield Obstacle(["replace_one"], obstacle)
        else:
            yield cls(point, _draws(point, effort.trials))

    @property
    def gives(self) -> tuple[str, ...]:
        return ("replace_one",)

    @property
    def fits_per_draw(self) -> float:
        return 2

    @cached_property
    def size(self) -> float:
        return self.cells

    @property
    def cells(self) -> int:
        return _cells(self.point)

    def draw(self, size: int, streams: Streams) -> Columns:
        if (batched := self.point.batched) and not self.point.is_external:
            return {"change": self._changes_in_batch(batched, size, streams)}
        changes, coins = np.transpose([self._change(streams) for _ in range(size)])
        return {"change": changes, "used coins": coins}

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point, changes = self.point, columns["change"]
        if (ends := point.loss.range) is None:
            return {"replace_one": _NEEDS_A_RANGE}
        if point.loss.labels:
            number = intervals.proportion(int(changes.sum()), len(changes), level)
        else:
            number = intervals.mean(changes, level, most=ends[1] - ends[0])
        if not _is_listed(point):
            seen = f"the sample, its replacement and {_fresh_points(point):,} fresh points"
            number = number.noted(f"the largest change is taken over {seen}")
        return {"replace_one": number}

    def _change(self, streams: Streams) -> tuple[float, bool]:
        """Return one draw of D, and whether the learner used its coins."""
        point, problem, m = self.point, self.point.problem, self.point.m
        drawn, seed = problem.draw(m + 1, streams.data), int(streams.coins.integers(2**62))
        replaced = np.arange(m)
        replaced[streams.data.integers(m)] = m
        coins = [generator(seed, "") for _ in range(2)]
        unused = position(coins[0])
        samples = drawn.only(np.arange(m)), drawn.only(replaced)
        fits = [*map(point.learner.trial, samples, coins)]
        if _is_listed(point):
            first, second = (problem.listed_losses(fit.hypothesis, point.loss) for fit in fits)
            first, second = first[problem.chances > 0], second[problem.chances > 0]
        else:
            fresh = problem.draw(_fresh_points(point), streams.fresh)
            x, y = np.concatenate([drawn.x, fresh.x]), np.concatenate([drawn.y, fresh.y])
            first, second = (point.loss.of(fit.hypothesis.predict(x), y) for fit in fits)
        used_coins = any(position(each) != unused for each in coins)  # Predicting may use them too.
        return float(np.abs(1.0 * first - second).max()), used_coins

    def _changes_in_batch(self, learner: Batched, size: int, streams: Streams) -> Array:
        """Return `size` draws of D, which under the 0-1 loss is whether truth tables differ."""
        problem, m, rng = self.point.problem, self.point.m, streams.data
        examples, seed = draw_examples(problem, (size, m), rng), int(streams.coins.integers(2**62))
        before = learner.fit_each(examples, problem, generator(seed, "")).tables
        examples[np.arange(size), rng.integers(m, size=size)] = draw_examples(problem, (size,), rng)
        after = learner.fit_each(examples, problem, generator(seed, "")).tables
        return np.asarray(((before != after) & (problem.chances > 0)).any(axis=1))


@dataclass(frozen=True)
class StabilityTest(ReplaceOne):
    """A task that tests the stability that a user's learner states, by drawing D.

    It runs whichever rows are wanted, and raises an error if a draw exceeds the stated value.
    """

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if not _has_stated_stability(point):
            return
        if obstacle := too_large_to_draw(point):
            yield Obstacle(["replace_one", _TAIL_BOUND], obstacle)
        else:
            yield cls(point, _draws(point, effort.trials))

    @property
    def gives(self) -> tuple[str, ...]:
        """The row of D, and the tail bound of uniform stability.

        That bound needs a learner without coins, and only a fit shows whether it uses them.
        """
        return "replace_one", _TAIL_BOUND

    def serves(self, ids: Collection[str]) -> bool:
        return True

    def draw(self, size: int, streams: Streams) -> Columns:
        point, drawn = self.point, super().draw(size, streams)
        stated, seen = point.facts.stability, float(drawn["change"].max())
        assert not isinstance(stated, NotApplicable)
        least, most = point.loss.range or (0, 1)
        if seen > stated * (1 + 1e-9) + 1e-12 * (most - least):
            raise point.learner.fault(
                f"{point.learner.spec} states a stability of {stated:.6g}, but replacing one "
                f"example changed a loss by {seen:.6g} (on {point.problem.distribution.spec}, at "
                f"n = {point.n}, m = {point.m}). Raise it, or remove it."
            )
        return drawn

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        point = self.point
        tail = _NEEDS_NO_COINS
        if not columns["used coins"].any():
            tail = value_of(BOUNDS[_TAIL_BOUND], point.settings, point.facts, {})
        return super().numbers(columns, level) | {_TAIL_BOUND: tail}


def _has_stated_stability(point: Point) -> bool:
    """Return whether the learner is a user's, and states its stability."""
    return point.is_external and not isinstance(point.facts.stability, NotApplicable)


def _is_listed(point: Point) -> bool:
    return bool(point.problem.support_size) or point.problem.has(Trait.OWN_LABELS)


def _fresh_points(point: Point) -> int:
    return min(1000, limits.SUPERSAMPLE_CELLS // point.n)


def _cells(point: Point) -> int:
    """Return roughly how many numbers one draw handles."""
    if point.batched:
        return 2 * (point.fit_cells + point.m)
    scored = point.problem.domain.size or point.m + _fresh_points(point)
    return 2 * (point.fit_cells + point.n * scored)


def _draws(point: Point, trials: int) -> int:
    most = trials if point.batched and not point.is_external else min(trials // 2, _MOST_ONE_BY_ONE)
    return max(min(auxiliary_fits(point, trials, _cells(point)), most), _FEWEST)
