"""Rows: each is one number with its provenance. A report is the rows of one command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tuiexplore.core.results.coordinates import Coordinates, Where
from tuiexplore.core.results.indices import Index, SlopeOf, id_and_index, index_text
from tuiexplore.core.results.numbers import Number, best
from tuiexplore.core.results.trial_table import TrialTable
from tuiexplore.version import __version__

CLAIM_LEFT, CLAIM_RIGHT = "claim_left", "claim_right"
CLAIM_TERM = "claim.term"
"""The id of a chance, mean or quantile that a claim read from the trials, at its text."""


class Row(NamedTuple):
    where: Where
    id: str
    number: Number
    at: Index = None

    def flat(self) -> dict[str, Any]:
        """As a file holds it."""
        fields = self.where.flat() | self.number._asdict() | {"id": self.id}
        fields["at"] = index_text(self.at)
        return {name: fields[name] for name in FIELDS}

    @property
    def is_of_claim(self) -> bool:
        subject = self.at.id if isinstance(self.at, SlopeOf) else self.id
        return subject in (CLAIM_LEFT, CLAIM_RIGHT, CLAIM_TERM)


# Format 1 grows only by addition, so the later fields come last.
FIRST_FIELDS = (*Where._fields[:-1], "id", "at", *Number._fields[:-1])
LATER_FIELDS = ("distribution", "reason")
FIELDS = (*FIRST_FIELDS, *LATER_FIELDS)


@dataclass(frozen=True)
class Report:
    experiment: dict[str, Any]
    rows: list[Row]
    partial: bool = False
    command: str = "run"
    version: str = __version__
    trials: Mapping[Where, Sequence[TrialTable]] | None = field(default=None, compare=False)
    """Each point's exact law, if it is known, and then its trials. A saved result has None."""
    about: dict[str, Any] = field(default_factory=dict, compare=False)
    """Further keys of a saved result: the command line, the display and a verdict."""
    level: float = 0.95
    """The confidence level of its intervals."""

    def simulated(self, where: Where) -> TrialTable | None:
        """The trials at a point, or None if there are none."""
        tables = self.trials.get(where, ()) if self.trials else ()
        return next((table for table in tables if table.chances is None), None)

    def as_run(self) -> "Report":
        """A result of `check` without its verdict and its search, which are of one claim only."""
        about = {key: value for key, value in self.about.items() if key not in ("verdict", "check")}
        off_grid = self.about["check"].searched if "check" in self.about else ()
        rows = [row for row in self.rows if not row.is_of_claim and row.where not in off_grid]
        return replace(self, rows=rows, command="run", about=about)

    @cached_property
    def points(self) -> list[Where]:
        return [where for where in self.index if None not in (where.m, where.n)]

    @cached_property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.points)

    @cached_property
    def index(self) -> dict[Where, dict[tuple[str, Index], list[Number]]]:
        """Point, then (id, at), to the numbers found there."""
        index: dict[Where, dict[tuple[str, Index], list[Number]]] = {}
        for row in self.rows:
            index.setdefault(row.where, {}).setdefault((row.id, row.at), []).append(row.number)
        return index

    @cached_property
    def own_values(self) -> set[str]:
        """The names of the values that users' learners gave."""
        seen = {row.id for row in self.rows if row.number.reason == "own_value"}
        return seen | {*self.about.get("own", {}).get("values", ())}

    def numbers(self, where: Where, id: str, at: Index = None) -> list[Number]:
        return self.index.get(where, {}).get(id_and_index(id) if at is None else (id, at), [])

    def number(self, where: Where, id: str, at: Index = None) -> Number:
        return best(self.numbers(where, id, at))
