"""Learning a halfspace on Gaussian points from its degree-1 Hermite coefficients."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from tuiexplore import information
from tuiexplore.core.arrays import Columns, Rng, chunks, joined
from tuiexplore.core.exact import mean_direction
from tuiexplore.core.exact.half_normals import entropy_step
from tuiexplore.core.facts import Facts, NotApplicable
from tuiexplore.core.hypotheses import Constant, Halfspace, Hypothesis
from tuiexplore.core.learners.base import CERTAIN, CONTINUOUS, LEARNERS, Cost, Learner, Solution
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.gaussian import HalfspaceTarget
from tuiexplore.core.problems.shadows import offset_of, trials
from tuiexplore.core.quantities import ENTROPIES
from tuiexplore.core.rows import Number, exact, infinite, unavailable
from tuiexplore.core.seeds import Streams

if TYPE_CHECKING:
    from tuiexplore.core.point import Point

_BIASED = NotApplicable("needs an unbiased halfspace, with bias = 0")


@LEARNERS.add
class Hermite(Learner):
    """Estimates the degree-1 Hermite coefficients and outputs the halfspace along them.

    With μ̂ the mean of y·x over the sample, the hypothesis is sgn(μ̂·x). For a biased target it
    is sgn(μ̂·x/‖μ̂‖ + b), where b is the normal quantile of (1 + μ̂₀/ρ)/2 and μ̂₀ the mean label;
    or a constant, if that is not between 0 and 1.
    """

    name = "hermite"
    source = "Tan (2023), chapter 6"
    correction = (
        "Section 6.2 treats centred halfspaces. Its obvious extension, sgn(μ̂₀ + μ̂·x), does not "
        "converge to a biased one, so the offset is found from the mean label."
    )
    distributions = ("gaussian",)
    bounds = ("gap.ismi.hermite", "gap.vc", "risk.ismi.hermite", "risk_quantile.hermite")
    headline = "Theorem 25"

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        means = sample.y @ sample.x / len(sample.y)
        if not _bias(sample.problem):
            return Halfspace(means)
        offset = float(offset_of(sample.y.mean(), sample.problem.rho))
        if math.isinf(offset):
            return Constant(math.copysign(1, offset))
        return Halfspace(means / np.linalg.norm(means), offset)

    def facts(self, problem: Problem, m: int) -> Facts:
        if _bias(problem):
            return Facts(vc=problem.n + 1, exact_vc=problem.n + 1, mean_direction=_BIASED)
        return Facts(vc=problem.n, exact_vc=problem.n, mean_direction=True)

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        n, noise = problem.n, problem.noise
        if _bias(problem):
            varies = n > 1 and math.isfinite(offset_of(m % 2 / m, problem.rho))
            endless = dict.fromkeys(("mi", "sibson", "leakage", "output_entropy"), CONTINUOUS)
            return (endless if varies else {}) | {"ismi.statistic": unavailable(_BIASED.reason)}
        statistic = infinite("one example is the whole of μ̂")
        if m > 1:
            across = (n - 1) / 2 * math.log1p(1 / (m - 1))
            statistic = exact(across + entropy_step(m, noise), "by quadrature")
        if n == 1:
            return ({} if noise else CERTAIN) | {"ismi.statistic": statistic}
        ids = ["mi", "sibson", "leakage", *ENTROPIES, *["ismi"] * (m == 1)]
        return dict.fromkeys(ids, CONTINUOUS) | {
            "cmi": exact(m * math.log(2), "the output reveals the whole selector"),
            "replicability": exact(0, CONTINUOUS.note),
            "ismi.statistic": statistic,
        }

    def solutions(self, point: "Point") -> list[Solution]:
        if _bias(point.problem):
            return []
        given, note = (point.n, point.m, point.noise), mean_direction.NOTE

        def tail(id: str, function: Callable[..., float], level: float) -> Solution:
            return Solution((id,), lambda: [function(*given, level)], note, reads=(level,))

        found = [
            Solution(("risk", "train", "gap"), partial(mean_direction.means, *given), note),
            tail("failure", mean_direction.failure, point.epsilon),
        ]
        if min(point.delta, 1 - point.delta) >= mean_direction.LEAST_DELTA:
            found.append(tail("risk_quantile", mean_direction.risk_quantile, point.delta))
        if point.n == 1 and point.noise:
            compute = partial(_two_outputs, point.m, point.noise)
            found.append(Solution(_OF_TWO_OUTPUTS, compute, note))
        return found

    def has_shape(self, problem: Problem) -> bool:
        return True

    def cost(self, problem: Problem, m: int) -> Cost:
        return Cost(
            30 * m + 1000 if _bias(problem) else 5 * m + 100, 32 * m if _bias(problem) else 20 * m
        )

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        bias = _bias(problem)
        return joined(
            [trials(problem, bias, m, r.stop - r.start, streams.data) for r in chunks(size, 2 * m)]
        )


def _bias(problem: Problem) -> float:
    assert isinstance(problem.target, HalfspaceTarget)
    return problem.target.bias


_OF_TWO_OUTPUTS = (*ENTROPIES, "mi", "replicability", "leakage")


def _two_outputs(m: int, noise: float) -> list[float]:
    """In one dimension the output is the target or its opposite."""
    opposite = mean_direction.reversal(m, noise)
    orders = (1, 2, math.inf, 1)
    entropies = [information.renyi_entropy([opposite, 1 - opposite], order) for order in orders]
    return [*entropies, math.exp(-entropies[1]), math.log(2)]
