"""Rows: each is one number with its provenance. A report is the rows of one command."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from tuiexplore.core.arrays import Array
from tuiexplore.version import __version__

Method = Literal["exact", "estimate", "infinite", "unavailable"]


class Number(NamedTuple):
    method: Method
    value: float | None = None
    low: float | None = None
    high: float | None = None
    trials: int | None = None
    note: str | None = None

    @property
    def span(self) -> tuple[float, float]:
        """The interval, which for an exact value is a single point."""
        assert self.value is not None
        if self.low is None or self.high is None:
            return self.value, self.value
        return self.low, self.high

    @property
    def differs_from_zero(self) -> bool:
        return self.value is not None and (self.span[0] > 0 or self.span[1] < 0)


def exact(value: float, note: str | None = None) -> Number:
    return Number("exact", float(value) + 0.0, note=note)


def estimate(value: float, low: float, high: float, trials: int, note: str | None = None) -> Number:
    return Number("estimate", float(value), float(low), float(high), trials, note)


def infinite(reason: str) -> Number:
    return Number("infinite", note=reason)


def unavailable(reason: str) -> Number:
    return Number("unavailable", note=reason)


def best(numbers: list[Number]) -> Number:
    """What to trust where a quantity has several rows."""
    order = ("exact", "infinite", "estimate", "unavailable")
    return min(numbers, key=lambda number: order.index(number.method))


class Where(NamedTuple):
    """The point that a row belongs to. A field is None where it does not apply."""

    learner: str | None = None
    target: str | None = None
    n: int | None = None
    m: int | None = None
    epsilon: float | None = None
    delta: float | None = None
    noise: float | None = None


class Row(NamedTuple):
    where: Where
    id: str
    number: Number
    at: str | None = None

    def flat(self) -> dict[str, Any]:
        return {**self.where._asdict(), "id": self.id, "at": self.at, **self.number._asdict()}


FIELDS = (*Where._fields, "id", "at", *Number._fields)


@dataclass(frozen=True)
class Report:
    experiment: dict[str, Any]
    rows: list[Row]
    partial: bool = False
    command: str = "run"
    version: str = __version__
    risks: dict[Where, Array] = field(default_factory=dict, compare=False)
    """Those of each point's first trials, for a histogram. They are not saved."""
    about: dict[str, Any] = field(default_factory=dict, compare=False)
    """Further keys of a saved result: the command line, the display and a verdict."""

    def as_run(self) -> "Report":
        """A result of `check` without its verdict, which is of one claim only."""
        about = {key: value for key, value in self.about.items() if key not in ("verdict", "check")}
        rows = [row for row in self.rows if "claim_" not in f"{row.id} {row.at}"]
        return replace(self, rows=rows, command="run", about=about)

    @cached_property
    def points(self) -> list[Where]:
        return [where for where in self.index if None not in (where.m, where.n)]

    @cached_property
    def index(self) -> dict[Where, dict[tuple[str, str | None], list[Number]]]:
        """Point, then (id, at), to the numbers found there."""
        index: dict[Where, dict[tuple[str, str | None], list[Number]]] = {}
        for row in self.rows:
            index.setdefault(row.where, {}).setdefault((row.id, row.at), []).append(row.number)
        return index

    def numbers(self, where: Where, id: str, at: str | None = None) -> list[Number]:
        return self.index.get(where, {}).get((id, at), [])

    def number(self, where: Where, id: str, at: str | None = None) -> Number:
        return best(self.numbers(where, id, at) or [unavailable("not in this result")])
