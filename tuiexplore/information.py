"""Entropies, divergences and mutual information of finite distributions.

Each function takes arrays of probabilities that sum to 1, and answers in nats unless given
`base`. In a joint table, the first axis is X, the second Y and the third Z. Anything that is
not a distribution raises ValueError.
"""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "conditional_entropy",
    "conditional_mutual_information",
    "entropy",
    "kl_divergence",
    "kl_inverse",
    "maximal_leakage",
    "mutual_information",
    "renyi_entropy",
    "sibson_information",
    "total_variation",
]

_Array = NDArray[Any]
_SUM_TOLERANCE = 1e-6  # Loose enough for single precision.


def entropy(p: ArrayLike, base: float | None = None) -> float:
    """H = −Σ p ln p. A table with several axes gives its joint entropy."""
    return renyi_entropy(p, 1, base)


def renyi_entropy(p: ArrayLike, alpha: float, base: float | None = None) -> float:
    """H_α = ln(Σ p^α)/(1−α), for α from 0 to `math.inf`. Order 1 is Shannon's entropy."""
    alpha, chances = _order(alpha), _distribution(p)
    chances = np.sort(chances[chances > 0])
    logs = np.log(chances)
    if chances[-1] > 0.5:  # A chance near 1 has lost digits that the others still hold.
        logs[-1] = math.log1p(-chances[:-1].sum())
    return _in_base(-_tilted_mean(logs, chances, alpha - 1), base)


def conditional_entropy(joint: ArrayLike, base: float | None = None) -> float:
    """H(X|Y), for a table with a row for each x and a column for each y."""
    table = _distribution(joint, axes=2)
    x, y = np.nonzero(table)
    return _in_base(table[x, y] @ (np.log(table.sum(axis=0)[y]) - np.log(table[x, y])), base)


def kl_divergence(p: ArrayLike, q: ArrayLike, base: float | None = None) -> float:
    """KL(p‖q). It is infinite if p gives a chance to something that q does not."""
    first, second = _pair(p, q)
    return _in_base(_divergence(first, _log(second)), base)


def total_variation(p: ArrayLike, q: ArrayLike) -> float:
    """½ Σ |p − q|: the most that the two differ on any event."""
    first, second = _pair(p, q)
    return min(float(np.abs(first - second).sum() / 2), 1.0)


def mutual_information(joint: ArrayLike, base: float | None = None) -> float:
    """I(X;Y)."""
    return conditional_mutual_information(_distribution(joint, axes=2)[..., None], base)


def conditional_mutual_information(joint: ArrayLike, base: float | None = None) -> float:
    """I(X;Y|Z), for a table indexed [x, y, z]."""
    table = _distribution(joint, axes=3)
    table = table[..., table.any(axis=(0, 1))]
    xz, yz, z = (_log(table.sum(axis=axes, keepdims=True)) for axes in (1, 0, (0, 1)))
    return _in_base(_divergence(table, xz + (yz - z)), base)


def sibson_information(joint: ArrayLike, alpha: float, base: float | None = None) -> float:
    """I_α(X;Y) = (α/(α−1)) ln Σ_y (Σ_x P(x) P(y|x)^α)^(1/α), for α above 0.

    X, the first axis, is the input. Order 1 is the mutual information, and `math.inf` the
    maximal leakage.
    """
    alpha, table = _order(alpha), _distribution(joint, axes=2)
    if alpha == 0:
        raise ValueError("The order of Sibson's information must be above 0.")
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    log_inputs, outputs = np.log(table.sum(axis=1)), table.sum(axis=0)
    # For each y, the Rényi divergence of P(x|y) from P(x).
    divergences = []
    for column, total in zip(table.T, outputs, strict=True):
        posterior = column[column > 0] / total
        ratios = np.log(posterior) - log_inputs[column > 0]
        divergences.append(_tilted_mean(ratios, posterior, alpha - 1))
    return _in_base(_tilted_mean(np.array(divergences), outputs, 1 - 1 / alpha), base)


def maximal_leakage(joint: ArrayLike, base: float | None = None) -> float:
    """ln Σ_y max_x P(y|x), over the x that can occur: what Y leaks about X."""
    return sibson_information(joint, math.inf, base)


