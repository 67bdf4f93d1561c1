"""One experiment on a scheduler, seen as a stream of improving reports."""

import time
from collections.abc import Callable, Collection, Generator, Iterator
from typing import NamedTuple

from tuiexplore.core.analyses.claims.described import described_rows
from tuiexplore.core.analyses.inequalities import flagged, inequality_rows
from tuiexplore.core.analyses.proof_steps import step_rows
from tuiexplore.core.analyses.rates import rate_rows
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.plan import Effort, plan
from tuiexplore.core.measure.point_rows import point_rows
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.forecast import Forecast
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.store import Store

_HISTOGRAM_TRIALS = 10_000


class Progress(NamedTuple):
    trials: int
    """Done at the average point."""
    wanted: int
    others_left: int
    """Unfinished tasks that are not trials."""
    stage: str = ""
    """What a check is doing."""
    share: float = 0.0
    """Of the work, by the cost formulas."""
    forecast: Forecast = Forecast()

    @property
    def finished(self) -> bool:
        return self.trials == self.wanted and not (self.others_left or self.stage)

    def __str__(self) -> str:
        trials = f"{self.trials:,} of {self.wanted:,} trials" if self.wanted else "no trials"
        if self.others_left and self.trials == self.wanted and self.forecast.seconds:
            trials = "exact values and brackets"
        doing = self.stage or trials
        return f"{doing}, {self.forecast}" if self.forecast.seconds else doing


class Run:
    """Reads an experiment's rows from a store, remaking only those whose draws have changed."""

    def __init__(
        self,
        experiment: Experiment,
        store: Store,
        level: float = 0.95,
        ids: set[str] | None = None,
        described: Collection[str] = (),
        forecast: Callable[[], Forecast] = Forecast,
    ) -> None:
        """With `ids`, only the tasks that bear on those are run.

        `described` adds the rows of the target or the class that have these ids.
        """
        self.described, self._forecast = described, forecast
        self.experiment, self._store, self._level, self._ids = experiment, store, level, ids
        self._plans = [plan(point, Effort.of(experiment), ids) for point in experiment.points]
        self.tasks = [task for each in self._plans for task in each.tasks]
        self._rows: dict[int, tuple[list[int], list[Row]]] = {}
        self._changed = False

    def at_level(self, level: float) -> "Run":
        """The same draws, with intervals at another confidence level."""
        return Run(self.experiment, self._store, level, self._ids, self.described)

    def keys_at(self, where: Where | None) -> set[str]:
        return {
            task.key for each in self._plans if each.point.where == where for task in each.tasks
        }

    def progress(self) -> Progress:
        return self._counted()._replace(forecast=self._forecast())

    def _counted(self) -> Progress:
        counts = [self._store.count(task) for task in self.tasks if task.urgent]
        left = {t.key for t in self.tasks if not t.urgent and self._store.count(t) < t.wanted}
        spent = sum(task.expected_seconds * self._store.done(task) for task in self.tasks)
        share = spent / (sum(task.expected_seconds * task.wanted for task in self.tasks) or 1)
        if not counts:
            return Progress(0, 0, len(left), share=share)
        wanted, done = self.experiment.trials, sum(counts) // len(counts)
        return Progress(done or int(any(counts) and wanted > 1), wanted, len(left), share=share)

    def check_refusals(self) -> None:
        """A learner that is refused at every point was given wrongly."""
        refusals = [self._store.refusal(task) for task in self.tasks if task.urgent]
        if refusals and all(refusals):
            raise InputError(f"{refusals[-1]}.")

    def refresh(self, abandoned: Callable[[], bool] = lambda: False) -> bool:
        """Bring the rows up to date, unless abandoned midway. Says whether they are whole, and
        have changed since the last report.
        """
        for index, each in enumerate(self._plans):
            counts = [self._store.count(task) for task in each.tasks]
            if index not in self._rows or self._rows[index][0] != counts:
                if abandoned():
                    return False
                rows = point_rows(each, self._store.draws(each), self._level)
                rows += described_rows(each.point, self.described)
                plain = Report({}, [row for row in rows if row.at is None])
                where, rows = each.point.where, [flagged(row, plain) for row in rows]
                rows += [*inequality_rows(plain, where), *step_rows(plain, where)]
                self._rows[index] = counts, rows
                self._changed = True
        return self._changed

    def report(self) -> Report:
        self.refresh()
        self._changed = False
        rows = [row for _, rows in self._rows.values() for row in rows]
        rows += list(rate_rows(rows))
        trials = ((t.point.where, self._store.columns(t)) for t in self.tasks if t.urgent)
        risks = {where: columns["risk"][:_HISTOGRAM_TRIALS] for where, columns in trials if columns}
        about = {"plugins": self.experiment.plugins} if self.experiment.plugins else {}
        partial = not self._counted().finished
        return Report(self.experiment.resolved(), rows, partial, risks=risks, about=about)


def stream(
    experiment: Experiment,
    pool: Pool,
    ids: set[str] | None = None,
    described: Collection[str] = (),
    cache: Cache | None = None,
) -> Generator[Run, None, None]:
    """Yields the same run at the start, about five times a second, and when it is complete."""
    scheduler = Scheduler(pool, cache)
    run = Run(
        experiment, scheduler.store, ids=ids, described=described, forecast=scheduler.forecast
    )
    scheduler.want(run.tasks)
    try:
        yield run
        for _ in working(scheduler):
            run.check_refusals()
            yield run
    finally:
        scheduler.close()


def working(scheduler: Scheduler) -> Iterator[None]:
    """Pauses about five times a second, and when all is done."""
    while scheduler.busy:
        deadline = time.monotonic() + 0.2
        while scheduler.busy and time.monotonic() < deadline:
            scheduler.step(timeout=0.2)
        yield
