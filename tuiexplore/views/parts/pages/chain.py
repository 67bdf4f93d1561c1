"""A user's chain of inequalities, drawn as the steps of a proof."""

import math
from collections.abc import Iterator

from tuiexplore.core.analyses.claims.judging.comparison import compared
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import ABSENT, Number, derived_from
from tuiexplore.core.results.rows import Report
from tuiexplore.views.page import Chart, Column, Line, Page, Series, Stretch, Table
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.claims import first_look, reading_of
from tuiexplore.views.parts.words.wording import (
    between,
    numeral,
    provenance,
    shown,
    side_name,
    significant,
    times,
)

_KEYS = "ABCDEFGH"


def chain_page(claim: Claim, grid: Grid) -> Page:
    """It runs from the smallest formula to the largest, whichever way it was written."""
    links, report = _upwards(claim), grid.report
    series = tuple(
        Series(
            f"link {place + 1}",
            f"to {side_name(_ends(link)[1])}",
            _KEYS[place],
            place % 6 + 1,
            "line",
            tuple((x, _factor(link, report, where)) for x, where in grid.curve.points.items()),
        )
        for place, link in enumerate(links)
    )
    chart = Chart(grid.axis, "factor lost", grid.xs, series, grid.x) if grid.xs[1:] else None
    place = ", ".join(filter(None, [grid.place, grid.curve.label]))
    look = first_look(claim, grid, "Your chain")
    sentence = f"{_loses_most(links, grid)} {look}; `check` gives a verdict."
    remark = f"It is read as {reading_of(claim)}. Information is in nats."
    table = chain_table(claim, report, grid.where, place)
    return Page(chart, sentence.strip(), (table,), (remark,), leads=True)


def chain_table(claim: Claim, report: Report, where: Where, title: str) -> Table:
    columns = Column(title), Column("loses"), Column("reaches"), Column("")
    return Table(columns, tuple(_lines(_upwards(claim), report, where)))


def _upwards(claim: Claim) -> list[Claim]:
    return claim.links if claim.at_most else claim.links[::-1]


def _ends(link: Claim) -> tuple[Side, ...]:
    return link.formulas if link.at_most else link.formulas[::-1]


def _lines(links: list[Claim], report: Report, where: Where) -> Iterator[Line]:
    start = (first := _ends(links[0])[0]).number(report, where)
    yield Line((side_name(first), "", shown(start), ""), details=(provenance(start),))
    for place, link in enumerate(links):
        lower, upper = (side.number(report, where) for side in _ends(link))
        judged, name = compared(link, report, where)[0], f"≤ {side_name(_ends(link)[1])}"
        mark = {"refuted": "fails", "open": "undecided"}.get(judged.status, "")
        stretch = None
        if (span := _span(lower, upper)) and upper.span[1] > 0:
            # A link that fails runs backwards, and its bar covers what it takes back.
            ends = (upper, lower) if span[1] < 1 else (lower, upper)
            stretch = Stretch(f"{name} ({mark})" if mark else name, *(_positive(n) for n in ends))
        details = (
            f"The link is {link.reading}.",
            f"From: {provenance(lower)}",
            f"To: {provenance(upper)}",
        )
        cells = name, _lost(span, lower, upper), shown(upper), mark
        yield Line(cells, "", _KEYS[place], place % 6 + 1, details, stretch=stretch)


def _positive(number: Number) -> tuple[float, float]:
    return max(number.span[0], 0), number.span[1]


def _span(lower: Number, upper: Number) -> tuple[float, float] | None:
    """Of the factor from one to the other, if both are positive."""
    if lower.value is None or upper.value is None or lower.value <= 0 or upper.value < 0:
        return None
    (least, most), (low, high) = _positive(lower), _positive(upper)
    return low / most, high / least if least else math.inf


@numeral
def _lost(span: tuple[float, float] | None, lower: Number, upper: Number) -> str:
    if span is None:
        return "–"
    if lower.method == upper.method == "exact":
        return f"×{significant(span[0], 4 if 0.9 < span[0] < 1.1 else 3)}"
    return (
        f"×{times(span[0], -1)} or more"
        if math.isinf(span[1])
        else f"×{between(*span, factor=True)}"
    )


def _factor(link: Claim, report: Report, where: Where) -> Number:
    lower, upper = (side.number(report, where) for side in _ends(link))
    if (span := _span(lower, upper)) is None or math.isinf(span[1]):
        return ABSENT
    return derived_from((lower, upper), (upper.value or 0) / (lower.value or 1), *span)


def _loses_most(links: list[Claim], grid: Grid) -> str:
    for link in links:
        if compared(link, grid.report, grid.where)[0].status == "refuted":
            return f"The link ‘{link.text}’ fails {grid.place}."
    spans = [_span(*(s.number(grid.report, grid.where) for s in _ends(link))) for link in links]
    if len(known := {link: s for link, s in zip(links, spans, strict=True) if s}) < len(links):
        return ""
    worst, *others = sorted(known, key=lambda link: -known[link][0])
    settled = all(known[link][1] <= known[worst][0] for link in others)
    return f"Most {'is' if settled else 'may be'} lost at ‘{worst.text}’."
