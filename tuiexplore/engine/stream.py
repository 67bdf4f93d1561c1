"""One experiment on a scheduler, seen as a stream of improving reports."""

from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Set
from typing import NamedTuple

from tuiexplore.core.analyses.reports import make_report, rows_at_point
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.plan import Plan, plan
from tuiexplore.core.measure.point_rows import point_tables
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.results.trial_table import TrialTable
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.computing import computing
from tuiexplore.engine.forecast import Forecast
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler

Wanted = Set[str] | Mapping[Where, Set[str]] | None
"""The ids of the rows to compute: the same at every point, or each point's own. None means all.

A point that has no ids of its own is left out.
"""


class Progress(NamedTuple):
    trials: int
    """Done at the average point."""
    wanted: int
    others_left: int
    """Unfinished tasks that are not trials."""
    stage: str = ""
    """What a check is doing."""
    share: float = 0.0
    """Of the work, by its size."""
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

    searched_fits = 0
    """It makes none beside those of its plans."""

    def __init__(
        self,
        experiment: Experiment,
        scheduler: Scheduler,
        wanted: Wanted = None,
        described: Collection[str] = (),
    ) -> None:
        """`described` adds the rows of the target or the class that have these ids."""
        self.experiment, self.described = experiment, described
        self._scheduler, self._store = scheduler, scheduler.store
        self._asked: dict[Where, tuple[Collection[str] | None, Effort]] = {}
        self.plans: dict[Where, Plan] = {}
        self._rows: dict[Where, tuple[list[int], list[Row]]] = {}
        self._tables: dict[Where, list[TrialTable]] = {}
        self._changed = False
        self.want(wanted)

    def want(self, wanted: Wanted, trials: Mapping[Where, int] = {}) -> None:
        """Plan for these rows from now on. `trials` gives some points another number of trials."""
        usual = Effort.of(self.experiment)
        before, plans = self.plans, {}
        for point in self.experiment.points:
            where = point.where
            if isinstance(wanted, Mapping) and where not in wanted:
                continue
            ids = wanted[where] if isinstance(wanted, Mapping) else wanted
            effort = usual._replace(trials=trials.get(where, usual.trials))
            if where in before and self._asked[where] == (ids, effort):
                plans[where] = before[where]
            else:
                self._asked[where], plans[where] = (ids, effort), plan(point, effort, ids)
                self._rows.pop(where, None)
        self.plans = plans
        self.tasks = [task for each in plans.values() for task in each.tasks]

    def batches(self) -> Iterator[list[Task]]:
        yield self.tasks

    def keys_at(self, where: Where | None) -> set[str]:
        return {task.key for task in self.plans[where].tasks} if where in self.plans else set()

    def progress(self) -> Progress:
        return self._counted()._replace(forecast=self._scheduler.forecast())

    def _counted(self) -> Progress:
        counts = [self._store.count(task) for task in self.tasks if task.urgent]
        left = {t.key for t in self.tasks if not t.urgent and self._store.count(t) < t.wanted}
        spent = sum(task.size * self._store.done(task) for task in self.tasks)
        share = spent / (sum(task.size * task.wanted for task in self.tasks) or 1)
        if not counts:
            return Progress(0, 0, len(left), share=share)
        wanted = sum(task.wanted for task in self.tasks if task.urgent) // len(counts)
        done = sum(counts) // len(counts)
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
        for where, each in self.plans.items():
            counts = [self._store.count(task) for task in each.tasks]
            if where not in self._rows or self._rows[where][0] != counts:
                if abandoned():
                    return False
                draws = self._store.draws(each)
                rows = rows_at_point(each, draws, 0.95, self.described)
                self._tables[where] = point_tables(each, draws)
                self._rows[where], self._changed = (counts, rows), True
        return self._changed

    def report(self) -> Report:
        self.refresh()
        self._changed = False
        rows = (self._rows[where][1] for where in self.plans)
        return make_report(self.experiment, rows, not self._counted().finished, dict(self._tables))


def stream(
    experiment: Experiment,
    pool: Pool,
    wanted: Wanted = None,
    described: Collection[str] = (),
    cache: Cache | None = None,
) -> Generator[Run, None, None]:
    """Yields the same run at the start, about five times a second, and when it is complete."""
    return computing(lambda scheduler: Run(experiment, scheduler, wanted, described), pool, cache)
