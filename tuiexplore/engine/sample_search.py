"""Finds the least m at which a learner fails no more often than δ."""

from collections.abc import Callable
from dataclasses import replace

from tuiexplore.core.analyses import sample_complexity
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.plan import NO_TRIALS
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.rehearsal import rehearsals
from tuiexplore.core.measure.trials import Trials
from tuiexplore.core.results.numbers import NotApplicable, Number, exact, unavailable
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler

_RESOLUTION = 1.02
_REHEARSED_SIZES = (8, 64)
# Unless told how far to go, the search stops where one m would cost more than this, by formula.
_PATIENCE_NANOSECONDS = 2e10

Status = Callable[[str], None]


def samples_report(
    experiment: Experiment, pool: Pool, ceiling: int | None, status: Status
) -> Report:
    scheduler, rows = Scheduler(pool), []
    try:
        for point in dict.fromkeys(replace(point, m=1) for point in experiment.points):
            found = [_simulated(point, experiment.trials, ceiling, scheduler, status)]
            top = ceiling or limits.SAMPLE_SIZE
            if experiment.exact_limit and (solved := sample_complexity.solved(point, top)):
                solved = _with_advice(solved, top)
                found = [number for number in (*found, solved) if number.value] or [solved]
            where = point.where._replace(m=None)
            rows += [Row(where, "measured", number) for number in found]
            rows += [
                Row(where, id, number) for id, number in sample_complexity.promised(point).items()
            ]
            rows += [
                Row(where, id, n) for id, n in _rehearsed(point, experiment, scheduler).items()
            ]
    finally:
        scheduler.close()
    return Report(experiment.resolved() | {"m": ceiling and [ceiling]}, rows, command="samples")


def _rehearsed(point: Point, experiment: Experiment, scheduler: Scheduler) -> dict[str, Number]:
    """What rehearsing a user's learner finds to be unsound."""
    tasks = rehearsals(point, _REHEARSED_SIZES, experiment.trials)
    scheduler.finish(tasks)
    drawn = ((task, scheduler.store.columns(task)) for task in tasks)
    return {
        id: n for task, columns in drawn if columns for id, n in task.withholds(columns).items()
    }


def _simulated(
    point: Point, trials: int, ceiling: int | None, scheduler: Scheduler, status: Status
) -> Number:
    least = point.learner.facts(point.problem, 1).least_risk
    if not isinstance(least, NotApplicable) and least > (point.noise + point.epsilon) * 1.000001:
        return unavailable(
            "not_reached", f"no m is enough, since the best member's risk is {least:.3g}"
        )
    if not trials:
        return NO_TRIALS
    refusals: dict[int, str] = {}

    def affordable(m: int) -> bool:
        cost = point.learner.cost(point.problem, m)
        patient = m == 1 or ceiling or trials * cost.nanoseconds <= _PATIENCE_NANOSECONDS
        return bool(patient) and cost.bytes <= limits.TRIAL_BYTES

    def failure(task: Trials) -> Number:
        """An m at which the learner cannot be fitted is not enough."""
        if columns := scheduler.store.columns(task):
            return task.numbers(columns, 0.95)["failure"]
        refusals[task.point.m] = scheduler.store.refusal(task) or ""
        return exact(1)

    def failures_at(sizes: list[int]) -> dict[int, Number]:
        tasks = [Trials(replace(point, m=m), trials) for m in sizes if affordable(m)]
        status(f"{point.learner.spec}: trying m = {', '.join(map(str, sizes))}")
        scheduler.finish([*tasks])
        return {task.point.m: failure(task) for task in tasks}

    failures = sample_complexity.search(
        failures_at, point.delta, ceiling or limits.SAMPLE_SIZE, _RESOLUTION
    )
    if (last := max(failures)) in refusals:
        raise InputError(f"{refusals[last]}.")
    found = sample_complexity.measured(failures, point.delta)
    return _with_advice(found, last) if failures[last].value else found


def _with_advice(found: Number, last: int) -> Number:
    if found.value is None and last < limits.SAMPLE_SIZE:
        return found.noted("-m sets how far to search")
    return found
