"""Indices, which distinguish the rows with one id at one point. Files hold them as text."""

from typing import NamedTuple

from tuiexplore.core.specs.ranges import written


class Subset(NamedTuple):
    """A subset of the coordinates, which count from 1."""

    members: tuple[int, ...]

    def __str__(self) -> str:
        return ",".join(map(str, self.members))


class SlopeOf(NamedTuple):
    """The index of a slope: the id of the curve, and its axis, m or n."""

    id: str
    axis: str

    def __str__(self) -> str:
        return f"{self.id}:{self.axis}"


class Ratio(NamedTuple):
    """The index of a step in a proof: the ids of the two rows whose ratio it is."""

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
    """Return an index as text for saving, or None if there is no index."""
    if isinstance(index, int | float):
        return written(index)
    return None if index is None else str(index)


CERTIFICATE_ROWS = ("certificate", "certificate_failure", "certificate_spread")


def id_and_index(name: str) -> tuple[str, str | None]:
    """Split a name such as `certificate.occam` into a row's id and its index.

    Formulas and views use that short form for the rows of certificates. Any other name is returned
    whole, with the index None.
    """
    id, _, index = name.partition(".")
    return (id, index) if index and id in CERTIFICATE_ROWS else (name, None)
