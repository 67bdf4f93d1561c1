"""Runs whichever experiment was asked for last, on a thread, so that a screen never waits."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tuiexplore.core.analyses.claims.scope import Scope
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.claim_check import Check
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run

_REPORT_SECONDS = 0.25


class Update(NamedTuple):
    experiment: Experiment
    report: Report
    progress: Progress


class Advance(NamedTuple):
    """Progress that has changed no row."""

    experiment: Experiment
    progress: Progress


class Findings(NamedTuple):
    key: str
    found: Any


class Stall(NamedTuple):
    stalled: bool


class Failure(NamedTuple):
    experiment: Experiment
    error: Exception


class Request(NamedTuple):
    experiment: Experiment
    stopped: bool
    """When stopped, what is stored is reported, and no more is computed."""
    study: Study | None
    described: frozenset[str] = frozenset()
    """The ids of further rows on the target or the class."""
    scope: Scope | None = None
    """A claim to check, once the experiment is computed."""


class Searching(NamedTuple):
    scope: Scope
    progress: Progress
    ended: Report | InputError | None = None


EngineEvent = Update | Advance | Findings | Stall | Failure | Searching
_Queued = tuple[Request, Request | None]


class Background:
    """`deliver` is called on the background thread."""

    def __init__(
        self, pool: Pool, deliver: Callable[[EngineEvent], object], cache: Cache | None = None
    ) -> None:
        self._scheduler, self._deliver = Scheduler(pool, cache), deliver
        self._requests: queue.SimpleQueue[_Queued | None] = queue.SimpleQueue()
        self._run: Run | None = None
        self._check: Check | None = None
        self._batches: Iterator[list[Task]] = iter(())
        self._batch: list[Task] | None = None
        self._stalled = False
        self._digests: dict[str | None, str] = {}
        self.cursor: Where | None = None
        """The point whose information is wanted first. Any thread may set it."""
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._thread.start()

    def request(self, request: Request, ahead: Request | None = None) -> None:
        """`ahead` is computed in silence once the request is met."""
        self._requests.put((request, ahead))

    def close(self) -> None:
        self._requests.put(None)
        self._thread.join()

    def _superseded(self) -> bool:
        return not self._requests.empty()

    def _serve(self) -> None:
        while (queued := self._requests.get()) is not None:
            if self._superseded():
                continue
            request, ahead = queued
            try:
                self._follow(request)
                if request.scope and not request.stopped:
                    self._search(request.scope)
                if ahead and not (request.stopped or self._superseded()):
                    request = ahead
                    self._prepare(ahead)
            except Exception as error:
                self._scheduler.kill()
                self._deliver(Failure(request.experiment, error))
        self._scheduler.close()

    def _prepare(self, request: Request) -> None:
        scheduler, studies = self._scheduler, [request.study] if request.study else []
        scheduler.want([*studies, *Run(request.experiment, scheduler.store).tasks])
        while scheduler.busy and not self._superseded():
            scheduler.step(timeout=0.02)

    def _search(self, scope: Scope) -> None:
        """It goes on from where a later request broke in."""
        scheduler = self._scheduler
        if self._check is None or self._check.scope is not scope:
            self._check = Check(scope, scheduler.store, scheduler.forecast)
            self._batches = self._check.batches()
            self._batch = next(self._batches)
        check, due = self._check, 0.0
        try:
            while self._batch is not None and not self._superseded():
                scheduler.want(self._batch)
                while scheduler.busy:
                    if self._superseded():
                        return
                    scheduler.step(timeout=0.02)
                    if time.monotonic() > due:
                        due = time.monotonic() + _REPORT_SECONDS
                        self._deliver(Searching(scope, check.progress()))
                self._batch = next(self._batches, None)
                if self._batch is None:
                    self._deliver(Searching(scope, check.progress(), check.report()))
        except InputError as error:
            scheduler.kill()
            self._batch = None
            self._deliver(Searching(scope, check.progress(), error))

    def _restart_for_new_code(self, experiment: Experiment) -> None:
        """A worker keeps the modules that a plugin imported there."""
        parts = (part for p in experiment.points for part in (p.learner, p.problem.distribution))
        digests = {part.file: part.code_digest for part in parts}
        if any(self._digests.get(file, digest) != digest for file, digest in digests.items()):
            self._scheduler.kill()
        self._digests |= digests

    def _follow(self, request: Request) -> None:
        experiment, stopped, study, described, _scope = request
        scheduler, studies = self._scheduler, [study] if study else []
        if (
            self._run is None
            or self._run.experiment is not experiment
            or self._run.described != described
        ):
            self._run = Run(
                experiment, scheduler.store, described=described, forecast=scheduler.forecast
            )
            self._restart_for_new_code(experiment)
        run, took, told = self._run, 0.0, None
        scheduler.want([*studies, *([] if stopped else run.tasks)])

        def answered() -> bool:
            return any(map(scheduler.store.count, studies))

        while not self._superseded():
            began, scheduler.watched = time.monotonic(), run.keys_at(self.cursor)
            if study and answered():
                columns = scheduler.store.columns(studies.pop())
                assert columns is not None
                self._deliver(Findings(study.key, columns["findings"][0]))
            if run.refresh(self._superseded):
                report = run.report()
                _ = report.index  # Built here, to spare the screen's thread.
                self._deliver(Update(experiment, report, run.progress()))
            elif not (progress := run.progress()).finished and progress != told:
                self._deliver(Advance(experiment, told := progress))
            if (stalled := scheduler.stalled) != self._stalled:
                self._stalled = stalled
                self._deliver(Stall(stalled))
            if not scheduler.busy:
                return
            # Large results are summarised less often, so that the workers stay fed.
            # One slow summary may only have been loading a library.
            before, took = took, time.monotonic() - began
            due = time.monotonic() + max(_REPORT_SECONDS, 4 * min(before, took))
            while (
                scheduler.busy and time.monotonic() < due and not (self._superseded() or answered())
            ):
                scheduler.step(timeout=0.02)
