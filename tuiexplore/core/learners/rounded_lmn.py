"""The low-degree algorithm for targets of low degree, which it learns exactly."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from tuiexplore.core.bounds.facts import NOT_UNIFORM, Facts
from tuiexplore.core.learners.counts_learner import DEGREE, UpToDegree, tilt
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import Problem
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.ranges import Range


@LEARNERS.add
class RoundedLmn(UpToDegree):
    """Runs lmn after rounding each coefficient to a multiple of 2^(1−k), at degree k.

    A Boolean function of degree at most k has only such coefficients, so good estimates give it
    exactly. Each is divided by ρ = 1 − 2·noise first, and a half goes to the even multiple.
    """

    name = "rounded_lmn"
    group = "By Fourier or Hermite coefficients"
    source = "Tan (2023), section 5.2.5"
    hints = Hints(
        showcase="target=dictator m=1..200",
        bounds=("gap.mi.massey", "gap.vc", "gap.mi", "risk.mi.massey", "failure.rounding"),
    )

    degree: Annotated[int, Range("degree", 0, 20, whole=True)] = DEGREE

    @property
    def defaults(self) -> Defaults:  # type: ignore[override]
        """The cube, with a decision tree whose depth is the degree (from 1 to 12) as the target."""
        return Defaults("cube", f"tree:depth={min(max(self.degree, 1), 12)}")

    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        steps = sums.astype(float) * 2.0 ** (self.degree - 1) / (m * problem.rho)
        return np.rint(steps.round(9)), np.zeros(len(sums))

    def facts(self, problem: Problem, m: int) -> Facts:
        return replace(super().facts(problem, m), rounding_degree=self._rounding(problem))

    def holds_target(self, problem: Problem) -> bool:
        return self.is_meant_for(problem)

    def is_meant_for(self, problem: Problem) -> bool:
        return problem.target.most_degree(problem.n) <= self.degree

    def _rounding(self, problem: Problem) -> int | NotApplicable:
        """Return the degree if the rounding bound applies, or else the reason why not."""
        if tilt(problem) != 0.5:
            return NOT_UNIFORM
        if not self.degree:
            return NotApplicable("needs a degree of at least 1")
        if problem.target.most_degree(problem.n) <= self.degree:
            return self.degree
        if not problem.support_size:
            return NotApplicable(f"needs a target known to have degree at most {self.degree}")
        if (degree := problem.spectrum.degree) > self.degree:
            return NotApplicable(f"needs a target of degree at most {self.degree}, not {degree}")
        return self.degree
