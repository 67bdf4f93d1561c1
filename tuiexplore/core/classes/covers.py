"""Covers and approximations of a class under a distribution."""

import math

import numpy as np
import scipy

from tuiexplore.core.numerics import multisets
from tuiexplore.core.numerics.arrays import Array, chunks

_SOLVED_SIZE = 150  # The largest class whose cover is sought by integer programming.
_TRIED_CELLS = 2e7  # The most work for an exhaustive search over the multisets of one size.
APPROXIMATION_ERROR = 0.1


def neighbours(matrix: Array, chances: Array, radius: float) -> Array:
    """Return a boolean matrix of the pairs of hypotheses that are less than `radius` apart.

    `matrix` has a truth table in each row. The distance is the probability of disagreeing, and
    balls are open.
    """
    signs, near = 2.0 * matrix - 1, np.eye(len(matrix), dtype=bool)
    for rows in chunks(len(matrix), len(matrix), least=256):
        near[rows] |= (1 - (signs[rows] * chances) @ signs.T) / 2 < radius - 1e-12
    return near


def greedy_cover(near: Array) -> Array:
    """Return the sorted indices of the centres of a cover, given the matrix of `neighbours`.

    Each step picks the hypothesis whose ball covers the most of what is still uncovered.
    """
    left, gains, centres = np.ones(len(near), dtype=bool), near.sum(axis=1), []
    while left.any():
        centres.append(int(gains.argmax()))
        taken = left & near[centres[-1]]
        left &= ~taken
        gains -= near[taken].sum(axis=0)
    return np.sort(centres)


def cover_number(near: Array) -> tuple[int, int]:
    """Return lower and upper bounds on the covering number, given the matrix of `neighbours`."""
    most, sizes = len(greedy_cover(near)), near.sum(axis=1)
    # Weight each hypothesis by 1/(the size of the largest ball that holds it). No ball then
    # weighs more than 1, so the total weight is a lower bound.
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
    """Return lower and upper bounds on the size of the smallest 1/10-approximation.

    That is a multiset of points on which every hypothesis's share of +1 is less than 1/10 from its
    probability of +1.
    """
    errors = np.ascontiguousarray((matrix - (matrix @ chances)[:, None]).T)
    allowed = APPROXIMATION_ERROR - 1e-12
    # For the upper bound, greedily add the point that minimises Σ cosh(0.4·total error). Every
    # mean error must eventually fall below 1/10.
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
