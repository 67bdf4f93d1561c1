"""Numbers that record how they were obtained and how precise they are, or why there is none."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tuiexplore.core.results.reasons import REASONS, Reason

Method = Literal["exact", "estimate", "infinite", "unavailable"]


class Number(NamedTuple):
    """An exact value, an estimate with an interval from `low` to `high`, or a missing value.

    `value` is None if the method is "infinite" or "unavailable". `note` is a remark for the user,
    and `reason` is its code.
    """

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
        """Whether there is a value, and its interval excludes 0."""
        return self.value is not None and (self.span[0] > 0 or self.span[1] < 0)

    @property
    def is_bracket(self) -> bool:
        """Whether only the interval is meaningful, and the value is just its midpoint."""
        return self.reason == "bracket"

    def noted(self, note: str, reason: Reason | None = None) -> "Number":
        """Return a copy with `note` appended to its note, and with `reason` if one is given."""
        notes = f"{self.note}; {note}" if self.note else note
        return self._replace(note=notes, reason=reason or self.reason)

    def scaled(self, factor: float) -> "Number":
        """Return a copy with the value and interval multiplied by a factor."""
        value, low, high = (None if v is None else v * factor for v in self[1:4])
        if factor < 0:
            low, high = high, low
        return self._replace(value=value, low=low, high=high)

    def size(self) -> "Number":
        """Return the absolute value, with its interval."""
        if self.value is None or self.span[0] >= 0:
            return self
        if self.method == "exact":
            return self._replace(value=-self.value)
        low, high = self.span
        return self._replace(value=abs(self.value), low=max(-high, 0.0), high=max(-low, high))


def exact(value: float, note: str | None = None, reason: Reason | None = None) -> Number:
    """Return a Number for a value that has no sampling error."""
    return Number("exact", float(value) + 0.0, note=note, reason=reason)


def estimate(
    value: float, low: float, high: float, trials: int | None, note: str | None = None
) -> Number:
    """Return a Number with a confidence interval, or with certain limits if `trials` is None."""
    return Number("estimate", float(value), float(low), float(high), trials, note)


def bracket(low: float, high: float, trials: int | None) -> Number:
    """Return a Number whose ends enclose the truth, with no estimate of where it lies."""
    return estimate((low + high) / 2, low, high, trials).noted(REASONS["bracket"], "bracket")


def infinite(reason: Reason, note: str = "") -> Number:
    """Return an infinite Number. The note defaults to the reason's standard text."""
    return Number("infinite", note=note or REASONS[reason], reason=reason)


def unavailable(reason: Reason, note: str = "") -> Number:
    """Return a Number that has no value. The note defaults to the reason's standard text."""
    return Number("unavailable", note=note or REASONS[reason], reason=reason)


ABSENT = unavailable("not_asked", "not in this result")


def best(numbers: list[Number]) -> Number:
    """Return the most reliable of several numbers for one quantity, or `ABSENT` if none."""
    order = ("exact", "infinite", "estimate", "unavailable")
    return min(numbers, key=lambda number: order.index(number.method), default=ABSENT)


def derived_from(inputs: Iterable[Number], value: float, low: float, high: float) -> Number:
    """Return the Number for a function of `inputs`, given the function's value and range.

    It is a bracket if any input is one, else an estimate if any input is one, and otherwise exact.
    """
    inexact = [number for number in inputs if number.method == "estimate"]
    trials = min((number.trials for number in inexact if number.trials), default=None)
    if any(number.is_bracket for number in inexact):
        return bracket(low, high, trials)
    return estimate(value, low, high, trials) if inexact else exact(value)


class NotApplicable(NamedTuple):
    """The reason why a fact, a bound's value or a study's findings are not available."""

    note: str
    reason: Reason = "assumption"

    @property
    def number(self) -> Number:
        """An unavailable Number with this reason and note."""
        return unavailable(self.reason, self.note)
