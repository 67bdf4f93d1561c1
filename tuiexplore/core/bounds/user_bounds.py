"""A user's own bounds: those that a function defines, and those that a saved result describes."""

import functools
import inspect
import math
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from tuiexplore.core.bounds.registry import BOUNDS, Bound, Formula
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.quantities import OUTCOMES, QUANTITIES, root
from tuiexplore.core.specs.errors import quoted, unknown
from tuiexplore.core.specs.user_code import Definition

_DECLINED = NotApplicable("your bound gives no number here")


def bounded(name: object) -> str:
    """The id of a quantity that can have bounds."""
    allowed = [id for id, quantity in QUANTITIES.items() if quantity.kind != "other"]
    allowed.remove("replicability")
    if name not in allowed:
        raise unknown("quantity to bound called", str(name), allowed)
    return str(name)


def add_bound(quantity: str, definition: Definition) -> None:
    """Adds the bound that a function defines. It replaces any of its id, built in or not."""
    function = definition.function
    id = f"{quantity}.{function.__name__.lower()}"
    for each in inspect.signature(function).parameters.values():
        if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            raise definition.fault(f"a bound names each thing that it reads, so not {each}.")
    BOUNDS.add(_declared(id, _checked(definition), definition.file))


def described_bound(id: str, file: str, parameters: Sequence[str], description: str) -> Bound:
    """A bound that a saved result describes, so that it can be shown. It gives no rows."""

    def formula(**_: Any) -> NotApplicable:
        return NotApplicable(f"needs --plugin {file}", "not_asked")

    bounded(root(id))
    named = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in parameters]
    vars(formula)["__signature__"], formula.__doc__ = inspect.Signature(named), description
    return _declared(id, formula, file, absent=True)


def _declared(id: str, formula: Formula, file: str, absent: bool = False) -> Bound:
    name = id.partition(".")[2]
    statement = f"{root(id)} ≤ {name}({', '.join(inspect.signature(formula).parameters)})"
    return Bound(
        id,
        "theorem" if root(id) in OUTCOMES else "cap",
        formula,
        f"{name} (yours)",
        statement,
        f"Your own, in {file}. It is taken on trust, and flagged where it is below the truth.",
        file=file,
        absent=absent,
    )


def _checked(own: Definition) -> Formula:
    @functools.wraps(own.function)
    def formula(**given: Any) -> float | NotApplicable:
        shown = [f"{k} = {v:.6g}" for k, v in given.items() if isinstance(v, int | float)]
        with own.running(f" (at {', '.join(shown)})" if shown else ""), np.errstate(all="ignore"):
            value = own.function(**given)
        value = value.item() if getattr(value, "shape", None) == () else value
        if value is None or isinstance(value, complex):
            return _DECLINED
        if not isinstance(value, numbers.Real) or isinstance(value, bool):
            raise own.fault(f"a bound must return one number, or None, not {quoted(value)}.")
        number: Any = value
        if number > 1e300:
            return math.inf
        return float(number) if number > -1e300 else _DECLINED  # NaN is not above it either.

    return formula
