"""Estimates with intervals, from independent trials."""

import math
from collections.abc import Callable

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array, chunks
from tuiexplore.core.numerics.grouping import grouped
from tuiexplore.core.results.numbers import Number, estimate, unavailable

_FEW_EVENTS = 100
_FEWEST_FOR_NORMAL = 28
_FAR_TAIL = 0.99
_ROUNDING = 1e-14


def unseen_chance(trials: int, level: float) -> float:
    """Return an upper confidence limit on the probability of an event that no trial showed.

    At the 95% level it is about 3/trials.
    """
    return -math.expm1(math.log1p(-level) / trials)


def mean(values: Array, level: float, least: float = 0.0, most: float = 1.0) -> Number:
    """Estimate the mean of values that lie between `least` and `most`.

    The interval is Student's, widened where that is unreliable: for constant values, for rare
    events, and for skewness at very high levels.
    """
    trials, lowest, highest = len(values), float(values.min()), float(values.max())
    rounding = _ROUNDING * max(abs(lowest), abs(highest), min(most - least, 1))
    if highest - lowest <= rounding:
        share = unseen_chance(trials, level)
        low, high = lowest - share * (lowest - least), highest + share * (most - highest)
        return estimate(lowest, low, high, trials)
    centre = float(values.mean())
    student = float(scipy.special.stdtrit(trials - 1, (1 + level) / 2))
    squares = _total(values, lambda part: (part - centre) ** 2)
    half = student * math.sqrt(squares / (trials - 1) / trials)
    low, high = centre - half, centre + half
    if level > _FAR_TAIL:  # Skewness matters here. Widen one side by Edgeworth's first term.
        spread = math.sqrt(squares / trials)
        skewness = _total(values, lambda part: ((part - centre) / spread) ** 3) / trials
        shift = half / student * skewness * (2 * student**2 + 1) / (6 * math.sqrt(trials))
        low, high = low + min(shift, 0), high + max(shift, 0)
    # Where nearly all trials agree, the mean is a count of rare events, and Student's interval
    # is too short on their side. Allow for as many more as could have gone unseen. Each is
    # larger than all k that were seen with probability 1/(k+1), and may then reach the limit.
    usual = float(np.median(values[: 2 * _FEW_EVENTS + 1]))
    events = _total(values, lambda part: np.abs(part - usual) > rounding)
    if events < min(_FEW_EVENTS, trials / 2):
        low -= unseen_chance(trials, level) * (usual - lowest + (lowest - least) / (events + 1))
        high += unseen_chance(trials, level) * (highest - usual + (most - highest) / (events + 1))
    if events < trials / 2 and least >= 0:  # A rare trial at `least` may have gone unseen.
        low = min(low, centre - half - unseen_chance(trials, level) * (usual - least))
    return estimate(centre, max(low, least), min(high, most), trials)


def _total(values: Array, term: Callable[[Array], Array]) -> float:
    """Return the sum of `term` over the values, in chunks to avoid a second long array."""
    return sum(float(term(values[rows]).sum()) for rows in chunks(len(values), 1))


def unbounded_mean(values: Array, level: float, scale: float = 0.0) -> Number | None:
    """Estimate the mean of values with no known limits, or return None if it may not be normal.

    No sample can rule out a tail too rare to have been seen. Values that differ only by rounding,
    relative to their own size or to `scale`, are treated as constant.
    """
    if not math.isfinite(float(values.std())):
        return None
    lowest, highest = float(values.min()), float(values.max())
    if highest - lowest <= 100 * _ROUNDING * max(abs(highest), scale):
        has_enough = len(values) >= _FEWEST_FOR_NORMAL
        return estimate(float(values.mean()), lowest, highest, len(values)) if has_enough else None
    if not _is_nearly_normal(values):
        return None
    width = float(np.ptp(values))
    return mean(values, level, float(values.min()) - width, float(values.max()) + width)


def long_tailed_mean(values: Array, level: float, least: float, most: float) -> Number:
    """Estimate the mean of bounded values, of which a few may hold most of the variance.

    In that case the interval is widened to allow for one more draw that reaches a limit.
    """
    interval = mean(values, level, least, most)
    if _is_nearly_normal(values):
        return interval
    share, (low, high) = unseen_chance(len(values), level), interval.span
    return interval._replace(low=low - share * (low - least), high=high + share * (most - high))


