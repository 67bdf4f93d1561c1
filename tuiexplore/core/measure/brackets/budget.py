"""Which bracket tasks a point gets, and how many draws each makes.

The counts follow from the number of trials and from cost formulas, never from a clock.
"""

import math
from collections.abc import Iterator

from tuiexplore.core.measure.brackets.decoding import BATCHES, Decoding, reads_own_statistic
from tuiexplore.core.measure.brackets.pairs import LEAST_SUPERSAMPLES, Pairs
from tuiexplore.core.measure.brackets.posterior_law import PosteriorLaw
from tuiexplore.core.measure.brackets.strata import Stratum, conjugate_nanoseconds
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.supersamples import by_counts, selector_nanoseconds
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.problems.losses import ZERO_ONE
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.specs import limits

_TASK_NANOSECONDS = 1.5e8
_COUNTED_TRIALS = 2000
_LEAST_STRATUM_DRAWS = _FEWEST_SELECTORS = 16


def _affordable(point: Point, nanoseconds: float, trials: int, m: int) -> int:
    """How many things of this cost fit in a moment, or in more where the trials are slow.

    The time grows as the root of that of the first trials, so it is at most a quarter of theirs.
    """
    spent = min(trials, _COUNTED_TRIALS) * point.learner.cost(point.problem, m).nanoseconds
    share = math.sqrt(spent * _TASK_NANOSECONDS) / 2
    return int(max(_TASK_NANOSECONDS, share) / nanoseconds)


def output_tasks(point: Point, trials: int) -> Iterator[Task]:
    if trials >= limits.BRACKET_TRIALS and point.learner.file:
        yield PosteriorLaw(point, 1, min(trials, _COUNTED_TRIALS) // BATCHES)
    few = point.n < limits.COVARIANCE_COEFFICIENTS
    if trials < limits.BRACKET_TRIALS or not (point.problem.support_size and few):
        return
    fits = 2 * _affordable(point, Decoding(point, 1, 1).nanoseconds / BATCHES, trials, point.m)
    fits = min(fits, 2 * trials if by_counts(point) else trials, 2048)
    yield Decoding(point, 1, max(fits // BATCHES, 4))
    if reads_own_statistic(point):
        draws = min(_affordable(point, 2 * conjugate_nanoseconds(point), trials, 1), trials, 256)
        for power in range(point.m.bit_length() if draws >= _LEAST_STRATUM_DRAWS else 1):
            # Far out the terms are nearly quadratic, and the control leaves little noise.
            share = draws if power < 5 else draws // 4
            yield Stratum(point, 1, 1 << power, max(share, _LEAST_STRATUM_DRAWS))


def pair_obstacle(point: Point, trials: int) -> Number | None:
    if point.problem.loss != ZERO_ONE:
        return unavailable("foreign", "needs predictions of ±1")
    name, cells = ("m", point.m) if by_counts(point) else ("m·n", point.m * point.n)
    if cells > (most := limits.SUPERSAMPLE_CELLS):
        return unavailable("too_large", f"needs a smaller problem: {name} is above {most:,}")
    if trials < limits.BRACKET_TRIALS:
        reason = f"needs at least {limits.BRACKET_TRIALS} trials"
        return unavailable("few_trials" if trials else "no_trials", reason)
    return None


def pair_task(point: Point, trials: int) -> Task:
    each = 1.5 * selector_nanoseconds(point, _FEWEST_SELECTORS) + 2000
    fits = _affordable(point, each, trials, point.m)
    fits = min(fits, 32 * trials if by_counts(point) else 2 * trials, 2**15)
    selectors = min(max(fits // (16 * 4) * 4, _FEWEST_SELECTORS), 128)
    return Pairs(point, max(fits // selectors, LEAST_SUPERSAMPLES), selectors)
