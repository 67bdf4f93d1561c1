"""Everything computed so far, by task key. It outlives any one experiment."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tuiexplore.core.arrays import Columns, joined
from tuiexplore.core.tasks import Task
from tuiexplore.engine.jobs import Job

_KEPT_BYTES = 100 * 10**6


@dataclass
class Entry:
    """Only an unbroken run of blocks from the first is ever read. Later ones wait."""

    blocks: int = 0
    parts: list[Columns] = field(default_factory=list)
    waiting: dict[int, tuple[int, Columns]] = field(default_factory=dict)
    seconds_a_draw: float | None = None


class Store:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}

    def entry(self, task: Task) -> Entry:
        if task.key not in self._entries:
            self._entries[task.key] = Entry()
        return self._entries[task.key]

    def add(self, job: Job, columns: Columns, seconds: float) -> None:
        entry = self.entry(job.task)
        entry.seconds_a_draw = seconds / job.draws
        entry.waiting[job.start] = job.stop, columns
        while entry.blocks in entry.waiting:
            entry.blocks, ready = entry.waiting.pop(entry.blocks)
            entry.parts.append(ready)

    def count(self, task: Task) -> int:
        """How many of the draws that the task wants are here."""
        return min(task.wanted, task.draws_before(self.entry(task).blocks))

    def columns(self, task: Task) -> Columns | None:
        entry = self.entry(task)
        if not entry.parts:
            return None
        entry.parts = [joined(entry.parts)]
        return task.cut(entry.parts[0])

    def trim(self, keep: Collection[str]) -> None:
        """Forget the longest unused of the other tasks, once they hold too much memory."""
        for key in self._entries.keys() & keep:
            self._entries[key] = self._entries.pop(key)
        held = 0
        for key in reversed([key for key in self._entries if key not in keep]):
            held += sum(c.nbytes for part in self._entries[key].parts for c in part.values())
            if held > _KEPT_BYTES:
                del self._entries[key]
