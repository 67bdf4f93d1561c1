"""The N statistics V = y·χ(x) of an example from a listed support, and their law.

Arrays have a row for each item of a batch. Λ(θ) = ln E exp(θ·V) is the cumulant generating
function.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from tuiexplore.core.fourier.parities import Basis
from tuiexplore.core.fourier.walsh import Walsh, walsh
from tuiexplore.core.numerics.arrays import Array, chunks
from tuiexplore.core.problems.problem import Problem

_MOST_NEWTON_STEPS = 9


class Statistics(ABC):
    """The distribution of V = y·χ(x) on a problem. A subclass defines the features χ."""

    def __init__(self, problem: Problem) -> None:
        agrees = np.where(problem.labels > 0, 1 - problem.noise, problem.noise)
        self.positive, self.negative = problem.chances * agrees, problem.chances * (1 - agrees)
        """The probability of each point with the label +1, and with −1."""
        if problem.distribution.repeats_points:  # A Tally counts all copies at the first.
            first, size = problem.distribution.support_index(problem.domain.points), len(agrees)
            self.positive = np.bincount(first, self.positive, size)
            self.negative = np.bincount(first, self.negative, size)

    @abstractmethod
    def sums(self, weights: Array) -> Array:
        """Return Σ_x weights(x)·χ(x), for each row of weights."""

    @abstractmethod
    def scores(self, thetas: Array) -> Array:
        """Return θ·χ(x) at every point, for each row θ."""

    @abstractmethod
    def products(self, weights: Array) -> Array:
        """Return the matrix Σ_x weights(x)·χ(x)χ(x)ᵀ, for each row of weights."""

    @cached_property
    def mean(self) -> Array:
        """The mean μ of V."""
        return np.asarray(self.sums((self.positive - self.negative)[None])[0])

    @cached_property
    def covariance(self) -> Array:
        """The covariance matrix of V."""
        second = self.products((self.positive + self.negative)[None])[0]
        return np.asarray(second - np.outer(self.mean, self.mean))

    @cached_property
    def whitening(self) -> Array:
        """A matrix that takes V − μ to uncorrelated coordinates of variance 1."""
        variances, directions = np.linalg.eigh(self.covariance)
        varying = variances > 1e-9
        return np.asarray(directions[:, varying] / np.sqrt(variances[varying]))

    @cached_property
    def leverage_variance(self) -> float:
        """The variance of the whitened ‖V − μ‖². It is large where an example is rare."""
        white, rank = self.whitening, self.whitening.shape[1]
        plus, minus = np.zeros((2, len(self.positive)))
        for rows in chunks(rank, len(self.positive)):
            scores, centre = self.scores(white.T[rows]), (self.mean @ white)[rows, None]
            plus += ((scores - centre) ** 2).sum(axis=0)
            minus += ((scores + centre) ** 2).sum(axis=0)
        return float(self.positive @ (plus - rank) ** 2 + self.negative @ (minus - rank) ** 2)

    def cumulant(self, scores: Array) -> tuple[Array, Array, Array]:
        """Return Λ(θ) and the exponentially tilted distribution, given the `scores` of each θ.

        The distribution is two arrays: each point's probability with the label +1, and with −1.
        """
        up, down = scores + self._logs[0], self._logs[1] - scores
        top = np.maximum(up.max(axis=1), down.max(axis=1))[:, None]
        up, down = np.exp(up - top), np.exp(down - top)
        total = up.sum(axis=1, keepdims=True) + down.sum(axis=1, keepdims=True)
        return (top + np.log(total))[:, 0], up / total, down / total

    def conjugate(self, means: Array) -> Array:
        """Return a lower bound on Λ*(t) = sup θ·t − Λ(θ), for each row t.

        Any θ gives a lower bound. Newton's method gets near the supremum, which is not attained if
        t is on a face of the convex hull of V's values.
        """
        white = self.whitening
        thetas, best = np.zeros(means.shape), np.zeros(len(means))
        steps, active = (means - self.mean) @ white @ white.T, np.arange(len(means))
        for _ in range(_MOST_NEWTON_STEPS):
            tried = thetas[active] + steps[active]
            cumulants, up, down = self.cumulant(self.scores(tried))
            values = np.einsum("ij,ij->i", tried, means[active]) - cumulants
            rose = values >= best[active]
            steps[active[~rose]] /= 4
            moved, up, down = active[rose], up[rose], down[rose]
            thetas[moved], best[moved] = tried[rose], values[rose]
            if len(moved):
                tilted = self.sums(up - down)
                hessians = self.products(up + down) - tilted[:, :, None] * tilted[:, None]
                hessians = white.T @ hessians @ white + 1e-4 * np.eye(white.shape[1])
                gradients = (means[moved] - tilted) @ white
                newton = np.linalg.solve(hessians, gradients[..., None])[..., 0]
                steps[moved] = newton @ white.T
                settled = np.einsum("ij,ij->i", newton, gradients) <= 2e-3 * best[moved]
                active = np.setdiff1d(active, moved[settled])
            if not len(active):
                break
        return best

    @cached_property
    def _logs(self) -> tuple[Array, Array]:
        with np.errstate(divide="ignore"):
            return np.log(self.positive), np.log(self.negative)


class ParityStatistics(Statistics):
    """Statistics whose features χ are a family of parities on the cube."""

    def __init__(self, problem: Problem, basis: Basis) -> None:
        super().__init__(problem)
        self._walsh = walsh(basis)
        masks, self._places = np.unique(basis.masks[:, None] ^ basis.masks, return_inverse=True)
        self._pairs = Walsh(basis.n, masks)

    def sums(self, weights: Array) -> Array:
        return self._walsh.analyse(weights)

    def scores(self, thetas: Array) -> Array:
        return self._walsh.synthesise(thetas)

    def products(self, weights: Array) -> Array:
        """Return the matrices from one transform, since a product of two parities is a parity."""
        size = round(self._places.size**0.5)
        return self._pairs.analyse(weights)[:, self._places.reshape(size, size)]


class LinearStatistics(Statistics):
    """Statistics with χ = (1, x), where each coordinate is centred and has range at most 1."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        points = problem.domain.points
        scaled = (points - points.mean(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-300)
        self._features = np.column_stack([np.ones(len(points)), scaled])

    def sums(self, weights: Array) -> Array:
        return np.asarray(weights @ self._features)

    def scores(self, thetas: Array) -> Array:
        return np.asarray(thetas @ self._features.T)

    def products(self, weights: Array) -> Array:
        return np.asarray((self._features.T * weights[:, None]) @ self._features)
