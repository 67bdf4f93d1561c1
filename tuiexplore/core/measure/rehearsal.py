"""A few fits of a user's learner, which test what it takes for granted and what it states."""

from dataclasses import dataclass, replace

import numpy as np

from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Task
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
_REHEARSALS, _REHEARSED_SIZE = 3, 1000


@dataclass(frozen=True)
class Rehearsal(Task):
    """Fits one sample twice with the same coins, and another sample in between."""

    kind = "rehearsal"

    @property
    def gives(self) -> tuple[str, ...]:
        return ()

    @property
    def nanoseconds(self) -> float:
        return 3 * self.point.learner.cost(self.point.problem, self.point.m).nanoseconds

    def draw(self, size: int, streams: Streams) -> Columns:
        return {"repeated": np.array([self._repeats(streams) for _ in range(size)])}

    def withholds(self, columns: Columns) -> dict[str, Number]:
        """These take it that the sample and the coins decide the output."""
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
            hypothesis, _ = self.point.learner.trial(fitted, generator(seed, ""))
            return hypothesis.predict(fresh.x)

        self.point.learner.rehearse(sample, fresh.x, generator(seed, "order"))
        first, _, again = map(predictions, (sample, other, sample))
        return np.array_equal(first, again)


def rehearsals(point: Point, sweep: tuple[int, ...], trials: int) -> list[Task]:
    """At a small and a middling m, for the whole sweep. Without trials, only to test a fact."""
    learner, problem = point.learner, point.problem
    if not learner.rehearsed:
        return []
    least = min(sweep)
    sizes = {least, max((m for m in sweep if m <= _REHEARSED_SIZE), default=least)}
    if not trials:
        if point.facts.consistent is not True:
            return []
        sizes = {min(m, _REHEARSED_SIZE) for m in sizes}
    return [
        Rehearsal(replace(point, m=m), _REHEARSALS)
        for m in sorted(sizes)
        if learner.cost(problem, m).bytes <= limits.TRIAL_BYTES
    ]
