"""The perceptron on many samples at once, when there are few possible examples.

Each sample keeps the score of every possible example, in place of weights. At each step, every
sample examines a window of its examples and advances to its own next mistake. Its passes form one
loop, which ends after m examples in a row are right. Mistakes made after the limit on passes are
not counted.
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tuiexplore.core.numerics.arrays import Array

STEPS_A_ROUND = 32
_WIDEST_WINDOW = 512


def products_of(points: Array) -> Array:
    """Return the Gram matrix of these signed points, with a zero point added at the end."""
    return np.pad(points @ points.T, (0, 1)).astype(np.int16)


def errors_together(examples: Array, products: Array, passes: int) -> Array:
    """Run the perceptron on every sample, and return its mistakes as [sample, example].

    Each row of `examples` is a sample, as indices into the Gram matrix `products`.
    """
    (size, m), kinds = examples.shape, len(products)
    cap = passes * m
    # A mistake adds at most ‖(1, x)‖² to the squared length of the weights.
    highest = int(products[0, 0]) * math.sqrt(cap)
    scores = np.zeros((size, kinds), dtype=np.int16 if highest < 2**15 else np.int32)
    looped = np.hstack([examples, examples[:, :_WIDEST_WINDOW]], dtype=np.int32)
    errors, live = np.zeros((size, m), dtype=int), np.arange(size)
    seen, last_mistake = np.zeros((2, size), dtype=int)
    spacing = 8.0  # Examples for each mistake. It sets the width, and never changes the result.
    while len(live):
        places = looped[live] + kinds * np.arange(len(live), dtype=np.int32)[:, None]
        going = np.ones(len(live), dtype=bool)
        while going.mean() > 0.75:  # Until it is worth dropping the samples that have finished.
            width = min(m, _width(spacing, len(live)))
            mistakes, moved = _round(scores, products, places, seen, m, width)
            seen += moved
            counted = (mistakes > 0) & (mistakes <= cap)
            np.add.at(errors.ravel(), (m * live + (mistakes - 1) % m)[counted], 1)
            last_mistake = np.maximum(last_mistake, mistakes.max(axis=0))
            spacing = moved.sum() / (1 + np.count_nonzero(mistakes))
            going = seen < np.minimum(last_mistake + m, cap)
        live, scores, seen, last_mistake = (x[going] for x in (live, scores, seen, last_mistake))
    return errors


def _width(spacing: float, samples: int) -> int:
    """Return a step's window width, which is larger when mistakes are rare or samples are few."""
    return min(int(12 * math.sqrt(spacing * (1 + 64 / samples))), _WIDEST_WINDOW)


def _round(
    scores: Array, products: Array, places: Array, seen: Array, m: int, width: int
) -> tuple[Array, Array]:
    """Take `STEPS_A_ROUND` steps on every sample, updating `scores` in place.

    `places` has each example's index in the flattened scores, and `seen` how many examples each
    sample has been through. Return that count just after each mistake, as [step, sample] with 0 for
    a step without one, and how far each sample moved.
    """
    size, kinds = scores.shape
    rows = np.arange(size)
    score_starts, window_starts = kinds * rows, (width + 1) * rows
    # Each window ends with the zero point, which is always a mistake and changes nothing.
    windows, zero_point = sliding_window_view(places, width + 1, axis=1), score_starts + kinds - 1
    advance = np.minimum(np.arange(width + 1) + 1, width)
    firsts, at = np.empty((STEPS_A_ROUND, size), dtype=np.intp), seen.copy()
    for first in firsts:
        window = windows[rows, at % m]
        window[:, -1] = zero_point
        (scores.take(window, mode="clip") <= 0).argmax(axis=1, out=first)
        scores += products.take(window.take(window_starts + first) - score_starts, axis=0)
        at += advance[first]
    return (seen + advance[firsts].cumsum(axis=0)) * (firsts < width), at - seen
