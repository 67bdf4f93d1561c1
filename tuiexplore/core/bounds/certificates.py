"""Certificates: bounds on the risk, computed from one sample, that hold with probability 1 − δ.

As for any bound, a function's parameters are its assumptions. Besides settings and facts, they can
name columns: arrays with one entry for each trial. No column depends on δ.
"""

import math
from functools import lru_cache

import numpy as np
import scipy

from tuiexplore.core.bounds.facts import LossRange
from tuiexplore.core.bounds.registry import certificate
from tuiexplore.core.bounds.theorems.from_vc import quantile_vc
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.special_functions import kl_inverses

_SHARPNESS_STEPS = 60


@certificate(
    "certificate.vc",
    words="VC dimension",
    statement="R ≤ R̂ + √(2 ln(2Φ_d(m)) / m) + √(ln(1/δ) / 2m)",
    source="The bound gap_quantile.vc",
)
def vc_certificate(train: Array, vc: int, m: int, delta: float, zero_one: bool) -> Array:
    return train + quantile_vc(vc, m, delta, zero_one)


@certificate(
    "certificate.occam",
    words="Occam's razor",
    statement="R ≤ the (1 − δ/|H|)-quantile of Beta(k + 1, m − k), at k mistakes; 1 if k = m",
    source="Langford (2005)",
)
def occam_certificate(
    train: Array, log_class_size: float, m: int, delta: float, counts_mistakes: bool
) -> Array:
    """Each member of H gets the exact binomial upper limit at level δ/|H|. Where that level is
    below 1e-300, Chernoff's bound is used instead.
    """
    mistakes, places = np.unique(np.rint(train * m), return_inverse=True)
    if (log_level := math.log(delta) - log_class_size) < -690:
        return kl_inverses(mistakes / m, -log_level / m)[places]
    right = np.maximum(m - mistakes, 1)
    limits = scipy.special.betainccinv(mistakes + 1, right, math.exp(log_level))
    return np.where(mistakes < m, limits, 1.0)[places]


@certificate(
    "certificate.mcallester",
    words="McAllester",
    statement="R ≤ R̂ + √((D + ln(2√m/δ)) / 2m), with R and R̂ averaged over Q, and D = KL(Q‖P)",
    source="McAllester's bound, with the constant of Maurer (2004)",
)
def mcallester(
    train: Array, posterior_kl: Array, m: int, delta: float, posterior: bool, loss_width: float
) -> Array:
    """This is the PAC-Bayes kl certificate, loosened by Pinsker's inequality."""
    budget = posterior_kl + math.log(2 * math.sqrt(m)) - math.log(delta)
    return np.asarray(train + loss_width * np.sqrt(budget / (2 * m)))


@certificate(
    "certificate.pac_bayes_kl",
    words="PAC-Bayes kl",
    statement="R ≤ kl⁻¹(R̂, (D + ln(ξ(m)/δ))/m), with R and R̂ averaged over Q, D = KL(Q‖P) and "
    "ξ(m) = Σ_k C(m,k)(k/m)^k(1 − k/m)^(m−k)",
    source="Seeger (2002); Maurer (2004)",
)
def pac_bayes_kl(
    train: Array, posterior_kl: Array, m: int, delta: float, posterior: bool, loss_range: LossRange
) -> Array:
    """ξ(m) is the mean of exp(m·kl(R̂, R)) for any one member."""
    least, most = loss_range
    budget = (posterior_kl + log_xi(m) - math.log(delta)) / m
    return least + (most - least) * kl_inverses((train - least) / (most - least), budget)


@certificate(
    "certificate.catoni",
    words="Catoni",
    statement="R ≤ (1 − exp(−λR̂ − (D + ln(1/δ))/m))/(1 − e^(−λ)), with R and R̂ averaged over Q, "
    "D = KL(Q‖P), and λ the setting catoni_lambda",
    source="Catoni (2007)",
)
def catoni(
    train: Array,
    posterior_kl: Array,
    m: int,
    delta: float,
    catoni_lambda: float,
    posterior: bool,
    loss_range: LossRange,
) -> Array:
    """λ must be fixed before the sample is seen, so the certificate does not tend to R̂."""
    least, most = loss_range
    share = (train - least) / (most - least)
    exponent = catoni_lambda * share + (posterior_kl - math.log(delta)) / m
    return np.asarray(least + (most - least) * np.expm1(-exponent) / math.expm1(-catoni_lambda))


@certificate(
    "certificate.halfspace",
    words="margins",
    statement="R ≤ 2 min over t > 0 of kl⁻¹(mean Φ(−tγ_i), (t²/2 + ln(ξ(m)/δ))/m), where "
    "γ_i = y_i w·x_i / ‖w‖‖x_i‖",
    source="Langford and Shawe-Taylor (2002)",
)
def margin_certificate(
    smoothed_errors: Array, m: int, delta: float, halfspace: bool, zero_one: bool
) -> Array:
    """The posterior is a standard normal centred at t·w/‖w‖. Wherever w errs, a draw from it errs
    with probability at least ½. The minimum is over 60 values of t, and every t gives a valid
    certificate.
    """
    budget = (posterior_scales(m) ** 2 / 2 + log_xi(m) - math.log(delta)) / m
    return np.asarray(2 * kl_inverses(smoothed_errors, budget).min(axis=1))


def posterior_scales(m: int) -> Array:
    """Return the grid of values of t over which `margin_certificate` is minimised.

    The grid ends at √(2m), beyond which the divergence t²/2 alone makes the certificate vacuous.
    """
    top = math.sqrt(2 * m)
    return np.geomspace(min(0.3, top / 30), top, _SHARPNESS_STEPS)


@lru_cache(maxsize=64)
def log_xi(m: int) -> float:
    """Return ln ξ(m), the logarithm of Maurer's constant in the PAC-Bayes kl bound.

    ξ(m) = 1 + Q(m), where Q is Ramanujan's function Σ_k Π_{i<k} (1 − i/m).
    """
    factors = np.log1p(-np.arange(min(m, 10 * math.isqrt(m) + 10)) / m)
    return math.log1p(float(np.exp(factors.cumsum()).sum()))