def _is_nearly_normal(values: Array) -> bool:
    """Return whether the mean of these values is nearly normal.

    The test is Cochran's rule, as Sugden, Smith and Jones (2000) give it. The third absolute
    moment, which is 1.6 for a normal, also detects two heavy tails whose skewness cancels.
    """
    trials, centre = len(values), float(values.mean())
    if not (spread := math.sqrt(_total(values, lambda part: (part - centre) ** 2) / trials)):
        return True
    signed = _total(values, lambda part: ((part - centre) / spread) ** 3) / trials
    absolute = _total(values, lambda part: np.abs((part - centre) / spread) ** 3) / trials
    return trials >= _FEWEST_FOR_NORMAL + 25 * max(abs(signed), absolute - 1.6) ** 2


def skewed_mean(values: Array, level: float, most: float) -> Number:
    """Estimate the mean of values from 0 to `most`, which rare unseen draws may dominate.

    The upper limit allows for such draws if the standard deviation is over half the mean.
    """
    interval = mean(values, level, 0, most := max(most, float(values.max())))
    if values.std() <= values.mean() / 2:
        return interval
    return interval._replace(
        high=min(interval.span[1] + unseen_chance(len(values), level) * most, most)
    )


def proportion(events: int, trials: int, level: float) -> Number:
    """Estimate a probability from a count of events, with the Clopper–Pearson interval."""
    tail, inverse = (1 - level) / 2, scipy.special.betaincinv
    low = float(inverse(events, trials - events + 1, tail)) if events else 0.0
    high = float(inverse(events + 1, trials - events, 1 - tail)) if events < trials else 1.0
    return estimate(events / trials, low, high, trials)


def trials_for_quantile(delta: float, level: float) -> float:
    """Return the number of trials that an interval for the (1−δ)-quantile needs.

    With fewer, even the most extreme trial is not a confidence limit for it.
    """
    return math.log((1 - level) / 2) / math.log1p(-max(min(delta, 1 - delta), 1e-300))


def quantile_or_reason(
    values: Array, delta: float, level: float, ends: tuple[float, float]
) -> Number:
    """Estimate the (1−δ)-quantile of values between `ends`, or say that it needs more trials."""
    if len(values) < (needed := trials_for_quantile(delta, level)):
        count = f"{math.ceil(needed):,}" if needed < 1e12 else f"{needed:.1e}"
        which = "a median" if delta == 0.5 else f"δ = {delta:g}"
        return unavailable("few_trials", f"{which} needs at least {count} trials")
    lowest, highest = float(values.min()), float(values.max())
    least = min(ends[0], lowest) if math.isfinite(ends[0]) else lowest
    most = max(ends[1], highest) if math.isfinite(ends[1]) else highest
    return upper_quantile(values, delta, level, least, most)


def exact_quantile(values: Array, chances: Array, delta: float) -> float:
    """Return the least value that is exceeded with probability at most δ."""
    distinct, mass = grouped(values, chances)
    above = np.append(mass[:0:-1].cumsum()[::-1], 0.0)
    return float(distinct[np.argmax(above <= delta * (1 + 1e-10))])


def upper_quantile(
    values: Array, delta: float, level: float, least: float = 0.0, most: float = 1.0
) -> Number:
    """Estimate the (1−δ)-quantile, with an interval between two order statistics.

    There must be at least `trials_for_quantile` values.
    """
    low, value, high = order_limits(values, delta, level)
    if low == high:
        share = unseen_chance(len(values), level)
        low, high = low - share * (low - least), high + share * (most - high)
    return estimate(value, low, high, len(values))


def order_limits(values: Array, delta: float, level: float) -> tuple[float, float, float]:
    """Return three order statistics for the (1−δ)-quantile: lower limit, estimate, upper limit."""
    trials, tail = len(values), (1 - level) / 2
    # The number of trials below the quantile is Bin(trials, 1−δ).
    first, last = (_binomial_quantile(q, trials, 1 - delta) for q in (tail, 1 - tail))
    middle = math.ceil(trials * (1 - delta) - 1e-9)
    ranks = np.clip([first, middle, last + 1], 1, trials) - 1
    low, value, high = map(float, np.partition(values, ranks)[ranks])
    return low, value, high


def _binomial_quantile(q: float, trials: int, chance: float) -> int:
    """Return the least k with P(Bin(trials, chance) ≤ k) ≥ q."""
    low, high = 0, trials
    while low < high:
        k = (low + high) // 2
        reached = scipy.special.betainc(trials - k, k + 1, 1 - chance) >= q
        low, high = (low, k) if reached else (k + 1, high)
    return low
