"""Carries any piece of work through on a pool: a run, a check, or a search for m."""

import time
from collections.abc import Callable, Generator, Iterator
from typing import Protocol, TypeVar

from tuiexplore.core.measure.tasks import Task
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler

_REPORT_SECONDS = 0.2


class Work(Protocol):
    """It names its tasks a batch at a time, and reads their draws from the scheduler's store."""

    def batches(self) -> Iterator[list[Task]]:
        """Each must be computed before the next is asked for."""

    def check_refusals(self) -> None:
        """Raise InputError if going on would give nothing."""


W = TypeVar("W", bound=Work)


def computing(
    start: Callable[[Scheduler], W], pool: Pool, cache: Cache | None = None
) -> Generator[W, None, None]:
    """Yields the same work at the start, about five times a second, and when it is complete."""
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
