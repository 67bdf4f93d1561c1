"""Runs whichever experiment was asked for last, on a thread, so that a screen never waits."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run

_REPORT_SECONDS = 0.25


class Update(NamedTuple):
    experiment: Experiment
    report: Report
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


EngineEvent = Update | Findings | Stall | Failure
_Queued = tuple[Request, Request | None]


class Background:
    """`deliver` is called on the background thread."""

    def __init__(self, pool: Pool, deliver: Callable[[EngineEvent], object]) -> None:
        self._scheduler, self._deliver = Scheduler(pool), deliver
        self._requests: queue.SimpleQueue[_Queued | None] = queue.SimpleQueue()
        self._run: Run | None = None
        self._stalled = False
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
                self._follow(*request)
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

    def _follow(self, experiment: Experiment, stopped: bool, study: Study | None) -> None:
        scheduler, studies = self._scheduler, [study] if study else []
        if self._run is None or self._run.experiment is not experiment:
            self._run = Run(experiment, scheduler.store)
        run, took = self._run, 0.0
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
