"""Loss functions, with their ranges."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Array


class Loss(NamedTuple):
    """A loss function, with its range and the kind of labels that it applies to."""

    of: Callable[[Array, Array], Array]
    """The function from (guesses, labels) to the loss on each example."""
    range: tuple[float, float] | None
    """The smallest and largest possible loss, or None if it is unbounded."""
    labels: Literal["signs", "classes"] | None = None
    """Set if it counts mistakes: on labels ±1, or on classes numbered from 0."""

    def spread(self, losses: Array) -> float:
        """Estimate the standard deviation of these losses.

        The result is never 0, because a standard error of 0 marks a risk as exact.
        """
        if not self.labels:
            return max(float(losses.std()), 1e-297)
        share = (np.count_nonzero(losses) + 1) / (len(losses) + 2)
        return math.sqrt(share * (1 - share))


def _mistakes(guesses: Array, labels: Array) -> Array:
    return np.asarray(guesses != labels)


def _differences(guesses: Array, labels: Array) -> Array:
    """Return guess − label, with a row for each example. A label may be a number or a vector."""
    return np.asarray(guesses.reshape(labels.shape) - labels).reshape(len(labels), -1)


def _squared(guesses: Array, labels: Array) -> Array:
    return np.asarray((_differences(guesses, labels) ** 2).sum(axis=1))


def _absolute(guesses: Array, labels: Array) -> Array:
    return np.asarray(np.abs(_differences(guesses, labels)).sum(axis=1))


ZERO_ONE = Loss(_mistakes, (0.0, 1.0), "signs")
MANY_CLASSES = Loss(_mistakes, (0.0, 1.0), "classes")
SQUARED = Loss(_squared, None)
ON_NUMBERS = {"squared": SQUARED, "absolute": Loss(_absolute, None)}
"""The losses for a label that is a number, by name."""
