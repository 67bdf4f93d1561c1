"""The shortest weights w with w·p ≥ 1 for every signed point p, found exactly."""

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.specs.errors import RefusedFitError

ON_MARGIN = 1 - 1e-9


def batch_size(weights: int) -> int:
    """Return how many points the search adds at a time, given the number of weights."""
    return 5 * weights


def widest_margin(points: Array, working: Array) -> tuple[Array, Array]:
    """Return the indices of the support vectors, and the weights with the widest margin.

    It solves the problem on the points indexed by `working`, adds those furthest inside the margin,
    and repeats.
    """
    batch, longest = batch_size(points.shape[1]), 0.0
    while True:
        support, weights = _solve_subset(points[working])
        margins = points @ weights
        margins[working] = np.inf
        if not len(inside := np.flatnonzero(margins < ON_MARGIN)):
            return np.sort(working[support]), weights
        if len(inside) > batch:
            inside = inside[np.argpartition(margins[inside], batch)[:batch]]
        # The search cannot cycle while ‖w‖ grows, so it may drop all but the support vectors.
        if (length := float(weights @ weights)) > longest * (1 + 1e-6):
            working, longest = working[support], length
        working = np.concatenate([working, inside])


def _solve_subset(points: Array) -> tuple[Array, Array]:
    """Return the indices of the support vectors and the weights, for a small set of points.

    It uses Lawson and Hanson's reduction of least distance to non-negative least squares. On the
    cube many examples tie for the margin. SciPy's nnls can then silently stop short of the optimum,
    so its answer is checked.
    """
    system, wanted = np.ones((points.shape[1] + 1, len(points))), np.zeros(points.shape[1] + 1)
    system[:-1], wanted[-1] = points.T, 1
    shares = scipy.optimize.nnls(system, wanted, maxiter=50 * len(points) + 100)[0]
    (support,), direction = shares.nonzero(), shares @ points
    # This mixture is the optimum's direction if its examples, and no others, are the nearest.
    # Rounding spoils it when the margin is very narrow.
    margins = points @ direction
    farthest = margins[support].max(initial=0)
    if len(support) <= len(direction) and 0 < farthest <= margins.min() * (1 + 1e-9):
        return support, direction / farthest
    if not _is_optimal(points, support):
        support = _by_active_set(system, wanted)
    return support, through(points[support])


def _by_active_set(system: Array, wanted: Array) -> Array:
    """Return the support found by Lawson and Hanson's active-set algorithm.

    A column that only ties is never admitted, since it depends linearly on the active ones.
    """
    x, active = np.zeros(0), np.zeros(0, dtype=int)
    for _ in range(50 * system.shape[1] + 100):
        residual = wanted - system[:, active] @ x
        # Divided by residual[-1], a gain is how far inside the margin that point is.
        gains = residual @ system
        gains[active] = 0
        if gains.max() <= 1e-9 * residual[-1] + 1e-14:
            return active
        x, active = np.append(x, 0), np.append(active, gains.argmax())
        while (free := np.linalg.lstsq(system[:, active], wanted)[0]).min() <= 0:
            steps = np.where(free <= 0, x / np.maximum(x - free, 1e-300), np.inf)
            x = x + steps.min() * (free - x)
            x, active = np.delete(x, steps.argmin()), np.delete(active, steps.argmin())
        x = free
    raise RefusedFitError("svm cannot find so narrow a margin. Rescale the features")


def _is_optimal(points: Array, support: Array) -> bool:
    """Test the Karush–Kuhn–Tucker conditions, allowing no more support vectors than weights."""
    weights = through(points[support])
    multipliers = np.linalg.lstsq(points[support].T, weights)[0]
    margins, slack = points @ weights, 1e-9 * (1 + np.abs(weights).sum())
    return bool(
        0 < len(support) <= len(weights)
        and margins.min() >= 1 - slack
        and margins[support].max() <= 1 + slack
        and multipliers.min() >= -1e-7 * multipliers.max()
    )


def through(support: Array) -> Array:
    """Return the shortest weights w with w·p = 1 for each signed point p in `support`."""
    return np.asarray(np.linalg.lstsq(support, np.ones(len(support)))[0])
