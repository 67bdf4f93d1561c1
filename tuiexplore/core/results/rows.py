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
"""The id of a probability, mean or quantile in a claim. The row's `at` is the term's text."""


class Row(NamedTuple):
    """One result: the number for quantity `id` at a point, with an index `at` if it needs one."""

    where: Where
    id: str
    number: Number
    at: Index = None

    def flat(self) -> dict[str, Any]:
        """Return the row as a dict for saving, with the keys of `FIELDS`."""
        fields = self.where.flat() | self.number._asdict() | {"id": self.id}
        fields["at"] = index_text(self.at)
        return {name: fields[name] for name in FIELDS}

    @property
    def is_of_claim(self) -> bool:
        """Whether the row is a side or a term of a claim, or the slope of one."""
        subject = self.at.id if isinstance(self.at, SlopeOf) else self.id
        return subject in (CLAIM_LEFT, CLAIM_RIGHT, CLAIM_TERM)


# Version 1 of the file format only ever gains fields, so the newer ones come last.
FIRST_FIELDS = (*Where._fields[:-1], "id", "at", *Number._fields[:-1])
LATER_FIELDS = ("distribution", "reason")
FIELDS = (*FIRST_FIELDS, *LATER_FIELDS)


@dataclass(frozen=True)
class Report:
    """The rows that one command produced, with the settings of its experiment."""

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
        """Return the simulated trials at a point, or None if there are none."""
        tables = self.trials.get(where, ()) if self.trials else ()
        return next((table for table in tables if table.chances is None), None)

    def as_run(self) -> "Report":
        """Turn a result of `check` into one of `run`.

        This drops what is specific to the claim: its verdict, its rows, and the points that its
        search added.
        """
        about = {key: value for key, value in self.about.items() if key not in ("verdict", "check")}
        off_grid = self.about["check"].searched if "check" in self.about else ()
        rows = [row for row in self.rows if not row.is_of_claim and row.where not in off_grid]
        return replace(self, rows=rows, command="run", about=about)

    @cached_property
    def points(self) -> list[Where]:
        """The points that have rows, leaving out those with no m or no n, as slopes have."""
        return [where for where in self.index if None not in (where.m, where.n)]

    @cached_property
    def coordinates(self) -> Coordinates:
        """The coordinates of the report's points."""
        return Coordinates(self.points)

    @cached_property
    def index(self) -> dict[Where, dict[tuple[str, Index], list[Number]]]:
        """The numbers of all the rows, keyed by point and then by (id, at)."""
        index: dict[Where, dict[tuple[str, Index], list[Number]]] = {}
        for row in self.rows:
            index.setdefault(row.where, {}).setdefault((row.id, row.at), []).append(row.number)
        return index

    @cached_property
    def own_values(self) -> set[str]:
        """The names of the extra values that users' own learners reported."""
        seen = {row.id for row in self.rows if row.number.reason == "own_value"}
        return seen | {*self.about.get("own", {}).get("values", ())}

    def numbers(self, where: Where, id: str, at: Index = None) -> list[Number]:
        """Return all the numbers for an id at a point, such as an exact one and an estimate."""
        return self.index.get(where, {}).get(id_and_index(id) if at is None else (id, at), [])

    def number(self, where: Where, id: str, at: Index = None) -> Number:
        """Return the most reliable number for an id at a point, or `ABSENT` if there is none."""
        return best(self.numbers(where, id, at))
