"""Where jobs run: in this process, or on worker processes that never outlive it."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stderr, suppress
from importlib import import_module
from typing import Protocol

from tuiexplore import operating_system
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.ranges import Range
from tuiexplore.engine.cluster import Cluster
from tuiexplore.engine.jobs import Job, JobResult, perform


class Pool(Protocol):
    """A place where jobs run: this process, worker processes or a cluster."""

    @property
    def workers(self) -> int:
        """How many jobs can run at once."""

    @property
    def capacity(self) -> int:
        """How many jobs to keep in flight."""

    def submit(self, job: Job) -> Future[JobResult]:
        """Start or queue a job, and return the future of its result."""

    def kill(self) -> None:
        """End every running job at once. The next job starts new workers."""

    def close(self) -> None:
        """Release the workers, or the connection to them."""


def count_workers(typed: object) -> int:
    """Return the number of workers that was typed. None means the usable cores, up to 8."""
    if typed is not None:
        most = min(limits.WORKERS, operating_system.MOST_PROCESSES)
        return int(Range("workers", 1, most, whole=True).one(typed))
    return min(operating_system.usable_cores(), 8)


def choose_pool(
    workers: object,
    scheduler: object = None,
    explorer: bool = False,
    tell: Callable[[str], object] | None = None,
    apart: bool = False,
    fork: bool = False,
) -> Pool:
    """Return a pool: the cluster at `scheduler`, worker processes, or this process.

    One worker means this process, unless `apart` or `explorer` is set. The explorer's workers also
    print nothing. `tell` is warned when a cluster has no workers. With `fork`, the first workers
    are forked from this process, where that is safe.
    """
    count = count_workers(workers)
    if scheduler is not None:
        return Cluster(scheduler, tell)
    if count == 1 and not (explorer or apart):
        return InProcess()
    pool = Processes(count, silent=explorer)
    if fork:
        if not explorer:  # The explorer's first frame should not wait for this.
            import_module("scipy.special")  # Every process needs it, and so shares one import.
        pool.fork_if_safe()
    return pool


class InProcess:
    """A `Pool` that runs each job in the calling process."""

    workers = capacity = 1

    def submit(self, job: Job) -> Future[JobResult]:
        """Run the job now, and return a future that is already done."""
        future: Future[JobResult] = Future()
        future.set_result(perform(job.packed()))
        return future

    def kill(self) -> None:
        """Do nothing, since no job runs between calls."""

    close = kill


class Processes:
    """A `Pool` of worker processes on this machine."""

    def __init__(self, workers: int, silent: bool = True) -> None:
        """If the workers are `silent`, their prints are dropped, and not sent to stderr."""
        self.workers, self.capacity, self._silent = workers, 2 * workers, silent
        self._executor: ProcessPoolExecutor | None = None

    def fork_if_safe(self) -> None:
        """Start the workers now, as copies of this process, so that they repeat no imports.

        Otherwise, and after a `kill`, the next job starts new interpreters.
        """
        if not operating_system.can_fork():
            return
        gc.freeze()  # A collection would write to the shared pages, and so copy them.
        self._executor = self._new_executor("fork")
        with operating_system.group_signals_held():
            self._executor.submit(os.getpid)  # An executor forks at its first job.

    def _new_executor(self, start_method: str) -> ProcessPoolExecutor:
        # Textual replaces sys.stderr with an object that a child cannot inherit.
        with operating_system.group_signals_held(), redirect_stderr(sys.__stderr__):
            context = multiprocessing.get_context(start_method)
            return ProcessPoolExecutor(self.workers, context, _become_worker, (self._silent,))

    def submit(self, job: Job) -> Future[JobResult]:
        """Queue a job, and start the workers if there are none."""
        if self._executor is None:
            self._executor = self._new_executor("spawn")
        # Block the signals again, since starting the resource tracker lets SIGINT through.
        with operating_system.group_signals_held():
            return self._executor.submit(_perform_and_flush, job.packed())

    def kill(self) -> None:
        """Kill the workers at once. The next job starts new ones."""
        if self._executor is None:
            return
        executor, self._executor = self._executor, None
        # Before Python 3.14 an executor has no public way to end a running job.
        for process in list(executor._processes.values()):
            process.kill()
        # A worker killed while it sends a result would leave the reader waiting for the rest.
        executor._result_queue._writer.close()  # type: ignore[attr-defined]
        executor.shutdown(cancel_futures=True)

    close = kill


def _perform_and_flush(packed: bytes) -> JobResult:
    """Run a job, and flush what it printed, since workers end by being killed."""
    try:
        return perform(packed)
    finally:
        with suppress(OSError):
            sys.stderr.flush()
        operating_system.flush_c_streams()


def _become_worker(silent: bool) -> None:
    """Set up a worker: divert its prints, lower its priority, and end it with its parent."""
    if silent:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    operating_system.keep_in_the_background()
    gc.set_threshold(20_000)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
