"""The exact law of a trial, where a learner has it in closed form. Tail claims read it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tuiexplore.core.learners.closed_forms import RiskLaw
from tuiexplore.core.learners.learner import BLOCK_CELLS
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.measured_errors import risk_range
from tuiexplore.core.measure.sampled.tabling import trial_table, with_certificates, with_differences
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.results.quantities import EACH_TRIAL
from tuiexplore.core.results.trial_table import TrialColumn, TrialTable

_FIRST_EDGES = np.append(0, np.geomspace(1e-12, 745, 256))
"""Edges of the initial intervals of t, where exp(−t) is the chance of a larger risk.

Beyond the last edge, that chance underflows.
"""
_PARTS = 128


@dataclass(frozen=True)
class KnownLaw(Task):
    """A task that tabulates the learner's closed-form law of a trial. It gives no rows."""

    kind = "law"

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if effort.exact_limit and point.law:
            yield cls(point, 1)

    @property
    def gives(self) -> tuple[str, ...]:
        return ()

    def serves(self, ids: Collection[str]) -> bool:
        return EACH_TRIAL in ids

    @property
    def fits_per_draw(self) -> float:
        return 0

    @cached_property
    def size(self) -> float:
        return BLOCK_CELLS

    def cut(self, columns: Columns) -> Columns:
        return columns

    def draw(self, size: int, streams: Streams) -> Columns:
        law = self.point.law
        return law() if callable(law) else {"starts": _FIRST_EDGES[:-1], "ends": _FIRST_EDGES[1:]}

    def table(self, columns: Columns) -> TrialTable:
        if isinstance(law := self.point.law, RiskLaw):
            return _interval_table(self.point, law, columns["starts"], columns["ends"])
        return trial_table(self.point, columns)


def _interval_table(point: Point, law: RiskLaw, starts: Array, ends: Array) -> TrialTable:
    """Tabulate a continuous law, with a row for each interval of t."""
    limits = law.risk_at(starts), law.risk_at(ends)
    risk = TrialColumn(lambda: limits[0], risk_range(point), lambda level: limits)
    columns = with_differences(point, risk, TrialColumn.of(np.zeros(len(starts)), (0, 1)))
    chances = np.exp(-starts) * -np.expm1(starts - ends)

    def split(marked: Array) -> TrialTable:
        edges = np.linspace(starts[marked], ends[marked], _PARTS + 1, axis=1)
        return _interval_table(point, law, edges[:, :-1].ravel(), edges[:, 1:].ravel())

    return replace(with_certificates(point, columns, None, len(starts), chances), split=split)
