"""A table of a page. Its cells hold numbers, and become text only when it is drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.views.parts.words.wording import shown


class Written:
    """Numbers in a cell, with the function that writes them, as in `Written(factor, a, b)`."""

    def __init__(self, write: Callable[..., str], *numbers: Any) -> None:
        self.write, self.numbers = write, numbers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Written) and vars(self) == vars(other)


Cell = str | Number | Written
"""A number by itself is written with its interval."""
Cells = Mapping[str | int, Cell]
"""A line's cells, keyed by their column's id, or by its position if it has no id."""


def in_order(*cells: Cell) -> Cells:
    """Key cells by position from 1, for the columns after the label when they have no ids."""
    return dict(enumerate(cells, 1))


def text_of(cell: Cell) -> str:
    """Format a cell as text."""
    if isinstance(cell, Written):
        return cell.write(*cell.numbers)
    return shown(cell) if isinstance(cell, Number) else cell


class Column(NamedTuple):
    """A table column's title, alignment and id."""

    title: str
    align: Literal["left", "right"] = "left"
    optional: bool = False
    """Whether a narrow screen may leave it out."""
    id: str = ""
    """Set where other code adds to the table, or takes from it."""


class Stretch(NamedTuple):
    """A bar of a waterfall. It runs from one row to the next, each given by its interval."""

    label: str
    lower: tuple[float, float]
    upper: tuple[float, float]

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """The bar's earliest start, the two ends of its certain part, and its latest end."""
        start, end = self.lower[0], max(self.upper[1], self.lower[0])
        solid_from = min(self.lower[1], end)
        return start, solid_from, max(self.upper[0], solid_from), end


def scale_of(stretches: Iterable[Stretch]) -> tuple[float, float]:
    """The ends of the logarithmic axis for these bars.

    A bar from 0 starts at the left edge. The axis spans at least a factor of 10, so that a tight
    proof has short bars.
    """
    edges = [edge for stretch in stretches for edge in stretch.edges]
    least = min(edge for edge in edges if edge > 0) / (1 if min(edges) > 0 else 2)
    return least, max(*edges, 10 * least)


@dataclass(frozen=True)
class Line:
    """One row of a table, which may also be the legend of a series on the chart."""

    label: str
    """What the first column shows."""
    cells: Cells = field(default_factory=dict)
    """The cells by column; any other column is blank. With no cells, the label spans the table."""
    id: str = ""
    key: str = ""
    colour: int | None = None
    details: tuple[str, ...] = ()
    """What its explanation adds about this point."""
    where: Where | None = None
    """Set where the line belongs to another curve than the chosen one."""
    pinned: bool = False
    """Whether a short screen should show it first."""
    method: str = ""
    """How its number was obtained, such as "exact" or "estimate"."""
    stretch: Stretch | None = None
    lit: bool = False
    """Whether a lecture highlights it."""

    @classmethod
    def of(cls, row: Sequence[str]) -> "Line":
        """A line of plain text, with an entry for each column."""
        return cls(row[0], in_order(*row[1:]))


@dataclass(frozen=True)
class Table:
    """Columns and lines. The first column holds the lines' labels."""

    columns: tuple[Column, ...]
    lines: tuple[Line, ...]

    def texts(self, line: Line) -> tuple[str, ...]:
        """A line's text in each column, or its label alone if that spans the table."""
        keys = [column.id or place for place, column in enumerate(self.columns)][1:]
        cells = (text_of(line.cells.get(key, "")) for key in keys if line.cells)
        return line.label, *cells