def kl_inverse(q: ArrayLike, b: ArrayLike) -> Any:
    """The largest p for which kl(q‖p) ≤ b, where kl is the divergence of two coins, in nats.

    It turns a PAC-Bayes bound on kl(train‖risk) into a bound on the risk. Arrays give an array.
    """
    if isinstance(q, Real) and isinstance(b, Real):
        return _kl_inverse(float(q), float(b))
    return np.vectorize(_kl_inverse, otypes=[float])(np.asarray(q, float), np.asarray(b, float))


def _kl_inverse(q: float, budget: float) -> float:
    """By bisection."""
    if not (0 <= q <= 1 and budget >= 0):
        raise ValueError(f"q must be from 0 to 1, and b at least 0, not {q:g} and {budget:g}.")
    low, high = q, 1.0 if budget else q
    while low < (p := (low + high) / 2) < high and high - low > 1e-13 * high:
        divergence = (1 - q) * math.log1p((p - q) / (1 - p))
        if q > 0:
            divergence += q * math.log(q / p)
        low, high = (p, high) if divergence <= budget else (low, p)
    return high


def _tilted_mean(values: _Array, chances: _Array, tilt: float) -> float:
    """ln(E exp(tilt·value))/tilt, with its limits: the mean at 0, and an extreme at ±∞."""
    if tilt == 0:
        return float(chances @ values)
    extreme = float(values.max() if tilt > 0 else values.min())
    if abs(tilt) > 1e300:
        return extreme
    if abs(tilt) * np.abs(values).max() < 1:
        return math.log1p(chances @ np.expm1(tilt * values)) / tilt
    logs = np.log(chances) + tilt * (values - extreme)
    return extreme + float(logs.max() + math.log(np.exp(logs - logs.max()).sum())) / tilt


def _divergence(p: _Array, log_q: _Array) -> float:
    """Σ (p ln(p/q) − p + q). No term is negative, so nothing cancels."""
    seen = p > 0
    ratios = np.log(p[seen]) - log_q[seen]
    near = np.abs(ratios) < 1
    terms = p[seen] * (ratios - 1) + np.exp(log_q[seen])
    terms[near] = p[seen][near] * (ratios[near] + np.expm1(-ratios[near]))
    terms[np.abs(ratios) < 1e-14] = 0  # Equal but for rounding.
    return float(terms.sum() + np.exp(log_q[~seen]).sum())


def _log(values: _Array) -> _Array:
    return np.asarray(np.log(values, out=np.full(values.shape, -np.inf), where=values > 0))


def _distribution(given: ArrayLike, axes: int | None = None) -> _Array:
    try:
        table = np.asarray(given)
        if table.dtype.kind not in "biufO":
            raise TypeError
        table = table.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("Probabilities must be a rectangular array of real numbers.") from None
    if table.ndim != (axes or max(table.ndim, 1)):
        wanted = f"{axes} axes" if axes else "at least 1 axis"
        raise ValueError(f"The table must have {wanted}, and has {table.ndim}.")
    if len(bad := table[~(np.isfinite(table) & (table >= 0))]):
        raise ValueError(f"A probability must be finite and at least 0, not {bad[0]}.")
    with np.errstate(over="ignore"):
        total = table.sum()
    if abs(total - 1) > _SUM_TOLERANCE:
        raise ValueError(
            f"The probabilities sum to {total:.9g}, not 1. Divide counts by their sum."
        )
    return np.asarray(table / total)


def _pair(p: ArrayLike, q: ArrayLike) -> tuple[_Array, _Array]:
    first, second = _distribution(p), _distribution(q)
    if first.shape != second.shape:
        raise ValueError(f"p has the shape {first.shape} and q {second.shape}. They must agree.")
    return first, second


def _order(alpha: object) -> float:
    if not (isinstance(alpha, Real) and float(alpha) >= 0):
        raise ValueError(f"The order must be a number from 0 to infinity, not {alpha!r}.")
    return float(alpha)


def _in_base(nats: float, base: object) -> float:
    if base is not None and not (isinstance(base, Real) and 1 < float(base) < math.inf):
        raise ValueError(f"The base must be a number above 1, not {base!r}.")
    return max(0.0, float(nats)) / (1 if base is None else math.log(float(base)))
