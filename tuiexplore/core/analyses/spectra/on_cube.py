"""The Fourier spectrum of a target on the uniform cube."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from tuiexplore.core.analyses.spectra import by_degree
from tuiexplore.core.analyses.spectra.by_degree import SpectrumQuery, TargetSpectrum
from tuiexplore.core.fourier.full_spectrum import (
    FullSpectrum,
    concentration_degree,
    noise_sensitivity,
)
from tuiexplore.core.fourier.parities import ChosenParities, count_subsets
from tuiexplore.core.fourier.walsh import Walsh
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, estimate, exact, unavailable
from tuiexplore.core.results.rows import Row
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError

_LISTED, _LISTED_DEGREE, _ESTIMATED = 4096, 3, 64


def described(asked: SpectrumQuery) -> TargetSpectrum:
    """Return the target's spectrum: its summary, its coefficients and its noise sensitivity."""
    rows, spectrum = summary(asked), asked.problem.spectrum
    curve = {gamma: noise_sensitivity(spectrum.weights, gamma) for gamma in by_degree.CURVE}
    return TargetSpectrum([*rows, *_coefficients(asked, spectrum)], curve)


def summary(asked: SpectrumQuery) -> list[Row]:
    """Return the rows for the target's degrees, influences, noise sensitivity and weights.

    Raises InputError unless the cube is uniform and small enough to list.
    """
    problem = asked.problem
    if not problem.support_size:
        raise InputError(
            f"A spectrum is computed up to n = {limits.TRUTH_TABLE_DIMENSION}, not n = "
            f"{problem.n:,}. Lower n."
        )
    if problem.distribution.support_chances(problem.n) is not None:
        raise InputError(
            f"The parities are orthonormal only on the uniform cube, not on "
            f"{problem.distribution.spec}. Use p=0.5."
        )
    spectrum, where = problem.spectrum, asked.where
    sensitivity, influences = partial(noise_sensitivity, spectrum.weights), spectrum.influences
    degrees = _degrees(spectrum, asked.epsilon) | by_degree.noise_caps(asked, sensitivity)
    return [
        Row(where, "degree", exact(spectrum.degree)),
        *by_degree.degree_rows(asked, degrees, lambda k: exact(count_subsets(problem.n, k, 2**20))),
        Row(where, "total_influence", exact(influences.sum())),
        *(Row(where, "influence", exact(v), i) for i, v in enumerate(influences, 1)),
        *by_degree.noise_rows(asked, sensitivity),
        *(Row(where, "weight", exact(v), k) for k, v in enumerate(spectrum.weights)),
    ]


def _degrees(spectrum: FullSpectrum, epsilon: float) -> dict[str, Number]:
    """Return the concentration degree, and its bounds from total influence and monotonicity."""
    n, least = spectrum.n, concentration_degree(spectrum.weights, epsilon)
    majority = n * math.comb(n - 1, (n - 1) // 2) / 2 ** (n - 1)
    monotone = exact(majority / epsilon)
    return {
        "concentration_degree": exact(least or 0),
        "concentration_degree.influence": exact(spectrum.influences.sum() / epsilon),
        "concentration_degree.monotone": monotone
        if spectrum.is_monotone
        else unavailable("assumption", "needs a monotone target"),
    }


def _coefficients(asked: SpectrumQuery, spectrum: FullSpectrum) -> Iterator[Row]:
    """Yield the true coefficients, largest first, and then estimates from a single sample."""
    problem, m, order = asked.problem, asked.m, spectrum.heaviest
    kept = (np.arange(len(order)) < _LISTED) | (spectrum.sizes[order] <= _LISTED_DEGREE)
    listed = ChosenParities(problem.n, order[kept])
    note = f"the {_LISTED:,} largest, and all of degree up to {_LISTED_DEGREE}, are listed"
    for index, value in enumerate(spectrum.coefficients[listed.masks]):
        number = exact(value, None if kept.all() else note)
        yield Row(asked.where, "coefficient", number, listed.subset(index))
    signed = Tally.draw(problem, m, 1, asked.rng).signed.astype(float)
    for index, total in enumerate(Walsh(problem.n, listed.masks[:_ESTIMATED]).analyse(signed)[0]):
        share = intervals.proportion(round((m + total) / 2), m, 0.95)
        low, high = ((2 * end - 1) / problem.rho for end in share.span)
        number = estimate(total / m / problem.rho, low, high, m, by_degree.ONE_SAMPLE)
        yield Row(asked.sampled, "coefficient", number, listed.subset(index))
