"""The low-degree algorithm of Linial, Mansour and Nisan."""

import sys
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from tuiexplore.core.bounds.facts import NOT_UNIFORM, Facts
from tuiexplore.core.fourier.full_spectrum import concentration_degree
from tuiexplore.core.fourier.parities import Basis, ChosenParities, parities
from tuiexplore.core.fourier.walsh import exact_floats
from tuiexplore.core.learners.counts_learner import DEGREE, CountsLearner, tilt
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis, Polynomial
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range


@LEARNERS.add
class Lmn(CountsLearner):
    """Estimates the low-degree Fourier coefficients and outputs the sign of their sum.

    The hypothesis is sgn Σ μ̂(S)·χ_S over the subsets S up to the degree. It is computed on
    whole sums, so ties are exact, and a tie is +1. Both degree=auto and top= choose their subsets
    from the target's spectrum on the uniform cube, before any example is seen.
    """

    name = "lmn"
    group = "By Fourier or Hermite coefficients"
    source = "Linial, Mansour and Nisan (1993); Tan (2023), chapter 5, Algorithm 1"
    hints = Hints(
        bounds=(
            "gap.mi.massey",
            "gap.cmi.massey",
            "gap.vc",
            "gap.mi",
            "risk.lmn",
            "risk.mi.massey",
            "risk_quantile.lmn",
        ),
        headline="Tan's Theorem 22",
    )

    degree: Annotated[
        int | Literal["auto"] | None, Range("degree", 0, limits.DIMENSION, whole=True, word="auto")
    ] = Field(
        1,
        description=f"{DEGREE.description}; auto is the least with weight at most ε/2 above it",
        examples=DEGREE.examples,
    )
    top: Annotated[int | None, Range("top", 1, limits.COEFFICIENTS, whole=True)] = Field(
        None, description="in place of a degree, this many heaviest subsets", examples=["1..200"]
    )
    epsilon: float | None = Field(None, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _one_choice(cls, keys: dict[str, Any]) -> dict[str, Any]:
        if {"top", "degree"} <= keys.keys():
            raise ValueError("lmn takes degree= or top=, not both. Remove one.")
        return keys | {"degree": None} if "top" in keys else keys

    def reading(self, epsilon: float) -> Self:
        return self.model_copy(update={"epsilon": epsilon}) if self.degree == "auto" else self

    def basis(self, problem: Problem) -> Basis:
        if isinstance(self.degree, int):
            return parities(problem.n, self.degree)
        if self.top:
            return _heaviest(problem, self.top)
        degree = concentration_degree(problem.spectrum.weights, (self.epsilon or 0) / 2)
        return parities(problem.n, degree or 0)

    def reach(self, problem: Problem) -> int:
        return self.degree if isinstance(self.degree, int) else problem.n

    def size(self, problem: Problem) -> int:
        return min(super().size(problem), self.top or sys.maxsize)

    def check(self, problem: Problem) -> None:
        if not (isinstance(self.degree, int) or problem.support_size):
            raise InputError(
                f"{self.spec} reads the target's spectrum, so n can be at most "
                f"{limits.TRUTH_TABLE_DIMENSION}, not {problem.n}. Lower n, or give a degree."
            )
        if not isinstance(self.degree, int) and tilt(problem) != 0.5:
            raise InputError(
                f"{self.spec} reads the target's spectrum, which needs the uniform cube. "
                "Use p=0.5, or give a degree."
            )
        super().check(problem)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        basis = self.basis(sample.problem)
        return Polynomial(basis, basis.sums(sample.x, sample.y))

    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        weights = exact_floats(sums, np.abs(sums).sum(axis=1, dtype=float).max())
        return weights, np.zeros(len(sums), dtype=weights.dtype)

    def facts(self, problem: Problem, m: int) -> Facts:
        facts = super().facts(problem, m)
        if tilt(problem) != 0.5:
            return replace(facts, tail_weight=NOT_UNIFORM)
        if isinstance(facts.spectrum, NotApplicable):
            return replace(facts, tail_weight=facts.spectrum)
        return replace(facts, tail_weight=max(0.0, 1 - np.sum(facts.spectrum.coefficients**2)))


@lru_cache(maxsize=32)
def _heaviest(problem: Problem, count: int) -> ChosenParities:
    """Return the `count` parities on which the target has the most Fourier weight."""
    return ChosenParities(problem.n, problem.spectrum.heaviest[:count].copy())
