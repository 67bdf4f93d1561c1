"""The low-degree algorithm of Linial, Mansour and Nisan."""

from dataclasses import replace

import numpy as np

from tuiexplore.core.arrays import Array, Rng
from tuiexplore.core.boolean.walsh import exact_floats
from tuiexplore.core.facts import Facts, NotApplicable
from tuiexplore.core.hypotheses import Hypothesis, Polynomial
from tuiexplore.core.learners.base import LEARNERS
from tuiexplore.core.learners.fourier import FourierLearner
from tuiexplore.core.problems import Problem, Sample


@LEARNERS.add
class Lmn(FourierLearner):
    """Estimates the low-degree Fourier coefficients and outputs the sign of their sum.

    The hypothesis is sgn Σ μ̂(S)·χ_S over the subsets S up to the degree. It is computed on
    whole sums, so ties are exact, and a tie is +1.
    """

    name = "lmn"
    source = "Linial, Mansour and Nisan (1993); Tan (2023), chapter 5, Algorithm 1"
    correction = (
        "Equations 5.30 and 5.31 of Tan (2023) need N = Σ_{i≤k} C(n,i) coefficients at degree k, "
        "not 2k or 2^k."
    )
    bounds = (
        "gap.mi.massey",
        "gap.cmi.massey",
        "gap.vc",
        "gap.mi",
        "risk.lmn",
        "risk.mi.massey",
        "risk_quantile.lmn",
    )
    headline = "Theorem 22"

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        basis = self.basis(sample.problem)
        return Polynomial(basis, basis.sums(sample.x, sample.y))

    def weigh(self, sums: Array, problem: Problem, m: int, coins: Array) -> tuple[Array, Array]:
        weights = exact_floats(sums, np.abs(sums).sum(axis=1, dtype=float).max())
        return weights, np.zeros(len(sums), dtype=weights.dtype)

    def facts(self, problem: Problem, m: int) -> Facts:
        facts = super().facts(problem, m)
        if isinstance(facts.spectrum, NotApplicable):
            return replace(facts, tail_weight=facts.spectrum)
        return replace(facts, tail_weight=max(0.0, 1 - np.sum(facts.spectrum.coefficients**2)))
