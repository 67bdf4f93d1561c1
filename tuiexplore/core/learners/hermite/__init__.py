"""Learning a halfspace on Gaussian points from its Hermite coefficients."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from tuiexplore import information
from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.closed_forms import CERTAIN, CONTINUOUS, Solution, WithClosedForms
from tuiexplore.core.learners.hermite import quadrature
from tuiexplore.core.learners.hermite.fast_trials import offset_of, trials
from tuiexplore.core.learners.hermite.quadratic import quadratic_fit
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.numerics.arrays import Columns, Rng, chunks, joined
from tuiexplore.core.numerics.half_normals import entropy_step
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Constant, Halfspace, Hypothesis
from tuiexplore.core.problems.targets.shapes import Ball, HalfspaceTarget
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import NotApplicable, Number, exact, infinite
from tuiexplore.core.results.quantities import ENTROPIES
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range

_BIASED = NotApplicable("needs an unbiased halfspace, with bias = 0")
_NO_CAP = NotApplicable("needs degree 1, since no cap is known at degree 2")
_OF_WHOLE_SAMPLE = ("mi", "sibson", "leakage", "output_entropy")


@LEARNERS.add
class Hermite(WithClosedForms):
    """Estimates the degree-1 Hermite coefficients and outputs the halfspace along them.

    With μ̂ the mean of y·x over the sample, the hypothesis is sgn(μ̂·x). For a biased target it
    is sgn(μ̂·x/‖μ̂‖ + b), where b is the normal quantile of (1 + μ̂₀/ρ)/2 and μ̂₀ the mean label;
    or a constant, if that is not between 0 and 1.

    At degree 2 it outputs the sign of the estimated expansion, over 1, x_i, x_i·x_j and
    (x_i² − 1)/√2. Exact errors and caps on information are known only for a halfspace at degree 1.
    """

    name = "hermite"
    group = "By Fourier or Hermite coefficients"
    source = "Tan (2023), chapter 6"
    needs = traits(Trait.GAUSSIAN, Trait.ZERO_ONE_LOSS)
    defaults = Defaults("gaussian")
    hints = Hints(
        bounds=("gap.ismi.hermite", "gap.vc", "risk.ismi.hermite", "risk_quantile.hermite"),
        headline="Tan's Theorem 25",
    )

    degree: Annotated[int, Range("degree", 1, 2, whole=True)] = Field(
        1, description="the highest degree that is estimated", examples=["1,2"]
    )

    def settings(self) -> dict[str, Any]:
        """Return the parameters, omitting degree 1 so that rows name the learner just "hermite"."""
        return {} if self.degree == 1 else super().settings()

    @property
    def identity(self) -> str:
        return self.spec.text

    def _is_analysed(self, problem: Problem) -> bool:
        """Return whether this is the case analysed in Tan (2023): a halfspace, at degree 1.

        Only that case has a fast path and closed forms.
        """
        return self.degree == 1 and isinstance(problem.target, HalfspaceTarget)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        if self.degree == 2:
            return quadratic_fit(sample)
        means = sample.y @ sample.x / len(sample.y)
        if not _bias(sample.problem):
            return Halfspace(means, has_offset=False)
        offset = float(offset_of(sample.y.mean(), sample.problem.rho))
        if math.isinf(offset):
            return Constant(math.copysign(1, offset))
        return Halfspace(means / np.linalg.norm(means), offset)

    def check(self, problem: Problem) -> None:
        if self.degree == 2 and _coefficients(problem.n) > limits.COEFFICIENTS:
            raise InputError(
                f"{self.spec} at n = {problem.n} needs more than {limits.COEFFICIENTS:,} "
                "coefficients. Lower n."
            )

    def holds_target(self, problem: Problem) -> bool:
        return isinstance(problem.target, HalfspaceTarget) or (
            self.degree == 2 and isinstance(problem.target, Ball)
        )

    def is_meant_for(self, problem: Problem) -> bool:
        return self.holds_target(problem)

    def facts(self, problem: Problem, m: int) -> Facts:
        if self.degree == 2:
            size = _coefficients(problem.n)
            return Facts(vc=size, exact_vc=size, mean_direction=_NO_CAP)
        if not self._is_analysed(problem):
            return Facts(vc=problem.n, exact_vc=problem.n, mean_direction=_BIASED, halfspace=True)
        if _bias(problem):
            return Facts(
                vc=problem.n + 1, exact_vc=problem.n + 1, mean_direction=_BIASED, halfspace=True
            )
        return Facts(vc=problem.n, exact_vc=problem.n, mean_direction=True, halfspace=True)

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        n, noise = problem.n, problem.noise
        if not self._is_analysed(problem):
            return dict.fromkeys(_OF_WHOLE_SAMPLE if n > 1 else (), CONTINUOUS)
        if _bias(problem):
            varies = n > 1 and math.isfinite(offset_of(m % 2 / m, problem.rho))
            infinite_values = dict.fromkeys(_OF_WHOLE_SAMPLE, CONTINUOUS)
            return (infinite_values if varies else {}) | {"ismi.statistic": _BIASED.number}
        statistic = infinite("continuous", "one example is the whole of μ̂")
        if m > 1:
            across = (n - 1) / 2 * math.log1p(1 / (m - 1))
            statistic = exact(across + entropy_step(m, noise), "by quadrature")
        if n == 1:
            return ({} if noise else CERTAIN) | {"ismi.statistic": statistic}
        ids = ["mi", "sibson", "leakage", *ENTROPIES]
        if m == 1:
            ids.append("ismi")
        return dict.fromkeys(ids, CONTINUOUS) | {
            "cmi": exact(m * math.log(2), "the output reveals the whole selector"),
            "replicability": exact(0, CONTINUOUS.note),
            "ismi.statistic": statistic,
        }

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        if _bias(problem) or not self._is_analysed(problem):
            return []
        given = problem.n, m, problem.noise

        def tail(id: str, function: Callable[..., float], level: float) -> Solution:
            return Solution(
                (id,), lambda: [function(*given, level)], by_quadrature=True, reads=(level,)
            )

        found = [
            Solution(
                ("risk", "train", "gap"), partial(quadrature.means, *given), by_quadrature=True
            ),
            tail("failure", quadrature.failure, epsilon),
        ]
        if min(delta, 1 - delta) >= quadrature.LEAST_DELTA:
            found.append(tail("risk_quantile", quadrature.risk_quantile, delta))
        if problem.n == 1 and problem.noise:
            compute = partial(_two_outputs, m, problem.noise)
            found.append(Solution(_OF_TWO_OUTPUTS, compute, by_quadrature=True))
        if problem.n > 1 and m > 1:
            compute = partial(quadrature.least_information, *given)
            found.append(Solution(("ismi", "tv_stability"), compute, lower_ends=True))
        return found

    def scoring_cells(self, problem: Problem, m: int) -> int:
        if self._is_analysed(problem):
            return 0
        return super().scoring_cells(problem, m) * (1 + (self.degree - 1) * problem.n // 32)

    def memory(self, problem: Problem, m: int) -> float:
        if self._is_analysed(problem):
            return (32 if _bias(problem) else 20) * m
        return 2 * super().memory(problem, m) + 24.0 * math.pow(problem.n, self.degree)

    def cells(self, problem: Problem, m: int) -> int:
        return 8 + m // 3 if self._is_analysed(problem) else super().cells(problem, m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if not self._is_analysed(problem):
            return super().simulate(problem, m, size, streams)
        bias = _bias(problem)
        return joined(
            [trials(problem, bias, m, r.stop - r.start, streams.data) for r in chunks(size, 2 * m)]
        )


def _bias(problem: Problem) -> float:
    return problem.target.bias if isinstance(problem.target, HalfspaceTarget) else 0.0


def _coefficients(n: int) -> int:
    """Return the number of Hermite coefficients of degree at most 2 in n dimensions."""
    return math.comb(n + 2, 2)


_OF_TWO_OUTPUTS = (*ENTROPIES, "mi", "replicability", "leakage")


def _two_outputs(m: int, noise: float) -> list[float]:
    """Return the values of `_OF_TWO_OUTPUTS` at n = 1, where the output is ± the target."""
    opposite = quadrature.reversal(m, noise)
    orders = (1, 2, math.inf, 1)
    entropies = [information.renyi_entropy([opposite, 1 - opposite], order) for order in orders]
    return [*entropies, math.exp(-entropies[1]), math.log(2)]
