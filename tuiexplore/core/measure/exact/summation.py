"""Tasks that sum one exact answer over many cases, and can pause between batches of them."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.numerics.seeds import Streams


class Pause(NamedTuple):
    """A summation's progress. Resuming from it gives the same answer, to the last digit."""

    cases: int
    sums: Columns

    @property
    def bytes(self) -> int:
        """The memory that the saved sums take."""
        return sum(column.nbytes for column in self.sums.values())


@dataclass(frozen=True)
class Summation(Task):
    """A task with a single draw, which is an exact sum over many cases."""

    exhaustive = True

    @property
    @abstractmethod
    def cases(self) -> float:
        """How many terms the sum has."""

    @cached_property
    def size(self) -> float:
        return self.fits_per_draw * self.point.fit_cells

    @abstractmethod
    def summed(self, pause: Pause | None, must_pause: Callable[[], bool]) -> Columns | Pause:
        """Sum from `pause`, or from the start, and return the answer or a new Pause.

        It sums at least one batch, and asks `must_pause` between batches.
        """

    def draw(self, size: int, streams: Streams) -> Columns:
        answer = self.summed(None, lambda: False)
        assert not isinstance(answer, Pause)
        return answer
