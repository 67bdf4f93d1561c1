"""One sample laid out in the plane, with the supersample that it was selected from."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tuiexplore.core.learners.compressing import Compressing
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Problem
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.specs.errors import InputError

MOST_EXAMPLES = 200
_LATTICE = (240, 80)
_MOST_LISTED = 2**16
_SMALL_CUBE = 6


class OneDraw(NamedTuple):
    """A supersample, the target and the fitted hypothesis, placed in the unit square."""

    n: int
    backdrop: Array
    """Positions that cover the domain, or those of the support's points if it is `listed`."""
    listed: bool
    truth: Array
    predicted: Array
    """`truth` and `predicted` mark where the target and the hypothesis are +1 on the backdrop."""
    places: Array
    labels: Array
    wrong: Array
    """`places`, `labels` and `wrong` are each indexed [pair, member]."""
    selector: Array
    kept: Array | None
    """The pairs whose selected example is in the compression set."""
    risk: float | None
    workings: list[tuple[str, str]]
    axes: tuple[str, str]
    """The names of the horizontal and the vertical axis."""


def one_draw(point: Point, number: int) -> OneDraw:
    """Draw a supersample, fit the learner to its selected half, and lay both out.

    `number` chooses the random draw. The sample has at most `MOST_EXAMPLES` examples.
    """
    problem, learner, m = drawable(point), point.learner, min(point.m, MOST_EXAMPLES)
    if problem.n < point.n and problem.support_size:  # Else the sample would cover every point.
        m = min(m, problem.support_size // 8)
    streams, law = Streams.of(problem.seed, f"draw|{number}|{m}"), problem.distribution
    both = problem.draw(2 * m, streams.data)
    selector = streams.data.integers(2, size=m)
    sample = both.only(2 * np.arange(m) + selector)
    hypothesis = learner.fit(sample, streams.coins)
    if problem.support_size:
        backdrop = law.support_points(problem.n, slice(None))
        truth = problem.labels
        places = law.layout(backdrop)
    else:
        lines = (np.linspace(0, 1, count) for count in _LATTICE)
        places = np.stack(np.meshgrid(*lines), axis=2).reshape(-1, 2)
        low, high = law.pictured_range(problem.n)
        backdrop = low + (high - low) * places[:, : problem.n]
        truth = problem.truth.predict(backdrop)
    compressing = learner if isinstance(learner, Compressing) else None
    return OneDraw(
        problem.n,
        places,
        bool(problem.support_size),
        truth > 0,
        hypothesis.predict(backdrop) > 0,
        law.layout(both.x).reshape(m, 2, 2),
        both.y.reshape(m, 2),
        (hypothesis.predict(both.x) != both.y).reshape(m, 2),
        selector,
        compressing.compress(sample).kept if compressing else None,
        problem.exact_risk(hypothesis),
        compressing.workings(sample) if compressing else [],
        law.layout_words(problem.n),
    )


def drawable(point: Point) -> Problem:
    """Return the point's problem, in fewer dimensions if that is needed to picture it.

    Raises InputError if it cannot be pictured.
    """
    problem, law = point.problem, point.problem.distribution
    if not problem.has(Trait.ZERO_ONE_LOSS) or problem.has(Trait.OWN_EXAMPLES):
        raise InputError(
            f"This view draws labels ±1 from a target function, and {law.spec} has none."
        )
    if law.continuous or (problem.has(Trait.REAL) and not problem.support_size):
        return replace(problem, n=min(problem.n, 2))
    if not (law.dimension or problem.target.dimension or problem.n <= _SMALL_CUBE):
        with suppress(InputError):
            point.learner.check(smaller := replace(problem, n=_SMALL_CUBE))
            return smaller
    if (problem.support_size or np.inf) > _MOST_LISTED:
        raise InputError(
            f"Only up to {_MOST_LISTED:,} points can be drawn. Choose a smaller problem."
        )
    return problem
