"""What a view shows, with nothing of how it is drawn."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.specs.spec import Spec
from tuiexplore.views.table import Cell, Table

GOAL = "epsilon"
"""The id of the line at the risk that a run must reach."""
SHADE = "░"
HOLES = {True: ("↑", "infinite mean"), False: ("?", "mean not known")}
"""The mark and the words for a chart's holes, by whether the mean is infinite there."""
Style = Literal["dots", "scatter", "line", "bars", "band"]
"""Dots show their intervals, and a scatter does not. A band is only shading, with no line."""


@dataclass(frozen=True)
class Series:
    """One set of points on a chart, with its label, mark, colour and style."""

    id: str
    label: str
    key: str
    """The mark of a measured series, or the letter at a line's end."""
    colour: int
    """An index into the palette; 0 is the plain foreground."""
    style: Style
    points: tuple[tuple[float, Number], ...]
    chosen: bool = field(default=True, compare=False)
    """Whether it belongs to the chosen curve, which is drawn over the others."""
    band: tuple[tuple[float, float] | None, ...] = ()
    """For each point, how far single samples spread. It is drawn in place of their intervals."""
    curve: str = field(default="", compare=False)
    """In a comparison, the name of its curve, with which its label begins."""
    name: str = field(default="", compare=False)
    """The rest of its label, where it has a curve."""
    specs: tuple[Spec, ...] = field(default=(), compare=False)
    """Its learner, distribution and target, unless several curves share it."""
    method: str | None = field(default=None, compare=False)
    """Either "exact" or "estimate" if it holds only such values, and otherwise None."""
    alias: str = field(default="", compare=False)
    """A second name, beside its id, by which --label can refer to it."""
    formula: Side | None = field(default=None, compare=False)
    """The side of a claim that it draws, if any. Its label begins with that formula's text."""

    is_truth: bool = False
    """Whether it is the true quantity, with which the other series are compared."""
    faint: bool = False
    """Whether it is a pinned reference."""

    @property
    def as_drawn(self) -> "Series":
        """A copy of the series in which its band, if any, replaces its points' intervals."""
        if not self.band:
            return self
        points = (
            (x, number._replace(low=ends[0], high=ends[1]) if ends else number)
            for (x, number), ends in zip(self.points, self.band, strict=True)
        )
        return replace(self, points=tuple(points))

    @property
    def is_whole(self) -> bool:
        """Whether every point has a value."""
        return all(number.value is not None for _, number in self.points)

    @property
    def has_brackets(self) -> bool:
        """Whether any point is a bracket: a range with no estimate inside it."""
        return any(number.is_bracket for _, number in self.points)


@dataclass(frozen=True)
class Chart:
    """Several series on shared axes, with the choices of how to scale and annotate them."""

    x_label: str
    y_label: str
    xs: tuple[float, ...]
    series: tuple[Series, ...]
    cursor: float | None = None
    vacuous: float | None = None
    """The level at or above which a bound says nothing."""
    caveat: str = ""
    """What the chart leaves out."""
    linear: bool = False
    """Whether the y axis is linear, and so shows zero and signs as they are."""
    even: bool = False
    """Whether the x axis is linear even if it spans a wide range."""
    title: str = ""
    """A title to use in place of the one made from the axes' labels."""
    names_curves: bool = True
    """Whether its curves are named beside it, where there is room."""
    lit: tuple[str, int | None] | None = None
    """The key and colour of the curve whose row is selected."""
    held: tuple[float, ...] = ()
    """Further heights for the y axis to span, so that it holds still."""
    holes: tuple[tuple[float, bool], ...] = ()
    """Each x at which the mean has no value, and whether that is because it is infinite."""

    @property
    def heights(self) -> list[float]:
        """All the values that the y axis must span."""
        found = [top for series in self.series for _, top in self.upper_limits(series)]
        for number in (number for series in self.series for _, number in series.points):
            if number.is_bracket and (self.linear or number.differs_from_zero):
                found += number.span
            elif number.value is not None and (
                self.linear or number.differs_from_zero or not number.value
            ):
                found.append(number.value)
        if self.holes and found:  # Their marks go above all else.
            found.append(max(map(abs, found)) * (1.15 if self.linear else 2))
        return found

    @property
    def has_bars(self) -> bool:
        """Whether any series is drawn as bars."""
        return any(series.style == "bars" for series in self.series)

    @property
    def log_x(self) -> bool:
        """Whether x is logarithmic: not `even`, positive, and spanning a factor of at least 4."""
        return not self.even and self.xs[0] > 0 and self.xs[-1] >= 4 * self.xs[0]

    def upper_limits(self, series: Series) -> list[tuple[float, float]]:
        """Return (x, upper limit) for each value that may be zero, on a logarithmic y axis.

        A value that is 0, or that is also drawn exactly, is left out: its limit would mislead.
        """
        if series.style == "band":
            return []
        known = {
            x
            for other in self.series
            for x, number in other.points
            if (other.id, other.colour, number.method) == (series.id, series.colour, "exact")
        }
        return [
            (x, max(map(abs, number.span)))
            for x, number in series.points
            if number.value and not (self.linear or number.differs_from_zero or x in known)
        ]


class Layer(NamedTuple):
    """The points of a picture that share one mark, colour and meaning."""

    places: Array
    """The points' positions in the unit square. Later layers cover earlier ones."""
    mark: str
    colour: int | str
    meaning: str
    area: bool = False
    """Whether its places sample a region. A cell then shows the region that fills most of it."""
    is_backdrop: bool = False
    """Whether it shows what is predicted there, and not examples."""


@dataclass(frozen=True, eq=False)
class Picture:
    """A two-dimensional picture of a sample and a hypothesis, made of layers."""

    title: str
    layers: tuple[Layer, ...]
    x_label: str
    y_label: str


class Pane(NamedTuple):
    """A box beside the chart, which is shown where there is room."""

    title: str
    facts: tuple[tuple[str, Cell], ...] = ()
    """Pairs of a short description and the number that it describes."""
    table: Table | None = None
    sentence: str = ""


@dataclass(frozen=True)
class Page:
    """All that a view shows: a chart or picture, a summary sentence, and tables."""

    chart: Chart | None
    sentence: str
    tables: tuple[Table, ...]
    remarks: tuple[str, ...] = field(default=())
    """Further sentences, which are shown where there is room."""
    insets: tuple[Chart, ...] = ()
    """A smaller chart beside the first, and two more below where there is room."""
    picture: Picture | None = None
    leads: bool = False
    """Whether the sentence and tables come first, and the chart only if there is room."""
    panes: tuple[Pane, ...] = ()
    """The boxes beside the chart, the most important first."""
    proof: str | None = None
    """The id of the bound whose proof its words speak of."""
