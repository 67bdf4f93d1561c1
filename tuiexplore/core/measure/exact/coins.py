"""Averages over a learner's coins, which are one uniform number u.

A sample's choices split [0, 1] into intervals. So the chance of an output given u is a step
function of u, which rises where one of its intervals starts and falls where one ends.
"""

import numpy as np

from tuiexplore.core.numerics.arrays import Array


def jumps(outputs: Array, log_chances: Array, weights: Array) -> tuple[Array, Array]:
    """Return the places and heights of the jumps of those step functions.

    A place is the complex number output + i·u, which sorts by output and then by u.
    """
    ends = np.broadcast_to(np.exp(log_chances).cumsum(axis=1), outputs.shape)
    starts = np.pad(ends[:, :-1], ((0, 0), (1, 0)))
    heights = np.broadcast_to(weights[:, None], outputs.shape)
    return np.stack([outputs + 1j * starts, outputs + 1j * ends]), np.stack([heights, -heights])


def steps(places: Array, heights: Array) -> tuple[Array, Array, Array]:
    """Return the output, level and length of each step between sorted jumps."""
    lengths = np.diff(places.imag) * (np.diff(places.real) == 0)
    return places.real[:-1].astype(int), np.maximum(heights.cumsum()[:-1], 0), lengths
