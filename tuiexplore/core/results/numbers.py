"""A number with its provenance: how it was got, how sure it is, or why there is none."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tuiexplore.core.results.reasons import REASONS, Reason

Method = Literal["exact", "estimate", "infinite", "unavailable"]


class Number(NamedTuple):
    method: Method
    value: float | None = None
    low: float | None = None
    high: float | None = None
    trials: int | None = None
    note: str | None = None
    reason: Reason | None = None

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

    @property
    def is_bracket(self) -> bool:
        return self.reason == "bracket"

    def noted(self, note: str, reason: Reason | None = None) -> "Number":
        """With one more caveat."""
        notes = f"{self.note}; {note}" if self.note else note
        return self._replace(note=notes, reason=reason or self.reason)

    def scaled(self, factor: float) -> "Number":
        value, low, high = (None if v is None else v * factor for v in self[1:4])
        return self._replace(value=value, low=low, high=high)

    def size(self) -> "Number":
        """Its absolute value."""
        if self.value is None or self.span[0] >= 0:
            return self
        if self.method == "exact":
            return self._replace(value=-self.value)
        low, high = self.span
        return self._replace(value=abs(self.value), low=max(-high, 0.0), high=max(-low, high))


def exact(value: float, note: str | None = None, reason: Reason | None = None) -> Number:
    return Number("exact", float(value) + 0.0, note=note, reason=reason)


def estimate(
    value: float, low: float, high: float, trials: int | None, note: str | None = None
) -> Number:
    """Without trials, its limits are certain."""
    return Number("estimate", float(value), float(low), float(high), trials, note)


def bracket(low: float, high: float, trials: int | None) -> Number:
    """Two ends that enclose the truth, with no estimate of where between them it is."""
    return estimate((low + high) / 2, low, high, trials).noted(REASONS["bracket"], "bracket")


def infinite(reason: Reason, note: str = "") -> Number:
    return Number("infinite", note=note or REASONS[reason], reason=reason)


def unavailable(reason: Reason, note: str = "") -> Number:
    return Number("unavailable", note=note or REASONS[reason], reason=reason)


ABSENT = unavailable("not_asked", "not in this result")


def best(numbers: list[Number]) -> Number:
    """What to trust where a quantity has several rows."""
    order = ("exact", "infinite", "estimate", "unavailable")
    return min(numbers, key=lambda number: order.index(number.method), default=ABSENT)


def derived_from(inputs: Iterable[Number], value: float, low: float, high: float) -> Number:
    """A function's value and range. It is exact, an estimate or a bracket, as its inputs are."""
    inexact = [number for number in inputs if number.method == "estimate"]
    trials = min((number.trials for number in inexact if number.trials), default=None)
    if any(number.is_bracket for number in inexact):
        return bracket(low, high, trials)
    return estimate(value, low, high, trials) if inexact else exact(value)


class NotApplicable(NamedTuple):
    """In place of a fact, a bound's value or a study's findings: why there is none."""

    note: str
    reason: Reason = "assumption"

    @property
    def number(self) -> Number:
        return unavailable(self.reason, self.note)
