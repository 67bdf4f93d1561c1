"""The low-degree algorithm, made replicable by randomised rounding."""

from typing import Annotated

import numpy as np
from pydantic import Field

from tuiexplore.core.learners.counts_learner import UpToDegree
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.order_blind import Choices
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.specs.ranges import Range

_OFFSETS = 16


@LEARNERS.add
class Replicable(UpToDegree):
    """Runs lmn after rounding each coefficient to a grid that the coins shift.

    The coins pick one of 16 equally spaced offsets, the same for every coefficient. Two samples
    that share the coins give the same output whenever their estimates round alike.
    """

    name = "replicable"
    group = "By Fourier or Hermite coefficients"
    source = "Impagliazzo, Lei, Pitassi and Sorrell (2022); Yehudayoff's notes, chapter 4"
    hints = Hints(bounds=("gap.mi.massey", "gap.mi", "gap.vc", "risk.mi.massey"))

    randomised = True

    width: Annotated[float, Range("width", 1e-4, 2)] = Field(
        0.1, description="the spacing of the grid", examples=["0.01..1"]
    )

    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        """Round each estimate to the shifted grid, and return the results with zero tolerance.

        The weights are in units of width/32, in which the grid's points are integers, so ties are
        exact.
        """
        shift = 2 * np.floor(coins * _OFFSETS)[:, None] + 1
        steps = sums.astype(float) / (m * self.width) - shift / (2 * _OFFSETS)
        return 2 * _OFFSETS * np.floor(steps + 0.5 + 1e-9) + shift, np.zeros(len(sums))

    def choices(self, tally: Tally) -> Choices:
        coins = (np.arange(_OFFSETS) + 0.5) / _OFFSETS
        tables = [self.decide(tally, np.full(len(tally.seen), coin)) for coin in coins]
        log_chances = np.full((1, _OFFSETS), -np.log(_OFFSETS))
        return Choices(np.stack(tables, axis=1), log_chances, distinct=False)

    def branches(self, problem: Problem) -> int:
        return _OFFSETS
