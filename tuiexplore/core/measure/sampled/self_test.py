"""A few fits of a user's learner, to test that it is repeatable and that its facts are true."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from tuiexplore.core.learners.plugin.blind_to_order import OrderBlindPlugin
from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.problems import Sample
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.specs import limits

UNREPEATABLE = (
    "the same sample and coins gave two hypotheses, so the learner keeps state or has randomness "
    "that does not come from rng, and a seed does not repeat its numbers"
)
_COMPARED_POINTS = 500
_SELF_TESTS, _TESTED_SIZE = 3, 1000


@dataclass(frozen=True)
class SelfTest(Task):
    """A task that fits one sample twice with the same coins, and another sample in between."""

    kind = "self_test"

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        yield from self_tests(point, effort.tested_at, effort.trials)

    @property
    def gives(self) -> tuple[str, ...]:
        return ()

    @property
    def fits_per_draw(self) -> float:
        return 7 if isinstance(self.point.learner, OrderBlindPlugin) else 3

    def serves(self, ids: Collection[str]) -> bool:
        return True

    def draw(self, size: int, streams: Streams) -> Columns:
        return {"repeated": np.array([self._repeats(streams) for _ in range(size)])}

    def withholds(self, columns: Columns) -> dict[str, Number]:
        """Withhold the rows that assume a repeatable learner, if a fit did not repeat."""
        if columns["repeated"].all():
            return {}
        return dict.fromkeys(
            ("mi", "prediction_cmi", "replicability"), unavailable("unrepeatable", UNREPEATABLE)
        )

    def _repeats(self, streams: Streams) -> bool:
        problem, m = self.point.problem, self.point.m
        sample, other = problem.draw(m, streams.data), problem.draw(m, streams.data)
        fresh = problem.draw(min(_COMPARED_POINTS, 1 + 10**6 // problem.n), streams.fresh)
        seed = int(streams.coins.integers(2**62))

        def predictions(fitted: Sample) -> Array:
            return self.point.learner.fit(fitted, generator(seed, "")).predict(fresh.x)

        if isinstance(learner := self.point.learner, OrderBlindPlugin):
            shuffles = generator(seed, "order")
            for _ in range(2):
                learner.in_either_order(sample, fresh.x, shuffles)
        first, _, again = map(predictions, (sample, other, sample))
        return np.array_equal(first, again)


def self_tests(point: Point, sweep: tuple[int, ...], trials: int) -> list[Task]:
    """Return self-tests of a user's learner at a small and a middling m of the sweep.

    The whole sweep shares them. Without trials, they run only if the learner claims to be
    consistent.
    """
    learner, problem = point.learner, point.problem
    if not isinstance(learner, Plugin):
        return []
    least = min(sweep)
    sizes = {least, max((m for m in sweep if m <= _TESTED_SIZE), default=least)}
    if not trials:
        if point.facts.consistent is not True:
            return []
        sizes = {min(m, _TESTED_SIZE) for m in sizes}
    return [
        SelfTest(replace(point, m=m), _SELF_TESTS)
        for m in sorted(sizes)
        if learner.memory(problem, m) <= limits.TRIAL_BYTES
    ]
