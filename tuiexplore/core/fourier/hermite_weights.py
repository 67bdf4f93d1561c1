"""The weight that a halfspace has at each degree of the Hermite basis."""

import itertools
import math

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.half_normals import HALF_NORMAL_MEAN


def halfspace_weights(bias: float, epsilon: float, least: int, most: int) -> Array:
    """Return the Hermite weights of sgn(z + b) by degree, until less than ε of weight remains.

    The last degree is at least `least` and at most `most`. Coefficient k is 2φ(b)·h_{k−1}(−b)/√k,
    where the h are the orthonormal Hermite polynomials.
    """
    weights = [math.erf(bias / math.sqrt(2)) ** 2]
    before, now, left = 0.0, HALF_NORMAL_MEAN * math.exp(-bias * bias / 2), 1 - weights[0]
    for k in itertools.count(1):
        if k > most or (k > least and left < 0.999 * epsilon):
            break
        weights.append(now * now / k)
        left -= weights[-1]
        before, now = now, (-bias * now - math.sqrt(k - 1) * before) / math.sqrt(k)
    return np.array(weights)
