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
    """Return the Shannon entropy, H = −Σ p ln p.

    Parameters
    ----------
    p : array_like
        Probabilities that sum to 1. A table with several axes gives its joint entropy.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.

    Examples
    --------
    >>> entropy([0.5, 0.25, 0.25], base=2)
    1.5
    """
    return renyi_entropy(p, 1, base)


def renyi_entropy(p: ArrayLike, alpha: float, base: float | None = None) -> float:
    """Return the Rényi entropy of order α, H_α = ln(Σ p^α)/(1−α).

    Parameters
    ----------
    p : array_like
        Probabilities that sum to 1. A table with several axes gives its joint entropy.
    alpha : float
        The order, from 0 to `math.inf`. Order 0 gives the logarithm of the size of the support,
        1 gives Shannon's entropy, and `math.inf` gives the min-entropy.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.
    """
    alpha, chances = _order(alpha), _distribution(p)
    chances = np.sort(chances[chances > 0])
    logs = np.log(chances)
    if chances[-1] > 0.5:  # A probability near 1 has lost digits that the others still hold.
        logs[-1] = math.log1p(-chances[:-1].sum())
    return _in_base(-_tilted_mean(logs, chances, alpha - 1), base)


def conditional_entropy(joint: ArrayLike, base: float | None = None) -> float:
    """Return the conditional entropy H(X|Y).

    Parameters
    ----------
    joint : array_like
        The joint probabilities P(x, y), with a row for each x and a column for each y.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.
    """
    table = _distribution(joint, axes=2)
    x, y = np.nonzero(table)
    return _in_base(table[x, y] @ (np.log(table.sum(axis=0)[y]) - np.log(table[x, y])), base)


def kl_divergence(p: ArrayLike, q: ArrayLike, base: float | None = None) -> float:
    """Return the Kullback–Leibler divergence, KL(p‖q) = Σ p ln(p/q).

    The result is `math.inf` if p gives positive probability to an outcome to which q gives none.

    Parameters
    ----------
    p, q : array_like
        Two distributions of the same shape. Each sums to 1.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.
    """
    first, second = _pair(p, q)
    return _in_base(_divergence(first, _log(second)), base)


def total_variation(p: ArrayLike, q: ArrayLike) -> float:
    """Return the total variation distance, ½ Σ |p − q|, which is from 0 to 1.

    This is the largest difference between the probabilities that p and q give to one event.

    Parameters
    ----------
    p, q : array_like
        Two distributions of the same shape. Each sums to 1.
    """
    first, second = _pair(p, q)
    return min(float(np.abs(first - second).sum() / 2), 1.0)


def mutual_information(joint: ArrayLike, base: float | None = None) -> float:
    """Return the mutual information I(X;Y).

    Parameters
    ----------
    joint : array_like
        The joint probabilities P(x, y), with a row for each x and a column for each y.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.

    Examples
    --------
    >>> round(mutual_information([[0.4, 0.1], [0.1, 0.4]], base=2), 3)
    0.278
    """
    return conditional_mutual_information(_distribution(joint, axes=2)[..., None], base)


def conditional_mutual_information(joint: ArrayLike, base: float | None = None) -> float:
    """Return the conditional mutual information I(X;Y|Z).

    Parameters
    ----------
    joint : array_like
        The joint probabilities P(x, y, z), indexed [x, y, z].
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.
    """
    table = _distribution(joint, axes=3)
    table = table[..., table.any(axis=(0, 1))]
    xz, yz, z = (_log(table.sum(axis=axes, keepdims=True)) for axes in (1, 0, (0, 1)))
    return _in_base(_divergence(table, xz + (yz - z)), base)


def sibson_information(joint: ArrayLike, alpha: float, base: float | None = None) -> float:
    """Return Sibson's mutual information of order α, from the input X to the output Y.

    I_α(X;Y) = (α/(α−1)) ln Σ_y (Σ_x P(x) P(y|x)^α)^(1/α). It is not symmetric in X and Y.

    Parameters
    ----------
    joint : array_like
        The joint probabilities P(x, y), with a row for each x and a column for each y.
    alpha : float
        The order, above 0. Order 1 gives the mutual information, and `math.inf` gives the
        maximal leakage.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.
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
    """Return the maximal leakage from X to Y, ln Σ_y max_x P(y|x).

    The maximum is over the x that have positive probability.

    Parameters
    ----------
    joint : array_like
        The joint probabilities P(x, y), with a row for each x and a column for each y.
    base : float, optional
        The base of the logarithm, such as 2 for bits. By default the result is in nats.
    """
    return sibson_information(joint, math.inf, base)


def kl_inverse(q: ArrayLike, b: ArrayLike) -> Any:
    """Return the largest p for which kl(q‖p) ≤ b.

    Here kl(q‖p) is the divergence of Bernoulli(q) from Bernoulli(p). This function turns a
    PAC-Bayes bound on kl(train‖risk) into a bound on the risk.

    Parameters
    ----------
    q : float or array_like
        A probability, such as a training error.
    b : float or array_like
        The bound on the divergence, in nats. It must be at least 0.

    Returns
    -------
    float or numpy.ndarray
        A float if q and b are both numbers. Otherwise an array of their broadcast shape.

    Examples
    --------
    >>> round(kl_inverse(0.1, 0.05), 3)
    0.22
    """
    if isinstance(q, Real) and isinstance(b, Real):
        return _kl_inverse(float(q), float(b))
    return np.vectorize(_kl_inverse, otypes=[float])(np.asarray(q, float), np.asarray(b, float))


def _kl_inverse(q: float, budget: float) -> float:
    """Compute `kl_inverse` of two numbers, by bisection."""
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
    """Return ln(E exp(tilt·value))/tilt, or its limit: the mean at 0, and an extreme at ±∞."""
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
    """Return KL(p‖q) as Σ (p ln(p/q) − p + q), in which no term is negative, so none cancels."""
    seen = p > 0
    ratios = np.log(p[seen]) - log_q[seen]
    near = np.abs(ratios) < 1
    terms = p[seen] * (ratios - 1) + np.exp(log_q[seen])
    terms[near] = p[seen][near] * (ratios[near] + np.expm1(-ratios[near]))
    terms[np.abs(ratios) < 1e-14] = 0  # Here p and q differ only by rounding.
    return float(terms.sum() + np.exp(log_q[~seen]).sum())


def _log(values: _Array) -> _Array:
    return np.asarray(np.log(values, out=np.full(values.shape, -np.inf), where=values > 0))


def _distribution(given: ArrayLike, axes: int | None = None) -> _Array:
    """Return the probabilities as floats, rescaled to sum to 1, or raise ValueError."""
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
    """Convert nats to this base. A negative rounding error becomes 0."""
    if base is not None and not (isinstance(base, Real) and 1 < float(base) < math.inf):
        raise ValueError(f"The base must be a number above 1, not {base!r}.")
    return max(0.0, float(nats)) / (1 if base is None else math.log(float(base)))
