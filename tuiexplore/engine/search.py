"""Finds the least m at which a learner fails no more often than δ."""

from collections.abc import Callable
from dataclasses import replace

from tuiexplore.core import limits, samples
from tuiexplore.core.exact.solution import Solving
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.facts import NotApplicable
from tuiexplore.core.point import Point
from tuiexplore.core.rows import Number, Report, Row, unavailable
from tuiexplore.core.tasks import Task
from tuiexplore.core.trials import Trials
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler

_RESOLUTION = 1.02
# Unless told how far to go, the search stops where one m would cost more than this, by formula.
_PATIENCE_NANOSECONDS = 2e10


def samples_report(
    experiment: Experiment, pool: Pool, ceiling: int | None, status: Callable[[str], None]
) -> Report:
    search, rows = _Search(Scheduler(pool), ceiling, status), []
    try:
        for point in dict.fromkeys(replace(point, m=1) for point in experiment.points):
            found = [search.simulated(point, experiment.trials)]
            if experiment.exact_limit and _solving(point):
                solved = search.solved(point)
                found = [number for number in (*found, solved) if number.value] or [solved]
            where = point.where._replace(m=None)
            rows += [Row(where, "measured", number) for number in found]
            rows += [Row(where, id, number) for id, number in samples.promised(point).items()]
    finally:
        search.scheduler.close()
    return Report(experiment.resolved() | {"m": ceiling and [ceiling]}, rows, command="samples")


def _solving(point: Point) -> Task | None:
    """The task that gives the chance of failure exactly, if the learner has one."""
    solutions = (each for each in point.learner.solutions(point) if "failure" in each.ids)
    return next((Solving(point, 1, each) for each in solutions), None)


class _Search:
    def __init__(
        self, scheduler: Scheduler, ceiling: int | None, status: Callable[[str], None]
    ) -> None:
        self.scheduler, self._ceiling, self._status = scheduler, ceiling, status

    def solved(self, point: Point) -> Number:
        return self._least(point, lambda m: _solving(replace(point, m=m)), resolution=1)

    def simulated(self, point: Point, trials: int) -> Number:
        def task(m: int) -> Task | None:
            cost = point.learner.cost(point.problem, m)
            patient = m == 1 or self._ceiling or trials * cost.nanoseconds <= _PATIENCE_NANOSECONDS
            fits = patient and cost.bytes <= limits.TRIAL_BYTES
            return Trials(replace(point, m=m), trials) if fits else None

        least = point.learner.facts(point.problem, 1).least_risk
        if (
            not isinstance(least, NotApplicable)
            and least > (point.noise + point.epsilon) * 1.000001
        ):
            return unavailable(f"no m is enough, since the best member's risk is {least:.3g}")
        if not trials:
            return unavailable("needs trials, and none were asked for")
        return self._least(point, task, _RESOLUTION)

    def _least(self, point: Point, task: Callable[[int], Task | None], resolution: float) -> Number:
        """Doubles m, then bisects."""
        failures: dict[int, Number] = {}

        def tried(*sizes: int) -> bool:
            tasks = [each for each in map(task, sizes) if each]
            self._status(f"{point.learner.spec}: trying m = {', '.join(map(str, sizes))}")
            self.scheduler.want(tasks)
            while self.scheduler.busy:
                self.scheduler.step(timeout=0.2)
            for each in tasks:
                columns = self.scheduler.store.columns(each)
                assert columns is not None
                failures[each.point.m] = each.numbers(columns, 0.95)["failure"]
            return bool(tasks)

        top, m = self._ceiling or limits.SAMPLE_SIZE, 1
        while tried(m) and m < top and failures[m].value and failures[m].span[1] > point.delta:
            m = min(2 * m, top)
        while sizes := {
            (short + enough) // 2
            for short, enough in samples.boundaries(failures, point.delta)
            if enough and enough > max(short + 1, resolution * short)
        }:
            if not tried(*sorted(sizes)):
                break
        found = samples.measured(failures, point.delta)
        if (
            found.value is None
            and failures[last := max(failures)].value
            and last < limits.SAMPLE_SIZE
        ):
            return found._replace(note=f"{found.note}; -m sets how far to search")
        return found
