"""The support vector machine with a hard margin."""

from functools import lru_cache
from typing import Any

import numpy as np
import scipy

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.learner import ENDLESS, LEARNERS, Cost, Defaults
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import TARGETS, Domain, Problem, Sample
from tuiexplore.core.problems.hypotheses import Constant, Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.errors import InputError, RefusedFitError


def signed_points(sample: Sample) -> Array:
    """y·(1, x). Weights are right on an example just when their product with it is positive."""
    return np.asarray(np.column_stack([np.ones(len(sample.y)), sample.x]) * sample.y[:, None])


@LEARNERS.add
class Svm(Compressing):
    """Finds the halfspace with the widest margin, exactly.

    It minimises ‖w‖ subject to y·w·(1, x) ≥ 1, so the bias is one more weight. The support
    vectors, of which at most n + 1 are needed, give the same halfspace again.
    """

    name = "svm"
    group = "By geometry or logic"
    showcase = "m=10..2000 trials=300"
    source = "Tan (2023), section 2.6"
    needs = traits(Trait.ZERO_ONE_LOSS)
    defaults = Defaults("gaussian", "halfspace")
    bounds = (
        *("gap.cmi.compression", "gap.vc", "risk.leave_one_out", "risk.cmi.compression"),
        *("risk_quantile.stable_compression", "risk_quantile.compression", "risk_quantile.vc"),
    )
    extras = ("compression_size",)

    def compress(self, sample: Sample) -> Compressed:
        """Solve for a few examples, add those most inside the margin, and repeat."""
        points = signed_points(sample)
        batch = 8 * points.shape[1]
        working = np.arange(min(batch, len(points)))
        while True:
            support = working[_support(points[working])]
            margins = points @ _through(points[support])
            margins[working] = np.inf
            if not len(inside := np.flatnonzero(margins < 1 - 1e-9)):
                return Compressed(np.sort(support))
            working = np.append(working, inside[np.argsort(margins[inside])[:batch]])

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        weights = _through(signed_points(kept))
        return Halfspace(weights[1:], float(weights[0]))

    def check(self, problem: Problem) -> None:
        if problem.noise:
            raise InputError(
                f"The learner svm needs separable data, and noise {problem.noise:g} breaks that. "
                "Set noise to 0, or use perceptron.",
                "noise",
            )
        if problem.has(Trait.OWN_LABELS):
            if not _is_separable(problem.domain):
                raise InputError(
                    "The learner svm needs separable data, and no halfspace separates this table. "
                    "Use perceptron, or sklearn:estimator=LinearSVC.",
                    "distribution",
                )
        elif problem.has(Trait.OWN_EXAMPLES):
            raise InputError(
                f"The learner svm needs separable data, and {problem.distribution.name} is not "
                "known to be. Use perceptron, or sklearn:estimator=LinearSVC.",
                "distribution",
            )
        elif not problem.target.linear:
            law = problem.distribution
            names = [each.name for each in TARGETS if each.linear and not law.lacks(each.needs)]
            remedy = f"Choose from: {', '.join(names)}" if names else "Use perceptron"
            raise InputError(
                f"The learner svm needs separable data, and the target {problem.target.name} is "
                f"not a halfspace. {remedy}.",
                "target",
            )

    def facts(self, problem: Problem, m: int) -> Facts:
        size = problem.n + 1
        shatters = (problem.support_size or size) >= size
        return Facts(
            vc=size,
            exact_vc=size if shatters else Facts().exact_vc,
            consistent=True,
            compression=size,
            stable_compression=size,
            halfspace=True,
        )

    def margins(self, hypothesis: Hypothesis, sample: Sample) -> Array:
        assert isinstance(hypothesis, Halfspace)
        return np.asarray(sample.y * hypothesis.cosines(sample.x))

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        """On Gaussian points, one example may be the only support vector, and the output then
        reveals it. In the box that output is a constant. The others mix two examples or more,
        so they say an infinite amount about the sample but perhaps not about one example.
        """
        if problem.has(Trait.GAUSSIAN):
            return ENDLESS
        truth = problem.distribution.simplified(problem.truth)
        if m == 1 or not problem.has(Trait.UNIFORM_IN_BOX) or isinstance(truth, Constant):
            return {}
        return {id: number for id, number in ENDLESS.items() if id != "ismi"}

    def has_shape(self, problem: Problem) -> bool:
        return problem.has(Trait.GAUSSIAN) or problem.n <= 2

    def cost(self, problem: Problem, m: int) -> Cost:
        shared, size = super().cost(problem, m), min(problem.n + 1, m)
        solving = 300_000 + 100 * problem.n * size**2
        return Cost(shared.nanoseconds + solving, 2 * shared.bytes)


