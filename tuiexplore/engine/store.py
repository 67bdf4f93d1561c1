"""Everything computed so far, by task key. It outlives any one experiment."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns, joined
from tuiexplore.engine.cache import Blocks, Cache
from tuiexplore.engine.jobs import Job, JobResult

_KEPT_BYTES = 100 * 10**6


@dataclass
class StoredDraws:
    """Only an unbroken run of blocks from the first is ever read. Later ones wait."""

    blocks: int = 0
    parts: list[Columns] = field(default_factory=list)
    waiting: dict[int, tuple[int, JobResult]] = field(default_factory=dict)
    refusal: str | None = None
    """Why the next block cannot be drawn."""
    timings: list[tuple[float, int]] = field(default_factory=list)
    """The seconds and the draws of its last few jobs."""

    def place(self, start: int, stop: int, result: JobResult) -> None:
        self.waiting[start] = stop, result
        while self.blocks in self.waiting and not self.refusal:
            _, ready = self.waiting.pop(self.blocks)
            self.blocks += ready.blocks
            if ready.blocks:
                self.parts.append(ready.columns)
            self.refusal = ready.refusal


class Store:
    def __init__(self, cache: Cache | None = None) -> None:
        self._entries: dict[str, StoredDraws] = {}
        self._cache = cache

    def entry(self, task: Task) -> StoredDraws:
        if task.key not in self._entries:
            entry = StoredDraws()
            for start, stop, columns in self._cache.recall(task) if self._cache else ():
                entry.place(start, stop, JobResult(stop - start, columns, 0.0))
            self._entries[task.key] = entry
        return self._entries[task.key]

    def add(self, job: Job, result: JobResult) -> None:
        entry = self.entry(job.task)
        entry.timings = [*entry.timings[-2:], (result.seconds, job.draws)]
        entry.place(job.start, job.stop, result)
        if self._cache and result.blocks:
            self._cache.keep(job.task, Blocks(job.start, job.start + result.blocks, result.columns))

    def count(self, task: Task) -> int:
        """How many of the draws that the task wants are settled. A refusal settles them all."""
        entry = self.entry(task)
        return task.wanted if entry.refusal else min(task.wanted, task.draws_before(entry.blocks))

    def refusal(self, task: Task) -> str | None:
        """One refused fit voids the task, since the mean of the others would be a biased one."""
        entry = self.entry(task)
        return entry.refusal if task.draws_before(entry.blocks) < task.wanted else None

    def columns(self, task: Task) -> Columns | None:
        entry = self.entry(task)
        if not entry.parts or self.refusal(task):
            return None
        entry.parts = [joined(entry.parts)]
        return task.cut(entry.parts[0])

    def draws(self, plan: Plan) -> list[Columns | str | None]:
        """What each task has given so far, or why it was refused."""
        return [self.refusal(task) or self.columns(task) for task in plan.tasks]

    def trim(self, keep: Collection[str]) -> None:
        """Forget the longest unused of the other tasks, once they hold too much memory."""
        for key in self._entries.keys() & keep:
            self._entries[key] = self._entries.pop(key)
        held = 0
        for key in reversed([key for key in self._entries if key not in keep]):
            held += sum(c.nbytes for part in self._entries[key].parts for c in part.values())
            if held > _KEPT_BYTES:
                del self._entries[key]
