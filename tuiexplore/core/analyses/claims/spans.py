"""Arithmetic on a value with an interval. The result's interval holds every possible outcome."""

import itertools
import math
import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple


class Span(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float) -> "Span":
        return cls(value, value, value)


class UndefinedError(Exception):
    """The formula has no value at this point."""


def _by_corners(function: Callable[..., float], *spans: Span, pole: bool = False) -> Span:
    """For a function that is monotone in each argument, unless a pole lies within them."""
    value = function(*(span.value for span in spans))
    if math.isnan(value):
        raise UndefinedError("it combines infinities, or zero with one")
    if math.isinf(value) and all(math.isfinite(span.value) for span in spans):
        raise OverflowError
    try:
        ends = [function(*corner) for corner in itertools.product(*(s[1:] for s in spans))]
    except (ArithmeticError, UndefinedError):
        pole, ends = True, []
    if pole or any(map(math.isnan, ends)):
        return Span(value, -math.inf, math.inf)
    return Span(value, min(ends), max(ends))


def divide(a: Span, b: Span) -> Span:
    if not b.value:
        raise UndefinedError("it divides by zero")
    if b.low == 0 and a.low >= 0:
        return Span(
            _by_corners(operator.truediv, a, Span.of(b.value)).value, a.low / b.high, math.inf
        )
    return _by_corners(operator.truediv, a, b, pole=b.low <= 0 <= b.high)


def power(a: Span, b: Span) -> Span:
    if b.low == b.high and b.value.is_integer():
        a = a if b.value % 2 else absolute(a)
    elif a.value < 0:
        raise UndefinedError("it takes a root of a negative number")
    else:
        a = a._replace(low=max(a.low, 0))
    if not a.value and b.value < 0:
        raise UndefinedError("it divides by zero")
    return _by_corners(operator.pow, a, b, pole=b.low < 0 and a.low <= 0 <= a.high)


def absolute(a: Span) -> Span:
    return Span(abs(a.value), max(a.low, -a.high, 0), max(-a.low, a.high))


def logarithm(a: Span, base: float = math.e) -> Span:
    if a.value <= 0:
        raise UndefinedError("it takes the logarithm of a number that is not positive")
    return Span(*(math.log(end) / math.log(base) if end > 0 else -math.inf for end in a))


def add(a: Span, b: Span) -> Span:
    return _by_corners(operator.add, a, b)


def subtract(a: Span, b: Span) -> Span:
    return _by_corners(operator.sub, a, b)


def multiply(a: Span, b: Span) -> Span:
    return _by_corners(operator.mul, a, b)


def _extreme(pick: Callable[[Iterable[float]], float], *spans: Span) -> Span:
    return Span(*map(pick, zip(*spans, strict=True)))


FUNCTIONS: dict[str, Callable[..., Span]] = {
    "log": logarithm,
    "ln": logarithm,
    "log2": partial(logarithm, base=2),
    "log10": partial(logarithm, base=10),
    "exp": partial(_by_corners, math.exp),
    "sqrt": partial(power, b=Span.of(0.5)),
    "abs": absolute,
    "min": partial(_extreme, min),
    "max": partial(_extreme, max),
}
