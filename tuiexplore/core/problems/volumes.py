"""The volume of the part of the unit box on which two hypotheses disagree."""

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.hypotheses import Box, Constant, Halfspace, Hypothesis

Corner = tuple[float, float]
_SQUARE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


def as_box(shape: Hypothesis, n: int) -> Box | None:
    """Return the part of the unit box where a hypothesis is +1, or None if that is not a box.

    The box may be empty.
    """
    if isinstance(shape, Halfspace) and not shape.weights.any():
        shape = Constant(1.0 if shape.bias >= 0 else -1.0)
    if isinstance(shape, Halfspace) and n == 1:
        edge = -shape.bias / shape.weights
        shape = Box(edge, np.ones(1)) if shape.weights[0] > 0 else Box(np.zeros(1), edge)
    if isinstance(shape, Constant):
        return Box(np.zeros(n), np.full(n, max(shape.label, 0.0)))
    if isinstance(shape, Box):
        return Box(np.clip(shape.low, 0, 1), np.clip(shape.high, 0, 1))
    return None


def volume(low: Array, high: Array) -> float:
    """Return the volume of the box with these corners, or 0 if it is empty."""
    return float(np.maximum(high - low, 0).prod())


def disagreement(first: Hypothesis, second: Hypothesis, n: int) -> float | None:
    """Return the volume of the part of the unit box where two hypotheses differ.

    This works for boxes at any n, and for halfspaces up to n = 2. Otherwise it returns None.
    """
    one, other = as_box(first, n), as_box(second, n)
    if one and other:
        shared = volume(np.maximum(one.low, other.low), np.minimum(one.high, other.high))
        return max(volume(one.low, one.high) + volume(other.low, other.high) - 2 * shared, 0.0)
    a, b = one or first, other or second
    if n != 2 or not (isinstance(a, Box | Halfspace) and isinstance(b, Box | Halfspace)):
        return None
    inside = _clipped(_SQUARE, a)
    return max(_area(inside) + _area(_clipped(_SQUARE, b)) - 2 * _area(_clipped(inside, b)), 0.0)


def _clipped(polygon: list[Corner], shape: Box | Halfspace) -> list[Corner]:
    """Clip a polygon to where the shape is +1, by Sutherland and Hodgman's method.

    Each side of the shape keeps the points with ax + by + c ≥ 0.
    """
    if isinstance(shape, Halfspace):
        sides = [(*shape.weights.tolist(), shape.bias)]
    else:
        (left, bottom), (right, top) = shape.low.tolist(), shape.high.tolist()
        sides = [(1, 0, -left), (0, 1, -bottom), (-1, 0, right), (0, -1, top)]
    for a, b, c in sides:
        kept = []
        for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            here, there = a * x0 + b * y0 + c, a * x1 + b * y1 + c
            if here >= 0:
                kept.append((x0, y0))
            if (here >= 0) != (there >= 0):
                share = here / (here - there)
                kept.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
        polygon = kept
    return polygon


def _area(polygon: list[Corner]) -> float:
    edges = zip(polygon, polygon[1:] + polygon[:1], strict=True)
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2
