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
    """How far a piece of work has come. As a string, it is the progress line."""

    trials: int
    """The number of trials done, averaged over the points."""
    wanted: int
    """The number of trials wanted, averaged over the points."""
    others_left: int
    """The number of unfinished tasks that are not trials."""
    stage: str = ""
    """What work of several stages, such as a check, is doing now. Empty once it has ended."""
    share: float = 0.0
    """The fraction of the work that is done, with each task weighted by its size."""
    forecast: Forecast = Forecast()

    @property
    def finished(self) -> bool:
        """Whether every trial, every other task and every stage is done."""
        return self.trials == self.wanted and not (self.others_left or self.stage)

    def __str__(self) -> str:
        trials = f"{self.trials:,} of {self.wanted:,} trials" if self.wanted else "no trials"
        if self.others_left and self.trials == self.wanted and self.forecast.seconds:
            trials = "exact values and brackets"
        doing = self.stage or trials
        return f"{doing}, {self.forecast}" if self.forecast.seconds else doing


class Run:
    """One experiment as a `Work`: its plans, and the rows that their draws give so far.

    A point's rows are remade only when its draws have changed.
    """

    searched_fits = 0
    """Unlike a check, a run makes no fits beyond those of its plans."""

    def __init__(
        self,
        experiment: Experiment,
        scheduler: Scheduler,
        wanted: Wanted = None,
        described: Collection[str] = (),
    ) -> None:
        """Plan the run. `described` holds the ids of further rows on the target or the class."""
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
        """Yield all of the run's tasks as one batch."""
        yield self.tasks

    def keys_at(self, where: Where | None) -> set[str]:
        """Return the keys of the tasks at one point, or an empty set if it has no plan."""
        return {task.key for task in self.plans[where].tasks} if where in self.plans else set()

    def progress(self) -> Progress:
        """Return how much of the run is done, and a forecast of the time left."""
        return self._counted()._replace(forecast=self._scheduler.forecast())

    def _counted(self) -> Progress:
        """Return the progress without a forecast."""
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
        """Raise InputError if the learner is refused at every point, since it is then misused."""
        refusals = [self._store.refusal(task) for task in self.tasks if task.urgent]
        if refusals and all(refusals):
            raise InputError(f"{refusals[-1]}.")

    def refresh(self, abandoned: Callable[[], bool] = lambda: False) -> bool:
        """Update the rows, and return whether they have changed since the last report.

        If `abandoned()` turns true midway, stop and return False.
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
        """Return a report of the rows so far, marked as partial if the run is unfinished."""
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
    """Compute a run, and yield it at the start, about five times a second, and when complete."""
    return computing(lambda scheduler: Run(experiment, scheduler, wanted, described), pool, cache)
