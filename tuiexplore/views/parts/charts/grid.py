"""A result's points arranged as curves along one axis, with a chosen point among them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tuiexplore.core.results.coordinates import PARTS, Coordinate, Where
from tuiexplore.core.results.indices import SlopeOf
from tuiexplore.core.results.numbers import Number, best
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.spec import Spec, join
from tuiexplore.views.parts.words.wording import equation

_LONG_NAME = 12
START = Where(n=10, m=100)


def cursor_at(place: Mapping[str, Any]) -> Where:
    """Build a cursor from these coordinates, taking any others from `START`."""
    return Where.read(START.flat() | dict(place))


@dataclass(frozen=True, eq=False)
class Curve:
    """The points, keyed by x, that agree in every coordinate but the one on the x axis."""

    label: str
    """What sets it apart from the others; empty if it is alone."""
    points: dict[float, Where]


class Grid:
    """A report's points grouped into curves, with the point nearest to the cursor chosen."""

    def __init__(self, report: Report, against: str | None = None, cursor: Where = START) -> None:
        self.report = report
        self.findings: Any = None
        """The result of the view's study at the chosen point, once it has arrived."""
        found = report.coordinates
        self.coordinate = found.named(against) or next(iter(found.swept), Coordinate("m"))
        self.axis, self.swept = found.name(self.coordinate), list(map(found.name, found.swept))
        self.xs = tuple(found.values[self.coordinate])
        self.curves = self._curves()
        self.curve, self.x = min(
            ((curve, x) for curve in self.curves for x in curve.points),
            key=lambda place: place[0].points[place[1]].distance(cursor),
        )

    @property
    def where(self) -> Where:
        """The coordinates of the chosen point."""
        return self.curve.points[self.x]

    @property
    def place(self) -> str:
        """The chosen x in words, such as "at m = 100"."""
        return f"at {equation(self.axis, self.x)}"

    def number(self, id: str) -> Number:
        """The best number with this id at the chosen point."""
        return self.report.number(self.where, id)

    def along(self, id: str) -> dict[float, Number]:
        """The best number with this id at each x of the chosen curve."""
        return {x: self.report.number(where, id) for x, where in self.curve.points.items()}

    def slope(self, id: str, method: str | None = None, curve: Curve | None = None) -> Number:
        """The fitted slope of a row along a curve, by default the chosen one."""
        where = self.coordinate.dropped(next(iter((curve or self.curve).points.values())))
        found = self.report.numbers(where, "slope", SlopeOf(id, self.axis))
        return best([n for n in found if method is None or n.method in (method, "unavailable")])

    def moved(self, along: int = 0, across: int = 0) -> Where:
        """The point so many steps along this curve, or so many curves further on."""
        curve = self.curves[(self.curves.index(self.curve) + across) % len(self.curves)]
        xs = sorted(curve.points)
        nearest = min(range(len(xs)), key=lambda index: abs(xs[index] - self.x))
        return curve.points[xs[min(max(nearest + along, 0), len(xs) - 1)]]

    def on_each_curve(self) -> list[Where]:
        """For each curve in turn, its point that is nearest to the chosen one."""
        here = self.curves.index(self.curve)
        return [self.moved(across=place - here) for place in range(len(self.curves))]

    def _curves(self) -> list[Curve]:
        groups: dict[Where, dict[float, Where]] = {}
        for where in self.report.points:
            x = self.coordinate.of(where)
            # A point without the x axis's parameter becomes a horizontal line, for comparison.
            places = dict.fromkeys(self.xs if x is None else [x], where)
            groups.setdefault(self.coordinate.dropped(where), {}).update(places)
        fields = (*PARTS, "n", "m", "epsilon", "delta", "noise")
        values = {name: {getattr(key, name) for key in groups} for name in fields}

        def label(key: Where) -> str:
            return ", ".join(
                _distinguishing_text(getattr(key, name), found)
                if name in PARTS
                else equation(name, getattr(key, name))
                for name, found in values.items()
                if len(found) > 1
            )

        return [Curve(label(key), dict(sorted(found.items()))) for key, found in groups.items()]


def _distinguishing_text(spec: Spec, others: set[Spec]) -> str:
    """Write a SPEC with only the parameters that distinguish it from others of the same name."""
    peers = [other.keys for other in others if other.name == spec.name]
    keys = {k: v for k, v in spec.keys.items() if any(p.get(k) != v for p in peers)}
    is_needless = len(spec.name) > _LONG_NAME and len(peers) == len(others) and keys
    return join("", keys)[1:] if is_needless else join(spec.name, keys)
