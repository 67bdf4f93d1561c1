"""Numbers and names as people read them."""

import math
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.analyses.claims.reading.names import FREE_CONSTANT
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import QUANTITIES, root
from tuiexplore.core.specs.ranges import written
from tuiexplore.core.specs.settings import SETTINGS

P = ParamSpec("P")
_MEANINGS = {
    "m": "training examples",
    "n": "coordinates of a point",
    "epsilon": "the error allowed",
    "delta": "the share of runs that may fail",
    "noise": "the share of labels flipped",
}


class Numeral(str):
    """Text that is a number, which a renderer may typeset as one. A user's text never is."""


def numeral(write: Callable[P, str]) -> Callable[P, str]:
    """Decorate a formatting function so that it returns a `Numeral`."""
    return wraps(write)(lambda *given, **named: Numeral(write(*given, **named)))


def printable(text: str) -> str:
    """Text from a user or a file, without the characters that a terminal would obey."""
    return "".join(" " if unicodedata.category(c) == "Cc" and c != "\n" else c for c in text)


def words(id: str) -> str:
    """A row's name: "via MI, Massey's cap" for `gap.mi.massey`."""
    if id in QUANTITIES:
        return QUANTITIES[id].words
    if id not in BOUNDS:
        return PROPERTIES[id].words if id in PROPERTIES else id
    bound = BOUNDS[id]
    return f"{words(root(id))}, {bound.words}" if bound.kind != "theorem" else bound.words


def full_words(id: str) -> str:
    """A row's name with the quantity that it bounds: "gap via MI, Massey's cap"."""
    is_theorem = id in BOUNDS and BOUNDS[id].kind == "theorem"
    return f"{words(root(id))} {words(id)}" if is_theorem else words(id)


def side_name(side: Side) -> str:
    """The text of one side of a claim, with the fitted value of C if it uses C."""
    if side.constant is None or FREE_CONSTANT not in side.names:
        return side.text
    return f"{side.text} at C ≈ {significant(side.constant, 3)}"


def symbol(axis: str) -> str:
    """The symbol of an axis, such as ε for "epsilon".

    Names are stored in lower case, so scikit-learn's C is given its capital here.
    """
    return SETTINGS[axis].label if axis in SETTINGS else "C" if axis == "c" else axis


def axis_words(axis: str) -> str:
    """An axis's symbol, with what it means where that is not plain."""
    return f"{symbol(axis)}, {_MEANINGS[axis]}" if axis in _MEANINGS else symbol(axis)


def equation(axis: str, value: float) -> str:
    """Write an axis's value as an equation, such as "m = 100"."""
    return f"{symbol(axis)} = {written(value)}"


@numeral
def short(value: float) -> str:
    """Format a value as it could be typed, with 2e9 in place of a long row of zeros."""
    powered = f"{value:.2g}".replace("e+0", "e").replace("e-0", "e-")
    return powered if float(powered) == value and not 1e-4 <= value < 1e5 else written(value)


def in_unit(number: Number, unit: str) -> Number:
    """Convert a number from nats to bits if `unit` is "bits", and otherwise leave it unchanged."""
    return number.scaled(1 / math.log(2)) if unit == "bits" else number


def significant(value: float, digits: int = 4) -> str:
    """Format a value to so many significant digits, with an exponent if it is tiny or huge."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa}e{int(exponent)}"
    magnitude = int(f"{value:.{digits - 1}e}".split("e")[1])
    return f"{value:.{max(0, digits - 1 - magnitude)}f}"


@numeral
def shown(number: Number) -> str:
    """Format a number for a table: an exact value alone, and an estimate with its interval.

    The ± is the longer side of the interval, to two digits.
    """
    if number.value is None:
        return "∞" if number.method == "infinite" else "–"
    low, high = number.span
    half = half_width(number)
    if number.method == "exact":
        return significant(number.value)
    if number.is_bracket:
        return between(low, high)
    if not half:
        return f"{significant(number.value)} ± 0"
    if number.value == low == 0:
        return f"0, at most {rounded(high, 1)}"
    if number.differs_from_zero and half > abs(number.value):  # A ± would reach past zero.
        ends = rounded(low, -1), rounded(high, 1)
        return f"{significant(number.value, 2)} ({ends[0]} to {ends[1]})"
    places = 1 - int(f"{half:.1e}".split("e")[1])
    if places > 6 and abs(number.value) < 1e-3:
        power = math.floor(math.log10(max(abs(number.value), half)))
        return f"({shown(number.scaled(10.0**-power))})e{power}"
    places = min(max(places, 0), 10)
    return f"{number.value:z.{places}f} ± {max(half, 1e-10):.{places}f}"


def between(low: float, high: float, factor: bool = False) -> str:
    """Format a range as "a to b", rounded outwards, with a third digit if the ends are close."""
    if factor:
        return f"{times(low, -1)} to {times(high, 1)}"
    digits = 3 if abs(high - low) < 0.2 * abs(high) else 2
    return f"{rounded(low, -1, digits)} to {rounded(high, 1, digits)}"


def times(value: float, direction: int) -> str:
    """Format one end of a factor's range, rounded up (+1) or down (−1)."""
    return "1" if value == 1 else rounded(value, direction, 3 if 0.95 < value < 1.2 else 2)


def rounded(value: float, direction: int, digits: int = 2) -> str:
    """Format a value rounded up (+1) or down (−1), so that a limit stays true."""
    if abs(value) < 1e-300:
        return "0"
    unit = direction * 10.0 ** (math.floor(math.log10(abs(value))) + 1 - digits)
    return significant(math.ceil(round(value / unit, 9)) * unit, digits)


