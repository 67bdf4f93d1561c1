"""A problem is a distribution with a target, a dimension and label noise."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tuiexplore.core.arrays import Array, Rng, chunks
from tuiexplore.core.hypotheses import Hypothesis
from tuiexplore.core.problems.base import Distribution, Target
from tuiexplore.core.seeds import generator


class Sample(NamedTuple):
    """Examples, and the problem they came from: a learner may know its n and its noise."""

    x: Array
    y: Array
    problem: "Problem"


class Score(NamedTuple):
    """A risk, with its standard error: zero unless it was measured on fresh points."""

    risk: float
    error: float = 0.0


def fresh_points(m: int) -> int:
    """How many points measure a risk that cannot be computed."""
    return min(max(10_000, 4 * m), 1_000_000)


@dataclass(frozen=True)
class Problem:
    distribution: Distribution
    target: Target
    n: int
    noise: float = 0.0
    seed: int = 0

    @property
    def rho(self) -> float:
        return 1 - 2 * self.noise

    @property
    def truth(self) -> Hypothesis:
        return _truth(self.target, self.n, self.seed)

    @property
    def support_size(self) -> int | None:
        """The number of points, where the problem is finite and small enough to list."""
        return self.distribution.support_size(self.n)

    @property
    def labels(self) -> Array:
        """The target's truth table, for a listed support."""
        return _labels(self.distribution, self.target, self.n, self.seed)

    def table(self, hypothesis: Hypothesis) -> Array:
        """A hypothesis's label at every point of a listed support."""
        return _table(self.distribution, self.n, hypothesis)

    def draw(self, m: int, rng: Rng) -> Sample:
        x = self.distribution.draw(m, self.n, rng)
        return Sample(x, self.label(x, rng), self)

    def label(self, x: Array, rng: Rng) -> Array:
        """The target's labels, each flipped with probability `noise`."""
        y = self.truth.predict(x)
        return np.where(rng.random(len(y)) < self.noise, -y, y) if self.noise else y

    def score(self, hypothesis: Hypothesis, m: int, fresh: Rng) -> Score:
        """The risk on noisy labels: from the support, else from shapes, else on fresh points."""
        if self.support_size:
            wrong: float | None = float(np.mean(self.table(hypothesis) != self.labels))
        else:
            wrong = self.distribution.disagreement(hypothesis, self.truth)
        if wrong is not None:
            return Score(self.noise + self.rho * wrong)
        count, mistakes, truth = fresh_points(m), 0, self.truth
        for rows in chunks(count, self.n // 2):
            x = self.distribution.draw(rows.stop - rows.start, self.n, fresh)
            mistakes += int(np.count_nonzero(hypothesis.predict(x) != truth.predict(x)))
        shrunk = (mistakes + 1) / (count + 2)  # So that no mistake seen is not "no error".
        error = math.sqrt(shrunk * (1 - shrunk) / count)
        return Score(self.noise + self.rho * mistakes / count, self.rho * error)


@lru_cache(maxsize=16)
def _truth(target: Target, n: int, seed: int) -> Hypothesis:
    return target.function(n, generator(seed, f"target|{target.spec}|{n}"))


@lru_cache(maxsize=32)
def _labels(distribution: Distribution, target: Target, n: int, seed: int) -> Array:
    return _table(distribution, n, _truth(target, n, seed))


def _table(distribution: Distribution, n: int, hypothesis: Hypothesis) -> Array:
    size = distribution.support_size(n)
    assert size is not None
    parts = (hypothesis.predict(distribution.support_points(n, rows)) for rows in chunks(size, n))
    return np.concatenate([part.astype(np.int8) for part in parts])
