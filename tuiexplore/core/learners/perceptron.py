"""The perceptron."""

import math
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.learner import LEARNERS, Cost
from tuiexplore.core.learners.svm import signed_points
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs.ranges import Range

_WINDOW = 128


@LEARNERS.add
class Perceptron(Compressing):
    """Passes over the sample, adding y·(1, x) to its weights at each mistake.

    A score of 0 counts as a mistake. It stops after a pass without one, or at the cap. The
    examples that it erred on, with how often, give the same halfspace again. Their number is
    not fixed in advance, so no compression bound applies.
    """

    name = "perceptron"
    group = "By geometry or logic"
    showcase = "m=10..1000 trials=300"
    needs = traits(Trait.ZERO_ONE_LOSS)
    source = "Rosenblatt (1958); Yehudayoff's notes, chapter 3"
    bounds = ("gap.vc",)
    extras = ("compression_size", "mistakes")

    passes: Annotated[int, Range("passes", 1, 10**6, whole=True)] = Field(
        50, description="the most passes over the sample", examples=["1..100"]
    )

    def compress(self, sample: Sample) -> Compressed:
        points = signed_points(sample)
        weights, errors = np.zeros(points.shape[1]), np.zeros(len(points), dtype=int)
        for _ in range(self.passes):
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
        return Compressed(np.flatnonzero(errors), errors[errors > 0])

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        weights = side @ signed_points(kept)
        return Halfspace(weights[1:], float(weights[0]))

    def sizes(self, compressed: Compressed) -> dict[str, float]:
        return super().sizes(compressed) | {"mistakes": compressed.side.sum()}

    def workings(self, sample: Sample) -> list[tuple[str, str]]:
        return [("mistakes while learning", str(self.compress(sample).side.sum()))]

    def is_meant_for(self, problem: Problem) -> bool:
        return problem.target.linear

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(vc=problem.n + 1, halfspace=True)

    def margins(self, hypothesis: Hypothesis, sample: Sample) -> Array:
        assert isinstance(hypothesis, Halfspace)
        return np.asarray(sample.y * hypothesis.cosines(sample.x))

    def has_shape(self, problem: Problem) -> bool:
        return problem.has(Trait.GAUSSIAN) or problem.n <= 2

    def cost(self, problem: Problem, m: int) -> Cost:
        shared = super().cost(problem, m)
        separable = problem.target.linear and not problem.noise
        mistakes = min(m, math.sqrt(m * problem.n)) / 3 if separable else m / 3
        updates = min(self.passes, m if separable else math.inf) * (mistakes + m / _WINDOW + 1)
        return Cost(shared.nanoseconds + updates * (3000 + 30 * problem.n), 2 * shared.bytes)