def half_width(number: Number) -> float:
    """The longer side of an interval."""
    return max(abs(end - (number.value or 0)) for end in number.span)


@numeral
def whole(number: Number) -> str:
    """Format a count, with its limits in parentheses if it is not exact."""
    if number.value is None or number.value >= 1e9 or (number.value % 1 and number.value < 100):
        return shown(number)
    if number.method == "exact":
        return f"{number.value:,.0f}"
    return f"{number.value:,.0f} ({number.low:,.0f} to {number.high:,.0f})"


@numeral
def terse(number: Number) -> str:
    """Format a number for a sentence: three digits, or ≈ and two digits for an estimate."""
    if number.is_bracket:
        return f"{rounded(number.span[0], -1, 3)} to {rounded(number.span[1], 1, 3)}"
    if number.method == "estimate":
        return f"≈{significant(number.value or 0, 2)}"
    return shown(number) if number.value is None else significant(number.value, 3)


@numeral
def roughly(number: Number) -> str:
    """Format a number as `terse` does, but with two digits for a bracket's ends."""
    if number.is_bracket:
        return f"{rounded(number.span[0], -1)} to {rounded(number.span[1], 1)}"
    return terse(number)


def percent(share: Number) -> str:
    """Format a share as a percentage. An estimate has ≈, and the digits its interval supports."""
    number = share.scaled(100)
    if number.is_bracket:
        return f"{rounded(number.span[0], -1)}% to {rounded(number.span[1], 1)}%"
    if number.method == "exact":
        return f"{tick_label(float(f'{number.value:.3g}'))}%"
    if not number.value:
        return f"at most {rounded(number.span[1], 1)}%"
    return f"≈{significant(number.value, 3 if half_width(number) < 0.015 * number.value else 2)}%"


@numeral
def four_places(number: Number) -> str:
    """Format a number's value to four decimal places, without its interval."""
    return f"{number.value:z.4f}"


@numeral
def shown_slope(number: Number) -> str:
    """Format a slope to two decimals, with ± if it is an estimate, or "" if it has no value."""
    if number.value is None:
        return ""
    if number.method == "exact":
        return f"{number.value:z.2f}"
    return f"{number.value:z.2f} ± {max(half_width(number), 0.01):.2f}"


@numeral
def factor(upper: Number, lower: Number, proved: bool = True) -> str:
    """Format the ratio upper / lower, with "≈" if either is an estimate, or ">" for a limit."""
    if upper.value is None or lower.value is None:
        return ""
    if upper.value < 0 or lower.span[1] < 0:  # A negative loss has no factor.
        return ""
    if not lower.differs_from_zero:
        most = max(map(abs, lower.span))
        return f">{rounded(upper.span[0] / most, -1)}" if most and upper.span[0] > most else ""
    if upper.is_bracket or lower.is_bracket:
        least, most = lower.span
        low, high = upper.span[0] / most, upper.span[1] / least
        return between(max(low, min(high, 1)) if proved else low, high, factor=True)
    about = "≈" if "estimate" in (upper.method, lower.method) else ""
    return about + _ratio(upper.value / lower.value)


def _ratio(value: float) -> str:
    return significant(value, 3 if 0.95 < value < 1.5 else 2)


def provenance(number: Number, unit: str = "") -> str:
    """Describe a number in full: its value, its interval, and how it was obtained."""
    if number.value is None:
        return f"{number.method.capitalize()}: {number.note}."
    value = f"{number.value:.8g} {unit}".rstrip()
    note = f" Note: {number.note}." if number.note else ""
    if number.method == "exact":
        return f"Exact: {value}.{note}"
    low, high = number.span
    if number.is_bracket:
        sure = (
            f"with 95% confidence, from {number.trials:,} draws" if number.trials else "for certain"
        )
        ends = f"{rounded(low, -1, 5)} to {rounded(high, 1, 5)} {unit}".rstrip()
        return f"Bracket: it is from {ends}, {sure}. Where between is not known."
    if number.trials is None:
        return f"Not exact: {value}, and certainly from {low:.8g} to {high:.8g}.{note}"
    return (
        f"Estimate: {shown(number)} {unit}".rstrip()
        + f"; 95% interval {low:.5g} to {high:.5g}, from {number.trials:,} draws.{note}"
    )


def brief(values: Any) -> str:
    """A setting's resolved value or values, in few characters."""
    if not isinstance(values, list | tuple):
        values = [values]
    if isinstance(values[0], str):
        return ", ".join(values)
    if len(values) > 4:
        return f"{written(values[0])}..{written(values[-1])}"
    return ",".join(map(written, values))


def capital(text: str) -> str:
    """Capitalise the first letter, and leave the rest unchanged."""
    return text[:1].upper() + text[1:]


def tick_label(value: float) -> str:
    """Format a value briefly for an axis, as in "0.5", "10k" or "1e-6"."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size <= abs(value) < 1000 * size:
            return f"{value / size:.6g}{suffix}"
    if value == 0 or 1e-3 <= abs(value) < 1e3:
        return f"{value:.6g}"
    mantissa, exponent = f"{value:.3e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}"


def how_often(chance: Number) -> str:
    """The share of samples on which something happens, as in "in 74 of 2,000 runs"."""
    if chance.is_bracket:
        low, high = (100 * end for end in chance.span)
        return f"on {rounded(low, -1, 2) if low else 0}% to {rounded(high, 1, 2)}% of samples"
    if chance.trials:
        return f"in {round((chance.value or 0) * chance.trials):,} of {chance.trials:,} runs"
    return f"with chance {shown(chance)} (exact)"
