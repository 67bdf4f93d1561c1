"""A lower limit on H(T_m), the entropy of a counts learner's statistic.

It is the sum over k ≤ m of I(V;T_k), and each term is at least E Λ*(T_k/k). The terms depend on
the problem alone. They are drawn in strata, from 2^j up to 2^(j+1), that a whole sweep shares.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from tuiexplore.core.learners.counts_learner import CountsLearner
from tuiexplore.core.measure.brackets.decoding import (
    IN_OUTPUT,
    IN_STATISTIC,
    is_decoded,
    reads_own_statistic,
    statistics_of,
)
from tuiexplore.core.measure.budget import Effort, auxiliary_fits
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns, chunks
from tuiexplore.core.numerics.grouping import grouped
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems.statistics import Statistics
from tuiexplore.core.problems.tally import Tally, example_chances

_FEWEST_DRAWS, _MOST_DRAWS = 16, 256


def _conjugate_cells(point: Point) -> float:
    """Return the cells needed for one value of Λ*, which takes about six Newton steps."""
    assert isinstance(point.learner, CountsLearner)
    size = point.learner.basis(point.problem).size
    return 25 * (point.problem.support_size or 0) + 10 * size**2 + size**3 / 16


@dataclass(frozen=True)
class Stratum(Task):
    """A task that samples the terms Λ*(T_k/k) at `draws` values of k in [first, 2·first)."""

    first: int
    draws: int

    kind = "stratum"
    low_priority = True

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if not (is_decoded(point, effort) and reads_own_statistic(point)):
            return
        # The count must not depend on m, since the whole sweep shares the strata.
        spare = auxiliary_fits(replace(point, m=1), effort.trials, 2 * _conjugate_cells(point))
        draws = min(spare, effort.trials, _MOST_DRAWS)
        for power in range(point.m.bit_length() if draws >= _FEWEST_DRAWS else 1):
            # At large k the terms are nearly quadratic, so the control variate leaves little noise.
            share = draws if power < 5 else draws // 4
            yield cls(point, 1, 1 << power, max(share, _FEWEST_DRAWS))

    @property
    def gives(self) -> tuple[str, ...]:
        return (*IN_OUTPUT, *IN_STATISTIC)

    @cached_property
    def label(self) -> str:
        learner, problem = self.point.learner, self.point.problem
        assert isinstance(learner, CountsLearner)
        basis = learner.basis(problem).masks.tolist()
        return f"{self.kind}|{problem.identity}|{basis}|{self.first}|{self.draws}"

    @property
    def fits_per_draw(self) -> float:
        return 0

    @cached_property
    def size(self) -> float:
        return self.draws * _conjugate_cells(self.point)

    def draw(self, size: int, streams: Streams) -> Columns:
        """Draw values of k in rising order, and a term for each.

        Each term has had a control variate subtracted, whose mean is `control`/2k.
        """
        statistics, rng, problem = statistics_of(self.point), streams.data, self.point.problem
        if self.first == 1:
            first = np.full((1, 2), _entropy_of_one(statistics, streams))
            return {"k": np.ones((1, 2)), "terms": first, "control": np.zeros(1)}
        places = (np.arange(self.draws) + rng.random(self.draws)) / self.draws
        ks = self.first + (self.first * places).astype(int)
        weight, white = self._control_weight(statistics), statistics.whitening
        terms = np.empty(self.draws)
        for rows in chunks(self.draws, problem.example_kinds + len(statistics.mean) ** 2):
            signed = Tally.of(
                rng.multinomial(ks[rows], example_chances(problem)), problem, 0
            ).signed
            means = statistics.sums(signed / ks[rows, None])
            quadratic = (((means - statistics.mean) @ white) ** 2).sum(axis=1) / 2
            terms[rows] = statistics.conjugate(means) - weight * quadratic
        return {"k": ks[None], "terms": terms[None], "control": np.array([weight * white.shape[1]])}

    def _control_weight(self, statistics: Statistics) -> float:
        """Return the weight of the control variate, which is the quadratic part of Λ*.

        Λ* is about this multiple of that part, whose mean is rank/2k. The control helps only once
        the rare examples that make it large are sure to have been drawn. Until then the weight is
        0.
        """
        if self.first * self.draws < 20 * statistics.leverage_variance:
            return 0.0
        return 1 + min(0.25, 1 / self.first)


def _entropy_of_one(statistics: Statistics, streams: Streams) -> float:
    """Return H(V). Values of V are told apart by a random sum; a collision could only lower it."""
    weights = streams.data.integers(2**40, size=(1, len(statistics.mean))).astype(float)
    keys = statistics.scores(weights)[0].astype(np.int64)
    chances = np.concatenate([statistics.positive, statistics.negative])
    law = grouped(np.unique(np.concatenate([keys, -keys]), return_inverse=True)[1], chances)[1]
    return float(scipy.special.entr(law).sum())


def least_entropy(strata: list[tuple[Stratum, Columns]], k: int, chance: float) -> float:
    """Return a lower limit on H(T_k) in nats, which is wrong with probability `chance`.

    A stratum that has not arrived counts as 0.
    """
    total, variance, draws = 0.0, 0.0, []
    for stratum, columns in strata:
        if (first := stratum.first) > k:
            continue
        terms: Array = first * columns["terms"][0] * (columns["k"][0] <= k)
        harmonic = scipy.special.digamma(min(k + 1, 2 * first)) - scipy.special.digamma(first)
        total += float(terms.mean() + columns["control"][0] * harmonic / 2)
        # Neighbours have nearly the same k, so their differences show the noise alone.
        variance += float(np.mean(np.diff(terms) ** 2)) / 2 / len(terms)
        draws.append(stratum.draws)
    student = float(scipy.special.stdtrit(2 * min(draws, default=2) // 3, 1 - chance))
    return total - student * math.sqrt(variance)
