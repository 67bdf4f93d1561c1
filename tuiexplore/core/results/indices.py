"""What tells apart the rows of one id at one point. It is text only in a file."""

from typing import NamedTuple

from tuiexplore.core.specs.ranges import written


class Subset(NamedTuple):
    """Of the coordinates, which count from 1."""

    members: tuple[int, ...]

    def __str__(self) -> str:
        return ",".join(map(str, self.members))


class SlopeOf(NamedTuple):
    id: str
    axis: str

    def __str__(self) -> str:
        return f"{self.id}:{self.axis}"


class Ratio(NamedTuple):
    upper: str
    lower: str

    def __str__(self) -> str:
        return f"{self.upper}/{self.lower}"


class Variables(NamedTuple):
    """Columns of a table, as in H(X,Y), H(X|Y) and I(X;Y|Z)."""

    first: tuple[str, ...]
    second: str | None = None
    given: str | None = None

    def __str__(self) -> str:
        text = ",".join(self.first)
        if self.second is not None:
            text += f";{self.second}"
        return text if self.given is None else f"{text}|{self.given}"


Index = Subset | SlopeOf | Ratio | Variables | float | str | None
"""A number is a degree, a coordinate, an m, an ε or a γ. Text is an id or a name."""


def index_text(index: Index) -> str | None:
    if isinstance(index, int | float):
        return written(index)
    return None if index is None else str(index)


CERTIFICATE_ROWS = ("certificate", "certificate_failure", "certificate_spread")


def id_and_index(name: str) -> tuple[str, str | None]:
    """Formulas and views call the row `certificate` at `occam` just `certificate.occam`."""
    id, _, index = name.partition(".")
    return (id, index) if index and id in CERTIFICATE_ROWS else (name, None)
