"""Finds by simulation the least m at which a learner fails no more often than δ."""

from collections.abc import Callable
from dataclasses import replace

from tuiexplore.core import limits, samples
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.point import Point
from tuiexplore.core.rows import Number, Report, Row, unavailable
from tuiexplore.core.trials import Trials
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler

_RESOLUTION = 1.02
# Unless told how far to go, the search stops where one m would cost more than this, by formula.
_PATIENCE_NANOSECONDS = 2e10


def samples_report(
    experiment: Experiment, pool: Pool, ceiling: int | None, status: Callable[[str], None]
) -> Report:
    scheduler, rows = Scheduler(pool), []
    try:
        for point in dict.fromkeys(replace(point, m=1) for point in experiment.points):
            numbers = {"measured": _search(point, experiment.trials, ceiling, scheduler, status)}
            where = point.where._replace(m=None)
            rows += [Row(where, id, n) for id, n in (numbers | samples.promised(point)).items()]
    finally:
        scheduler.kill()
    return Report(experiment.resolved() | {"m": ceiling and [ceiling]}, rows, command="samples")


def _search(
    point: Point,
    trials: int,
    ceiling: int | None,
    scheduler: Scheduler,
    status: Callable[[str], None],
) -> Number:
    if not trials:
        return unavailable("needs trials, and none were asked for")
    failures: dict[int, Number] = {}

    def simulate(sizes: set[int]) -> None:
        tasks = [Trials(replace(point, m=m), trials) for m in sorted(sizes)]
        status(f"{point.learner.spec}: trying m = {', '.join(map(str, sorted(sizes)))}")
        scheduler.want(list(tasks))
        while scheduler.busy:
            scheduler.step(timeout=0.2)
        for task in tasks:
            columns = scheduler.store.columns(task)
            assert columns is not None
            failures[task.point.m] = task.numbers(columns, 0.95)["failure"]

    def affordable(m: int) -> bool:
        cost = point.learner.cost(point.problem, m)
        patient = ceiling or trials * cost.nanoseconds <= _PATIENCE_NANOSECONDS
        return bool(patient) and cost.bytes <= limits.TRIAL_BYTES

    top, m = ceiling or limits.SAMPLE_SIZE, 1
    simulate({m})
    while failures[m].value and failures[m].span[1] > point.delta:
        if m == top or not affordable(m := min(2 * m, top)):
            break
        simulate({m})
    while sizes := {
        (short + enough) // 2
        for short, enough in samples.boundaries(failures, point.delta)
        if enough and enough > max(short + 1, _RESOLUTION * short)
    }:
        simulate(sizes)
    found = samples.measured(failures, point.delta)
    if found.value is None and failures[max(failures)].value:
        return found._replace(note=f"{found.note}; -m sets how far to search")
    return found
