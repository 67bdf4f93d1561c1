"""Rebuilding a threshold function by correcting its Chow parameters, a step at a time."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from tuiexplore.core.fourier.parities import Parities, parities
from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.learners.counts_learner import CountsLearner, tilt
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, tie_tolerance
from tuiexplore.core.numerics.grouping import as_keys
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range

_MOST_STEPS = 1500
_LARGEST_CUBE = 16


@LEARNERS.add
class ChowReconstruct(CountsLearner):
    """Corrects the weights until their Chow parameters are near the estimated ones.

    It starts at w = 0. With g = clip(w·χ, −1, 1), let d = μ̂/ρ − E[gχ]. If ‖d‖ is at most
    slack·√(N/m)/ρ, or after 1,500 steps, it outputs sgn(w·χ). Else it adds d/2 to w. This is the
    practical successor of the thesis's Theorem 19, by De, Diakonikolas, Feldman and Servedio
    (2014), without their rounding. Their guarantee has a far wider slack, with which it outputs a
    constant up to m = 1,000. We took the steps from a second-hand account of their paper.
    """

    name = "chow_reconstruct"
    group = "By Fourier or Hermite coefficients"
    source = "After De, Diakonikolas, Feldman and Servedio (2014)"
    needs = CountsLearner.needs | {Trait.INDEPENDENT_SIGNS}
    hints = Hints(
        bounds=("gap.mi.massey", "gap.cmi.massey", "gap.vc", "risk.mi.massey"),
        headline="Tan's Theorem 14",
        showcase="n=7 trials=500",
    )

    slack: Annotated[float, Range("slack", 0, 100)] = Field(
        1.0, description="how near is enough, in the estimates' own errors", examples=["0.1..5"]
    )

    def basis(self, problem: Problem) -> Parities:
        return parities(problem.n, 1)

    def reach(self, problem: Problem) -> int:
        return 1

    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        # On a small cube most samples of a batch share their sums with another.
        _, first, inverse = np.unique(as_keys(sums), return_index=True, return_inverse=True)
        means, transform = sums[first].astype(float) / (m * problem.rho), walsh(self.basis(problem))
        near_enough = self.slack * math.sqrt(means.shape[1] / m) / problem.rho
        weights, active = np.zeros(means.shape), np.arange(len(means))
        for _ in range(_MOST_STEPS):
            clipped = transform.synthesise(weights[active]).clip(-1, 1)
            residual = means[active] - transform.analyse(clipped) / 2**problem.n
            # Integer sums can meet the limit exactly, and rounding must not decide that.
            is_far = np.linalg.norm(residual, axis=1) > near_enough * (1 + 1e-9)
            if not (active := active[is_far]).size:
                break
            weights[active] += residual[is_far] / 2
        return weights[inverse], tie_tolerance(weights)[inverse]

    def check(self, problem: Problem) -> None:
        if tilt(problem) != 0.5 or problem.n > _LARGEST_CUBE:
            raise InputError(
                f"The learner {self.name} needs the uniform cube, with n of at most "
                f"{_LARGEST_CUBE}, since each step sums over it. The learner chow takes any."
            )

    def holds_target(self, problem: Problem) -> bool:
        return problem.target.sign_degree(problem.n) <= 1

    def is_meant_for(self, problem: Problem) -> bool:
        return problem.target.linear

    def case_cells(self, problem: Problem, m: int) -> int:
        steps = min(math.sqrt(m) / max(self.slack, 1e-3) + 1, _MOST_STEPS)
        return int(steps * super().case_cells(problem, m))
