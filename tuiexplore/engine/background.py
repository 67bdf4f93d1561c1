"""Computes the latest request on a background thread, so that the screen never waits."""

import itertools
import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.claim_check import Check
from tuiexplore.engine.fit_counts import many_fits
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run, Wanted

_REPORT_SECONDS = 0.25
_HEAD_START_SECONDS = 0.4
_FIRST_CHART_SECONDS = 0.3


class Update(NamedTuple):
    """An event: the experiment has a new report."""

    experiment: Experiment
    report: Report
    progress: Progress
    wanted: Wanted = None
    many_fits: str = ""
    """A warning, if a user's learner is to be fitted far more often than its trials."""


class Advance(NamedTuple):
    """An event: the work has progressed, but no row has changed."""

    experiment: Experiment
    progress: Progress


class Findings(NamedTuple):
    """An event: the study with this key has finished, and `found` is its result."""

    key: str
    found: Any


class Stall(NamedTuple):
    """An event: the work has begun, or has stopped, waiting for a cluster to have workers."""

    stalled: bool


class Failure(NamedTuple):
    """An event: computing the experiment raised an error."""

    experiment: Experiment
    error: Exception


class Request(NamedTuple):
    """What the explorer wants computed. A new request replaces the one before it."""

    experiment: Experiment
    stopped: bool
    """When stopped, what is stored is reported, and no more is computed."""
    study: Study | None
    described: frozenset[str] = frozenset()
    """The ids of further rows on the target or the class."""
    scope: Scope | None = None
    """A claim to check, once the experiment is computed."""
    wanted: Wanted = None


class Searching(NamedTuple):
    """An event: the progress of a claim's check and, once it has ended, its report or error."""

    scope: Scope
    progress: Progress
    ended: Report | InputError | None = None


EngineEvent = Update | Advance | Findings | Stall | Failure | Searching
_Queued = tuple[Request, Request | None]


