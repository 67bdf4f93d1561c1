"""Exact values that a learner's own file knows how to compute."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tuiexplore.core.learners.learner import Solution
from tuiexplore.core.measure.ends import End
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.results.numbers import Number, exact

_QUADRATURE = "by quadrature; a chance under 1e-12 is given as 0"


@dataclass(frozen=True)
class Solving(Task):
    solution: Solution

    kind = "solution"

    @property
    def gives(self) -> tuple[str, ...]:
        return self.solution.ids

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.gives}|{self.solution.reads}"

    @property
    def nanoseconds(self) -> float:
        return 1e7

    def draw(self, size: int, streams: Streams) -> Columns:
        return dict(zip(self.gives, np.array(self.solution.compute())[:, None], strict=True))

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        if self.solution.lower_ends:
            return {}
        numbers = {id: exact(columns[id][0]) for id in self.gives}
        if self.solution.by_quadrature:
            return {id: number.noted(_QUADRATURE, "quadrature") for id, number in numbers.items()}
        return numbers

    def ends(self, columns: Columns, chance: float) -> list[End]:
        return [End(id, "low", columns[id][0]) for id in self.gives if self.solution.lower_ends]
