"""Rows that describe a point's target or class. They are made only when a claim reads them."""

import math
from collections.abc import Collection, Iterator

from tuiexplore.core.analyses.claims.reading.names import SPECTRAL
from tuiexplore.core.analyses.spectra import target_summary
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.numbers import NotApplicable, exact, infinite, unavailable
from tuiexplore.core.results.rows import Row
from tuiexplore.core.specs.errors import InputError

DESCRIBED = frozenset((*SPECTRAL, "weight", "influence", "size"))
_ON_CUBE_ONLY = "it is defined on the cube"


def described_rows(point: Point, ids: Collection[str]) -> Iterator[Row]:
    if "size" in ids and not isinstance(log := point.facts.log_class_size, NotApplicable):
        size = exact(round(math.exp(log))) if log < 700 else infinite("overflow")
        yield Row(point.where, "size", size)
    if not (spectral := DESCRIBED & {*ids} - {"size"}):
        return
    try:
        rows, why = [row for row in target_summary(point) if row.id in spectral], _ON_CUBE_ONLY
    except InputError as error:
        rows, why = [], str(error).rstrip(".")
    yield from (row._replace(where=point.where) for row in rows)
    for id in sorted(spectral - {row.id for row in rows}):
        yield Row(point.where, id, unavailable("assumption", why))
