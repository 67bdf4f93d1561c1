"""Computes any piece of work on a pool: a run, a check, or a search for m."""

import time
from collections.abc import Callable, Generator, Iterator
from typing import Protocol, TypeVar

from tuiexplore.core.measure.tasks import Task
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler

_REPORT_SECONDS = 0.2


class Work(Protocol):
    """A computation that names its tasks in batches, and reads their draws from the store."""

    def batches(self) -> Iterator[list[Task]]:
        """Yield lists of tasks. Each batch must be computed before the next is taken."""

    def check_refusals(self) -> None:
        """Raise InputError if going on would give nothing."""


W = TypeVar("W", bound=Work)


def computing(
    start: Callable[[Scheduler], W], pool: Pool, cache: Cache | None = None
) -> Generator[W, None, None]:
    """Compute the work that `start` makes, and close the pool afterwards.

    The same object is yielded at the start, about five times a second, and when it is complete.
    """
    scheduler = Scheduler(pool, cache)
    try:
        yield (work := start(scheduler))
        due = time.monotonic() + _REPORT_SECONDS
        for _ in scheduler.work_through(work.batches()):
            if time.monotonic() > due or not scheduler.busy:
                work.check_refusals()
            if time.monotonic() > due:
                yield work
                due = time.monotonic() + _REPORT_SECONDS
        yield work
    finally:
        scheduler.close()
