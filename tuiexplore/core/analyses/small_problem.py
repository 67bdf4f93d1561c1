"""Finds the nearest problem that is small enough for information to be computed exactly."""

from typing import Any

from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.exact.enumeration import enumeration_obstacle
from tuiexplore.core.measure.exact.supersamples import supersample_obstacle
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15)


def is_enumerable_if_small(point: Point) -> bool:
    """Return whether enumeration would apply to this point, if its problem were small enough."""
    obstacle = enumeration_obstacle(point, Effort(0, 0, ()))
    return obstacle is None or obstacle.reason == "too_large"


def smaller_problem(settings: dict[str, Any], now: Experiment, m: int | None) -> dict[str, Any]:
    """Return settings like these, but small enough for exact information.

    The result sweeps m, unless `m` is given because another axis is swept. It then has one sample
    size, of at most `m`. Raises InputError if no problem is small enough.
    """
    limit = now.exact_limit or SETTINGS["exact_limit"].read(None)
    effort = Effort(0, limit, ())
    changes: list[dict[str, Any]] = [{"n": min(3, *now.n)}, {"n": 2}, {"n": 1}]
    changes += [{"n": n, "target": None} for n in (3, 1)]
    if "target" not in settings and (stand_in := now.points[0].problem.target.small_stand_in):
        changes.insert(0, {"n": 3, "target": stand_in})
    for obstacle in (enumeration_obstacle, supersample_obstacle):
        for change in changes:
            tried: dict[str, Any] = settings | change | {"exact_limit": limit, "m": _SIZES}
            try:
                points = Experiment(**tried).points
            except InputError:
                continue
            sizes = sorted({*_SIZES} - {point.m for point in points if obstacle(point, effort)})
            if len(sizes) >= 3:
                return tried | {"m": sizes if m is None else min(m, sizes[len(sizes) // 2])}
    raise InputError("No problem is small enough for this learner. Raise the exact limit.")
