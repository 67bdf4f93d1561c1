"""Learning a 3-term DNF improperly, as a 3-CNF."""

import itertools
import math
from functools import lru_cache

import numpy as np

from tuiexplore.core.bounds.facts import OUTSIDE_CLASS, Facts
from tuiexplore.core.fourier.cube_points import cube_points
from tuiexplore.core.fourier.parities import Parities, parities
from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.numerics.arrays import Array, Rng, chunks
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.problems.problem import NOISY, fresh_points
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.targets.nonlinear_on_cube import Dnf
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError


@LEARNERS.add
class Cnf(OrderBlind):
    """Starts from every clause of three literals, and drops those that a positive example fails.

    A DNF of three terms is an AND of such clauses. There are 8·C(n,3) of them, so ln |H| is at
    most that many times ln 2.
    """

    name = "cnf"
    group = "By geometry or logic"
    source = "Pitt and Valiant (1988); Tan (2023), section 2.2.1"
    needs = traits(Trait.SIGNS, Trait.ZERO_ONE_LOSS)
    defaults = Defaults("cube", "dnf")
    hints = Hints(
        showcase="m=10..2000",
        bounds=("gap.mi.class", "gap.mi", "risk.mi.class", "risk_quantile.occam"),
    )

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        triples = _triples(sample.problem.n)
        alive = np.ones(len(triples) << triples.shape[1], dtype=bool)

        def failed(x: Array) -> Array:
            """Return the index of the one clause that each point fails on each triple."""
            patterns = (x > 0)[:, triples] @ (1 << np.arange(triples.shape[1]))
            return np.asarray(patterns + (np.arange(len(triples)) << triples.shape[1]))

        def predict(x: Array) -> Array:
            fails = [alive[failed(x[rows])].any(axis=1) for rows in chunks(len(x), len(triples))]
            return np.where(np.concatenate(fails), -1.0, 1.0)

        positives = sample.x[sample.y > 0]
        for rows in chunks(len(positives), len(triples)):
            alive[failed(positives[rows])] = False
        return Rule(predict)

    def decide(self, tally: Tally, coins: Array) -> Array:
        """Return the truth table of the output for each sample, by two Walsh transforms.

        The number of points that fail a clause, and the number of clauses that a point fails, are
        both of degree 3, so each takes one transform.
        """
        transform, (subsets, signs) = (
            walsh(parities(tally.problem.n, 3)),
            _expansion(tally.problem.n),
        )
        sums = transform.analyse((tally.seen + tally.signed > 0).astype(float))
        parts = (sums[:, subsets] @ signs.T == 0) @ signs
        cells = subsets + sums.shape[1] * np.arange(len(sums))[:, None, None]
        weights = np.bincount(cells.ravel(), parts.ravel()).reshape(sums.shape)
        return np.asarray(transform.synthesise(weights) == 0)

    def check(self, problem: Problem) -> None:
        if problem.n > limits.CNF_DIMENSION:
            raise InputError(
                f"The learner cnf needs n ≤ {limits.CNF_DIMENSION}, not {problem.n}.", "n"
            )

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(
            log_class_size=_clauses(problem.n) * math.log(2), consistent=_realisable(self, problem)
        )

    def case_cells(self, problem: Problem, m: int) -> int:
        return super().case_cells(problem, m) + _clauses(problem.n)

    def scoring_cells(self, problem: Problem, m: int) -> int:
        """Add the cost of testing each fresh point against each triple of variables."""
        tests = 0 if problem.support_size else _clauses(problem.n) // 4 * (m + fresh_points(m))
        return super().scoring_cells(problem, m) + tests


def _clauses(n: int) -> int:
    return math.comb(n, min(n, 3)) << min(n, 3)


@lru_cache(maxsize=4)
def _triples(n: int) -> Array:
    return np.array(list(itertools.combinations(range(n), min(n, 3))))


@lru_cache(maxsize=4)
def _expansion(n: int) -> tuple[Array, Array]:
    """Return the indices of each triple's subsets, and χ_S at each assignment to a triple."""
    width, bits = min(n, 3), 1 << (n - 1 - _triples(n))
    small = Parities(width, width)
    members = small.masks[:, None] >> np.arange(width - 1, -1, -1) & 1
    return parities(n, 3).find(bits @ members.T), small.values(cube_points(width))


@lru_cache(maxsize=32)
def _realisable(learner: Cnf, problem: Problem) -> bool | NotApplicable:
    """Return True if the labels are known to be those of a 3-CNF, or else the reason why not."""
    if problem.noise:
        return NOISY
    if isinstance(problem.target, Dnf) and problem.target.terms <= 3:
        return True
    if not problem.support_size:
        return NotApplicable("needs a target that is known to be a 3-CNF")
    (table,) = learner.decide(Tally.of_target(problem), np.zeros(1))
    return np.array_equal(table, problem.labels > 0) or OUTSIDE_CLASS
