"""Certificates in the PAC view: each is a curve with its spread, and a line with its failures."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.rows import Report
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.words.sentences import is_vacuous
from tuiexplore.views.parts.words.wording import (
    factor,
    numeral,
    provenance,
    significant,
    terse,
    words,
)
from tuiexplore.views.table import Cells, Column, Line, Written

COLUMNS = (Column("spread", optional=True, id="spread"), Column("wrong in", "right", id="fails"))


def tightest_first(grid: Grid, curve: Curve) -> list[str]:
    """The ids of the certificates that have a value on the curve, sorted by their last value."""
    last: dict[str, float] = {}
    for where in curve.points.values():
        last |= {id: v for id in BOUNDS.certificates if (v := grid.report.number(where, id).value)}
    return sorted(last, key=last.__getitem__)


def show_spreads(drawing: Drawing) -> None:
    """Give each certificate's series a band of ± 2 standard deviations over the samples."""
    report = drawing.grid.report
    curves = {id(series): curve for (curve, _, _), series in drawing.by_line.items()}
    for place, series in enumerate(drawing.series):
        if series.id in BOUNDS.certificates:
            along = curves[id(series)].points.items()
            if not all(_has_spread(report, where, series.id) for _, where in along):
                continue
            band = tuple(_band(report, where, series.id) for _, where in along)
            label, name = (f"{each} (band: ± 2 sd)" for each in (series.label, series.name))
            series = replace(series, name=name if series.name else "")
            drawing.series[place] = replace(series, label=label, band=band)


def _has_spread(report: Report, where: Where, id: str) -> bool:
    mean, spread = report.number(where, id), report.number(where, _companion_id(id, "spread"))
    return mean.value is None or spread.value is not None


def _band(report: Report, where: Where, id: str) -> tuple[float, float] | None:
    mean, spread = report.number(where, id), report.number(where, _companion_id(id, "spread"))
    if mean.value is None:
        return None
    reach = 2 * spread.value if spread.value and spread.value > 1e-5 * mean.value else 0
    return max(mean.value - reach, mean.value / 10), mean.value + reach


def _companion_id(id: str, row: str) -> str:
    """The id of a certificate's "spread" or "failure" row."""
    return id.replace("certificate", f"certificate_{row}", 1)


def certificate_lines(drawing: Drawing) -> Iterator[Line]:
    """A line for each certificate that has a value, with its spread and its failures."""
    grid = drawing.grid
    ids = sorted(tightest_first(grid, grid.curve), key=lambda id: grid.number(id).value or math.inf)
    here = [(grid.curve, id) for id in ids]
    others = [
        (c, id) for c, id, _ in drawing.by_line if id in BOUNDS.certificates and c is not grid.curve
    ]
    for curve, id in (*here, *others):
        if (where := curve.points.get(grid.x)) is None:
            continue
        mean, spread, failure, risk = (
            grid.report.number(where, each)
            for each in (id, _companion_id(id, "spread"), _companion_id(id, "failure"), "risk")
        )
        series = drawing.by_line.get((curve, id, None))
        label = words(id) if curve is grid.curve else f"{curve.label}: {words(id)}"
        cells: Cells = {
            "value": Written(_vacuous, mean) if is_vacuous(grid, "risk", mean) else mean,
            "to truth": Written(factor, mean, risk),
            "spread": Written(_roughly, spread),
            "fails": Written(_failures, failure),
        }
        details = (
            f"Its mean over samples, which is held against the mean risk. {provenance(mean)}",
            f"Its standard deviation; the chart shows twice this. {provenance(spread)}",
            f"How often the risk was above it, which δ limits. {provenance(failure)}",
        )
        key, colour = (series.key, series.colour) if series else ("", None)
        yield Line(
            label,
            cells,
            id,
            key,
            colour,
            details,
            None if curve is grid.curve else where,
            bool(key),
        )


@numeral
def _vacuous(mean: Number) -> str:
    return f"{terse(mean)} vacuous"


@numeral
def _roughly(spread: Number) -> str:
    return "" if spread.value is None else f"≈{significant(spread.value, 2)}"


@numeral
def _failures(share: Number) -> str:
    if share.value is None or not share.trials:
        return ""
    if share.is_bracket:
        return f"{math.floor(100 * share.span[0])} to {math.ceil(100 * share.span[1])}%"
    return f"{round(share.value * share.trials):,} of {share.trials:,}"


def certificate_sentence(grid: Grid, show: Collection[str] | None) -> str:
    """Describe the tightest built-in certificate at the chosen point, or return "" if none."""
    proved = [id for id, bound in BOUNDS.certificates.items() if not bound.is_own]
    among = [id for id in proved if show is None or id in show]
    numbers = {id: n for id in among if (n := grid.number(id)).value is not None}
    if not numbers:
        return ""
    id = min(numbers, key=lambda id: numbers[id].value or 0)
    hidden = (grid.number(other).value for other in proved if other not in among)
    is_best = all(value is None or value >= (numbers[id].value or 0) for value in hidden)
    drawn = "" if is_best else " drawn"
    if is_vacuous(grid, "risk", numbers[id]):
        return f"The certificates{drawn} are vacuous {grid.place}."
    return (
        f"Best certificate{drawn} ({BOUNDS[id].words}): {terse(numbers[id])}, for a risk of "
        f"{terse(grid.number('risk'))}."
    )
