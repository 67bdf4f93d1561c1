"""A result's rows as a wide pandas table."""

import math
from typing import Any

from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.results.indices import CERTIFICATE_ROWS, index_text
from tuiexplore.core.results.numbers import Number, best
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import unknown

_PLACE = (*PARTS, "n", "m", "epsilon", "delta", "noise")


def as_frame(report: Report, field: str) -> Any:
    """Return a pandas table of this field, with a row for each point and a column for each id.

    An id that has a value at no point gets no column.
    """
    import pandas

    if field not in Number._fields:
        raise unknown("field", str(field), Number._fields)
    places = report.points or list(report.index)
    numbers = [_numbers(report, where) for where in places]
    ids = dict.fromkeys(id for at in numbers for id, n in at.items() if n.method != "unavailable")
    columns: dict[str, list[Any]] = {
        name: [where.flat()[name] for where in places]
        for name in _PLACE
        if any(getattr(where, name) is not None for where in places)
    }
    for each in report.coordinates.values:
        if each.part:
            name = report.coordinates.name(each)
            columns[each.full_name if name in ids else name] = [*map(each.of, places)]
    for id in ids:
        columns[id] = [_cell(at[id], field) if id in at else math.nan for at in numbers]
    return pandas.DataFrame(columns)


def _numbers(report: Report, where: Where) -> dict[str, Number]:
    """Return the best number of each id at one point, by the name of its column.

    Of a point's indexed rows only the certificates are kept. The others, such as one for each
    Fourier coefficient, would swamp the table.
    """
    return {
        id if at is None else f"{id}.{index_text(at)}": best(found)
        for (id, at), found in report.index[where].items()
        if at is None or id in CERTIFICATE_ROWS or not report.points
    }


def _cell(number: Number, field: str) -> Any:
    if field not in ("value", "low", "high"):
        return getattr(number, field)
    if number.value is None:
        return math.inf if number.method == "infinite" else math.nan
    if field == "value":
        return math.nan if number.is_bracket else number.value
    return number.span[field == "high"]
