"""Users' own bounds, defined by a function or described in a saved result."""

import functools
import inspect
import math
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from tuiexplore.core.bounds.facts import ASSUMPTIONS
from tuiexplore.core.bounds.registry import BOUNDS, Bound, Formula, Kind
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.quantities import OUTCOMES, PER_TRIAL, QUANTITIES, root
from tuiexplore.core.specs.errors import quoted, unknown
from tuiexplore.core.specs.user_code import Definition

_NO_VALUE = NotApplicable("your bound gives no number here")
_CACHED_TRIALS = 2**15


def bounded(name: object) -> str:
    """Return `name` if it is a quantity that can have bounds, and raise InputError otherwise."""
    allowed = [id for id, quantity in QUANTITIES.items() if quantity.kind != "other"]
    allowed.remove("replicability")
    if name not in allowed:
        raise unknown("quantity to bound called", str(name), allowed)
    return str(name)


def add_bound(quantity: str, definition: Definition) -> None:
    """Register a user's function as a bound on `quantity`, or as a certificate.

    It replaces any bound with the same id, built in or not.
    """
    function = definition.function
    id = f"{quantity}.{function.__name__.lower()}"
    for each in inspect.signature(function).parameters.values():
        if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            raise definition.fault(f"a bound names each thing that it reads, so not {each}.")
    formula = _checked(definition)
    if quantity != "certificate":
        BOUNDS.add(_as_bound(id, formula, definition.file))
        return
    certificate = _as_bound(id, _on_each_trial(formula), definition.file)
    for name in certificate.reads:
        raise definition.fault(
            f"{name} is a row, which no single sample shows. A certificate reads settings, facts, "
            f"a learner's values, and {', '.join(PER_TRIAL)}."
        )
    BOUNDS.add(certificate)


def described_bound(id: str, file: str, parameters: Sequence[str], description: str) -> Bound:
    """Return a placeholder for a user's bound in a saved result, which can only be displayed."""

    def formula(**_: Any) -> NotApplicable:
        return NotApplicable(f"needs --plugin {file}", "not_asked")

    if root(id) != "certificate":
        bounded(root(id))
    named = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in parameters]
    vars(formula)["__signature__"], formula.__doc__ = inspect.Signature(named), description
    return _as_bound(id, formula, file, absent=True)


def _as_bound(id: str, formula: Formula, file: str, absent: bool = False) -> Bound:
    """Wrap a user's formula as a `Bound`, whose kind follows from the first part of its id."""
    quantity, _, name = id.partition(".")
    call = f"{name}({', '.join(inspect.signature(formula).parameters)})"
    kind: Kind = "theorem" if quantity in OUTCOMES else "cap"
    trust = "It is taken on trust, and flagged where it is below the truth."
    if quantity == "certificate":
        kind, quantity, trust = "certificate", "R", "certificate_failure says how often it fails."
    source = f"Your own, in {file}. {trust}"
    return Bound(
        id,
        kind,
        formula,
        name,
        f"{quantity} ≤ {call}",
        source,
        file=file,
        absent=absent,
    )


def _on_each_trial(formula: Formula) -> Formula:
    """Vectorise a scalar formula over columns. A trial where it does not apply gets NaN."""

    @functools.lru_cache(maxsize=_CACHED_TRIALS)
    def one(arguments: tuple[tuple[str, Any], ...]) -> float:
        value = formula(**dict(arguments))
        return math.nan if isinstance(value, NotApplicable) else value

    @functools.wraps(formula)
    def each(**given: Any) -> Any:
        columns = {name: given.pop(name) for name in [*given] if _is_column(name, given[name])}
        fixed = tuple(given.items())
        # An array among the facts cannot be a key of the cache.
        call = one.__wrapped__ if any(isinstance(v, np.ndarray) for _, v in fixed) else one
        if not columns:
            return np.array([call(fixed)])
        rows, places = np.unique(np.column_stack([*columns.values()]), axis=0, return_inverse=True)
        found = [call((*fixed, *zip(columns, row, strict=True))) for row in rows]
        return np.array(found)[places.ravel()]

    return each


def _is_column(name: str, value: object) -> bool:
    return isinstance(value, np.ndarray) and name not in ASSUMPTIONS


def _checked(own: Definition) -> Formula:
    """Wrap a user's function so that it returns a float or `NotApplicable`, or raises an error."""

    @functools.wraps(own.function)
    def formula(**given: Any) -> float | NotApplicable:
        shown = [f"{k} = {v:.6g}" for k, v in given.items() if isinstance(v, int | float)]
        with own.running(f" (at {', '.join(shown)})" if shown else ""), np.errstate(all="ignore"):
            value = own.function(**given)
        value = value.item() if getattr(value, "shape", None) == () else value
        if value is None or isinstance(value, complex):
            return _NO_VALUE
        if not isinstance(value, numbers.Real) or isinstance(value, bool):
            raise own.fault(f"a bound must return one number, or None, not {quoted(value)}.")
        number: Any = value
        if number > 1e300:
            return math.inf
        return float(number) if number > -1e300 else _NO_VALUE  # This also catches NaN.

    return formula
