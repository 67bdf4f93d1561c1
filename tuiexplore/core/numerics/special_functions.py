"""Special functions that bounds are written in. Everything is in nats."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import scipy

from tuiexplore import information
from tuiexplore.core.numerics.arrays import Array, chunks

# Above these thresholds, the asymptotic expansions below are accurate to about 1e-10.
_LARGE_VARIANCE = 1000
_LARGE_COUNT = 4000


def massey_entropy(variance: Array | float) -> Array:
    """Return M(v), Massey's upper bound on the entropy of an integer variable of variance v."""
    return np.asarray(0.5 * np.log(2 * np.pi * np.e * (variance + 1 / 12)))


def binomial_entropy(m: int, q: Array) -> Array:
    """Return B(m, q), the entropy of Bin(m, q), for each q."""
    q = np.minimum(q, 1 - q)
    variance = m * q * (1 - q)
    large = variance >= _LARGE_VARIANCE
    entropy = np.zeros(len(q))
    entropy[large] = _expanded_entropy(m, variance[large])
    summed = ~large & (q > 0)
    entropy[summed] = binomial_mean(m, q[summed], lambda counts, log_chances: -log_chances)
    return entropy


def fair_binomial_entropy_mean(m: int, p: Array) -> Array:
    """Return E B(K, ½) with K ~ Bin(m, p), for each p ≤ ½. B is `binomial_entropy`."""
    large = m * p >= _LARGE_COUNT
    mean, rest = m * p[large], 1 - p[large]
    # E ln K by Taylor's theorem about the mean, with the binomial's central moments.
    log_count = np.log(mean) - rest / (2 * mean) + rest * (2 * rest - 1) / (3 * mean**2)
    log_count -= 3 * rest**2 / (4 * mean**2)
    result = np.zeros(len(p))
    result[large] = 0.5 * (math.log(math.pi * math.e / 2) + log_count) - 1 / (12 * mean**2)
    summed = ~large & (p > 0)
    result[summed] = binomial_mean(m, p[summed], lambda counts, _: _fair_entropies()[counts])
    return result


def _expanded_entropy(m: Array | int, variance: Array) -> Array:
    """Return the entropy of a binomial with this variance, by its asymptotic expansion."""
    first = 1 / (3 * m) - 1 / (12 * variance)
    second = 1 / (6 * m * variance) - 1 / (24 * variance**2) - 1 / (12 * m**2)
    return np.asarray(0.5 * np.log(2 * np.pi * np.e * variance) + first + second)


@cache
def _fair_entropies() -> Array:
    """Return a table of B(K, ½), for every K that `fair_binomial_entropy_mean` sums over."""
    summed = [binomial_entropy(count, np.array([0.5]))[0] for count in range(1, 300)]
    counts = np.arange(300.0, 2 * _LARGE_COUNT)
    return np.concatenate(
        [[0.0], summed, _expanded_entropy(counts, counts / 4) - 1 / (6 * counts**3)]
    )


def binomial_mean(m: int, q: Array, function: Callable[[Array, Array], Array]) -> Array:
    """Return E function(K, ln P(K)) with K ~ Bin(m, q), for each q.

    The sum covers nine standard deviations on each side of the mean. Probabilities come from the
    ratios of consecutive terms, which stay accurate at any m.
    """
    if not len(q):
        return q
    half_width = math.ceil(9 * math.sqrt(m * (q * (1 - q)).max())) + 20
    width = min(2 * half_width, m) + 1
    means = np.empty(len(q))
    for rows in chunks(len(q), width):
        part = q[rows, None]
        counts = np.clip((m * part).astype(int) - half_width, 0, m + 1 - width) + np.arange(width)
        logs = np.zeros(counts.shape)
        ratios = (m + 1 - counts[:, 1:]) / counts[:, 1:] * (part / (1 - part))
        np.cumsum(np.log(ratios), axis=1, out=logs[:, 1:])
        logs -= logs.max(axis=1, keepdims=True)
        logs -= np.log(np.exp(logs).sum(axis=1, keepdims=True))
        means[rows] = (np.exp(logs) * function(counts, logs)).sum(axis=1)
    return means


def log_binomials(m: int, most: int) -> Array:
    """Return ln C(m, i) for i from 0 to min(most, m)."""
    taken = np.arange(min(most, m))
    return np.concatenate([[0.0], np.cumsum(np.log((m - taken) / (taken + 1)))])


@lru_cache(maxsize=1024)
def log_growth(d: int, m: int) -> float:
    """Return ln Φ_d(m), where Φ_d(m) = Σ_{i≤d} C(m, i) is Sauer's bound."""
    if d >= m:
        return m * math.log(2)
    return log_sum(log_binomials(m, d))


def log_sum(logs: Array) -> float:
    """Return ln Σ exp(logs), without overflow."""
    return float(logs.max() + np.log(np.exp(logs - logs.max()).sum()))


def kl_inverse(q: float, budget: float) -> float:
    """Return the largest p with kl(q‖p) ≤ budget.

    Both arguments are clipped first, since rounding may have put them just out of range.
    """
    return float(information.kl_inverse(min(max(q, 0.0), 1.0), max(budget, 0.0)))


def kl_inverses(q: Array, budget: Array | float) -> Array:
    """Return `kl_inverse` for each entry of an array. The budgets must be above 0.

    The divergence is convex in s = −ln(1 − p), so Newton's method, started above the root, stays
    above it.
    """
    q = np.clip(q, 0, 1 - 1e-12)
    goal = budget + scipy.special.entr(q) + scipy.special.entr(1 - q)
    pinsker = np.minimum(q + np.sqrt(budget / 2), 1 - 1e-16)
    s = np.minimum(goal / (1 - q), -np.log1p(-pinsker))
    for _ in range(50):
        p = -np.expm1(-s)
        excess = np.maximum((1 - q) * s - q * np.log(p) - goal, 0)
        s = s - (step := excess / np.maximum(1 - q / p, 1e-300))
        if (step <= 1e-9 * s).all():
            break
    return np.asarray(-np.expm1(-s))
