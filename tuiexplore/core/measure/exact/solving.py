"""Exact values that a learner's own file knows how to compute."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tuiexplore.core.learners.closed_forms import Solution
from tuiexplore.core.learners.learner import BLOCK_CELLS
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.ends import End
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.results.numbers import Number, exact

_QUADRATURE = "by quadrature; a chance under 1e-12 is given as 0"


@dataclass(frozen=True)
class Solving(Task):
    """A task that computes one of the learner's exact `Solution`s, as a single draw."""

    solution: Solution

    kind = "solution"

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if not effort.exact_limit:
            return
        yield from (cls(point, 1, each) for each in point.solutions)
        if point.facts.consistent is True and (ends := point.loss.range):
            yield cls(point, 1, Solution(("train",), lambda: [ends[0]]))

    @property
    def gives(self) -> tuple[str, ...]:
        return self.solution.ids

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.gives}|{self.solution.reads}"

    @property
    def fits_per_draw(self) -> float:
        return 0

    @cached_property
    def size(self) -> float:
        return BLOCK_CELLS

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
