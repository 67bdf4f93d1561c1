"""The perceptron."""

import math
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.batched import Batched, Fits
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.svm import signed_points
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs.ranges import Range

_WINDOW = 128
_LEAST_TOGETHER, _MOST_KINDS, _STEPS_A_ROUND = 7, 2048, 32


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
        points, products = _kinds(problem)
        if len(examples) < _LEAST_TOGETHER:
            errors = np.array([_errors(points[row], self.passes) for row in examples])
        else:
            errors = _errors_together(examples, products, self.passes)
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

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(vc=problem.n + 1, halfspace=True)

    def scoring_cells(self, problem: Problem, m: int) -> int:
        has_closed_form = problem.has(Trait.GAUSSIAN) or problem.n <= 2
        return 0 if has_closed_form else super().scoring_cells(problem, m)

    def cells(self, problem: Problem, m: int) -> int:
        """Each step looks at a window of examples."""
        steps = self._steps(problem, m)
        if not self.batches_on(problem):
            return super().cells(problem, m) + int(steps * (_WINDOW + 2 * problem.n))
        return int(max(2048, m / 4, steps / 8))

    def case_cells(self, problem: Problem, m: int) -> int:
        return int(m + max(self._steps(problem, m), _STEPS_A_ROUND) * 10)

    def memory(self, problem: Problem, m: int) -> float:
        if not self.batches_on(problem):
            return 2 * super().memory(problem, m)
        return (32 + 8 * problem.n) * m

    def _steps(self, problem: Problem, m: int) -> float:
        """Roughly its mistakes, and its windows without one."""
        separable = problem.target.linear and not problem.noise
        mistakes = min(m, math.sqrt(m * problem.n)) / 3 if separable else m / 3
        return min(self.passes, m if separable else math.inf) * (mistakes + m / _WINDOW + 1)


def _errors(points: Array, passes: int) -> Array:
    """How often it errs on each of these signed points."""
    weights, errors = np.zeros(points.shape[1]), np.zeros(len(points), dtype=int)
    for _ in range(passes):
        at, clean = 0, True
        while at < len(points):
            wrong = points[at : at + _WINDOW].dot(weights) <= 0
            if wrong[first := int(wrong.argmax())]:
                weights += points[at + first]
                errors[at + first] += 1
                at, clean = at + first + 1, False
            else:
                at += _WINDOW
        if clean:
            break
    return errors


@lru_cache(maxsize=2)
def _kinds(problem: Problem) -> tuple[Array, Array]:
    """Each kind of example as a signed point; and their products, above a row of zeros."""
    points = signed_points(Sample(problem.domain.points, problem.labels, problem))
    points = np.vstack([points, -points]) if problem.noise else points
    return points, np.vstack([points @ points.T, np.zeros(len(points))]).astype(np.int16)


def _errors_together(examples: Array, products: Array, passes: int) -> Array:
    """`_errors` for many samples. At each step every one goes on to its own next mistake.

    A sample keeps the score of each kind of example, in place of weights. Its passes are one
    loop, which ends after m examples in a row are right. Mistakes past the cap are not counted.
    """
    (size, m), kinds = examples.shape, products.shape[1]
    cap, least_width = passes * m, 64 if m < 3000 else _WINDOW
    # A mistake adds at most ‖(1, x)‖² to the squared length of the weights.
    highest = int(products[0, 0]) * math.sqrt(cap + _STEPS_A_ROUND)
    scores = np.zeros((size, kinds), dtype=np.int16 if highest < 2**15 else np.int32)
    looped = np.hstack([examples, examples[:, : 4 * least_width]], dtype=np.int32)
    errors, live = np.zeros((size, m), dtype=int), np.arange(size)
    at, last_mistake = np.zeros((2, size), dtype=int)
    while len(live):
        # With few samples, a step costs much the same however far it looks.
        width = min(m, least_width * min(max(64 // len(live), 1), 4))
        rows = np.arange(len(live))
        starts, firsts = kinds * rows.astype(np.int32), width * rows
        windows = sliding_window_view(looped[live] + starts[:, None], width, axis=1)
        going = np.ones(len(live), dtype=bool)
        while going.mean() > 0.75:
            mistakes = np.empty((_STEPS_A_ROUND, len(live)), dtype=int)  # Counted from 1.
            for step in range(_STEPS_A_ROUND):
                window = windows[rows, at % m]
                wrong = scores.take(window, mode="wrap") <= 0
                first = wrong.argmax(axis=1)
                erred = wrong.take(found := firsts + first)
                scores += products.take(np.where(erred, window.take(found) - starts, -1), axis=0)
                at += np.where(erred, first + 1, width)
                mistakes[step] = at * erred
            counted = (mistakes > 0) & (mistakes <= cap)
            np.add.at(errors.ravel(), (m * live + (mistakes - 1) % m)[counted], 1)
            last_mistake = np.maximum(last_mistake, mistakes.max(axis=0))
            going = at < np.minimum(last_mistake + m, cap)
        live, scores, at, last_mistake = (each[going] for each in (live, scores, at, last_mistake))
    return errors
