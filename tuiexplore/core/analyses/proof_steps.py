"""Which step of a chain of inequalities loses the most."""

import itertools
from collections.abc import Sequence

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report


def worst_link(report: Report, where: Where, ids: Sequence[str]) -> tuple[str, str] | None:
    """Each id is at most the next. Those that have no value, or may be zero, are passed over."""
    numbers = {id: report.number(where, id).size() for id in ids}
    sizes = {id: number.value or 0 for id, number in numbers.items() if number.differs_from_zero}
    return max(itertools.pairwise(sizes), key=lambda p: sizes[p[1]] / sizes[p[0]], default=None)
