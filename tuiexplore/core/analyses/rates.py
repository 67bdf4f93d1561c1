"""The slopes of a sweep, with a caveat on those that a random target moves."""

from collections.abc import Iterator

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.problems import TARGETS
from tuiexplore.core.results.indices import SlopeOf
from tuiexplore.core.results.rows import Row
from tuiexplore.core.results.slopes import slope_rows

_RANDOM_TARGET = (
    "each n has its own random target, which moves the slope more than the interval shows, so "
    "compare seeds or use a fixed target"
)


def rate_rows(rows: list[Row]) -> Iterator[Row]:
    """Yield the slopes of these rows, with a caveat on those in n that a random target moves."""
    for row in slope_rows(rows):
        assert isinstance(row.at, SlopeOf) and row.where.target
        drawn = row.at.axis == "n" and TARGETS.by_name[row.where.target.name].random
        if drawn and row.number.value is not None and not _ignores_target(row.at.id):
            row = row._replace(number=row.number.noted(_RANDOM_TARGET, "random_target"))
        yield row


def _ignores_target(id: str) -> bool:
    """Return whether the row is a bound whose value does not depend on the target."""
    if id not in BOUNDS or id.endswith(".statistic"):
        return False
    if {"spectrum", "tail_weight"} & set(BOUNDS[id].facts):
        return False
    return all(map(_ignores_target, BOUNDS[id].reads.values()))
