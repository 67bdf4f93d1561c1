"""The Rademacher complexity of a listed class, with an exact maximum in each draw."""

from dataclasses import dataclass
from functools import cached_property

from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import NO_TRIALS, Obstacle, Offers, Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import NotApplicable, Number, estimate

_MOST_DRAWS = 1000


def _outputs_a_member(point: Point) -> bool:
    """Return whether the learner's output is known to be in a listed class."""
    facts = point.facts
    stated = not any(isinstance(fact, NotApplicable) for fact in (facts.vc, facts.log_class_size))
    return stated and point.learner.listed_class(point.problem) is not None


@dataclass(frozen=True)
class Rademacher(Task):
    """A task whose draw is the class's best correlation with random signs on one sample."""

    kind = "rademacher"

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if _outputs_a_member(point):
            task = cls(point, min(effort.trials, _MOST_DRAWS))
            yield task if effort.trials else Obstacle(task.gives, NO_TRIALS)

    @property
    def gives(self) -> tuple[str, ...]:
        return ("gap.rademacher",)

    @property
    def fits_per_draw(self) -> float:
        return 0

    @cached_property
    def size(self) -> float:
        return self.point.trial_cells

    def draw(self, size: int, streams: Streams) -> Columns:
        problem, m = self.point.problem, self.point.m
        members = self.point.learner.listed_class(problem)
        assert members is not None
        seen = Tally.draw(problem, m, size, streams.data).seen
        signs = 2.0 * streams.data.binomial(seen, 0.5) - seen
        best = 2 * members.positive_sums(signs, problem.domain).max(axis=1) - signs.sum(axis=1)
        return {"best": best / m}

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        mean = intervals.mean(columns["best"], level, least=-1)
        value, low, high = (max(each or 0, 0) for each in (mean.value, *mean.span))
        return {"gap.rademacher": estimate(value, low, high, mean.trials)}
