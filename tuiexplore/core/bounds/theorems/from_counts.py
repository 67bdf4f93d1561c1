"""Caps for a learner that reads its sample only through N sums of ±1."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from tuiexplore.core.bounds.facts import Spectrum
from tuiexplore.core.bounds.registry import After, cap
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.special_functions import (
    binomial_entropy,
    fair_binomial_entropy_mean,
    massey_entropy,
)
from tuiexplore.core.results.numbers import NotApplicable

# The two caps on the statistic have no formula: enumeration or the learner supplies their rows.
_ENUMERATED = NotApplicable("needs a sample space that can be enumerated", "too_large")


@lru_cache(maxsize=4096)
def _total(term: Callable[[int, Array], Array], spectrum: Spectrum, m: int) -> float:
    """Return Σ_j term(m, |μ_j|). Most |μ_j| repeat, so each distinct value is computed once."""
    sizes, repeats = np.unique(np.abs(spectrum.means), return_counts=True)
    return float(term(m, sizes) @ repeats)


def count_entropy(m: int, means: Array) -> Array:
    """Return the entropy of Bin(m, (1 + μ)/2) in nats, for each mean μ."""
    return binomial_entropy(m, (1 - np.abs(means)) / 2)


def count_massey(m: int, means: Array) -> Array:
    """Return Massey's upper bound on `count_entropy` in nats, for each mean μ."""
    return massey_entropy(m * (1 - means**2) / 4)


def _pair_entropy(m: int, means: Array) -> Array:
    """Return a count's entropy given the supersample, for each mean μ."""
    return fair_binomial_entropy_mean(m, (1 - means**2) / 2)


def _pair_massey(m: int, means: Array) -> Array:
    """Return Massey's upper bound on `_pair_entropy`, for each mean μ."""
    return massey_entropy(m * (1 - means**2) / 8)


@cap(
    "mi.statistic",
    words="joint entropy of the sums",
    statement="I ≤ H(μ̂), the joint entropy of the N estimates",
    source="Tan (2023), eq. 4.17",
    step=After(
        "mi",
        "output → its statistic",
        "Many values of the estimates give the same output. The cap counts them as different.",
    ),
)
def statistic(counts: int) -> NotApplicable:
    """The output depends on the sample through the estimates alone."""
    return _ENUMERATED


@cap(
    "ismi.statistic",
    words="that of the estimates",
    statement="I_i ≤ I(Z_i; μ̂). For hermite it is ((n−1)/2) ln(m/(m−1)) + h(T_m) − h(T_{m−1}), "
    "where T_m is a sum of m half-normals, each negated with probability η",
    source="Tan (2023), eq. 6.67",
    step=After(
        "ismi",
        "output → its statistic",
        "The estimates say more about an example than the output that is made from them.",
    ),
)
def individual_statistic() -> NotApplicable:
    """The output depends on an example through the estimates alone."""
    return NotApplicable(
        "needs a learner that reads the sample only through estimates μ̂", "foreign"
    )


@cap(
    "mi.binomial",
    words="binomial entropies",
    statement="I ≤ Σ_j H(Bin(m, (1+μ_j)/2))",
    source="Tan (2023), eq. 4.19",
    step=After(
        "mi.statistic",
        "counts taken as independent",
        "The dependence between the N counts, which lowers their joint entropy.",
    ),
)
def binomial(spectrum: Spectrum, m: int) -> float:
    """A joint entropy is at most the sum of its parts."""
    return _total(count_entropy, spectrum, m)


@cap(
    "mi.covariance",
    words="Massey with covariances",
    statement="I ≤ ½ ln det(2πe(C + I/12)), where C is the covariance of the N counts",
    source="Derived here, as the cap of Massey (1988) is",
)
def covariance(variances: Array, m: int) -> float:
    """With uniform noise added, the counts have at most the entropy of a Gaussian."""
    return float(massey_entropy(m * variances / 4).sum())


@cap(
    "mi.massey_target",
    words="Massey at true means",
    statement="I ≤ Σ_j ½ ln(2πe(m(1−μ_j²)/4 + 1/12))",
    source="Massey (1988); Tan (2023), Theorem 15",
    step=After(
        "mi.binomial",
        "maximum entropy",
        "The binomial shape of each count. Only its variance is kept.",
    ),
)
def massey_target(spectrum: Spectrum, m: int) -> float:
    """Each count's entropy is at most that of a Gaussian with about its variance."""
    return _total(count_massey, spectrum, m)


@cap(
    "mi.massey",
    words="Massey's cap",
    statement="I ≤ N · ½ ln(2πe(m/4 + 1/12))",
    source="Tan (2023), eqs. 4.36 and 5.11, which give Theorems 14 and 22",
    step=After(
        "mi.massey_target",
        "any target",
        "The target's own coefficients. Each count is given the largest variance, m/4.",
    ),
)
def massey(counts: int, m: int) -> float:
    """Each count is binomial, with variance at most m/4 whatever the target."""
    return counts * float(massey_entropy(m / 4))


@cap(
    "cmi.binomial",
    words="binomial entropies",
    statement="C ≤ Σ_j E H(Bin(K_j, ½)), where K_j ~ Bin(m, (1−μ_j²)/2)",
    source="Tan (2023), eq. 4.47",
)
def conditional_binomial(spectrum: Spectrum, m: int) -> float:
    """Given the supersample, only the K_j pairs that disagree on statistic j move it."""
    return _total(_pair_entropy, spectrum, m)


@cap(
    "cmi.massey",
    words="Massey's cap",
    statement="C ≤ Σ_j ½ ln(2πe(m(1−μ_j²)/8 + 1/12))",
    source="Tan (2023), eq. 4.53",
)
def conditional_massey(spectrum: Spectrum, m: int) -> float:
    """Conditioning on the supersample halves each count's variance."""
    return _total(_pair_massey, spectrum, m)


@cap("leakage.counts", words="counting outputs", statement="L ≤ N ln(m+1)", source="Derived here")
def leakage_counts(counts: int, m: int) -> float:
    """Each count takes at most m+1 values."""
    return counts * math.log(m + 1)
