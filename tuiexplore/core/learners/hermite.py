"""Learning a halfspace on Gaussian points from its degree-1 Hermite coefficients."""

import math

import numpy as np

from tuiexplore.core.arrays import Columns, Rng
from tuiexplore.core.facts import Facts
from tuiexplore.core.hypotheses import Halfspace, Hypothesis
from tuiexplore.core.learners.base import LEARNERS, Cost, Learner
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.rows import Number, exact, infinite
from tuiexplore.core.seeds import Streams


@LEARNERS.add
class Hermite(Learner):
    """Estimates the degree-1 Hermite coefficients and outputs the halfspace along them.

    With μ̂ the mean of y·x over the sample, the hypothesis is sgn(μ̂·x).
    """

    name = "hermite"
    source = "Tan (2023), chapter 6"
    distributions = ("gaussian",)
    bounds = ("gap.ismi.hermite", "gap.vc", "risk.ismi.hermite")
    headline = "Theorem 25"

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return Halfspace(sample.y @ sample.x / len(sample.y))

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(vc=problem.n, mean_direction=True)

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        if problem.n == 1:
            return {}
        continuous = infinite("the output is continuous")
        return {
            "mi": continuous,
            "sibson": continuous,
            "leakage": continuous,
            "cmi": exact(m * math.log(2), "the output reveals the whole selector"),
            **({"ismi": continuous} if m == 1 else {}),
        }

    def cost(self, problem: Problem, m: int) -> Cost:
        return Cost(30 * m + 200, 20 * m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """In O(m) a trial at any n.

        Each y·x splits into its part `along` the target and a standard normal part across it.
        Of the latter, only the length of their sum and each one's shadow on that sum matter.
        """
        rng = streams.data
        along = rng.standard_normal((size, m))
        np.abs(along, out=along)
        if problem.noise:
            np.negative(along, out=along, where=rng.random((size, m)) < problem.noise)
        total = along.sum(axis=1, keepdims=True)
        across = np.sqrt(2 * m * rng.standard_gamma((problem.n - 1) / 2, (size, 1)))
        shadow = rng.standard_normal((size, m))
        shadow += across / m - shadow.mean(axis=1, keepdims=True)
        margins = np.multiply(along, total, out=along)
        margins += np.multiply(shadow, across, out=shadow)
        return {
            "risk": problem.noise + problem.rho * np.arctan2(across, total)[:, 0] / np.pi,
            "train": np.count_nonzero(margins < 0, axis=1) / m,
        }
