"""Where a search starts, and where it can go from a point."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tuiexplore.core.analyses.claims.judging.axes import SearchAxis
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Rng

_CORNERS = {"n": (1, 2, 3, 10, 50, 1000, 10**6), "m": (1, 2, 4, 10, 100, 1000, 10**5, 10**9)}
_NEAR_TARGETS = 24


class Moves:
    """The source of a search's candidates: starting points, and the neighbours of a point."""

    def __init__(self, scope: Scope, rng: Rng) -> None:
        self._scope, self._rng = scope, rng
        self._sizes = [
            axis for axis in scope.axes if axis.name in _CORNERS and not axis.coordinate.part
        ]
        self._learners = list(dict.fromkeys(point.learner for point in scope.grid.points))
        self._laws = list(dict.fromkeys(p.problem.distribution for p in scope.grid.points))

    def corners(self) -> Iterator[Point]:
        """Yield a grid of n and m, from 1 to their limits, for each learner and distribution."""
        firsts = {
            (p.learner.spec, p.problem.distribution): p for p in self._scope.grid.points[::-1]
        }
        ladders = [dict.fromkeys(map(axis.nearest, _CORNERS[axis.name])) for axis in self._sizes]
        for values, point in itertools.product(itertools.product(*ladders), firsts.values()):
            for axis, value in zip(self._sizes, values, strict=True):
                point = self.put(point, axis, value)
            yield point

    def scattered(self, around: Sequence[Point] = ()) -> Point:
        """Draw a random point near the grid or `around`, with small n and m as likely as large."""
        rng, scope = self._rng, self._scope
        among = around if around and rng.random() < 0.5 else scope.grid.points
        point = among[int(rng.integers(len(among)))]
        if not scope.family:
            point = _with(point, target=scope.targets[rng.integers(len(scope.targets))])
        for axis in (axis for axis in scope.axes if axis.free):
            if axis in self._sizes:
                moved = axis.stepped(point, rng.uniform(-1.5, 0.5)) if rng.random() < 0.5 else None
            else:
                moved = axis.put(point, axis.values[rng.integers(len(axis.values))])
            point = self._with_resized_target(moved) or point
        return _with(point, target=scope.family.drawn(point.n, rng)) if scope.family else point

    def put(self, point: Point, axis: SearchAxis, value: float) -> Point:
        """Return the point with this value on an axis, or unchanged if it cannot have it."""
        return self._with_resized_target(axis.put(point, value)) or point

    def steps(self, point: Point, decades: float) -> Iterator[Point]:
        """Return the neighbours `decades` away along each axis, and along n and m together."""
        found = [a.stepped(point, sign * decades) for a in self._scope.axes for sign in (1, -1)]
        for sign in (1, -1) if len(self._sizes) == 2 else ():
            first = self._sizes[0].stepped(point, sign * decades)
            found.append(first and self._sizes[1].stepped(first, sign * decades))
        return filter(None, map(self._with_resized_target, found))

    def line(self, point: Point, axis: SearchAxis) -> Iterator[Point]:
        """Yield points along one axis in both directions from this one, about a decade apart."""
        for direction in (1, -1):
            moved: Point | None = point
            while moved and (moved := self._with_resized_target(axis.stepped(moved, direction))):
                yield moved

    def others(self, point: Point) -> Iterator[Point]:
        """Yield the point with each learner, each distribution and each target in turn."""
        yield from (replace(point, learner=each.reading(point.epsilon)) for each in self._learners)
        yield from (_with(point, distribution=law) for law in self._laws)
        yield from (_with(point, target=target) for target in self._scope.targets)

    def near_targets(self, point: Point) -> Iterator[Point]:
        """Yield the point with small random changes to its target, if `--worst` is given."""
        if (family := self._scope.family) and point.n <= family.most_dimension:
            for _ in range(_NEAR_TARGETS):
                yield _with(point, target=family.near(point.problem, self._rng))

    def smaller(self, point: Point) -> Iterator[Point]:
        """Return points with a lower n, m or both, by steps from large to small."""
        choices: list[Point | None] = []
        for decades in (-3, -1, -0.3, -0.01):
            choices += [axis.stepped(point, decades) for axis in self._sizes]
            if len(self._sizes) == 2 and (first := self._sizes[0].stepped(point, decades)):
                choices.append(self._sizes[1].stepped(first, decades))
        return filter(None, map(self._with_resized_target, choices))

    def _with_resized_target(self, point: Point | None) -> Point | None:
        """Resize a `--worst` target to the point's n, or return None if n is too large."""
        if not (point and (family := self._scope.family)):
            return point
        if point.problem.target.dimension in (None, point.n):
            return point
        if point.n > family.most_dimension:
            return None
        return _with(point, target=family.resized(point.problem.target, point.n))


def _with(point: Point, **parts: object) -> Point:
    return replace(point, problem=replace(point.problem, **parts))  # type: ignore[arg-type]
