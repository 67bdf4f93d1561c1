"""The facts that a user declares about a learner. Each is a value, or a function of n or m."""

import inspect
import math
import numbers
from typing import Any

import numpy as np

from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.errors import quoted
from tuiexplore.core.specs.user_code import CodeError, Definition

_LEAST = {"vc": 0, "class_size": 1, "compression": 0, "privacy": 0, "stability": 0}
FACTS = (*_LEAST, "consistent")


def stated_fact(own: Definition, name: str, n: int, m: int, keywords: dict[str, Any]) -> Any:
    """Evaluate and validate one fact that a user declared about a learner.

    A fact that is a function is called with m for `stability`, and with n for any other. It may
    also name the learner's keywords, as in `lambda n, k: k * n`, and `stability` may also name n.
    """
    if name != "stability":
        return _value(own, name, ("n", n), keywords)
    try:
        return _value(own, name, ("m", m), {"n": n} | keywords)
    except CodeError:
        if m > 1:
            raise
        # A formula such as 1/(m − 1) is undefined at m = 1.
        return NotApplicable("needs a stability that has a value at m = 1")


def _value(own: Definition, name: str, first: tuple[str, int], known: dict[str, Any]) -> Any:
    """Evaluate and validate a fact. `first` is the name and value of its first argument."""
    value, (letter, size) = own.stated[name], first
    if callable(value):
        named = [*inspect.signature(value).parameters] if inspect.isfunction(value) else []
        if letter == "m" and named[:1] == ["n"]:
            raise own.fault("stability is a function of m, the sample size, as in lambda m: 1 / m.")
        with own.running():
            value = value(size, **{key: known[key] for key in named[1:] if key in known})
    if name == "consistent":
        if not isinstance(value, bool | np.bool_):
            raise own.fault(f"consistent must be True or False, not {quoted(value)}.")
        return bool(value)
    most = math.inf if name in ("class_size", "stability") else 10**7
    whole = name not in ("privacy", "stability")
    number: Any = value if isinstance(value, numbers.Real) else math.nan
    if not _LEAST[name] <= number <= most or number == math.inf or (whole and number % 1):
        kind = f"{'whole number' if whole else 'number'} from {_LEAST[name]}"
        if most < math.inf:
            kind += " to 1e7"
        raise own.fault(f"{name} must be a {kind}, or a function of {letter}, not {quoted(value)}.")
    return int(number) if whole else float(number)
