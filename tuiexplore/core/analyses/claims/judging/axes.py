"""The numbers that a search may vary, and the values that it tries for each."""

import bisect
import math
from dataclasses import dataclass, replace

from tuiexplore.core.learners import Learner
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.coordinates import Coordinate, Where
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import round_steps, written

_STEPS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_SIZES = (*range(1, 10), *(step * 10**power for power in range(9) for step in _STEPS))
_CHANCES = (1e-9, *round_steps(1e-9, 0.3), 0.3, 0.4, 0.5)
RUNGS: dict[str, tuple[float, ...]] = {
    "n": tuple(size for size in _SIZES if size <= limits.DIMENSION),
    "m": tuple(size for size in _SIZES if size <= limits.SAMPLE_SIZE),
    "epsilon": _CHANCES,
    "delta": _CHANCES,
    "noise": (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.48, 0.49, 0.495, 0.499),
}
_WHOLE = (*range(8), 10, 20, 50, 100)
_REAL = (0.0, 0.001, *round_steps(0.001, 100), 100.0, 0.3, 0.7, 0.9, 0.99, 3.0)
_NEAR = (0.1, 0.2, 0.5, 2, 5, 10)
_FACTORS = {"epsilon": "1/ε", "delta": "1/δ", "noise": "1/(1−2·noise)"}


@dataclass(frozen=True)
class SearchAxis:
    """One setting or parameter, with the values that a search may give it."""

    coordinate: Coordinate
    values: tuple[float, ...]
    """In rising order."""
    free: bool = True
    """False if these are the values that the user gave."""
    usual: float = 1.0
    """The size of a parameter's starting value, from which `reach` is measured."""

    @classmethod
    def of_parameter(cls, coordinate: Coordinate, point: Point) -> "SearchAxis":
        """Return the axis of a parameter, with the candidate values that its component accepts."""
        usual = coordinate.of(point.where)
        assert usual is not None
        tried = cls(coordinate, (), usual=abs(usual) or 1)
        values = (*(_WHOLE if isinstance(usual, int) else _REAL), usual)
        if point.part(coordinate.part or "").file:
            # A user's keyword has no known range, and a count of steps may cost without limit.
            near = [float(f"{(usual or 1) * factor:.2g}") for factor in _NEAR]
            near = [*map(math.ceil, near)] if isinstance(usual, int) else near
            values = (*near, usual)
        return replace(tried, values=(*sorted({x for x in values if tried.put(point, x)}),))

    @property
    def name(self) -> str:
        """The name of the setting or parameter, without its part."""
        return self.coordinate.key

    def of(self, where: Where) -> float | None:
        """Return the axis's value at a point, or None if the point has no such coordinate."""
        return self.coordinate.of(where)

    def reach(self, value: float) -> float:
        """Return how far a value lies in the direction in which a bound is asymptotic.

        That is n, m, 1/ε, 1/δ or 1/(1 − 2·noise). For a parameter it is the factor, at least 1,
        between the value and the usual one.
        """
        if self.coordinate.part:
            share = abs(value) / self.usual or 1
            return max(share, 1 / share)
        if self.name == "noise":
            return 1 / (1 - 2 * value)
        return 1 / value if self.name in _FACTORS else value

    def factor_name(self, value: float) -> str:
        """Return the expression, such as "1/δ", that `reach` is proportional to at this value."""
        if self.coordinate.part:
            return self.name if abs(value) > self.usual else f"1/{self.name}"
        return _FACTORS.get(self.name, self.name)

    def is_cut_short_at(self, where: Where, tried: list[float]) -> bool:
        """Return whether the point is about the furthest tried, though the axis goes further."""
        if not tried or (value := self.of(where)) is None:
            return False
        furthest, end = max(map(self.reach, tried)), max(map(self.reach, self.values))
        return 0.7 * furthest <= self.reach(value) and min(map(self.reach, tried)) < furthest < end

    def nearest(self, value: float) -> float:
        """Return the axis's value that is nearest to this one, on a logarithmic scale."""
        return min(
            self.values, key=lambda each: abs(self._log_position(each) - self._log_position(value))
        )

    def stepped(self, point: Point, decades: float) -> Point | None:
        """Move the point about `decades` powers of ten along the axis, and at least one value.

        Returns None if it cannot move that way.
        """
        if (now := self.of(point.where)) is None:
            return None
        if decades > 0:
            ahead = self.values[bisect.bisect_right(self.values, now) :]
        else:
            ahead = self.values[: bisect.bisect_left(self.values, now)]
        goal = self._log_position(now) + decades
        value = min(ahead, key=lambda each: abs(self._log_position(each) - goal), default=None)
        return None if value is None else self.put(point, value)

    def put(self, point: Point, value: float) -> Point | None:
        """Return the point with this value, or None if it lacks the parameter or refuses it."""
        key, part = self.coordinate
        if self.of(point.where) is None:
            return None
        if part is None and key in ("n", "noise"):
            return replace(point, problem=replace(point.problem, **{key: value}))  # type: ignore[arg-type]
        if part is None:
            point = replace(point, **{key: value})  # type: ignore[arg-type]
            return replace(point, learner=point.learner.reading(point.epsilon))
        now = point.part(part)
        try:
            (changed,) = type(now).expand(now.spec.changed(key, written(value)).keys)
        except InputError:
            return None
        if isinstance(changed, Learner):
            return replace(point, learner=changed.reading(point.epsilon))
        return replace(point, problem=replace(point.problem, **{part: changed}))  # type: ignore[arg-type]

    def _log_position(self, value: float) -> float:
        """Return a value's position on the axis's logarithmic scale, in decades."""
        if self.coordinate == Coordinate("noise"):
            return math.log10((value + 0.005) / (1 - 2 * value))
        return math.log10(max(value, 5e-4) if self.coordinate.part else value)


def size_of(where: Where) -> tuple[float, ...]:
    """Return a sort key that puts the simplest counterexample first.

    It orders by n·m, then by noise, by how unusual ε and δ are, and by the length of the target's
    SPEC.
    """
    unusual = abs(math.log((where.delta or 1) / 0.05)) + abs(math.log((where.epsilon or 1) / 0.1))
    return (where.n or 1) * (where.m or 1), where.noise or 0, unusual, len(str(where.target))
