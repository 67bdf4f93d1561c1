"""Hypotheses: functions from points to guesses, which are mostly ±1. A target is one too."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from tuiexplore.core.fourier.parities import Basis
from tuiexplore.core.numerics.arrays import Array, sgn, tie_tolerance


class Hypothesis(ABC):
    @abstractmethod
    def predict(self, x: Array) -> Array:
        """A guess for each row of `x`."""

    def fingerprint(self) -> Hashable | None:
        """Equal just for equal functions on a continuous domain. None if that cannot be told."""
        return None


@dataclass(frozen=True)
class Constant(Hypothesis):
    label: float

    def predict(self, x: Array) -> Array:
        return np.full(len(x), self.label)

    def fingerprint(self) -> float:
        return self.label


@dataclass(frozen=True, eq=False)
class Rule(Hypothesis):
    """A function with no shape that a distribution could use to score it."""

    function: Callable[[Array], Array]

    def predict(self, x: Array) -> Array:
        return self.function(x)


@dataclass(frozen=True, eq=False)
class Halfspace(Hypothesis):
    """sgn(w·x + bias)."""

    weights: Array
    bias: float = 0.0

    def predict(self, x: Array) -> Array:
        tolerance = float(tie_tolerance(np.append(self.weights, self.bias)))
        return sgn(x @ self.weights + self.bias, tolerance)

    def cosines(self, x: Array, with_offset: bool = True) -> Array:
        """Of the angle between (bias, w) and each (1, x); or between w and each x."""
        lengths = np.sqrt(np.einsum("ij,ij->i", x, x, dtype=float) + with_offset)
        lengths *= np.linalg.norm(np.append(self.weights, self.bias))
        return np.asarray((x @ self.weights + self.bias) / np.maximum(lengths, 1e-300))

    def fingerprint(self) -> bytes:
        both = np.append(self.weights, self.bias)
        return bytes(((both / (np.linalg.norm(both) or 1)).round(11) + 0.0).tobytes())


@dataclass(frozen=True, eq=False)
class Box(Hypothesis):
    """+1 where low ≤ x ≤ high in every coordinate."""

    low: Array
    high: Array

    def predict(self, x: Array) -> Array:
        return np.where(((self.low <= x) & (x <= self.high)).all(axis=1), 1.0, -1.0)

    def fingerprint(self) -> bytes:
        return self.low.tobytes() + self.high.tobytes()


@dataclass(frozen=True, eq=False)
class Polynomial(Hypothesis):
    """sgn Σ w_S χ_S(x) on the cube. Whole weights decide ties exactly, with no tolerance."""

    basis: Basis
    weights: Array
    tolerance: float = 0.0

    def predict(self, x: Array) -> Array:
        return sgn(self.basis.evaluate(self.weights, x), self.tolerance)


@dataclass(frozen=True, eq=False)
class Estimate(Hypothesis):
    """One vector, as the guess at every example."""

    vector: Array

    def predict(self, x: Array) -> Array:
        return np.broadcast_to(self.vector, (len(x), len(self.vector)))

    def fingerprint(self) -> bytes:
        return self.vector.tobytes()
