"""The rows that describe a target: its spectrum, and what follows from it."""

from collections.abc import Sequence
from typing import Any

from tuiexplore.core.analyses.spectra import on_cube, on_gaussian
from tuiexplore.core.analyses.spectra.by_degree import SpectrumQuery, TargetSpectrum
from tuiexplore.core.learners.counts_learner import CountsLearner
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import chunks, joined
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import TARGETS
from tuiexplore.core.problems.targets.shapes import HalfspaceTarget
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range
from tuiexplore.core.specs.spec import split

SPECTRUM_SETTINGS = ("distribution", "target", "n", "m", "epsilon", "noise", "seed")
_LEAST_EPSILON = 1e-12  # Below this, the weight left over is lost in rounding.
_MOST_SPECTRA = 50
_SCATTER_TRIALS, _SCATTER_CELLS = 400, 10**8


def target_spectrum(point: Point, gammas: Sequence[float]) -> TargetSpectrum:
    """Return the spectrum of a point's target, with noise sensitivity at each of `gammas`.

    The point's learner plays no part.
    """
    described = on_cube.described if is_on_cube(point) else on_gaussian.described
    return described(SpectrumQuery(point.problem, point.m, point.epsilon, gammas))


def target_summary(point: Point) -> list[Row]:
    """Return the rows of the spectrum that need no sample, without listing the coefficients."""
    summary = on_cube.summary if is_on_cube(point) else on_gaussian.summary
    return summary(SpectrumQuery(point.problem, point.m, point.epsilon, ()))


def is_on_cube(point: Point) -> bool:
    """Return True for a target on the cube, and False for a halfspace on Gaussian points.

    Raises InputError for any other problem, or if ε is too small.
    """
    problem = point.problem
    on_halfspace = problem.has(Trait.GAUSSIAN) and isinstance(problem.target, HalfspaceTarget)
    if not (problem.has(Trait.SIGNS) or on_halfspace):
        raise InputError(
            "A spectrum needs the distribution cube or gaussian, and on gaussian a halfspace. "
            f"This is {problem.target.name} on {problem.distribution.name}."
        )
    if point.epsilon < _LEAST_EPSILON:
        raise InputError(f"A spectrum needs ε of at least 1e-12, not {point.epsilon:g}.")
    return not on_halfspace


def spectrum_experiment(**settings: Any) -> Experiment:
    """Return an experiment with no trials, whose points are those whose spectra are wanted.

    The default distribution is that of the first target.
    """
    named = TARGETS.by_name.get(split(settings.get("target", [""])[0])[0])
    defaults: dict[str, Any] = {
        "m": 100,
        "distribution": named.default_distribution if named else "cube",
    }
    experiment = Experiment(**defaults | settings, learner="constant", trials=0)
    if len(experiment.points) > _MOST_SPECTRA:
        raise InputError(f"These lists ask for more than {_MOST_SPECTRA} spectra. Shorten one.")
    return experiment


def spectra_report(experiment: Experiment, gamma: object) -> tuple[Report, list[TargetSpectrum]]:
    """Return the report of `fourier`, and each point's spectrum, which holds more than rows."""
    gammas = Range("gamma", 0, 0.5, open_low=True).many(gamma)
    spectra = [target_spectrum(point, gammas) for point in experiment.points]
    about = {name: experiment.resolved()[name] for name in SPECTRUM_SETTINGS}
    rows = list(dict.fromkeys(row for each in spectra for row in each.rows))
    return Report(about | {"gamma": list(gammas)}, rows, command="fourier"), spectra


def spectrum_with_trials(point: Point, gammas: Sequence[float]) -> TargetSpectrum:
    """Return the target's spectrum, with the errors of some trials for a scatter plot.

    The trials are run only for a `CountsLearner`, and only if they are cheap enough.
    """
    found, learner, problem = target_spectrum(point, gammas), point.learner, point.problem
    trials = min(_SCATTER_TRIALS, _SCATTER_CELLS // point.trial_cells)
    if not isinstance(learner, CountsLearner) or trials < _SCATTER_TRIALS // 20:
        return found
    streams = Streams.of(problem.seed, f"scatter|{point.identity}")
    sizes = (rows.stop - rows.start for rows in chunks(trials, point.trial_cells))
    drawn = joined([learner.simulate(problem, point.m, size, streams) for size in sizes])
    return found._replace(
        errors=(drawn["chow_error"], (drawn["risk"] - problem.noise) / problem.rho)
    )
