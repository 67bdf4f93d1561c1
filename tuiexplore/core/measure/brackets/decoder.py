"""Guesses a sample's statistics from the learner's output, which gives limits on information.

Any guess gives true limits, provided that it is fitted on other trials than it is scored on.

An example (x, y) has the statistics V = y·χ(x), with mean μ and cumulant function Λ. T is the sum
of V over the sample, and W is the learner's output.
"""

import math

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.problems.statistics import Statistics
from tuiexplore.core.problems.tally import Tally

_SHARPNESS = 8.0
_TRIALS_A_WEIGHT = 8


def output_features(statistics: Statistics, tables: Array) -> Array:
    """Return the features of each output's truth table, indexed [output, kind, statistic].

    The first kind is the output's coefficients, and the second its weights after one step of
    logistic regression. Where the output is the sign of a weighted sum, the second kind is near
    those weights.
    """
    signs = 2 * tables.astype(np.float32) - 1
    chances = (statistics.positive + statistics.negative).astype(np.float32)
    coefficients = statistics.sums(signs * chances)
    weights = _unit(coefficients).astype(np.float32)
    soft = np.tanh(statistics.scores(_SHARPNESS * weights))
    curvature = np.maximum((1 - soft * soft) @ chances, 1e-9)[:, None]
    stepped = weights + statistics.sums((signs - soft) * chances) / (_SHARPNESS * curvature)
    return np.stack([coefficients, _unit(stepped)], axis=1).astype(float)


def _unit(rows: Array) -> Array:
    """Scale each row to length 1."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))


class Decoder:
    """A linear regression of T/m on the output's features."""

    def __init__(self, statistics: Statistics, features: Array, means: Array, m: int) -> None:
        self._statistics, self._m = statistics, m
        count, kinds, size = features.shape
        self._centre = features.mean(axis=0)
        inputs, wanted = features - self._centre, means - statistics.mean
        # With few trials, every statistic shares one weight for each kind of feature.
        self._shared = count < _TRIALS_A_WEIGHT * kinds * size
        if self._shared:
            inputs, wanted = inputs.transpose(0, 2, 1).reshape(-1, kinds), wanted.ravel()
        else:
            inputs = inputs.reshape(count, -1)
        # The ridge stops the fit from leaning on what only a few outputs have.
        gram = inputs.T @ inputs
        gram += (1e-4 * np.trace(gram) / len(gram) + 1e-9) * np.eye(len(gram))
        self._weights = np.linalg.solve(gram, inputs.T @ wanted)

        residuals = self._residuals(features, means)
        spread, shrunk = residuals.T @ residuals / count, min(1.0, (2 * size / count) ** 2)
        spread = (1 - shrunk) * spread + shrunk * np.diag(np.diag(spread)) + np.eye(size) / 12
        self._precision = np.linalg.inv(spread)
        self._offset = np.linalg.slogdet(2 * math.pi * spread)[1] + np.trace(self._precision) / 12

    def guess(self, features: Array) -> Array:
        """Predict T/m from each output's features, indexed [output, statistic]."""
        inputs = features - self._centre
        if self._shared:
            return np.asarray(self._statistics.mean + self._weights @ inputs)
        return np.asarray(self._statistics.mean + inputs.reshape(len(inputs), -1) @ self._weights)

    def code_lengths(self, features: Array, means: Array) -> Array:
        """Return a code length in nats for each trial's T, given its output.

        Their mean is at least H(T|W). This is Massey's cap, with a Gaussian that is fixed in
        advance.
        """
        residuals = self._residuals(features, means)
        return np.asarray(
            (self._offset + ((residuals @ self._precision) * residuals).sum(axis=1)) / 2
        )

    def _residuals(self, features: Array, means: Array) -> Array:
        """Return the errors of the guesses in counts, since a sum of ±1 moves in steps of 2."""
        return np.asarray((means - self.guess(features)) * self._m / 2)


def tests(statistics: Statistics, guesses: Array, tally: Tally) -> Columns:
    """Return values for each sample whose means are at most the ISMI and the TV stability.

    The first is Donsker and Varadhan's, for the tilt θ·V that leads to the guess. The second is the
    share of the sample that this tilt favours, less the share of the population. A third column
    holds the largest |θ·χ|.
    """
    scores, cumulants, gains = tilted_gains(statistics, guesses, tally)
    plus, minus = scores > cumulants[:, None], -scores > cumulants[:, None]
    twice = np.einsum("ij,ij->i", tally.seen + tally.signed, plus)
    twice += np.einsum("ij,ij->i", tally.seen - tally.signed, minus)
    excess = twice / (2 * tally.m) - plus @ statistics.positive - minus @ statistics.negative
    return {"ismi": gains, "tv_stability": excess, "largest score": np.abs(scores).max(axis=1)}


def tilted_gains(
    statistics: Statistics, guesses: Array, tally: Tally
) -> tuple[Array, Array, Array]:
    """Return θ·χ at every point, Λ(θ), and θ·T/m − Λ(θ), for θ = Cov(V)⁻¹(guess − μ)."""
    white = statistics.whitening
    scores = statistics.scores((guesses - statistics.mean) @ white @ white.T)
    cumulants = statistics.cumulant(scores)[0]
    return scores, cumulants, np.einsum("ij,ij->i", scores, tally.signed) / tally.m - cumulants
