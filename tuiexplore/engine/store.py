"""The draws computed so far, by task key. The store outlives any one experiment."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from tuiexplore.core.measure.exact.summation import Pause, Summation
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns, blanks
from tuiexplore.engine.cache import Blocks, Cache
from tuiexplore.engine.jobs import Job, JobResult

_KEPT_BYTES = 100 * 10**6


class GrowingColumns:
    """Columns that grow in place, so that a large set of draws is not held twice."""

    def __init__(self) -> None:
        self._buffers: Columns = {}
        self.columns: Columns = {}

    def append(self, more: Columns) -> None:
        """Append draws. A column that the old or the new draws lack is filled with `blanks`."""
        if not self.columns:
            self._buffers, self.columns = dict(more), more
            return
        held, added = (len(next(iter(each.values()))) for each in (self.columns, more))
        columns, self.columns = dict(self.columns), {}
        for name in {**columns, **more}:
            old = columns.pop(name) if name in columns else blanks(more[name], held)
            new = more[name] if name in more else blanks(old, added)
            buffer, size = self._buffers.get(name, old), len(old) + len(new)
            if len(buffer) < size or buffer.dtype != np.result_type(old, new):
                # The part that is not yet written takes no memory.
                buffer = np.empty((4 * size, *new.shape[1:]), np.result_type(old, new))
                buffer[: len(old)] = old
            buffer[len(old) : size] = new
            self._buffers[name], columns[name] = buffer, buffer[:size]
        self.columns = columns


@dataclass
class StoredDraws:
    """One task's draws.

    Only the unbroken run of blocks from the first is ever read. Later blocks wait in `waiting`
    until the gap before them is filled.
    """

    blocks: int = 0
    drawn: GrowingColumns = field(default_factory=GrowingColumns)
    waiting: dict[int, tuple[int, JobResult]] = field(default_factory=dict)
    refusal: str | None = None
    """Why the next block cannot be drawn."""
    pause: Pause | None = None
    """How far an unfinished summation has come."""
    timings: list[tuple[float, float]] = field(default_factory=list)
    """The seconds and the draws of its last few jobs."""

    @property
    def bytes(self) -> int:
        """The memory that the readable draws and any paused sums take."""
        held = sum(column.nbytes for column in self.drawn.columns.values())
        return held + (self.pause.bytes if self.pause else 0)

    def place(self, start: int, stop: int, result: JobResult) -> None:
        """Add a job's result, and append every waiting block that now follows without a gap."""
        self.waiting[start], self.pause = (stop, result), None
        while self.blocks in self.waiting and not self.refusal:
            _, ready = self.waiting.pop(self.blocks)
            self.blocks += ready.blocks
            if ready.blocks:
                self.drawn.append(ready.columns)
            self.refusal = ready.refusal


class Store:
    """The draws of every task, in memory, and also in the cache if there is one."""

    def __init__(self, cache: Cache | None = None) -> None:
        self._entries: dict[str, StoredDraws] = {}
        self._cache = cache

    def entry(self, task: Task) -> StoredDraws:
        """Return a task's stored draws. The first call loads any that the cache has."""
        if task.key not in self._entries:
            entry = StoredDraws()
            if self._cache:
                for start, stop, columns in self._cache.recall(task):
                    entry.place(start, stop, JobResult(stop - start, columns, 0.0))
                if isinstance(task, Summation) and not entry.blocks:
                    entry.pause = self._cache.recall_pause(task)
            self._entries[task.key] = entry
        return self._entries[task.key]

    def add(self, job: Job, result: JobResult) -> None:
        """Record a job's result and its timing, and pass the result to the cache."""
        task, entry = job.task, self.entry(job.task)
        draws = (_share(task, result.pause) or job.draws) - _share(task, job.pause)
        entry.timings = [*entry.timings[-2:], (result.seconds, draws)]
        if result.pause:
            entry.pause = result.pause
        else:
            entry.place(job.start, job.stop, result)
        if self._cache and result.pause:
            self._cache.keep_pause(task, result.pause)
        elif self._cache and result.blocks:
            self._cache.keep(task, Blocks(job.start, job.start + result.blocks, result.columns))

    def done(self, task: Task) -> float:
        """Return `count`, plus the fraction of its one draw that a paused summation has done."""
        return self.count(task) + _share(task, self.entry(task).pause)

    def count(self, task: Task) -> int:
        """Return how many of the task's wanted draws are done. A refused task counts them all."""
        entry = self.entry(task)
        return (
            task.wanted if self.refusal(task) else min(task.wanted, task.draws_before(entry.blocks))
        )

    def refusal(self, task: Task) -> str | None:
        """Return why a task gives nothing, or None: a block could not be drawn, or it gave up."""
        entry = self.entry(task)
        if entry.refusal and task.draws_before(entry.blocks) < task.wanted:
            return entry.refusal
        return task.reason_to_abandon(entry.drawn.columns)

    def columns(self, task: Task) -> Columns | None:
        """Return the task's draws, cut to those wanted, or None if it has none or was refused."""
        entry = self.entry(task)
        if not entry.drawn.columns or self.refusal(task):
            return None
        return task.cut(entry.drawn.columns) or None

    def draws(self, plan: Plan) -> list[Columns | str | None]:
        """Return, for each task of a plan, its draws, or why it was refused, or None so far."""
        return [self.refusal(task) or self.columns(task) for task in plan.tasks]

    def trim(self, keep: Collection[str]) -> None:
        """Drop the least recently used tasks outside `keep`, once they hold too much memory."""
        for key in self._entries.keys() & keep:
            self._entries[key] = self._entries.pop(key)
        held = 0
        for key in reversed([key for key in self._entries if key not in keep]):
            held += self._entries[key].bytes
            if held > _KEPT_BYTES:
                del self._entries[key]


def _share(task: Task, pause: Pause | None) -> float:
    """Return the fraction of its cases that a paused summation has summed, or else 0."""
    return pause.cases / task.cases if pause and isinstance(task, Summation) else 0.0
