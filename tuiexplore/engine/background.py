"""Runs whichever experiment was asked for last, on a thread, so that a screen never waits."""

import queue
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from tuiexplore.core.experiment import Experiment
from tuiexplore.core.rows import Report
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run

_REPORT_SECONDS = 0.25


class Update(NamedTuple):
    experiment: Experiment
    report: Report
    progress: Progress


class Failure(NamedTuple):
    experiment: Experiment
    error: Exception


class Background:
    """`deliver` is called on the background thread."""

    def __init__(self, pool: Pool, deliver: Callable[[Update | Failure], object]) -> None:
        self._scheduler, self._deliver = Scheduler(pool), deliver
        self._requests: queue.SimpleQueue[tuple[Experiment, bool] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._thread.start()

    def request(self, experiment: Experiment, *, stopped: bool = False) -> None:
        """When stopped, report what is stored and compute no more."""
        self._requests.put((experiment, stopped))

    def close(self) -> None:
        self._requests.put(None)
        self._thread.join()

    def _superseded(self) -> bool:
        return not self._requests.empty()

    def _serve(self) -> None:
        while (request := self._requests.get()) is not None:
            if self._superseded():
                continue
            try:
                self._follow(*request)
            except Exception as error:
                self._scheduler.kill()
                self._deliver(Failure(request[0], error))
        self._scheduler.kill()

    def _follow(self, experiment: Experiment, stopped: bool) -> None:
        scheduler = self._scheduler
        run = Run(experiment, scheduler.store)
        scheduler.want([] if stopped else run.tasks)
        while not self._superseded():
            began = time.monotonic()
            if run.refresh(self._superseded):
                report = run.report()
                _ = report.index  # Built here, to spare the screen's thread.
                self._deliver(Update(experiment, report, run.progress()))
            if not scheduler.busy:
                return
            # Large results are summarised less often, so that the workers stay fed.
            due = time.monotonic() + max(_REPORT_SECONDS, 4 * (time.monotonic() - began))
            while scheduler.busy and not self._superseded() and time.monotonic() < due:
                scheduler.step(timeout=0.02)