@lru_cache(maxsize=8)
def _is_separable(domain: Domain) -> bool:
    """By linear programming on a few rows, adding those that its answer gets wrong."""
    x, labels = domain.points, domain.distribution.own_labels()
    assert labels is not None
    scaled = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0) > 0, np.ptp(x, axis=0), 1)
    points = labels[:, None] * np.column_stack([np.ones(len(x)), scaled])
    working = np.arange(0, len(x), 1 + len(x) // 200)
    while True:
        found = scipy.optimize.linprog(
            np.zeros(points.shape[1]), -points[working], -np.ones(len(working)), bounds=(None, None)
        )
        if found.x is None:
            return False
        if not len(wrong := np.setdiff1d(np.flatnonzero(points @ found.x < 0.5), working)):
            return True
        working = np.append(working, wrong[:: 1 + len(wrong) // 200])


def _support(points: Array) -> Array:
    """By Lawson and Hanson's reduction of least distance to non-negative least squares.

    On the cube many examples tie for the margin. SciPy's nnls can then stop short of the optimum
    without a word, so its answer is checked.
    """
    wanted = np.append(np.zeros(points.shape[1]), 1.0)
    system = np.vstack([points.T, np.ones(len(points))])
    most = 50 * len(points) + 100
    support = np.flatnonzero(scipy.optimize.nnls(system, wanted, maxiter=most)[0])
    return support if _is_optimal(points, support) else _by_active_set(system, wanted)


def _by_active_set(system: Array, wanted: Array) -> Array:
    """Their algorithm, admitting no column that ties: such a one depends on those it has."""
    x, active = np.zeros(0), np.zeros(0, dtype=int)
    for _ in range(50 * system.shape[1] + 100):
        residual = wanted - system[:, active] @ x
        gains = residual @ system  # Over the last residual, how far inside the margin each is.
        gains[active] = 0
        if gains.max() <= 1e-9 * residual[-1] + 1e-14:
            return active
        x, active = np.append(x, 0), np.append(active, gains.argmax())
        while (free := np.linalg.lstsq(system[:, active], wanted)[0]).min() <= 0:
            steps = np.where(free <= 0, x / np.maximum(x - free, 1e-300), np.inf)
            x = x + steps.min() * (free - x)
            x, active = np.delete(x, steps.argmin()), np.delete(active, steps.argmin())
        x = free
    raise RefusedFitError("svm cannot find so narrow a margin. Rescale the features")


def _is_optimal(points: Array, support: Array) -> bool:
    """The Karush–Kuhn–Tucker conditions, with no more support vectors than weights."""
    weights = _through(points[support])
    multipliers = np.linalg.lstsq(points[support].T, weights)[0]
    margins, slack = points @ weights, 1e-9 * (1 + np.abs(weights).sum())
    return bool(
        0 < len(support) <= len(weights)
        and margins.min() >= 1 - slack
        and margins[support].max() <= 1 + slack
        and multipliers.min() >= -1e-7 * multipliers.max()
    )


def _through(support: Array) -> Array:
    """The shortest weights that put each of these on the margin."""
    return np.asarray(np.linalg.lstsq(support, np.ones(len(support)))[0])
