"""Hanneke's learner, whose sample complexity is optimal."""

import itertools

import numpy as np

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.class_learner import ClassLearner
from tuiexplore.core.learners.learner import LEARNERS, Cost
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally, tally_bytes, tally_nanoseconds
from tuiexplore.core.results.numbers import NotApplicable


def part_sizes(m: int) -> list[int]:
    """The first few examples, and then three equal parts for each level of the recursion."""
    return [m] if m <= 3 else [*part_sizes(m - 3 * (m // 4)), *[m // 4] * 3]


def voters(mistakes: Array) -> Array:
    """The ERM of each subsample, given each member's mistakes on each part.

    A subsample holds the first part, and two of the three parts of every level.
    """
    totals = mistakes[:1]
    for level in mistakes[1:].reshape(-1, 3, mistakes.shape[1]):
        totals = (totals[:, None] + (level.sum(axis=0) - level)).reshape(-1, mistakes.shape[1])
    return np.asarray(totals.argmin(axis=1))


@LEARNERS.add
class Hanneke(ClassLearner):
    """Takes the majority vote of ERMs on overlapping subsamples, and so leaves the class.

    The last three quarters of the sample are cut in three, each pair of those joins the first
    quarter, and the first quarter is treated in the same way until three examples are left.
    """

    name = "hanneke"
    group = "From a finite class"
    first_choice = "hanneke:class=intervals"
    showcase = "trials=300"
    source = "Hanneke (2016); Tan (2023), section 2.5.1"
    bounds = ("risk_quantile.hanneke",)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        ends = itertools.pairwise(np.cumsum([0, *part_sizes(len(sample.y))]))
        mistakes = [self.mistakes(sample.only(np.arange(*part))) for part in ends]
        return self.members.majority(voters(np.array(mistakes)), sample.problem.domain)

    def facts(self, problem: Problem, m: int) -> Facts:
        realisable, own = self.realisable(problem), super().facts(problem, m)
        return Facts(
            exact_vc=own.exact_vc,
            optimal_vote=realisable if isinstance(realisable, NotApplicable) else own.vc,
        )

    def cost(self, problem: Problem, m: int) -> Cost:
        parts, size = len(part_sizes(m)), self.members.size(problem.domain)
        cells = 3 ** (parts // 3) * size
        if not (points := problem.support_size):
            shared = super().cost(problem, m)
            return Cost(shared.nanoseconds + 5 * cells, shared.bytes + 16 * cells)
        each = tally_nanoseconds(points, m // parts) + self.members.sums_nanoseconds(problem.domain)
        memory = 16 * cells + parts * (tally_bytes(points, m) + 24 * size)
        return Cost(parts * each + 5 * cells + 50_000, memory)

    def cells(self, problem: Problem, m: int) -> int:
        voters = 3 ** (len(part_sizes(m)) // 3)
        return super().cells(problem, 1) + int(voters) * self.members.size(problem.domain)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        """Each part is drawn as counts."""
        if not problem.support_size:
            return super().simulate(problem, m, size, streams)
        parts = [Tally.draw(problem, count, size, streams.data) for count in part_sizes(m)]
        tables = []
        for mistakes in np.stack([self.members.mistakes(part) for part in parts], axis=1):
            members, votes = np.unique(voters(mistakes), return_counts=True)
            tables.append(2 * votes @ self.members.tables(members, problem.domain) > votes.sum())
        seen, signed = np.sum([(part.seen, part.signed) for part in parts], axis=0)
        whole = Tally(seen, signed, m, problem)
        return whole.score(np.array(tables)) | {"uniform_gap": self.members.uniform_gaps(whole)}
