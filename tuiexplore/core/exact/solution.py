"""Exact values that a learner's own file knows how to compute."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tuiexplore.core.arrays import Columns
from tuiexplore.core.learners.base import Solution
from tuiexplore.core.rows import Number, exact
from tuiexplore.core.seeds import Streams
from tuiexplore.core.tasks import Task


@dataclass(frozen=True)
class Solving(Task):
    solution: Solution

    kind = "solution"

    @property
    def gives(self) -> tuple[str, ...]:
        return self.solution.ids

    @cached_property
    def key(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.gives}|{self.solution.reads}"

    @property
    def nanoseconds(self) -> float:
        return 1e7

    def draw(self, size: int, streams: Streams) -> Columns:
        return dict(zip(self.gives, np.array(self.solution.compute())[:, None], strict=True))

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        return {id: exact(columns[id][0], self.solution.note) for id in self.gives}
