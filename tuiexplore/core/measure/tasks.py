"""Tasks: the work that a point needs, cut into blocks that depend on the point alone."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from tuiexplore.core.learners.learner import BLOCK_CELLS
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.ends import End
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.trial_table import TrialTable

_MOST_DOUBLINGS = 12


class Obstacle(NamedTuple):
    """Offered in place of a task that cannot run: the ids of its rows, and the reason."""

    ids: Iterable[str]
    reason: Number


NO_TRIALS = unavailable("no_trials", "needs trials, and none were asked for")
Offers = Iterator["Task | Obstacle"]


@dataclass(frozen=True)
class Task(ABC):
    """The base class for work at one point, which makes `wanted` independent draws.

    The draws come in blocks of 1, 2, 4, … up to a cap. The last block is drawn whole.
    """

    point: Point
    wanted: int

    kind: ClassVar[str]
    urgent: ClassVar[bool] = False
    """Whether the measured curves wait for it."""
    exhaustive: ClassVar[bool] = False
    """Whether its cost is set by the exact limit rather than by the number of trials."""
    low_priority: ClassVar[bool] = False
    """Whether it waits until every curve is good enough to read."""
    fewest: ClassVar[int] = 1
    """The fewest draws that give a usable result."""

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        """Yield the tasks of this kind at a point, and an obstacle for any that cannot run."""
        yield from ()

    @property
    @abstractmethod
    def gives(self) -> tuple[str, ...]:
        """The ids of the rows that the task contributes to."""

    @property
    def may_give(self) -> tuple[str, ...]:
        """Further ids, which depend on what a user's learner turns out to return."""
        return ()

    @property
    def all_ids(self) -> set[str]:
        """The ids in `gives` and `may_give` together."""
        return {*self.gives, *self.may_give}

    def serves(self, ids: Collection[str]) -> bool:
        """Return whether the task should run when these rows are wanted."""
        return not self.all_ids.isdisjoint(ids)

    @property
    def fits_per_draw(self) -> float:
        """The number of times that one draw fits the learner."""
        return 1

    @property
    def fits(self) -> float:
        """The number of fits in all the wanted draws."""
        return self.wanted * self.fits_per_draw

    def within(self, fits: float) -> Self:
        """Shrink the task to at most this many fits, or as far as it can shrink."""
        if self.fits <= fits:
            return self
        draws = max(int(fits // self.fits_per_draw), self.fewest)
        return replace(self, wanted=min(draws, self.wanted))

    @cached_property
    def size(self) -> float:
        """Roughly how many numbers one draw handles in all."""
        return self.fits_per_draw * self.point.trial_cells

    @property
    def cells(self) -> int:
        """How many numbers one draw holds. It sizes the blocks, and so fixes the draws."""
        learner, problem, m = self.point.learner, self.point.problem, self.point.m
        return learner.cells(problem, m) + learner.scoring_cells(problem, m)

    @abstractmethod
    def draw(self, size: int, streams: Streams) -> Columns:
        """Make `size` draws, and return named columns with an entry for each."""

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        """Return numbers by row id from the draws so far, with intervals at this level."""
        return {}

    def table(self, columns: Columns) -> TrialTable | None:
        """Return the draws as a table, or None unless they are trials or their exact law."""
        return None

    def narrowed(self, ids: Collection[str]) -> Self:
        """Return a task whose `numbers` may skip any row that is not in `ids`."""
        return self

    def ends(self, columns: Columns, chance: float) -> Iterable[End]:
        """Return limits on information, each wrong with probability at most `chance`."""
        return ()

    def withholds(self, columns: Columns) -> dict[str, Number]:
        """Return an unavailable number for each row that these draws show to be unsound.

        It replaces the row's value, whichever task gave that.
        """
        return {}

    @cached_property
    def label(self) -> str:
        """The string that seeds the draws, together with the experiment's seed."""
        return f"{self.kind}|{self.point.identity}"

    @cached_property
    def key(self) -> str:
        """The key under which draws are stored. Tasks that share it make the same blocks."""
        point = self.point
        return f"{self.label}|{point.learner.revision}|{point.problem.distribution.revision}"

    @property
    def largest_block(self) -> int:
        """The number of draws in a block once the blocks have stopped doubling."""
        return 1 << self._doublings

    def reason_to_abandon(self, columns: Columns) -> str | None:
        """Return the reason to abandon the task, or None if its draws so far are usable."""
        return None

    def cut(self, columns: Columns) -> Columns:
        """Trim the stored draws to those that count, which are the first `wanted`."""
        return {name: column[: self.wanted] for name, column in columns.items()}

    def block(self, index: int) -> Columns:
        """Draw the block with this index, from its own random streams."""
        size = self.draws_before(index + 1) - self.draws_before(index)
        return self.draw(size, Streams.of(self.point.problem.seed, f"{self.label}|{index}"))

    def draws_before(self, index: int) -> int:
        """Return the total number of draws in the blocks before this index."""
        doubled = min(index, self._doublings)
        return (1 << doubled) - 1 + ((index - doubled) << self._doublings)

    def blocks_for(self, draws: int) -> int:
        """Return the fewest blocks that hold this many draws."""
        beyond = draws - self.draws_before(self._doublings)
        if beyond <= 0:
            return draws.bit_length()
        return self._doublings + math.ceil(beyond / (1 << self._doublings))

    @cached_property
    def _doublings(self) -> int:
        if self.point.is_external:  # A fit may take long, and a block cannot be cut short.
            return 0
        return min(max((BLOCK_CELLS // self.cells).bit_length() - 1, 0), _MOST_DOUBLINGS)
