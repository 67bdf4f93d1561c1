"""What a wrong guess costs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Array


class Loss(NamedTuple):
    of: Callable[[Array, Array], Array]
    """From guesses and labels, to the loss on each."""
    range: tuple[float, float] | None
    """The least and the most that it can be. None means that it is unbounded."""


def _mistakes(guesses: Array, labels: Array) -> Array:
    return np.asarray(guesses != labels)


ZERO_ONE = Loss(_mistakes, (0.0, 1.0))
"""On labels ±1."""
