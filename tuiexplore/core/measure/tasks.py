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
    """In place of a task: the rows that it would give, and why it cannot."""

    ids: Iterable[str]
    reason: Number


NO_TRIALS = unavailable("no_trials", "needs trials, and none were asked for")
Offers = Iterator["Task | Obstacle"]


@dataclass(frozen=True)
class Task(ABC):
    """Independent draws in blocks of 1, 2, 4, … up to a cap. The last block is drawn whole."""

    point: Point
    wanted: int

    kind: ClassVar[str]
    urgent: ClassVar[bool] = False
    """Whether the measured curves wait for it."""
    exhaustive: ClassVar[bool] = False
    """Whether the exact limit sets its cost, and not the number of trials."""
    low_priority: ClassVar[bool] = False
    """Whether it waits until every curve is good enough to read."""
    fewest: ClassVar[int] = 1
    """The fewest draws that say anything."""

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        """The tasks of this kind at a point, and an obstacle for any that there cannot be."""
        yield from ()

    @property
    @abstractmethod
    def gives(self) -> tuple[str, ...]:
        """The ids that it has something to say about."""

    @property
    def may_give(self) -> tuple[str, ...]:
        """Further ids, which depend on what a user's learner turns out to return."""
        return ()

    @property
    def concerns(self) -> set[str]:
        return {*self.gives, *self.may_give}

    def serves(self, ids: Collection[str]) -> bool:
        """Whether it is worth running for the sake of these rows."""
        return not self.concerns.isdisjoint(ids)

    @property
    def fits_a_draw(self) -> float:
        return 1

    @property
    def fits(self) -> float:
        return self.wanted * self.fits_a_draw

    def within(self, fits: float) -> Self:
        """The largest form of it that makes at most this many fits, or else the smallest."""
        if self.fits <= fits:
            return self
        draws = max(int(fits // self.fits_a_draw), self.fewest)
        return replace(self, wanted=min(draws, self.wanted))

    @cached_property
    def size(self) -> float:
        """Roughly how many numbers one draw handles in all."""
        return self.fits_a_draw * self.point.trial_cells

    @property
    def cells(self) -> int:
        """How many numbers one draw holds. It sizes the blocks, and so fixes the draws."""
        learner, problem, m = self.point.learner, self.point.problem, self.point.m
        return learner.cells(problem, m) + learner.scoring_cells(problem, m)

    @abstractmethod
    def draw(self, size: int, streams: Streams) -> Columns:
        """Named columns with an entry for each draw."""

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        """What the draws so far say, with intervals at this confidence level."""
        return {}

    def table(self, columns: Columns) -> TrialTable | None:
        """The draws as a table of trials, if they are trials or their exact law."""
        return None

    def narrowed(self, ids: Collection[str]) -> Self:
        """A copy whose `numbers` may leave out any row that is not one of these."""
        return self

    def ends(self, columns: Columns, chance: float) -> Iterable[End]:
        """Their limits on information, of which each is wrong with at most this chance."""
        return ()

    def withholds(self, columns: Columns) -> dict[str, Number]:
        """The ids whose values the draws show to be unsound, whichever task gives them."""
        return {}

    @cached_property
    def label(self) -> str:
        """It seeds the draws."""
        return f"{self.kind}|{self.point.identity}"

    @cached_property
    def key(self) -> str:
        """Tasks with the same key make the same blocks."""
        point = self.point
        return f"{self.label}|{point.learner.revision}|{point.problem.distribution.revision}"

    @property
    def largest_block(self) -> int:
        return 1 << self._doublings

    def gives_up(self, columns: Columns) -> str | None:
        """Why the draws so far are of no use, if they show that."""
        return None

    def cut(self, columns: Columns) -> Columns:
        """The draws that count, of those that are stored."""
        return {name: column[: self.wanted] for name, column in columns.items()}

    def block(self, index: int) -> Columns:
        size = self.draws_before(index + 1) - self.draws_before(index)
        return self.draw(size, Streams.of(self.point.problem.seed, f"{self.label}|{index}"))

    def draws_before(self, index: int) -> int:
        doubled = min(index, self._doublings)
        return (1 << doubled) - 1 + ((index - doubled) << self._doublings)

    def blocks_for(self, draws: int) -> int:
        """The fewest blocks that hold this many draws."""
        beyond = draws - self.draws_before(self._doublings)
        if beyond <= 0:
            return draws.bit_length()
        return self._doublings + math.ceil(beyond / (1 << self._doublings))

    @cached_property
    def _doublings(self) -> int:
        if self.point.is_foreign:  # A fit may take long, and a block cannot be cut short.
            return 0
        return min(max((BLOCK_CELLS // self.cells).bit_length() - 1, 0), _MOST_DOUBLINGS)
