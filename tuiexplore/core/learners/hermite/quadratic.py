"""The sign of a function's estimated Hermite expansion, up to degree 2."""

import numpy as np

from tuiexplore.core.numerics.arrays import Array, sgn
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule


def quadratic_fit(sample: Sample) -> Hypothesis:
    """Return the hypothesis sgn Σ μ̂_α h_α(x), over 1, x_i, x_i·x_j for i < j, and (x_i² − 1)/√2.

    With A the mean of y·(xxᵀ − I), the terms of degree 2 sum to (xᵀAx − trace A)/2.
    """
    x, y, m = sample.x, sample.y, len(sample.y)
    mean, slopes = y.mean(), y @ x / m
    form = (x.T * y) @ x / m - mean * np.eye(x.shape[1])

    def predict(points: Array) -> Array:
        squares = np.einsum("ij,ij->i", points @ form, points) - np.trace(form)
        return sgn(mean + points @ slopes + squares / 2)

    return Rule(predict)
