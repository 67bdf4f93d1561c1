"""Linear regression on Gaussian points."""

from typing import Annotated

import numpy as np
from pydantic import Field

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.problems.distribution import Distribution
from tuiexplore.core.problems.hypotheses import Hypothesis, LinearFunction
from tuiexplore.core.problems.losses import SQUARED
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs.ranges import Range


@DISTRIBUTIONS.add
class Linear(Distribution):
    """Standard normal points x, with the real label x₁ + sd·N(0,1), under the squared loss.

    The risk of w·x is exactly sd² + ‖w − e₁‖².
    """

    name = "linear"
    in_words = "noisy linear data"
    group = "A real label"
    source = "Belkin, Hsu and Xu (2020)"
    has = traits(Trait.OWN_EXAMPLES)
    loss = SQUARED
    default_target = "own"
    continuous = True

    sd: Annotated[float, Range("sd", 0, 1e3)] = Field(
        0.5, description="the standard deviation of the labels' noise", examples=["0.01..2"]
    )

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return rng.standard_normal((count, n))

    def examples(self, count: int, n: int, rng: Rng) -> tuple[Array, Array]:
        x = self.draw(count, n, rng)
        return x, x[:, 0] + self.sd * rng.standard_normal(count)

    def risk(self, hypothesis: Hypothesis, n: int) -> float | None:
        if not isinstance(hypothesis, LinearFunction):
            return None
        return float(self.risks(hypothesis.weights[None])[0])

    def risks(self, weights: Array) -> Array:
        """Return the risk of each row of weights. Trailing zero coordinates may be left out."""
        return np.asarray(self.sd**2 + (weights[:, 0] - 1) ** 2 + (weights[:, 1:] ** 2).sum(axis=1))
