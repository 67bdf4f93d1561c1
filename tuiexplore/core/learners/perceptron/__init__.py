"""The perceptron."""

import math
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.batched import Batched, Fits
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.perceptron.together import STEPS_A_ROUND, errors_together, products_of
from tuiexplore.core.learners.svm import signed_points
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs.ranges import Range

_WINDOW = 128
_SMALLEST_BATCH, _MOST_KINDS = 9, 2048


@LEARNERS.add
class Perceptron(Compressing, Batched):
    """Passes over the sample, adding y·(1, x) to its weights at each mistake.

    A score of 0 counts as a mistake. It stops after a pass without one, or at the cap. The
    examples that it erred on, with how often, give the same halfspace again. Their number is
    not fixed in advance, so no compression bound applies.
    """

    name = "perceptron"
    group = "By geometry or logic"
    needs = traits(Trait.ZERO_ONE_LOSS)
    source = "Rosenblatt (1958); Yehudayoff's notes, chapter 3"
    hints = Hints(showcase="m=10..1000 trials=300", bounds=("gap.vc",))
    extras = ("compression_size", "mistakes")

    passes: Annotated[int, Range("passes", 1, 10**6, whole=True)] = Field(
        50, description="the most passes over the sample", examples=["1..100"]
    )

    def compress(self, sample: Sample) -> Compressed:
        errors = _errors(signed_points(sample), self.passes)
        return Compressed(np.flatnonzero(errors), errors[errors > 0])

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        weights = side @ signed_points(kept)
        return Halfspace(weights[1:], float(weights[0]))

    def batches_on(self, problem: Problem) -> bool:
        few = problem.has(Trait.SIGNS) and problem.example_kinds <= _MOST_KINDS
        return few and super().batches_on(problem)

    def fit_each(self, examples: Array, problem: Problem, coins: Rng) -> Fits:
        points, products = _possible_examples(problem)
        if len(examples) < _SMALLEST_BATCH:
            errors = np.array([_errors(points[row], self.passes) for row in examples])
        else:
            errors = errors_together(examples, products, self.passes)
        cells = examples + len(points) * np.arange(len(examples))[:, None]
        added = np.bincount(cells.ravel(), errors.ravel(), len(examples) * len(points))
        weights = added.reshape(len(examples), -1) @ points
        tables = weights[:, 1:] @ problem.domain.points.T >= -weights[:, :1]
        kept, mistakes = np.count_nonzero(errors, axis=1), errors.sum(axis=1)
        return Fits(tables, {"compression_size": 1.0 * kept, "mistakes": 1.0 * mistakes})

    def sizes(self, compressed: Compressed) -> dict[str, float]:
        return super().sizes(compressed) | {"mistakes": compressed.side.sum()}

    def workings(self, sample: Sample) -> list[tuple[str, str]]:
        return [("mistakes while learning", str(self.compress(sample).side.sum()))]

    def is_meant_for(self, problem: Problem) -> bool:
        return problem.target.linear

    def holds_target(self, problem: Problem) -> bool:
        return problem.target.linear

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(vc=problem.n + 1, halfspace=True)

    def scoring_cells(self, problem: Problem, m: int) -> int:
        has_closed_form = problem.has(Trait.GAUSSIAN) or problem.n <= 2
        return 0 if has_closed_form else super().scoring_cells(problem, m)

    def cells(self, problem: Problem, m: int) -> int:
        """Estimate the cost of one fit, in which each step examines a window of examples."""
        steps = self._steps(problem, m)
        if not self.batches_on(problem):
            return super().cells(problem, m) + int(steps * (_WINDOW + 2 * problem.n))
        return int(max(2048, m / 4, steps / 8))

    def case_cells(self, problem: Problem, m: int) -> int:
        return int(m + max(self._steps(problem, m), STEPS_A_ROUND) * 10)

    def memory(self, problem: Problem, m: int) -> float:
        if not self.batches_on(problem):
            return 2 * super().memory(problem, m)
        return (32 + 8 * problem.n) * m

    def _steps(self, problem: Problem, m: int) -> float:
        """Estimate the steps in one fit: one for each mistake, and for each window with none."""
        separable = problem.target.linear and not problem.noise
        mistakes = min(m, math.sqrt(m * problem.n)) / 3 if separable else m / 3
        return min(self.passes, m if separable else math.inf) * (mistakes + m / _WINDOW + 1)


def _errors(points: Array, passes: int) -> Array:
    """Run the perceptron on these signed points, and return its number of mistakes on each."""
    # NumPy's call overhead dominates the loop. Contiguous rows and a 0-d zero array reduce it.
    points, zero, m = np.ascontiguousarray(points), np.zeros(()), len(points)
    weights, errors = np.zeros(points.shape[1]), np.zeros(m, dtype=int)
    for _ in range(passes):
        at, mistakes = 0, []
        while at < m:
            wrong = points[at : at + _WINDOW].dot(weights) <= zero
            if (first := wrong.tobytes().find(1)) >= 0:
                weights += points[at + first]
                mistakes.append(at + first)
                at += first + 1
            else:
                at += _WINDOW
        if not mistakes:
            break
        errors[mistakes] += 1
    return errors


@lru_cache(maxsize=2)
def _possible_examples(problem: Problem) -> tuple[Array, Array]:
    """Return every possible example as a signed point y·(1, x), and their inner products."""
    points = signed_points(Sample(problem.domain.points, problem.labels, problem))
    points = np.vstack([points, -points]) if problem.noise else points
    return points, products_of(points)
