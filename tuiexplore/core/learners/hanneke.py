"""Hanneke's learner, whose sample complexity is optimal."""

import itertools

import numpy as np

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.batched import Batched, Fits
from tuiexplore.core.learners.class_learner import ClassLearner
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng, histograms
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally, tally_bytes
from tuiexplore.core.results.numbers import NotApplicable


def part_sizes(m: int) -> list[int]:
    """Return the sizes of the consecutive parts into which Hanneke's recursion splits a sample.

    The first part has at most three examples. Three equal parts follow for each level.
    """
    return [m] if m <= 3 else [*part_sizes(m - 3 * (m // 4)), *[m // 4] * 3]


def voters(mistakes: Array) -> Array:
    """Return the index of the ERM of each subsample, as [sample, subsample].

    `mistakes` is indexed by [part, sample, member]. A subsample holds the first part, and two of
    the three parts of every level.
    """
    totals = mistakes[:1]
    for level in mistakes[1:].reshape(-1, 3, *mistakes.shape[1:]):
        totals = (totals[:, None] + (level.sum(axis=0) - level)).reshape(-1, *mistakes.shape[1:])
    return np.asarray(totals.argmin(axis=-1).T)


@LEARNERS.add
class Hanneke(ClassLearner, Batched):
    """Takes the majority vote of ERMs on overlapping subsamples, and so leaves the class.

    The last three quarters of the sample are cut in three, each pair of those joins the first
    quarter, and the first quarter is treated in the same way until three examples are left.
    """

    name = "hanneke"
    group = "From a finite class"
    source = "Hanneke (2016); Tan (2023), section 2.5.1"
    hints = Hints(
        first_choice="hanneke:class=intervals",
        showcase="trials=300",
        bounds=("risk_quantile.hanneke",),
    )

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        ends = itertools.pairwise(np.cumsum([0, *part_sizes(len(sample.y))]))
        mistakes = [self.mistakes(sample.only(np.arange(*part))) for part in ends]
        (chosen,) = voters(np.array(mistakes)[:, None])
        return self.members.majority(chosen, sample.problem.domain)

    def fit_each(self, examples: Array, problem: Problem, coins: Rng) -> Fits:
        parts = np.hsplit(examples, np.cumsum(part_sizes(examples.shape[1]))[:-1])
        return self._vote([Tally.of_examples(part, problem) for part in parts])

    def fit_drawn(
        self, problem: Problem, m: int, size: int, streams: Streams
    ) -> tuple[Tally, Fits]:
        """Draw and fit a batch, drawing each part of a sample directly as counts."""
        parts = [Tally.draw(problem, count, size, streams.data) for count in part_sizes(m)]
        seen, signed = np.sum([(part.seen, part.signed) for part in parts], axis=0)
        return Tally(seen, signed, m, problem), self._vote(parts)

    def _vote(self, parts: list[Tally]) -> Fits:
        chosen = voters(np.array([self.members.mistakes(part) for part in parts]))
        members, places = np.unique(chosen, return_inverse=True)
        votes = histograms(places.reshape(chosen.shape), len(members)).astype(float)
        in_favour = votes @ self.members.tables(members, parts[0].problem.domain)
        return Fits(2 * in_favour > chosen.shape[1])

    def facts(self, problem: Problem, m: int) -> Facts:
        realisable, own = self.realisable(problem), super().facts(problem, m)
        return Facts(
            exact_vc=own.exact_vc,
            optimal_vote=realisable if isinstance(realisable, NotApplicable) else own.vc,
        )

    def memory(self, problem: Problem, m: int) -> float:
        parts, size = len(part_sizes(m)), self.members.size(problem.domain)
        votes = 16.0 * 3 ** (parts // 3) * size
        if not self.batches_on(problem):
            return float(super().memory(problem, m) + votes)
        return float(votes + parts * (tally_bytes(problem.support_size or 0, m) + 24 * size))

    def cells(self, problem: Problem, m: int) -> int:
        parts = len(part_sizes(m))
        votes = int(3 ** (parts // 3)) * self.members.size(problem.domain)
        if not self.batches_on(problem):
            return super().cells(problem, m) + votes
        points = problem.support_size or 0
        return parts * points // 2 + min(m, 64 * points) // 8 + votes
