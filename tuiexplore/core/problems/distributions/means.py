"""Distributions whose mean is to be estimated, under the squared loss."""

from abc import abstractmethod
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, Distribution
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.losses import SQUARED, Loss
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs.ranges import Range


class WithMean(Distribution):
    """Base class of the distributions whose mean is to be estimated.

    An example has no features, and its label is the point z. So a hypothesis is a single vector.
    """

    has: ClassVar[Traits] = traits(Trait.OWN_EXAMPLES, Trait.MEAN_TO_ESTIMATE)
    loss: ClassVar[Loss] = SQUARED
    default_target: ClassVar[str] = "own"

    @property
    @abstractmethod
    def first_mean(self) -> float:
        """The mean of the first coordinate. The others have mean 0."""

    @property
    @abstractmethod
    def variance(self) -> float:
        """The variance of each coordinate."""

    @abstractmethod
    def summaries(self, m: int, n: int, size: int, rng: Rng) -> tuple[Array, Array]:
        """Draw `size` samples, and return each one's mean and mean squared distance from it."""

    def risks(self, guesses: Array) -> Array:
        """Return the risk of each row, as an estimate of the mean."""
        off = (guesses[:, 0] - self.first_mean) ** 2 + (guesses[:, 1:] ** 2).sum(axis=1)
        return np.asarray(guesses.shape[1] * self.variance + off)

    def risk(self, hypothesis: Hypothesis, n: int) -> float:
        return float(self.risks(hypothesis.predict(np.empty((1, 0))).reshape(1, n))[0])

    def examples(self, count: int, n: int, rng: Rng) -> tuple[Array, Array]:
        return np.empty((count, 0)), self.draw(count, n, rng)


@DISTRIBUTIONS.add
class Coin(WithMean):
    """A toss z that is 1 with probability p and else 0, under the loss (w − z)²; n is 1."""

    name = "coin"
    in_words = "coin tosses"
    group = "A mean to estimate"

    p: Annotated[float, Range("p", 1e-6, 1 - 1e-6)] = Field(
        0.5, description="the chance of 1", examples=["0.01,0.02,0.05,0.1,0.2,0.5"]
    )

    @property
    def dimension(self) -> int:
        return 1

    @property
    def first_mean(self) -> float:
        return self.p

    @property
    def variance(self) -> float:
        return self.p * (1 - self.p)

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return 1.0 * (rng.random((count, 1)) < self.p)

    def summaries(self, m: int, n: int, size: int, rng: Rng) -> tuple[Array, Array]:
        share = rng.binomial(m, self.p, size) / m
        return share[:, None], share * (1 - share)


@DISTRIBUTIONS.add
class Location(WithMean):
    """Normal points z about the first unit vector, under the loss ‖w − z‖²."""

    name = "location"
    in_words = "Gaussian points"
    group = "A mean to estimate"
    source = "Bu, Zou and Veeravalli (2020)"
    continuous = True

    sd: Annotated[float, Range("sd", 1e-3, 1e3)] = Field(
        1.0, description="the standard deviation of each coordinate", examples=["0.1..10"]
    )

    @property
    def first_mean(self) -> float:
        return 1.0

    @property
    def variance(self) -> float:
        return self.sd**2

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return self._about_the_mean(self.sd, (count, n), rng)

    def summaries(self, m: int, n: int, size: int, rng: Rng) -> tuple[Array, Array]:
        """Draw the two summaries directly. By Cochran's theorem they are independent."""
        scatter = self.variance * 2 * rng.standard_gamma(n * (m - 1) / 2, size) / m
        return self._about_the_mean(self.sd / m**0.5, (size, n), rng), scatter

    def _about_the_mean(self, sd: float, shape: tuple[int, int], rng: Rng) -> Array:
        points = sd * rng.standard_normal(shape)
        points[:, 0] += self.first_mean
        return points
