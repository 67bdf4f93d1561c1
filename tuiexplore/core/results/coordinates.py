"""The point of an experiment that a row belongs to, and the coordinates that can be an axis."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tuiexplore.core.specs.spec import Spec

PARTS = ("learner", "distribution", "target")
NUMERIC_SETTINGS = ("m", "n", "noise", "epsilon", "delta")


class Where(NamedTuple):
    """The settings that identify one point of an experiment. Those that do not apply are None."""

    learner: Spec | None = None
    target: Spec | None = None
    n: int | None = None
    m: int | None = None
    epsilon: float | None = None
    delta: float | None = None
    noise: float | None = None
    distribution: Spec | None = None

    @classmethod
    def read(cls, saved: Mapping[str, Any]) -> "Where":
        """Build a Where from the fields of a saved row. This is the inverse of `flat`."""
        given = {name: saved[name] for name in cls._fields if saved.get(name) is not None}
        return cls(**{k: Spec.read(v) if k in PARTS else v for k, v in given.items()})  # type: ignore[arg-type]

    def flat(self) -> dict[str, Any]:
        """Return the fields as a dict for saving, with each Spec as text."""
        return {k: v.text if isinstance(v, Spec) else v for k, v in self._asdict().items()}

    def distance(self, other: "Where") -> float:
        """Return a rough distance to `other`, to keep the cursor near when the experiment changes.

        Two nonzero numbers add the absolute log of their ratio. Any other field adds 1 if it
        differs and is set in `other`.
        """
        total = 0.0
        for here, there in zip(self, other, strict=True):
            if here and there and isinstance(here, int | float) and isinstance(there, int | float):
                total += abs(math.log(here) - math.log(there))
            elif there is not None and here != there:
                total += 1
        return total


class Coordinate(NamedTuple):
    """A numeric setting, or a numeric parameter of one of the `PARTS`."""

    key: str
    part: str | None = None

    @property
    def full_name(self) -> str:
        """The unambiguous name, such as m or learner.degree."""
        return f"{self.part}.{self.key}" if self.part else self.key

    def of(self, where: Where) -> float | None:
        """Return this coordinate's value at a point, or None if the point lacks it."""
        if self.part is None:
            return getattr(where, self.key)  # type: ignore[no-any-return]
        spec: Spec | None = getattr(where, self.part)
        return spec.numbers.get(self.key) if spec else None

    def dropped(self, where: Where) -> Where:
        """Return the point without this coordinate, which identifies its curve along this axis."""
        if self.of(where) is None:
            return where
        if self.part is None:
            return where._replace(**{self.key: None})
        return where._replace(**{self.part: getattr(where, self.part).changed(self.key, None)})


class Coordinates:
    """All the coordinates of some points, in order of preference for the x axis.

    `values` maps each coordinate to its sorted values, and `swept` lists those with more than one.
    """

    def __init__(self, points: Iterable[Where]) -> None:
        points = list(points)
        found = [Coordinate(key) for key in ("m", "n", "noise")]
        found += _parameters(points, "learner")
        found += [Coordinate("epsilon"), Coordinate("delta")]  # Most curves are flat in these.
        found += _parameters(points, "distribution") + _parameters(points, "target")
        self.values = {
            each: sorted({x for where in points if (x := each.of(where)) is not None})
            for each in found
        }
        self.swept = [each for each in found if len(self.values[each]) > 1]

    def named(self, name: str | None) -> Coordinate | None:
        """Return the coordinate with this key or full name, or None if there is none.

        If several share the key, a setting is preferred, and then the first that is swept.
        """
        found = [each for each in self.values if name in (each.key, each.full_name)]
        return min(found, key=lambda c: (c.part is not None, c not in self.swept), default=None)

    def name(self, coordinate: Coordinate) -> str:
        """Return the shortest name that `named` resolves to this coordinate."""
        return coordinate.key if self.named(coordinate.key) == coordinate else coordinate.full_name

    @property
    def names(self) -> list[str]:
        """The names of all the numeric settings, and then those of the parameters."""
        parameters = (self.name(each) for each in self.values if each.part)
        return [*NUMERIC_SETTINGS, *parameters]


def _parameters(points: list[Where], part: str) -> list[Coordinate]:
    specs = dict.fromkeys(getattr(where, part) for where in points)
    keys = dict.fromkeys(key for spec in specs if spec for key in spec.numbers)
    return [Coordinate(key, part) for key in keys]
