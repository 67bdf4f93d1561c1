"""Learners that output the tightest threshold or box around the positive examples."""

import math
from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from tuiexplore.core.bounds.facts import OUTSIDE_CLASS, Facts
from tuiexplore.core.classes import FiniteClass
from tuiexplore.core.classes.listed_classes import Intervals, Thresholds
from tuiexplore.core.learners.closed_forms import (
    INFINITE_INFORMATION,
    RiskLaw,
    Solution,
    WithClosedForms,
)
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.numerics.special_functions import binomial_mean
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Box, Constant, Hypothesis
from tuiexplore.core.problems.problem import NOISY
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.problems.volumes import as_box, volume
from tuiexplore.core.results.numbers import NotApplicable, Number
from tuiexplore.core.specs.errors import InputError

_BOUNDS = (
    *("gap.cmi.compression", "gap.vc", "risk.leave_one_out", "risk.cmi.compression"),
    *("risk_quantile.stable_compression", "risk_quantile.compression", "risk_quantile.vc"),
    "risk_quantile.mi.class",
)


class BoxLearner(Compressing, OrderBlind, WithClosedForms):
    """Base class for learners that output the smallest box containing the positive examples."""

    needs: ClassVar[Traits] = traits(Trait.IN_UNIT_BOX, Trait.ZERO_ONE_LOSS)
    hints = Hints(bounds=_BOUNDS)
    sides: ClassVar[int]
    """The number of faces in each coordinate: 1 for a lower limit only, 2 for both limits."""

    @abstractmethod
    def on_grid(self) -> FiniteClass:
        """Return the finite class of possible outputs when the points are a grid on a line."""

    def compress(self, sample: Sample) -> Compressed:
        (positive,) = np.nonzero(sample.y > 0)
        if not len(positive):
            return Compressed(positive)
        x = sample.x[positive]
        return Compressed(positive[np.unique([x.argmin(axis=0), x.argmax(axis=0)][: self.sides])])

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        if not len(kept.y):
            return Constant(-1.0)
        return Box(kept.x.min(axis=0), kept.x.max(axis=0) + (0 if self.sides == 2 else np.inf))

    def decide(self, tally: Tally, coins: Array) -> Array:
        problem, positive = tally.problem, tally.seen + tally.signed > 0
        tables = np.ones(positive.shape, dtype=bool)
        for x in problem.distribution.support_points(problem.n, slice(None)).T:
            for outward in (x, -x)[: self.sides]:
                tables &= outward >= np.where(positive, outward, np.inf).min(axis=1)[:, None]
        return tables

    def listed_class(self, problem: Problem) -> FiniteClass | None:
        small = problem.has(Trait.ON_A_LINE) and (problem.support_size or 0) <= 256
        return self.on_grid() if small else None

    def facts(self, problem: Problem, m: int) -> Facts:
        size, realisable = self.sides * problem.n, self._realisable(problem)
        kept = realisable if isinstance(realisable, NotApplicable) else size
        known: dict[str, Any] = {"exact_vc": size} if problem.distribution.continuous else {}
        if problem.has(Trait.ON_A_LINE):
            members, domain = self.on_grid(), problem.domain
            known = {
                "log_class_size": math.log(members.size(domain)),
                "exact_vc": members.vc(domain),
            }
        return Facts(
            vc=size, consistent=realisable, compression=kept, stable_compression=kept, **known
        )

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        return INFINITE_INFORMATION if problem.has_continuous_positives else {}

    def scoring_cells(self, problem: Problem, m: int) -> int:
        return 0 if self._target_volume(problem) else super().scoring_cells(problem, m)

    def memory(self, problem: Problem, m: int) -> float:
        return 60 * problem.n if self._target_volume(problem) else super().memory(problem, m)

    def cells(self, problem: Problem, m: int) -> int:
        return 8 * problem.n if self._target_volume(problem) else super().cells(problem, m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """Run trials in O(n) time each, at any m, if `_target_volume` is positive.

        The K positive examples are uniform in the target box, so the fraction of each side that
        they span has a Beta distribution.
        """
        if not (mass := self._target_volume(problem)):
            return super().simulate(problem, m, size, streams)
        inside = streams.data.binomial(m, mass, (size, 1)) + 1 - self.sides
        lost = streams.data.beta(self.sides, np.maximum(inside, 1), (size, problem.n))
        missed = -np.expm1(np.log1p(-lost).sum(axis=1))
        return {"risk": mass * np.where(inside[:, 0] > 0, missed, 1), "train": np.zeros(size)}

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        if not (mass := self._target_volume(problem)):
            return []

        def missed(inside: Array, log_chances: Array) -> Array:
            with np.errstate(divide="ignore"):
                lost = np.minimum(self.sides / (inside + 1), 1)
                return np.asarray(-np.expm1(problem.n * np.log1p(-lost)))

        def means() -> list[float]:
            if mass == 1:
                return [float(missed(np.array(m), np.zeros(1)))] * 3
            return [mass * binomial_mean(m, np.array([mass]), missed)[0]] * 3

        return [Solution(("risk", "gap", "abs_gap"), means)]

    def _realisable(self, problem: Problem) -> bool | NotApplicable:
        """Return True if the learner can fit the labels exactly, or else the reason why not."""
        if problem.noise:
            return NOISY
        if problem.support_size:
            (table,) = self.decide(Tally.of_target(problem), np.zeros(1))
            return np.array_equal(table, problem.labels > 0) or OUTSIDE_CLASS
        box = as_box(problem.truth, problem.n)
        return bool(box and (self.sides == 2 or box.high[0] == 1)) or OUTSIDE_CLASS

    def _target_volume(self, problem: Problem) -> float:
        """Return the target's volume if it is realisable and the points are uniform, or else 0."""
        box = as_box(problem.truth, problem.n)
        fits = problem.has(Trait.UNIFORM_IN_BOX) and self._realisable(problem) is True
        return volume(box.low, box.high) if fits and box else 0.0


@LEARNERS.add
class Threshold(BoxLearner):
    """Says +1 from the smallest positive example on, and −1 everywhere if there is none."""

    name = "threshold"
    group = "By geometry or logic"
    source = "Tan (2023), section 2.1"
    defaults = Defaults("box", "threshold", 1)
    sides = 1

    def on_grid(self) -> FiniteClass:
        return Thresholds()

    def check(self, problem: Problem) -> None:
        if problem.n != 1:
            raise InputError(f"The learner threshold needs n = 1, not {problem.n}.", "n")

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        """Add the exact tail values, from P(R > t) = (1 − t)^m for t below the target's length."""
        if not (mass := self._target_volume(problem)):
            return []
        failure = math.exp(m * math.log1p(-epsilon)) if epsilon < mass else 0.0
        quantile, median = (min(-math.expm1(math.log(p) / m), mass) for p in (delta, 0.5))
        ids, reads = ("failure", "risk_quantile", "gap_quantile", "risk_median"), (epsilon, delta)
        tails = Solution(ids, lambda: [failure, quantile, quantile, median], reads=reads)
        return [*super().solutions(problem, m, epsilon, delta), tails]

    def law(self, problem: Problem, m: int) -> RiskLaw | None:
        mass = self._target_volume(problem)
        return RiskLaw(lambda t: np.minimum(-np.expm1(-t / m), mass)) if mass else None


@LEARNERS.add
class Rectangle(BoxLearner):
    """Says +1 on the tightest box round the positive examples, and nowhere if there is none."""

    name = "rectangle"
    group = "By geometry or logic"
    hints = Hints(bounds=_BOUNDS, showcase="n=2")
    source = "Yehudayoff's notes, chapters 2 and 3"
    defaults = Defaults("box", "rectangle")
    sides = 2

    def on_grid(self) -> FiniteClass:
        return Intervals()
