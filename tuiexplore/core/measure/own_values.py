"""The rows that a user's learner adds to its trials: its own values, and its posterior's."""

import numpy as np

from tuiexplore.core.learners.learner import OF_POSTERIOR, OWN_VALUE
from tuiexplore.core.measure.certifying import ids_of, needing, posterior_numbers
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics import intervals
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.results.numbers import Number, estimate, unavailable
from tuiexplore.core.results.own_names import OWN_NAMES
from tuiexplore.core.results.reasons import REASONS


def possible_ids() -> tuple[str, ...]:
    return (
        "mi.kl",
        *ids_of(needing("divergence")),
        "mistakes",
        "compression_size",
        *OWN_NAMES.values,
    )


def own_numbers(columns: Columns, point: Point, level: float) -> dict[str, Number]:
    def under(prefix: str) -> Columns:
        return {k.removeprefix(prefix): v for k, v in columns.items() if k.startswith(prefix)}

    numbers = {name: _mean(values, level) for name, values in sorted(under(OWN_VALUE).items())}
    if (posterior := under(OF_POSTERIOR)) and not np.isnan(posterior["divergence"]).any():
        numbers |= posterior_numbers(point, posterior, level, posterior["most divergence"].max())
    return numbers


def _mean(values: Array, level: float) -> Number:
    """With no limits known, a draw that was not seen may be as far out again as those that were."""
    if lacking := np.count_nonzero(~(np.abs(values) < 1e100)):
        why = f"{lacking:,} of {len(values):,} trials gave no finite number for it"
        return unavailable("own_value", why)
    if len(values) < 2:
        return unavailable("own_value", "needs at least 2 trials")
    lowest, highest = float(values.min()), float(values.max())
    reach = highest - lowest or abs(highest) or 1
    least = max(lowest - reach, 0) if lowest >= 0 else lowest - reach
    interval = intervals.long_tailed_mean(values, level, least, highest + reach)
    return estimate(*interval).noted(REASONS["own_value"], "own_value")
