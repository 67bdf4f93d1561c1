"""Arithmetic on a value with an interval. The result's interval holds every possible outcome.

It works to 50 digits, so that rounding in a formula such as log(m/(m-1)) refutes nothing.
Each step is widened by its own rounding, so one that cancels all 50 refutes nothing either.
"""

import itertools
import math
import operator
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import scipy

from tuiexplore.core.numerics.special_functions import kl_inverse

_ROUNDING = 1e-12
_DIGITS = 50
_LAST_DIGITS = 1e-48
_UNSEEN_WIDTH = 1e-20
"""An interval that is narrower than this share of its value is one float."""
_SHORT_BITS = 64


@cache
def _mpmath() -> Any:
    """Return a private mpmath context, so that a user's precision is left alone."""
    import mpmath  # Only a claim pays for the import.

    context = mpmath.MPContext()
    context.dps = _DIGITS
    return context


@lru_cache(maxsize=1024)
def _decimal(value: float) -> Any:
    return _mpmath().mpf(str(value))


class Span(NamedTuple):
    """A value with an interval round it, as floats or as 50-digit numbers."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float) -> "Span":
        """Return the span of an exactly known value."""
        return cls(value, value, value)

    @classmethod
    def typed(cls, value: float) -> "Span":
        """Return the span of a typed number, read as a decimal and not as the nearest float."""
        return _widened(cls.of(_decimal(value)))

    def precise(self) -> "Span":
        """Convert to numbers whose arithmetic keeps 50 digits."""
        return Span(*map(_mpmath().mpf, self))

    def rounded(self) -> "Span":
        """Convert to plain floats. A negligibly narrow interval becomes a single value."""
        if math.isfinite(self.value) and self.high - self.low <= _UNSEEN_WIDTH * abs(self.value):
            return Span.of(float(self.value))
        return Span(*map(float, self))


class UndefinedError(Exception):
    """Raised when a formula has no value at a point."""


def _widened(result: Span, *arguments: Span) -> Span:
    """Allow for the rounding of one step, unless all its numbers are too short to have any."""
    if all(map(_is_short, itertools.chain(result, *arguments))):
        return result
    low, high = (
        end + sign * _LAST_DIGITS * abs(end) if math.isfinite(end) else end
        for sign, end in zip((-1, 1), result.precise()[1:], strict=True)
    )
    return Span(result.value, low, high)


def _is_short(x: float) -> bool:
    """Return whether x has at most 64 bits on each side of the binary point."""
    return abs(x) < 2**_SHORT_BITS and bool(_mpmath().isint(x * 2**_SHORT_BITS))


def _by_corners(function: Callable[..., float], *spans: Span, pole: bool = False) -> Span:
    """Apply a function that is monotone in each argument, by trying the intervals' corners.

    If `pole` says that a pole lies within them, the result's interval is the whole line.
    """
    spans = tuple(span.precise() for span in spans)
    value = function(*(span.value for span in spans))
    if math.isnan(value):
        raise UndefinedError("it combines infinities, or zero with one")
    if math.isinf(value) and all(math.isfinite(span.value) for span in spans):
        raise OverflowError
    if not pole and all(span.low == span.high for span in spans):
        return _widened(Span.of(value), *spans)
    try:
        ends = [function(*corner) for corner in itertools.product(*(s[1:] for s in spans))]
    except (ArithmeticError, UndefinedError):
        pole, ends = True, []
    if pole or any(map(math.isnan, ends)):
        return Span(value, -math.inf, math.inf)
    # An end above 1e308 becomes infinite, since a power of it could take any time to compute.
    ends = [float(end) if math.isinf(end) else end for end in ends]
    return _widened(Span(value, min(ends), max(ends)), *spans)


def divide(a: Span, b: Span) -> Span:
    """Return a/b. Its interval is unbounded if b may be 0."""
    if not b.value:
        raise UndefinedError("it divides by zero")
    if b.low == 0 and a.low >= 0:
        return Span(
            _by_corners(operator.truediv, a, Span.of(b.value)).value, a.low / b.high, math.inf
        )
    return _by_corners(operator.truediv, a, b, pole=b.low <= 0 <= b.high)


def power(a: Span, b: Span) -> Span:
    """Return a^b. Raise UndefinedError for a root of a negative number, or a division by 0."""
    if (whole := b.rounded()).low == whole.high and whole.value.is_integer():
        b = whole
        a = a if b.value % 2 else absolute(a)
    elif a.value < 0:
        raise UndefinedError("it takes a root of a negative number")
    else:
        a = a._replace(low=max(a.low, 0))
    if not a.value and b.value < 0:
        raise UndefinedError("it divides by zero")
    return _by_corners(operator.pow, a, b, pole=b.low < 0 and a.low <= 0 <= a.high)


def absolute(a: Span) -> Span:
    """Return |a|. Its interval starts at 0 if a may have either sign."""
    return Span(abs(a.value), max(a.low, -a.high, 0), max(-a.low, a.high))


def logarithm(a: Span, base: float | None = None) -> Span:
    """Return the logarithm, natural by default. Raise UndefinedError unless a is positive."""
    if a.value <= 0:
        raise UndefinedError("it takes the logarithm of a number that is not positive")
    return _widened(Span(*(_mpmath().log(end, base) if end > 0 else -math.inf for end in a)), a)


def add(a: Span, b: Span) -> Span:
    """Return a + b, with an interval that holds every possible sum."""
    return _by_corners(operator.add, a, b)


def subtract(a: Span, b: Span) -> Span:
    """Return a − b, with an interval that holds every possible difference."""
    return _by_corners(operator.sub, a, b)


def multiply(a: Span, b: Span) -> Span:
    """Return a·b, with an interval that holds every possible product."""
    return _by_corners(operator.mul, a, b)


def _extreme(pick: Callable[[Iterable[float]], float], *spans: Span) -> Span:
    return Span(*map(pick, zip(*spans, strict=True)))


def _chance(a: Span, function: str) -> Span:
    """Clip a span to [0, 1]. Raise UndefinedError if its value is clearly outside."""
    if not -_ROUNDING <= a.value <= 1 + _ROUNDING:
        raise UndefinedError(f"{function} is given {a.value:.3g}, which is not from 0 to 1")
    return Span(*(min(max(end, 0.0), 1.0) for end in a)).precise()


def binary_entropy(p: Span) -> Span:
    """Return h(p) in nats. Raise UndefinedError unless p is from 0 to 1."""
    p = _chance(p, "h")
    found = _by_corners(lambda x: -_x_log(x, x) - _x_log1p(1 - x, -x), p)
    return found._replace(high=math.log(2)) if p.low <= 0.5 <= p.high else found


def _x_log(x: float, y: float) -> Any:
    """Return x ln y, which is 0 if x is."""
    return x * _mpmath().log(y) if x else 0.0


def _x_log1p(x: float, y: float) -> Any:
    """Return x ln(1 + y), which is 0 if x is."""
    return x * _mpmath().log1p(y) if x else 0.0


def _kl(q: float, p: float) -> Any:
    if q == p:
        return 0.0
    if p in (0, 1):
        return math.inf
    return max(_x_log(q, q / p) + _x_log1p(1 - q, (p - q) / (1 - p)), 0.0)


def binary_kl(q: Span, p: Span) -> Span:
    """Return kl(q‖p), the divergence between two Bernoulli laws, in nats.

    It is convex, so it is largest at a corner, and it is 0 wherever q = p.
    """
    q, p = _chance(q, "kl"), _chance(p, "kl")
    ends = [_kl(*corner) for corner in itertools.product(q[1:], p[1:])]
    may_agree = q.low <= p.high and p.low <= q.high
    return _widened(Span(_kl(q.value, p.value), 0.0 if may_agree else min(ends), max(ends)))


def inverse_kl(q: Span, budget: Span) -> Span:
    """Return the largest p with kl(q‖p) ≤ budget."""
    if budget.value < 0:
        raise UndefinedError("klinv is given a negative budget")
    return Span(*map(kl_inverse, _chance(q, "klinv").rounded(), budget.rounded()))


def binomial(a: Span, b: Span) -> Span:
    """Return a choose b, by the gamma function if they are not whole, and 0 if b is above a."""
    b = b.rounded()
    if b.low != b.high or not math.isfinite(a.value + b.value) or min(a.low, b.value) < 0:
        raise UndefinedError("binom needs finite numbers from 0 up, and the second exact")
    k = b.value
    return _by_corners(lambda x: float(scipy.special.binom(float(x), k)) if float(x) >= k else 0, a)


def _whole(rounding: Callable[[float], int], a: Span) -> Span:
    """Apply floor or ceil to a span.

    A number that only rounding error keeps from being whole counts as whole.
    """
    return Span(
        *(float(rounding(_snapped(end))) if math.isfinite(end) else end for end in a.rounded())
    )


def _snapped(x: float) -> float:
    return round(x) if abs(x - round(x)) <= 1e-14 * abs(x) else x


class Function(NamedTuple):
    """A function that formulas may call, and its number of arguments."""

    apply: Callable[..., Span]
    arguments: int | None = 1
    """None means two or more."""


FUNCTIONS = {
    "log": Function(logarithm),
    "ln": Function(logarithm),
    "log2": Function(partial(logarithm, base=2)),
    "log10": Function(partial(logarithm, base=10)),
    "exp": Function(partial(_by_corners, lambda x: _mpmath().exp(x))),
    "sqrt": Function(partial(power, b=Span.of(0.5))),
    "abs": Function(absolute),
    "floor": Function(partial(_whole, math.floor)),
    "ceil": Function(partial(_whole, math.ceil)),
    "h": Function(binary_entropy),
    "kl": Function(binary_kl, 2),
    "klinv": Function(inverse_kl, 2),
    "binom": Function(binomial, 2),
    "min": Function(partial(_extreme, min), None),
    "max": Function(partial(_extreme, max), None),
    "sum": Function(partial(_extreme, lambda terms: _mpmath().fsum(terms))),
}
