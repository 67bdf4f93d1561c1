"""Hypotheses: functions from points to guesses, which are mostly ±1. A target is one too."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from tuiexplore.core.fourier.parities import Basis
from tuiexplore.core.numerics.arrays import Array, sgn, tie_tolerance
from tuiexplore.core.specs.errors import RefusedFitError


class Hypothesis(ABC):
    """Base class of the functions that learners output. Calling one calls `predict`."""

    @abstractmethod
    def predict(self, x: Array) -> Array:
        """Return a prediction for each row of `x`."""

    def __call__(self, x: Array) -> Array:
        return self.predict(x)

    def cosines(self, x: Array) -> Array:
        """Return w·x / ‖w‖‖x‖ for the features x of each point, if the hypothesis is sgn(w·x).

        Any other hypothesis raises RefusedFitError.
        """
        raise RefusedFitError(
            "it needs margins, so a learner that states halfspace must output a Halfspace"
        )

    def fingerprint(self) -> Hashable | None:
        """Return a key that is equal exactly for equal functions on a continuous domain.

        None means that no such key is known.
        """
        return None


@dataclass(frozen=True)
class Constant(Hypothesis):
    """The hypothesis that predicts one label everywhere."""

    label: float

    def predict(self, x: Array) -> Array:
        return np.full(len(x), self.label)

    def cosines(self, x: Array) -> Array:
        return Halfspace(np.zeros(x.shape[1]), self.label).cosines(x)

    def fingerprint(self) -> float:
        return self.label


@dataclass(frozen=True, eq=False)
class Rule(Hypothesis):
    """An arbitrary function, with no structure from which to get its risk in closed form."""

    function: Callable[[Array], Array]

    def predict(self, x: Array) -> Array:
        return self.function(x)


@dataclass(frozen=True, eq=False)
class Halfspace(Hypothesis):
    """The linear classifier sgn(w·x + bias)."""

    weights: Array
    bias: float = 0.0
    has_offset: bool = True
    """False if the learner never uses a bias, so that the features are x and not (1, x)."""

    def predict(self, x: Array) -> Array:
        tolerance = float(tie_tolerance(np.append(self.weights, self.bias)))
        return sgn(x @ self.weights + self.bias, tolerance)

    def cosines(self, x: Array) -> Array:
        lengths = np.sqrt(np.einsum("ij,ij->i", x, x, dtype=float) + self.has_offset)
        lengths *= np.linalg.norm(np.append(self.weights, self.bias))
        return np.asarray((x @ self.weights + self.bias) / np.maximum(lengths, 1e-300))

    def fingerprint(self) -> bytes:
        both = np.append(self.weights, self.bias)
        return bytes(((both / (np.linalg.norm(both) or 1)).round(11) + 0.0).tobytes())


@dataclass(frozen=True, eq=False)
class Box(Hypothesis):
    """The classifier that is +1 where low ≤ x ≤ high in every coordinate."""

    low: Array
    high: Array

    def predict(self, x: Array) -> Array:
        return np.where(((self.low <= x) & (x <= self.high)).all(axis=1), 1.0, -1.0)

    def fingerprint(self) -> bytes:
        return self.low.tobytes() + self.high.tobytes()


@dataclass(frozen=True, eq=False)
class Polynomial(Hypothesis):
    """The classifier sgn Σ w_S χ_S(x) on the cube.

    Integer weights decide ties exactly, so they need no tolerance.
    """

    basis: Basis
    weights: Array
    tolerance: float = 0.0

    def predict(self, x: Array) -> Array:
        return sgn(self.basis.evaluate(self.weights, x), self.tolerance)

    def cosines(self, x: Array) -> Array:
        """Return the cosines, taking the N parities of the basis as the features."""
        weights = self.weights.astype(float)
        length = float(np.linalg.norm(weights)) * len(weights) ** 0.5 or 1
        return np.asarray(self.basis.evaluate(weights, x) / length)


@dataclass(frozen=True, eq=False)
class LinearFunction(Hypothesis):
    """The predictor w·x of a real label."""

    weights: Array

    def predict(self, x: Array) -> Array:
        return np.asarray(x @ self.weights)


@dataclass(frozen=True, eq=False)
class Estimate(Hypothesis):
    """An estimate of a mean: one vector, which is the prediction for every example."""

    vector: Array

    def predict(self, x: Array) -> Array:
        return np.broadcast_to(self.vector, (len(x), len(self.vector)))

    def fingerprint(self) -> bytes:
        return self.vector.tobytes()
