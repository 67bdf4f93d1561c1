"""The rows that describe a target: its spectrum, and what follows from it."""

from collections.abc import Sequence

from tuiexplore.core.errors import InputError
from tuiexplore.core.harmonics import cube, gaussian
from tuiexplore.core.harmonics.shared import Harmonics, Question
from tuiexplore.core.point import Point

__all__ = ["Harmonics", "harmonics"]

_LEAST_EPSILON = 1e-12  # Below this, the weight left over is lost in rounding.
_KINDS = {"cube": cube.described, "gaussian": gaussian.described}


def harmonics(point: Point, gammas: Sequence[float]) -> Harmonics:
    """The learner plays no part."""
    law = point.problem.distribution.name
    if law not in _KINDS:
        raise InputError(f"A spectrum needs the distribution cube or gaussian, not {law}.")
    if point.epsilon < _LEAST_EPSILON:
        raise InputError(f"A spectrum needs ε of at least 1e-12, not {point.epsilon:g}.")
    return _KINDS[law](Question(point.problem, point.m, point.epsilon, gammas))
