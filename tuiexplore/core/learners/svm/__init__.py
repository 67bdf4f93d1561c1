"""The support vector machine with a hard margin."""

from functools import lru_cache
from typing import Any

import numpy as np
import scipy

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.closed_forms import INFINITE_INFORMATION, WithClosedForms
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.learners.svm.near_the_boundary import gaussian_trials
from tuiexplore.core.learners.svm.widest_margin import batch_size, through, widest_margin
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import TARGETS, Domain, Problem, Sample
from tuiexplore.core.problems.hypotheses import Constant, Halfspace, Hypothesis
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.errors import InputError


def signed_points(sample: Sample) -> Array:
    """Return y·(1, x) for each example, as rows.

    Weights classify an example correctly exactly when their product with its row is positive.
    """
    points = np.empty((sample.x.shape[1] + 1, len(sample.y)))
    points[0] = sample.y
    np.multiply(sample.x.T, sample.y, out=points[1:])
    return points.T


@LEARNERS.add
class Svm(Compressing, WithClosedForms):
    """Finds the halfspace with the widest margin, exactly.

    It minimises ‖w‖ subject to y·w·(1, x) ≥ 1, so the bias is one more weight. The support
    vectors, of which at most n + 1 are needed, give the same halfspace again.
    """

    name = "svm"
    group = "By geometry or logic"
    source = "Tan (2023), section 2.6"
    needs = traits(Trait.ZERO_ONE_LOSS)
    defaults = Defaults("gaussian", "halfspace")
    hints = Hints(
        showcase="m=10..2000 trials=300",
        bounds=(
            *("gap.cmi.compression", "gap.vc", "risk.leave_one_out", "risk.cmi.compression"),
            *("risk_quantile.stable_compression", "risk_quantile.compression", "risk_quantile.vc"),
        ),
    )
    extras = ("compression_size",)

    def compress(self, sample: Sample) -> Compressed:
        points = signed_points(sample)
        first_few = np.arange(min(batch_size(points.shape[1]), len(points)))
        return Compressed(widest_margin(points, first_few)[0])

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        weights = through(signed_points(kept))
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

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        """Return the information quantities that are infinite on continuous points.

        On Gaussian points, one example may be the only support vector, and the output then reveals
        it. In the box that output is a constant. The other outputs mix two or more examples, so
        they carry infinite information about the sample, but perhaps not about one example.
        """
        if problem.has(Trait.GAUSSIAN):
            return INFINITE_INFORMATION
        truth = problem.distribution.simplified(problem.truth)
        if m == 1 or not problem.has(Trait.UNIFORM_IN_BOX) or isinstance(truth, Constant):
            return {}
        return {id: number for id, number in INFINITE_INFORMATION.items() if id != "ismi"}

    def scoring_cells(self, problem: Problem, m: int) -> int:
        has_closed_form = problem.has(Trait.GAUSSIAN) or problem.n <= 2
        return 0 if has_closed_form else super().scoring_cells(problem, m)

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        truth = problem.truth if problem.has(Trait.GAUSSIAN) else None
        if not isinstance(truth, Halfspace):
            return super().simulate(problem, m, size, streams)
        return gaussian_trials(problem.n, m, truth.bias, size, streams.data)

    def cells(self, problem: Problem, m: int) -> int:
        """Add the cost of the solver, which works on up to n + 1 support vectors."""
        return super().cells(problem, m) + 8 * problem.n * min(problem.n + 1, m) ** 2

    def memory(self, problem: Problem, m: int) -> float:
        return 2 * super().memory(problem, m)


@lru_cache(maxsize=8)
def _is_separable(domain: Domain) -> bool:
    """Return whether a halfspace separates the labelled points of a table.

    It solves a linear program on a few rows, adds rows that the solution gets wrong, and repeats.
    """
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
