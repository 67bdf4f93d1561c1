"""A result's points arranged as curves along one axis, with a chosen point among them."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tuiexplore.core import specs
from tuiexplore.core.display import AXES
from tuiexplore.core.rows import Number, Report, Where
from tuiexplore.views.text import equation

START = Where(n=10, m=100)


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    """What sets it apart from the others; empty if it is alone."""
    points: dict[float, Where]

    @property
    def learner(self) -> str:
        """The learner's name, without parameters."""
        return specs.split(next(iter(self.points.values())).learner or "")[0]


@lru_cache(maxsize=4096)
def coordinates(where: Where) -> dict[str, float]:
    """A point's place on every axis, its learner's numeric parameters among them."""
    places = {axis: getattr(where, axis) for axis in AXES}
    for key, text in specs.split(where.learner or "")[1].items():
        try:
            places.setdefault(key, float(text))
        except ValueError:
            continue
    return {axis: v for axis, v in places.items() if v is None or math.isfinite(v)}


class Grid:
    def __init__(self, report: Report, against: str | None = None, cursor: Where = START) -> None:
        self.report = report
        self.findings: Any = None
        """Of the view's study at the chosen point, once they have arrived."""
        points = report.points
        values: dict[str, set[float]] = {}
        for where in points:
            for axis, value in coordinates(where).items():
                values.setdefault(axis, set()).add(value)
        # ε and δ come last, since most curves are flat in them.
        order = sorted(values, key=lambda axis: axis in ("epsilon", "delta"))
        self.swept = [axis for axis in order if len(values[axis]) > 1]
        self.axis = against if against in values and against else (self.swept or ["m"])[0]
        self.xs = tuple(sorted(values[self.axis]))
        self.curves = self._curves(points)
        self.curve, self.x = min(
            ((curve, x) for curve in self.curves for x in curve.points),
            key=lambda place: distance(place[0].points[place[1]], cursor),
        )

    @property
    def where(self) -> Where:
        return self.curve.points[self.x]

    @property
    def place(self) -> str:
        return f"at {equation(self.axis, self.x)}"

    def number(self, id: str) -> Number:
        """The best number with this id at the chosen point."""
        return self.report.number(self.where, id)

    def slope(self, id: str, method: str | None = None, curve: Curve | None = None) -> Number:
        if self.axis not in ("m", "n"):
            return Number("unavailable")
        point = next(iter((curve or self.curve).points.values()))
        where, at = _without(point, self.axis), f"{id}:{self.axis}"
        if method is None:
            return self.report.number(where, "slope", at)
        found = self.report.numbers(where, "slope", at)
        return next(
            (n for n in found if n.method in (method, "unavailable")), Number("unavailable")
        )

    def moved(self, along: int = 0, across: int = 0) -> Where:
        """The point so many steps along this curve, or so many curves further on."""
        curve = self.curves[(self.curves.index(self.curve) + across) % len(self.curves)]
        xs = sorted(curve.points)
        nearest = min(range(len(xs)), key=lambda index: abs(xs[index] - self.x))
        return curve.points[xs[min(max(nearest + along, 0), len(xs) - 1)]]

    def _curves(self, points: list[Where]) -> list[Curve]:
        groups: dict[Where, dict[float, Where]] = {}
        for where in points:
            x = coordinates(where).get(self.axis)
            # A learner without the parameter on the axis is a level line to compare with.
            places = self.xs if x is None else [x]
            groups.setdefault(_without(where, self.axis), {}).update(dict.fromkeys(places, where))
        differing = [f for f in Where._fields if len({getattr(key, f) for key in groups}) > 1]

        brief = _shortened({key.learner for key in groups}) | _shortened({k.target for k in groups})

        def label(key: Where) -> str:
            parts = [(name, getattr(key, name)) for name in differing]
            return ", ".join(
                brief[v] if isinstance(v, str) else equation(name, v) for name, v in parts
            )

        return [Curve(label(key), dict(sorted(found.items()))) for key, found in groups.items()]


def _shortened(named: set[str | None]) -> dict[str, str]:
    """SPECs without the parameters that all of the same name agree on."""
    parts = {spec: specs.split(spec) for spec in named if spec}

    def differing(name: str, keys: dict[str, str]) -> dict[str, str]:
        peers = [others for other, others in parts.values() if other == name]
        return {k: v for k, v in keys.items() if any(peer.get(k) != v for peer in peers)}

    return {spec: specs.join(name, differing(name, keys)) for spec, (name, keys) in parts.items()}


def _without(where: Where, axis: str) -> Where:
    if axis in AXES:
        return where._replace(**{axis: None})
    if axis not in coordinates(where):
        return where
    name, keys = specs.split(where.learner or "")
    return where._replace(learner=specs.join(name, {k: v for k, v in keys.items() if k != axis}))


def distance(where: Where, cursor: Where) -> float:
    """Keeps the choice near where it was when the experiment changes."""
    total = 0.0
    for here, wanted in zip(where, cursor, strict=True):
        if isinstance(here, str) or not here or not isinstance(wanted, int | float) or not wanted:
            total += wanted is not None and here != wanted
        else:
            total += abs(math.log(here) - math.log(wanted))
    return total
