"""What a wrong guess costs."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Array


class Loss(NamedTuple):
    of: Callable[[Array, Array], Array]
    """From guesses and labels, to the loss on each."""
    range: tuple[float, float] | None
    """The least and the most that it can be. None means that it is unbounded."""
    labels: Literal["signs", "classes"] | None = None
    """Set if it counts mistakes: on labels ±1, or on classes numbered from 0."""


def _mistakes(guesses: Array, labels: Array) -> Array:
    return np.asarray(guesses != labels)


def _squared_distance(guesses: Array, points: Array) -> Array:
    return np.asarray(((guesses.reshape(points.shape) - points) ** 2).sum(axis=1))


ZERO_ONE = Loss(_mistakes, (0.0, 1.0), "signs")
MANY_CLASSES = Loss(_mistakes, (0.0, 1.0), "classes")
SQUARED = Loss(_squared_distance, None)
