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
    @property
    def workers(self) -> int: ...

    @property
    def capacity(self) -> int:
        """How many jobs to keep in flight."""

    def submit(self, job: Job) -> Future[JobResult]: ...

    def kill(self) -> None:
        """End every running job at once. The next job starts new workers."""

    def close(self) -> None: ...


def count_workers(typed: object) -> int:
    """None means the usable cores, up to 8."""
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
    """With `apart`, even a single worker is another process. So it is for the explorer, whose
    workers also keep off the screen.

    `tell` hears why a cluster waits. With `fork`, the first workers are copies of this process,
    where that is safe.
    """
    count = count_workers(workers)
    if scheduler is not None:
        return Cluster(scheduler, tell)
    if count == 1 and not (explorer or apart):
        return InProcess()
    pool = Processes(count, silent=explorer)
    if fork:
        if not explorer:  # Its first frame should not wait.
            import_module("scipy.special")  # Every process needs it, and so shares one import.
        pool.fork_if_safe()
    return pool


class InProcess:
    workers = capacity = 1

    def submit(self, job: Job) -> Future[JobResult]:
        future: Future[JobResult] = Future()
        future.set_result(perform(job.packed()))
        return future

    def kill(self) -> None:
        """Nothing runs between calls."""

    close = kill


class Processes:
    def __init__(self, workers: int, silent: bool = True) -> None:
        """What a learner prints goes to standard error, unless they are `silent`."""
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
        if self._executor is None:
            self._executor = self._new_executor("spawn")
        # Held anew, since starting the resource tracker lets SIGINT through.
        with operating_system.group_signals_held():
            return self._executor.submit(_perform_aloud, job.packed())

    def kill(self) -> None:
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


def _perform_aloud(packed: bytes) -> JobResult:
    """Workers end by being killed, so nothing may be left in a buffer."""
    try:
        return perform(packed)
    finally:
        with suppress(OSError):
            sys.stderr.flush()
        operating_system.flush_c_streams()


def _become_worker(silent: bool) -> None:
    """Keep out of the results, yield to the screen, and end when the parent does."""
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
