"""Covers and approximations of a class under a distribution."""

import math

import numpy as np
import scipy

from tuiexplore.core.numerics import multisets
from tuiexplore.core.numerics.arrays import Array, chunks

_SOLVED_SIZE = 150
_TRIED_CELLS = 2e7
APPROXIMATION_ERROR = 0.1


def neighbours(matrix: Array, chances: Array, radius: float) -> Array:
    """Which hypotheses are less than `radius` apart: balls are open."""
    signs, near = 2.0 * matrix - 1, np.eye(len(matrix), dtype=bool)
    for rows in chunks(len(matrix), len(matrix), least=256):
        near[rows] |= (1 - (signs[rows] * chances) @ signs.T) / 2 < radius - 1e-12
    return near


def greedy_cover(near: Array) -> Array:
    """Centres, each the one whose ball takes in most of what is left, in the class's order."""
    left, gains, centres = np.ones(len(near), dtype=bool), near.sum(axis=1), []
    while left.any():
        centres.append(int(gains.argmax()))
        taken = left & near[centres[-1]]
        left &= ~taken
        gains -= near[taken].sum(axis=0)
    return np.sort(centres)


def cover_number(near: Array) -> tuple[int, int]:
    """The least and the most that it can be."""
    most, sizes = len(greedy_cover(near)), near.sum(axis=1)
    # Give each hypothesis 1/(the largest ball that holds it). No ball then holds more than 1.
    least = math.ceil(sum(1 / sizes[row].max() for row in near) - 1e-9)
    if least < most and len(near) <= _SOLVED_SIZE:
        covering = scipy.optimize.LinearConstraint(near.astype(float), lb=1)
        ones = np.ones(len(near), dtype=int)
        best = scipy.optimize.milp(
            ones, constraints=covering, integrality=ones, options={"node_limit": 200}
        )
        if best.fun is not None and best.mip_dual_bound is not None:
            most = min(most, round(best.fun))
            least = max(least, math.ceil(best.mip_dual_bound - 1e-6))
    return least, most


def approximation(matrix: Array, chances: Array) -> tuple[int, int]:
    """The fewest points on which every hypothesis has its true mean, to within less than 1/10:
    the least and the most that this can be.
    """
    errors = np.ascontiguousarray((matrix - (matrix @ chances)[:, None]).T)
    allowed = APPROXIMATION_ERROR - 1e-12
    # Each new point lowers the sum of cosh(errors) as far as it can, which must end below 1/10.
    rises, falls = np.exp(0.4 * errors), np.exp(-0.4 * errors)
    total, most = np.zeros(len(matrix)), 0
    while not most or np.abs(total).max() >= allowed * most:
        total += errors[(rises @ np.exp(0.4 * total) + falls @ np.exp(-0.4 * total)).argmin()]
        most += 1
    for k in range(1, most):
        if multisets.how_many(k, len(chances)) * len(matrix) * k > _TRIED_CELLS:
            return k, most
        for draws, _ in multisets.as_draws(k, chances, max(1, 2**18 // (k * len(matrix)))):
            if (np.abs(errors[draws].mean(axis=1)).max(axis=1) < allowed).any():
                return k, k
    return most, most
