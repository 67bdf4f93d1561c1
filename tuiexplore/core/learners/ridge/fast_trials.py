"""Trials of ridge regression on Gaussian points, drawn without forming a sample.

Rotations of the examples, and of the coordinates other than the first, change neither the law of
the sample nor the two errors. They reduce the points to an upper bidiagonal matrix B whose entries
are independent χ variables (Dumitriu and Edelman 2002). So a trial solves one tridiagonal system
of min(m, n) equations, whatever the larger of the two is.
"""

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.problems.distributions.linear import Linear


def ridge_trials(law: Linear, n: int, m: int, penalty: float, size: int, rng: Rng) -> Columns:
    """Return the risk and the training error of `size` trials."""
    if m >= n and not (law.sd or penalty):  # The fit is the target itself.
        return {"risk": np.zeros(size), "train": np.zeros(size)}
    rank, steps = min(m, n), np.arange(min(m, n))

    def chi_squared(freedom: Array | int, shape: tuple[int, ...]) -> Array:
        return 2 * rng.standard_gamma(freedom / 2, shape)

    # B has `rank` rows, and one column more. That last column is 0 if m ≥ n.
    diagonal = np.sqrt(chi_squared(m - steps, (size, rank)))
    above = np.sqrt(chi_squared(n - 1 - steps, (size, rank)))
    labels = law.sd * rng.standard_normal((size, rank))
    labels[:, 0] += diagonal[:, 0]

    # w = Bᵀa, where (BBᵀ + mλ)a = y. The residual is then mλa.
    on, beside = diagonal**2 + above**2 + m * penalty, above[:, :-1] * diagonal[:, 1:]
    dual = _solve_tridiagonal(on, beside, labels)
    weights = np.zeros((size, rank + 1))
    weights[:, :-1] += diagonal * dual
    weights[:, 1:] += above * dual
    unexplained = law.sd**2 * chi_squared(m - rank, (size,))
    train = (((m * penalty * dual) ** 2).sum(axis=1) + unexplained) / m
    return {"risk": law.risks(weights), "train": train}


def _solve_tridiagonal(on: Array, beside: Array, right: Array) -> Array:
    """Solve a positive definite tridiagonal system for each row, as blocks of one long system.

    Elimination starts from the last equation, where the pivot that may be tiny needs no
    subtraction.
    """
    if on.shape[1] == 1:
        return np.asarray(right / on)
    bands = np.array([np.pad(beside, ((0, 0), (0, 1))).ravel(), on.ravel()])[:, ::-1]
    solved = scipy.linalg.solveh_banded(bands, right.ravel()[::-1], check_finite=False)
    return np.asarray(solved[::-1].reshape(right.shape))
