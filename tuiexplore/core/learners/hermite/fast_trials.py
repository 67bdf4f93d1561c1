"""Trials of the halfspace along the mean of y·x, on Gaussian points, in O(m) time at any n.

Each y·x splits into its component `along` the target and a standard normal part orthogonal to it.
Of the orthogonal parts, only the length of their sum and each one's `projection` on that sum
matter.
"""

import math

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array, Columns, Rng, count_true
from tuiexplore.core.problems.distributions.gaussian import between_halfspaces
from tuiexplore.core.problems.problem import Problem


def offset_of(mean_label: Array | float, rho: float) -> Array:
    """Return the bias of the halfspace whose noisy labels have this mean.

    It is infinite where only a constant function could give that mean.
    """
    return np.asarray(scipy.special.ndtri(np.clip((1 + mean_label / rho) / 2, 0, 1).round(12)))


def normal_pairs(shape: tuple[int, int], rng: Rng) -> tuple[Array, Array]:
    """Return independent arrays of half-normals and standard normals, in single precision.

    It uses the Box–Muller method with 64 random bits for each pair. NumPy vectorises the functions
    involved in single precision. The half-normal comes from the sine, which keeps its relative
    precision near 0, where the training errors are.
    """
    bits = rng.bit_generator.random_raw(math.prod(shape)).view(np.int32).reshape(2, *shape)
    radius, angle = bits[0].view(np.uint32).astype(np.float32), bits[1].astype(np.float32)
    del bits
    radius += 0.5
    radius *= 2.0**-32
    np.log(radius, out=radius)
    radius *= -2
    np.sqrt(radius, out=radius)
    angle *= math.pi * 2.0**-32
    half = np.sin(angle)
    half *= radius
    normal = np.cos(angle, out=angle)
    normal *= np.copysign(radius, half, out=radius)
    return np.abs(half, out=half), normal


def trials(problem: Problem, bias: float, m: int, size: int, rng: Rng) -> Columns:
    """Return the risk and training error of `size` trials, for a target with this bias."""
    along, projection = normal_pairs((size, m), rng)
    # The examples are exchangeable, so those with flipped labels may as well come first.
    signs: Array | None = None
    if problem.noise:
        signs = np.arange(m, dtype=np.int32) < rng.binomial(m, problem.noise, (size, 1))
        signs = 1 - 2 * signs.view(np.int8)
    if bias:
        along *= 1 - 2 * rng.integers(2, size=(size, m), dtype=np.int8)
        labels = 2 * (along >= -bias).view(np.int8) - 1
        signs = labels if signs is None else labels * signs
    if signs is not None:
        along *= signs
    total = along.sum(axis=1, keepdims=True).astype(float)
    across = np.sqrt(2 * m * rng.standard_gamma((problem.n - 1) / 2, (size, 1)))
    length = np.maximum(np.hypot(total, across), 1e-300)
    level = across / length * (projection.mean(axis=1, keepdims=True) - across / m)
    along *= (total / length).astype(np.float32)
    projection *= (across / length).astype(np.float32)
    along += projection
    wrong = np.arctan2(across, total) / math.pi
    if bias:
        assert signs is not None
        offset = offset_of(signs.mean(axis=1, keepdims=True), problem.rho)
        along += np.multiply(signs, offset.astype(np.float32), out=projection)
        constant = np.isinf(offset)
        wrong = between_halfspaces(wrong * math.pi, np.where(constant, 0, offset), bias)
        wrong = np.where(constant, scipy.special.ndtr(-np.sign(offset) * bias), wrong)
    return {
        "risk": problem.noise + problem.rho * wrong[:, 0],
        "train": count_true(along < level.astype(np.float32)) / m,
    }
