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
    """What its label begins with, in a comparison."""
    name: str = field(default="", compare=False)
    """The rest of its label, where it has a curve."""
    specs: tuple[Spec, ...] = field(default=(), compare=False)
    """Its learner, distribution and target, unless several curves share it."""
    method: str | None = field(default=None, compare=False)
    """Set if it holds only exact values, or only estimates."""
    alias: str = field(default="", compare=False)
    """What --label calls it, beside its id."""
    formula: Side | None = field(default=None, compare=False)
    """For a claim. Its label begins with this formula's text."""

    is_truth: bool = False
    """Whether the others are held against it."""
    faint: bool = False
    """Whether it is a pinned reference."""

    @property
    def as_drawn(self) -> "Series":
        """With its band, if it has one, as the intervals of its points."""
        if not self.band:
            return self
        points = (
            (x, number._replace(low=ends[0], high=ends[1]) if ends else number)
            for (x, number), ends in zip(self.points, self.band, strict=True)
        )
        return replace(self, points=tuple(points))

    @property
    def is_whole(self) -> bool:
        return all(number.value is not None for _, number in self.points)

    @property
    def has_brackets(self) -> bool:
        return any(number.is_bracket for _, number in self.points)


@dataclass(frozen=True)
class Chart:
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
    """In place of the one that the axes' labels make."""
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
        """All that its y axis must show."""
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
        return any(series.style == "bars" for series in self.series)

    @property
    def log_x(self) -> bool:
        return not self.even and self.xs[0] > 0 and self.xs[-1] >= 4 * self.xs[0]

    def upper_limits(self, series: Series) -> list[tuple[float, float]]:
        """For a logarithmic axis: the most that each value can be, where it may be zero.

        None is given for a value that is 0, or that is drawn exactly too: it would only mislead.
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
    places: Array
    """In the unit square. Later layers cover earlier ones."""
    mark: str
    colour: int | str
    meaning: str
    area: bool = False
    """Whether its places sample a region. A cell then shows the region that fills most of it."""
    is_backdrop: bool = False
    """Whether it shows what is predicted there, and not examples."""


@dataclass(frozen=True, eq=False)
class Picture:
    title: str
    layers: tuple[Layer, ...]
    x_label: str
    y_label: str


class Pane(NamedTuple):
    """A box beside the chart, which is shown where there is room."""

    title: str
    facts: tuple[tuple[str, Cell], ...] = ()
    """Each is a few words, and the number that they speak of."""
    table: Table | None = None
    sentence: str = ""


@dataclass(frozen=True)
class Page:
    chart: Chart | None
    sentence: str
    tables: tuple[Table, ...]
    remarks: tuple[str, ...] = field(default=())
    """Said where there is room."""
    insets: tuple[Chart, ...] = ()
    """A smaller chart beside the first, and two more below where there is room."""
    picture: Picture | None = None
    leads: bool = False
    """Whether the sentence and tables come first, and the chart only if there is room."""
    panes: tuple[Pane, ...] = ()
    """The most important first."""
    proof: str | None = None
    """The id of the bound whose proof its words speak of."""
