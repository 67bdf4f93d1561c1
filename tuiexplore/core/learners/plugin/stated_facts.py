"""The facts that a user states of a learner. Each is a value, or a function of n."""

import inspect
import math
import numbers
from typing import Any

import numpy as np

from tuiexplore.core.specs.errors import quoted
from tuiexplore.core.specs.user_code import Definition

_LEAST = {"vc": 0, "class_size": 1, "compression": 0, "privacy": 0}
FACTS = (*_LEAST, "consistent")


def stated_fact(own: Definition, name: str, n: int, keywords: dict[str, Any]) -> Any:
    """A function may also name the learner's keywords, as in `lambda n, k: k * n`."""
    value = own.stated[name]
    if callable(value):
        later = [*inspect.signature(value).parameters][1:] if inspect.isfunction(value) else []
        with own.running():
            value = value(n, **{key: keywords[key] for key in later if key in keywords})
    if name == "consistent":
        if not isinstance(value, bool | np.bool_):
            raise own.fault(f"consistent must be True or False, not {quoted(value)}.")
        return bool(value)
    most, whole = (math.inf if name == "class_size" else 10**7), name != "privacy"
    number: Any = value if isinstance(value, numbers.Real) else math.nan
    if not _LEAST[name] <= number < most or (whole and number % 1):
        kind = f"{'whole number' if whole else 'number'} from {_LEAST[name]}"
        if most < math.inf:
            kind += " to 1e7"
        raise own.fault(f"{name} must be a {kind}, or a function of n, not {quoted(value)}.")
    return int(number) if whole else float(number)
