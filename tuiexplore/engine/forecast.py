"""Estimates how long the remaining work will take. No row depends on this."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from tuiexplore.core.measure.tasks import Task
from tuiexplore.engine.store import Store, StoredDraws

T = TypeVar("T")
_LONG_SECONDS = 60
# A first job may have spent its time loading a library, unless it took longer than this.
_LOADING_SECONDS = 5
# A guess from a task's size alone can be wrong by this factor.
_GUESS_ERROR = 5
# Past these, a forecast stretches a few seconds of timing too far to be quoted.
_MOST_MEASURED_SECONDS = 7 * 86400
_MOST_GUESSED_SECONDS = 86400
# A forecast is steady once it has moved by at most this share for this long.
_STEADY_SHARE, _STEADY_SECONDS = 0.3, 1.5


class Forecast(NamedTuple):
    """An estimate of the time left."""

    left: Sequence[tuple[Task, float]] = ()
    """The seconds of work that each unfinished task has left."""
    seconds: float = 0.0
    """The wall-clock time left, on the current number of workers."""
    is_measured: bool = False
    """Whether it rests mostly on timed jobs, and not on the sizes of untimed tasks."""
    pace: float = 0.0
    """The wall-clock seconds per cell (see `Task.size`), or 0 if no job has been timed."""
    is_steady: bool = False
    """Whether the forecasts of the last moments have agreed with it."""

    @property
    def is_long(self) -> bool:
        """Whether more than a minute is left, allowing for the error of an untimed guess."""
        return self.seconds > _LONG_SECONDS * (1 if self.is_measured else _GUESS_ERROR)

    @property
    def is_believable(self) -> bool:
        """Whether the time is short enough, for the evidence behind it, to be shown."""
        most = _MOST_MEASURED_SECONDS if self.is_measured else _MOST_GUESSED_SECONDS
        return self.seconds <= most

    def __str__(self) -> str:
        if self.is_steady and not self.is_believable:
            return "time left unknown, perhaps very long"
        if self.is_steady and (self.is_measured or self.is_long):
            return f"about {duration(self.seconds)} left"
        return "estimating the time left"

    def shares(self, name: Callable[[Task], T]) -> dict[T, float]:
        """Return each group's share of the remaining work, where `name` gives a task's group."""
        total, shares = sum(seconds for _, seconds in self.left) or 1, defaultdict[T, float](float)
        for task, seconds in self.left:
            shares[name(task)] += seconds / total
        return shares


class RecentForecasts:
    """The last few forecasts, kept so that no time is shown until the estimate is steady."""

    def __init__(self) -> None:
        self._earlier: deque[tuple[float, float]] = deque()
        """The time at which each forecast was made, and the seconds that it predicted."""

    def judged(self, latest: Forecast, now: float) -> Forecast:
        """Record the forecast made at the time `now`, and return it with `is_steady` set."""
        self._earlier.append((now, latest.seconds))
        while len(self._earlier) > 1 and self._earlier[1][0] <= now - _STEADY_SECONDS:
            self._earlier.popleft()
        drifts = (abs(seconds - (now - then) - latest.seconds) for then, seconds in self._earlier)
        agrees = max(drifts) <= _STEADY_SHARE * latest.seconds + 1
        return latest._replace(is_steady=agrees and self._earlier[0][0] <= now - _STEADY_SECONDS)


def forecast(tasks: Sequence[Task], store: Store, workers: int) -> Forecast:
    """Estimate the time that these tasks still need on this many workers.

    A task that has not been timed is assumed to take as long per cell as the timed ones.
    """
    timed = {task.key: seconds for task in tasks if (seconds := _timed(task, store.entry(task)))}
    size = sum(task.size * task.wanted for task in tasks if task.key in timed)
    taken = sum(timed.get(task.key, 0) * task.wanted for task in tasks)
    scale = taken / size if size else 0.0
    left, longest = [], 0.0
    for task in tasks:
        if draws := task.wanted - store.done(task):
            each = timed.get(task.key) or scale * task.size
            left.append((task, draws * each))
            longest = max(longest, each * min(draws, task.largest_block))
    total, workers = sum(seconds for _, seconds in left), max(workers, 1)
    # A task of one draw may not be timed until it is done, so there is nothing to wait for.
    untimed = [each for each in left if each[0].key not in timed]
    guessed = sum(seconds for task, seconds in untimed if task.wanted > 1 or not timed)
    return Forecast(
        left, max(total / workers, longest), bool(timed) and guessed <= taken, scale / workers
    )


def _timed(task: Task, entry: StoredDraws) -> float | None:
    """Return the seconds that one draw takes, or None if the timings are not yet reliable.

    The fastest job is used, since small jobs and first jobs are slow.
    """
    timings = entry.timings
    if entry.pause and len(timings) > 1:  # But a summation slows as its sums grow.
        return sum(seconds for seconds, _ in timings) / sum(share for _, share in timings)
    least = min((seconds / draws for seconds, draws in timings), default=0.0)
    # Until its batches are whole, a draw may be much slower than it will be.
    largest = max((draws for _, draws in timings), default=0)
    is_whole = not task.point.batched or largest >= min(task.largest_block, task.wanted)
    if (len(timings) > 1 and is_whole) or (timings and timings[0][0] > _LOADING_SECONDS):
        return least
    return None


def duration(seconds: float) -> str:
    """Format a time roughly, as in "45 s", "12 min", "2.5 hours" or "3 days"."""
    if seconds < 90:
        return f"{max(math.ceil(seconds), 1) if seconds < 20 else 5 * round(seconds / 5)} s"
    if seconds < 90 * 60:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} hours" if seconds < 48 * 3600 else f"{seconds / 86400:,.0f} days"