class Background:
    """A thread that computes the latest request, and passes its events to `deliver`.

    `deliver` is called on that thread.
    """

    def __init__(
        self, pool: Pool, deliver: Callable[[EngineEvent], object], cache: Cache | None = None
    ) -> None:
        self._scheduler, self._deliver = Scheduler(pool, cache), deliver
        self._requests: queue.SimpleQueue[_Queued | None] = queue.SimpleQueue()
        self._run: Run | None = None
        self._check: Check | None = None
        self._checking: Iterator[None] | None = None
        """The remaining steps of the check, or None once it has ended."""
        self._stalled = False
        self._digests: dict[str | None, str] = {}
        self.cursor: Where | None = None
        """The point whose tasks go before all but trials. Any thread may set it."""
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._thread.start()

    def request(self, request: Request, ahead: Request | None = None) -> None:
        """Replace the current request. `ahead` is computed after it, and is not reported."""
        self._requests.put((request, ahead))

    def close(self) -> None:
        """Stop the work, close the pool, and wait for the thread to end."""
        self._requests.put(None)
        self._thread.join()

    def _superseded(self) -> bool:
        """Return whether a newer request, or the order to close, is waiting."""
        return not self._requests.empty()

    def _serve(self) -> None:
        while (queued := self._requests.get()) is not None:
            if self._superseded():
                continue
            request, ahead = queued
            try:
                self._compute(request)
                if request.scope and not request.stopped:
                    self._search(request.scope)
                if ahead and not (request.stopped or self._superseded()):
                    request = ahead
                    self._prefetch(ahead)
            except Exception as error:
                self._scheduler.kill()
                self._deliver(Failure(request.experiment, error))
        self._scheduler.close()

    def _prefetch(self, request: Request) -> None:
        """Compute a request's draws into the store, without reporting them."""
        studies = [request.study] if request.study else []
        tasks = [*studies, *Run(request.experiment, self._scheduler, request.wanted).tasks]
        for _ in self._scheduler.work_through([tasks]):
            if self._superseded():
                return

    def _search(self, scope: Scope) -> None:
        """Check a claim. If a request interrupted the same check, resume it from there."""
        if self._check is None or self._check.scope is not scope:
            self._check = Check(scope, self._scheduler)
            self._checking = self._scheduler.work_through(self._check.batches())
        check, due = self._check, 0.0
        if self._checking is None or self._superseded():
            return
        try:
            for _ in self._checking:
                if self._superseded():
                    return
                if time.monotonic() > due:
                    due = time.monotonic() + _REPORT_SECONDS
                    self._deliver(Searching(scope, check.progress()))
            self._deliver(Searching(scope, check.progress(), check.report()))
        except InputError as error:
            self._scheduler.kill()
            self._deliver(Searching(scope, check.progress(), error))
        self._checking = None

    def _restart_for_new_code(self, experiment: Experiment) -> None:
        """Kill the workers if a plugin has changed, since they keep the modules it imported."""
        parts = (part for p in experiment.points for part in (p.learner, p.problem.distribution))
        digests = {part.file: part.code_digest for part in parts}
        if any(self._digests.get(file, digest) != digest for file, digest in digests.items()):
            self._scheduler.kill()
        self._digests |= digests

    def _run_for(self, request: Request) -> Run:
        """Return a run for the request. Reuse the current one if only the wanted rows differ."""
        run = self._run
        if run and run.experiment is request.experiment and run.described == request.described:
            run.want(request.wanted)
            return run
        self._run = Run(request.experiment, self._scheduler, request.wanted, request.described)
        self._restart_for_new_code(request.experiment)
        return self._run

    def _compute(self, request: Request) -> None:
        """Compute the request, and deliver what has changed a few times a second."""
        # The very first report and its chart load libraries, and slow all else in this process.
        # So the first trials go before that report, and the next one leaves time for the chart.
        is_first = self._run is None
        head_start_ends = time.monotonic() + _HEAD_START_SECONDS if is_first else 0.0
        scheduler, run = self._scheduler, self._run_for(request)
        studies = [request.study] if request.study else []
        tasks = [*studies, *([] if request.stopped else run.tasks)]
        scheduler.want(tasks)
        took, due, delivered = 0.0, 0.0, None
        for _ in itertools.chain([None], scheduler.work_through([tasks])):
            if self._superseded():
                return
            if studies and (columns := scheduler.store.columns(studies[0])):
                self._deliver(Findings(studies.pop().key, columns["findings"][0]))
            if time.monotonic() < head_start_ends and not scheduler.has_rough_curves:
                continue
            if scheduler.busy and time.monotonic() < due:
                continue
            began, scheduler.watched = time.monotonic(), run.keys_at(self.cursor)
            delivered = self._deliver_changes(run, request, delivered)
            # Large results are summarised less often, so that the workers stay fed.
            # One slow summary may only have been loading a library.
            before, took = took, time.monotonic() - began
            due = time.monotonic() + max(_REPORT_SECONDS, 4 * min(before, took))
            if is_first:
                is_first, due = False, due + _FIRST_CHART_SECONDS

    def _deliver_changes(
        self, run: Run, request: Request, delivered: Progress | None
    ) -> Progress | None:
        """Deliver the report if it is the first or has changed, or else any new progress.

        `delivered` is the progress that was last delivered, if any. Return its new value.
        """
        if run.refresh(self._superseded) or not (delivered or self._superseded()):
            report, delivered = run.report(), run.progress()
            _ = report.index  # Build it here, and not on the screen's thread.
            warning = many_fits(run.plans.values())
            self._deliver(Update(run.experiment, report, delivered, request.wanted, warning))
        elif not (progress := run.progress()).finished and progress != delivered:
            self._deliver(Advance(run.experiment, delivered := progress))
        if (stalled := self._scheduler.stalled) != self._stalled:
            self._stalled = stalled
            self._deliver(Stall(stalled))
        return delivered
