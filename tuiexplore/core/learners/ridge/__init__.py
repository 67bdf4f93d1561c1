"""Ridge regression. With no penalty it is the standard example of double descent."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from tuiexplore.core.learners.closed_forms import CERTAIN, CONTINUOUS, Solution, WithClosedForms
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.learners.ridge.fast_trials import ridge_trials
from tuiexplore.core.numerics.arrays import Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.distributions.linear import Linear
from tuiexplore.core.problems.hypotheses import Hypothesis, LinearFunction
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number, exact, infinite
from tuiexplore.core.results.quantities import ENTROPIES
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range


@LEARNERS.add
class Ridge(WithClosedForms):
    """Least squares, with a penalty on the length of the weights.

    It minimises R̂ + penalty·‖w‖², with no intercept. With no penalty it takes the solution of
    least norm, whose mean risk on the distribution linear is infinite where m is within 1 of n.
    """

    name = "ridge"
    source = "Belkin, Hsu and Xu (2020), for the exact errors with no penalty"
    needs = traits(Trait.REAL_LABELS)
    defaults = Defaults("linear")
    hints = Hints(showcase="n=20 m=2..60:all")

    penalty: Annotated[float, Range("penalty", 0, 1e9)] = Field(
        0.0, description="λ, which multiplies ‖w‖²", examples=["0.001..10"]
    )

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        x, m = sample.x.astype(float), len(sample.y)
        if sample.y.size != m:
            raise InputError("The learner ridge needs one number as each label, and not a vector.")
        left, values, right = np.linalg.svd(x, full_matrices=False)
        kept = values > values[0] * max(x.shape) * np.finfo(float).eps
        shrunk = values[kept] / (values[kept] ** 2 + m * self.penalty)
        return LinearFunction((sample.y.ravel() @ left[:, kept] * shrunk) @ right[kept])

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        if not isinstance(law := problem.distribution, Linear):
            return super().simulate(problem, m, size, streams)
        return ridge_trials(law, problem.n, m, self.penalty, size, streams.data)

    def cells(self, problem: Problem, m: int) -> int:
        rank = min(problem.n, m)
        if isinstance(problem.distribution, Linear):
            return 8 * (rank + 1)
        return super().cells(problem, m) + problem.n * m * rank // 16

    def scoring_cells(self, problem: Problem, m: int) -> int:
        return 0 if isinstance(problem.distribution, Linear) else super().scoring_cells(problem, m)

    def memory(self, problem: Problem, m: int) -> float:
        if isinstance(problem.distribution, Linear):
            return 16 * self.cells(problem, m)
        return 2 * super().memory(problem, m)

    def least_risk(self, problem: Problem) -> float | None:
        return law.sd**2 if isinstance(law := problem.distribution, Linear) else None

    def finite_moments(self, problem: Problem, m: int) -> float:
        """Return how many moments of the risk are finite.

        With noise and no penalty, the risk has the tail of 1/χ² with |m − n| + 1 degrees of
        freedom.
        """
        if not self._noise_variance(problem):
            return math.inf
        return abs(m - problem.n) // 2

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        if not isinstance(problem.distribution, Linear):
            return {}
        # With no noise and no penalty, n examples give the target itself.
        if self._noise_variance(problem) == 0 and m >= problem.n:
            return CERTAIN
        found = dict.fromkeys(("mi", "sibson", "leakage", *ENTROPIES), CONTINUOUS)
        found["replicability"] = exact(0, CONTINUOUS.note)
        whole = exact(m * math.log(2), "the output reveals the whole selector")
        found |= {"cmi": whole, "prediction_cmi": whole}
        if not self.finite_moments(problem, m):
            why = "with m within 1 of n, rare samples give enormous weights"
            found |= dict.fromkeys(("risk", "gap", "abs_gap"), infinite("heavy_tail", why))
        return found

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        if (variance := self._noise_variance(problem)) is None:
            return []
        n = problem.n
        train = variance * max(0, 1 - n / m)
        if not self.finite_moments(problem, m):
            return [Solution(("train",), lambda: [train])]
        # The gap has its own formula, since at a large m the two errors nearly cancel.
        if m >= n:
            gap = variance and variance * n * (1 / (m - n - 1) + 1 / m)
        else:
            gap = 1 - m / n + (variance and variance * (n - 1) / (n - m - 1))
        return [Solution(("risk", "train", "gap"), lambda: [train + gap, train, gap])]

    def _noise_variance(self, problem: Problem) -> float | None:
        """Return σ² where the closed forms hold (on `linear`, with no penalty), or else None."""
        law = problem.distribution
        return law.sd**2 if isinstance(law, Linear) and not self.penalty else None
