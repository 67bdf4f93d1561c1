"""The law of T_m, a sum of m half-normals that are each negated with probability η."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array

HALF_NORMAL_MEAN = math.sqrt(2 / math.pi)
_TAIL_DEVIATIONS = 9.0  # A Gaussian tail beyond this many standard deviations is under 1e-18.
_EXPANDED_FROM = 10**4  # Above this m, an asymptotic expansion replaces the quadrature.


def tanh_sinh(count: int) -> tuple[Array, Array]:
    """Return `count` nodes and weights for tanh-sinh quadrature on (0, 1).

    The nodes cluster at both ends, so a kink there costs no accuracy.
    """
    steps, spacing = np.linspace(-3, 3, count, retstep=True)
    nodes = 1 / (1 + np.exp(-math.pi * np.sinh(steps)))
    return nodes, spacing * math.pi * np.cosh(steps) * nodes * nodes[::-1]


def normal_density(x: Array) -> Array:
    """Return the standard normal density at x."""
    return np.asarray(np.exp(-x * x / 2) / math.sqrt(2 * math.pi))


@dataclass(frozen=True)
class HalfNormalSum:
    """The distribution of T_m, with each of its m terms negated with probability `noise`."""

    m: int
    noise: float = 0.0

    @property
    def drift(self) -> float:
        """The mean of one term."""
        return (1 - 2 * self.noise) * HALF_NORMAL_MEAN

    @property
    def variance(self) -> float:
        """The variance of the whole sum."""
        return self.m * (1 - self.drift**2)

    @property
    def skewness(self) -> float:
        """The skewness of one term."""
        return self.drift * (2 * self.drift**2 - 1) / math.pow(1 - self.drift**2, 1.5)

    def nodes(self, *cuts: float) -> tuple[Array, Array]:
        """Return values t and probabilities p such that E f(T_m) ≈ Σ p·f(t).

        The function f must be smooth between the `cuts`.
        """
        if not self.m:
            return np.zeros(1), np.ones(1)
        offsets, weights, density = self._quadrature(cuts)
        return self.m * self.drift + offsets, weights * density / (weights @ density)

    def divergence(self) -> float:
        """Return the KL divergence of T_m from the Gaussian with the same mean and variance."""
        offsets, weights, density = self._quadrature(())
        deviation = math.sqrt(self.variance)
        gaussian = normal_density(offsets / deviation) / deviation
        # Where the density is below the error of its inversion, the term is left out.
        terms = scipy.special.kl_div(density, gaussian) * (np.maximum(density, gaussian) > 1e-14)
        below = scipy.special.ndtr(-self.m * self.drift / deviation) if not self.noise else 0.0
        return float(weights @ terms + below)

    def _quadrature(self, cuts: tuple[float, ...]) -> tuple[Array, Array, Array]:
        """Return quadrature nodes as offsets from the mean, their weights, and the density there.

        The density has a kink at T = 0, so the range is always split there.
        """
        mean, half_width = self.m * self.drift, self._half_width
        low = -half_width if self.noise else max(-half_width, -mean)
        inner = (cut - mean for cut in (0.0, mean, *cuts) if low < cut - mean < half_width)
        pieces = list(itertools.pairwise(sorted({low, *inner, half_width})))
        nodes, weights = tanh_sinh(97)
        offsets = np.concatenate([start + (end - start) * nodes for start, end in pieces])
        weights = np.concatenate([(end - start) * weights for start, end in pieces])
        return offsets, weights, self._density(offsets)

    @property
    def _half_width(self) -> float:
        """How far from the mean the density can be non-negligible."""
        return _TAIL_DEVIATIONS * math.sqrt(self.m) + 1

    def _density(self, offsets: Array) -> Array:
        """Return the density at these offsets from the mean, by Fourier inversion if m > 2."""
        total = self.m * self.drift + offsets
        side = np.where(total >= 0, 1 - self.noise, self.noise)
        if self.m == 1:
            return np.asarray(2 * side * normal_density(total))
        if self.m == 2:
            # Two terms have opposite signs exactly when their difference is larger than their sum.
            opposite = scipy.special.erfc(np.abs(total) / 2)
            signs = side**2 * (1 - opposite) + self.noise * (1 - self.noise) * opposite
            return np.asarray(4 * signs * normal_density(total / math.sqrt(2)) / math.sqrt(2))
        frequencies, moduli, phases = self._characteristic_function
        waves = np.cos(phases - np.outer(offsets, frequencies)) @ moduli
        return np.asarray(np.maximum(1 + 2 * waves, 0) * frequencies[0] / (2 * math.pi))

    @cached_property
    def _characteristic_function(self) -> tuple[Array, Array, Array]:
        """The centred characteristic function at the nodes of the trapezoid rule.

        It is given as frequencies, moduli and phases, without the negligible terms.
        """
        t = math.pi / self._half_width * np.arange(1, 2000)
        real = np.expm1(-t * t / 2)
        imaginary = self.drift * math.sqrt(2) * scipy.special.dawsn(t / math.sqrt(2))
        moduli = np.exp(self.m * scipy.special.log1p(real + 1j * imaginary).real)
        phases = self.m * (np.arctan2(imaginary, 1 + real) - self.drift * t)
        kept = moduli > 1e-17
        return t[kept], moduli[kept], phases[kept]


@lru_cache(maxsize=1024)
def entropy_step(m: int, noise: float) -> float:
    """Return Δ_m = h(T_m) − h(T_{m−1}), the mutual information between the sum and one term."""
    longer, shorter = HalfNormalSum(m, noise), HalfNormalSum(m - 1, noise)
    gaussian = math.log1p(1 / (m - 1)) / 2
    if m > _EXPANDED_FROM:  # The divergence is skewness²/12m, and the next term is negligible.
        return gaussian + longer.skewness**2 / (12 * m * (m - 1))
    return gaussian + shorter.divergence() - longer.divergence()
