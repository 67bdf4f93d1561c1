"""Trials on Gaussian points that draw in full only the examples near the target's boundary.

The target's normal is rotated onto the first axis. Given the weights fitted to the near examples, a
far one matters only through its first coordinate and its component along the rest of those weights.
If a far one is inside the margin, the remaining coordinates of all the far examples are drawn
conditionally on those two, and the search goes on. So the result has the same distribution as the
plain fit.
"""

import numpy as np

from tuiexplore.core.learners.svm.widest_margin import ON_MARGIN, batch_size, widest_margin
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.problems.distributions.gaussian import between_halfspaces


def gaussian_trials(n: int, m: int, bias: float, size: int, rng: Rng) -> Columns:
    """Return the risk, training error and number of support vectors of `size` SVM trials."""
    supports, found = zip(*(_fit(n, m, bias, rng) for _ in range(size)), strict=True)
    weights = np.array(found)
    along, across = weights[:, 1], np.linalg.norm(weights[:, 2:], axis=1)
    offsets = weights[:, 0] / np.maximum(np.hypot(along, across), 1e-100)
    return {
        "compression_size": np.array([len(each) for each in supports], dtype=float),
        "train": np.zeros(size),
        "risk": between_halfspaces(np.arctan2(across, along), offsets, bias),
        "risk_error": np.zeros(size),
    }


def _fit(n: int, m: int, bias: float, rng: Rng) -> tuple[Array, Array]:
    """Draw and fit one sample, and return the indices of its support vectors and the weights."""
    first, few = rng.standard_normal(m), min(m, batch_size(n + 1))
    first = first[np.argpartition(np.abs(first + bias), few - 1)]
    labels = np.where(first + bias >= 0, 1.0, -1.0)
    # The other coordinates have the same law once they are multiplied by the label.
    near = rng.standard_normal((few, n + 1))
    near[:, 0], near[:, 1] = labels[:few], labels[:few] * first[:few]
    support, weights = widest_margin(near, np.arange(few))

    first, labels, rest = first[few:], labels[few:], weights[2:]
    across, length = rng.standard_normal(m - few), np.linalg.norm(rest)
    if (labels * (weights[0] + weights[1] * first) + length * across >= ON_MARGIN).all():
        return support, weights
    others, direction = rng.standard_normal((m - few, n - 1)), rest / (length or 1)
    others += np.outer(across - others @ direction, direction)
    far = np.column_stack([labels, labels * first, others])
    return widest_margin(np.vstack([near, far]), support)
