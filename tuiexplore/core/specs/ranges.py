"""Numbers, lists and ranges as users type them.

A number may be `1e4`, a list `10,20,50`, and a range `10..1e4`, `10..1e4:20` or `1..12:all`.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted


def written(value: float) -> str:
    """Return the shortest text that reads back as `value`."""
    return str(int(value)) if value == int(value) and abs(value) < 1e16 else repr(float(value))


def round_steps(low: float, high: float) -> list[float]:
    """Return the numbers 1, 2 and 5 times a power of ten strictly between two positive numbers."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = (float(f"{digit}e{decade}") for decade in decades for digit in (1, 2, 5))
    return [step for step in steps if low < step < high]


@dataclass(frozen=True)
class Range:
    """The values that a numeric setting allows."""

    name: str
    low: float
    high: float
    whole: bool = False
    open_low: bool = False
    open_high: bool = False
    word: str = ""
    """A word that is accepted in place of a number, such as auto."""

    def __str__(self) -> str:
        if self.high >= 1e12 and self.low == -self.high:
            return "a whole number" if self.whole else "a number"
        if self.whole:
            also = f", or {self.word}" if self.word else ""
            return f"a whole number from {self.low:,.0f} to {self.high:,.0f}{also}"
        above = "above" if self.open_low else "at least"
        below = "below" if self.open_high else "at most"
        return f"a number {above} {self.low:g} and {below} {self.high:g}"

    def one(self, typed: object) -> float:
        """Parse a single value, as an `int` if `whole` is set. Raise InputError if not allowed."""
        try:
            exact = Decimal(str(typed).strip().replace("−", "-"))
        except InvalidOperation:
            raise self._invalid(typed) from None
        if not exact.is_finite():
            raise self._invalid(typed)
        value = float(exact) + 0.0  # Adding zero turns -0.0 into 0.0.
        if exact and not value:
            raise InputError(f"{self.name} cannot be {quoted(typed)}: it rounds to 0.", self.name)
        above = value > self.low if self.open_low else value >= self.low
        below = value < self.high if self.open_high else value <= self.high
        if not (above and below) or (self.whole and exact != exact.to_integral_value()):
            raise self._invalid(typed)
        return int(exact) if self.whole else value

    def many(self, typed: object) -> tuple[float, ...]:
        """Parse a value, list or range into a sorted tuple without repeats."""
        parts: Iterable[object] = [typed]
        if isinstance(typed, str):
            parts = typed.strip().removesuffix(",").split(",")
        elif isinstance(typed, Iterable) and not isinstance(typed, Mapping | bytes):
            parts = typed if getattr(typed, "ndim", 1) else parts
        values: set[float] = set()
        for part in parts:
            is_range = isinstance(part, str) and ".." in part
            values.update(self._expand_range(str(part)) if is_range else [self.one(part)])
            if len(values) > limits.POINTS:
                raise InputError(f"{self.name} has more than {limits.POINTS} values.", self.name)
        if not values:
            raise self._invalid(typed)
        return tuple(sorted(values))

    def many_or_word(self, typed: str) -> tuple[float | str, ...]:
        """Parse like `many`, but also accept the special `word`, which is put last."""
        parts = typed.split(",")
        numbers = [part for part in parts if not self.word or part.strip().lower() != self.word]
        values = self.many(",".join(numbers)) if numbers else ()
        return (*values, self.word) if len(numbers) < len(parts) else values

    def _expand_range(self, text: str) -> list[float]:
        """Expand LOW..HIGH in 1-2-5 steps, or LOW..HIGH:COUNT evenly on a log scale."""
        span, colon, count_text = text.partition(":")
        first, _, last = span.partition("..")
        low, high = self.one(first), self.one(last)
        if count_text.strip().lower() == "all":
            return self._all_integers(low, high, text)
        if not 0 < low <= high or last.startswith("."):
            raise InputError(
                f"{self.name} cannot be {quoted(text)}: a range is LOW..HIGH with "
                "0 < LOW ≤ HIGH. For other values use a list, such as 0,0.1,0.2.",
                self.name,
            )
        if not colon:
            return [low, *(int(v) if self.whole else v for v in round_steps(low, high)), high]
        try:
            count = int(Range("a range's count", 2, limits.POINTS, whole=True).one(count_text))
        except InputError as error:
            raise InputError(
                f"In {self.name} = {quoted(text)}, {error} For every whole number, write :all.",
                self.name,
            ) from None
        start, width = math.log(low), math.log(high) - math.log(low)
        inner = (math.exp(start + width * i / (count - 1)) for i in range(1, count - 1))
        rounded = (round(v) if self.whole else float(f"{v:.6g}") for v in inner)
        return [low, *(v for v in rounded if low < v < high), high]

    def _all_integers(self, low: float, high: float, text: str) -> list[float]:
        if low % 1 or high % 1 or not 0 <= high - low < limits.POINTS:
            raise InputError(
                f"{self.name} cannot be {quoted(text)}: LOW..HIGH:all takes whole numbers with "
                f"LOW ≤ HIGH, and gives at most {limits.POINTS} values.",
                self.name,
            )
        return [self.one(value) for value in range(int(low), int(high) + 1)]

    def _invalid(self, typed: object) -> InputError:
        return InputError(f"{self.name} must be {self}, not {quoted(typed)}.", self.name)
