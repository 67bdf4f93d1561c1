"""The arithmetic of `spans`, on every trial at once.

A value is a pair of arrays: the least and the most that it can be in each trial. Where it is known
exactly, both are one array. NaN marks a trial in which a formula has no value.
"""

import ast
import itertools
from collections.abc import Callable, Mapping
from functools import partial, reduce

import numpy as np
import scipy

from tuiexplore.core.analyses.claims.reading.spans import UndefinedError
from tuiexplore.core.analyses.claims.reading.trees import called, parts
from tuiexplore.core.numerics.arrays import ROUNDING, Array, difference
from tuiexplore.core.numerics.special_functions import kl_inverses
from tuiexplore.core.results.trial_table import Limits


def evaluated(node: ast.expr, values: Mapping[str, Limits]) -> Limits:
    """Evaluate a formula in every trial. Its leaves must all be names in `values`."""
    if isinstance(node, ast.Name):
        return values[node.id]
    name = type(node.op).__name__ if isinstance(node, ast.BinOp | ast.UnaryOp) else called(node)
    if name not in _OPERATIONS:
        raise UndefinedError(f"{name} cannot take a number that changes from trial to trial")
    arguments = [evaluated(part, values) for part in parts(node)]
    with np.errstate(all="ignore"):
        return _OPERATIONS[name](*arguments)


def _by_corners(function: Callable[..., Array], *arguments: Limits) -> Limits:
    """Apply a function that is monotone in each argument, by trying the corners of the limits."""
    ends = ((low,) if low is high else (low, high) for low, high in arguments)
    found = [np.asarray(function(*corner)) for corner in itertools.product(*ends)]
    return reduce(np.fmin, found), reduce(np.fmax, found)


def _from_zero(a: Limits) -> Limits:
    """Raise a negative low limit to 0, unless the high limit is negative too."""
    return a if a[0] is a[1] else (np.where(a[1] >= 0, np.maximum(a[0], 0), a[0]), a[1])


def _with_pole(found: Limits, divisor: Limits) -> Limits:
    if divisor[0] is divisor[1]:
        return found
    pole = (divisor[0] < 0) & (divisor[1] >= 0)
    return np.where(pole, -np.inf, found[0]), np.where(pole, np.inf, found[1])


def _divide(a: Limits, b: Limits) -> Limits:
    return _with_pole(_by_corners(np.divide, a, b), b)


def _absolute(a: Limits) -> Limits:
    if a[0] is a[1]:
        return _by_corners(np.abs, a)
    return np.maximum(np.maximum(a[0], -a[1]), 0), np.maximum(-a[0], a[1])


def _power(a: Limits, b: Limits) -> Limits:
    if b[0] is not b[1] or b[0].ndim or b[0] % 1:
        return _by_corners(np.power, _from_zero(a), b)
    a = a if b[0] % 2 else _absolute(a)
    found = _by_corners(np.power, a, b)
    return _with_pole(found, a) if b[0] < 0 else found


def _chance(a: Limits) -> Limits:
    """Clip limits to [0, 1], with NaN where the value is surely outside."""
    is_chance = (a[0] <= 1 + 1e-12) & (a[1] >= -1e-12)
    return _by_corners(lambda x: np.where(is_chance, np.clip(x, 0, 1), np.nan), a)


def _entropy(p: Limits) -> Limits:
    p = _chance(p)
    low, high = _by_corners(lambda x: scipy.special.entr(x) + scipy.special.entr(1 - x), p)
    return low, high if low is high else np.where((p[0] < 0.5) & (p[1] > 0.5), np.log(2), high)


def _kl(q: Limits, p: Limits) -> Limits:
    """Return limits on the binary divergence kl(q‖p).

    It is convex, so it is largest at a corner, and it is 0 wherever q = p.
    """

    def kl(q: Array, p: Array) -> Array:
        found = scipy.special.rel_entr(q, p) + scipy.special.rel_entr(1 - q, 1 - p)
        return np.where(difference(q, p) == 0, 0, np.maximum(found, 0))

    q, p = _chance(q), _chance(p)
    low, high = _by_corners(kl, q, p)
    return low if low is high else np.where((q[0] <= p[1]) & (p[0] <= q[1]), 0, low), high


def _inverse_kl(q: Limits, budget: Limits) -> Limits:
    def inverse(q: Array, b: Array) -> Array:
        found = kl_inverses(np.nan_to_num(q), np.clip(np.nan_to_num(b), 1e-300, 1e3))
        return np.where(b >= 0, np.where(b > 0, np.maximum(found, q), q), np.nan)

    return _by_corners(inverse, _chance(q), _from_zero(budget))


def _binomial(a: Limits, k: Limits) -> Limits:
    if k[0] is not k[1]:
        raise UndefinedError("binom needs its second number to be exact")
    return _by_corners(lambda a, k: np.where(a < k, 0, scipy.special.binom(a, k)), a, k)


def _whole(rounding: Callable[[Array], Array], a: Limits) -> Limits:
    """Apply floor or ceil to limits.

    A number that only rounding error keeps from being whole counts as whole.
    """

    def snapped(x: Array) -> Array:
        return rounding(np.where(np.abs(x - np.rint(x)) <= ROUNDING * np.abs(x), np.rint(x), x))

    return _by_corners(snapped, a)


def _rising(function: Callable[[Array], Array], a: Limits) -> Limits:
    """Apply a function that is defined from 0 up, and is increasing."""
    return _by_corners(function, _from_zero(a))


def _extreme(pick: Callable[[Array, Array], Array], *arguments: Limits) -> Limits:
    return reduce(partial(_by_corners, pick), arguments)


_OPERATIONS: dict[str, Callable[..., Limits]] = {
    "Add": partial(_by_corners, lambda a, b: difference(a, -b)),
    "Sub": partial(_by_corners, difference),
    "Mult": partial(_by_corners, np.multiply),
    "Div": _divide,
    "Pow": _power,
    "USub": partial(_by_corners, np.negative),
    "log": partial(_rising, np.log),
    "ln": partial(_rising, np.log),
    "log2": partial(_rising, np.log2),
    "log10": partial(_rising, np.log10),
    "sqrt": partial(_rising, np.sqrt),
    "exp": partial(_by_corners, np.exp),
    "abs": _absolute,
    "floor": partial(_whole, np.floor),
    "ceil": partial(_whole, np.ceil),
    "h": _entropy,
    "kl": _kl,
    "klinv": _inverse_kl,
    "binom": _binomial,
    "min": partial(_extreme, np.minimum),
    "max": partial(_extreme, np.maximum),
}
