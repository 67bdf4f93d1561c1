"""A page with the curves of an earlier experiment behind its own."""

from dataclasses import replace

from tuiexplore.core.results.numbers import ABSENT
from tuiexplore.views.page import Chart, Page, Series
from tuiexplore.views.parts.words.wording import shown
from tuiexplore.views.table import Line

# The axis leaves this much room beyond the pinned curves, so that it seldom has to grow.
_LOG_ROOM, _LINEAR_ROOM = 4.0, 1.5


def with_pin(page: Page, pinned: Chart | None, name: str) -> Page:
    """Add a pinned chart's curves faintly to the page, or a note if its axes differ."""
    if not (chart := page.chart) or not page.tables or page.leads:
        return page
    first, *others = page.tables
    if pinned is None or (pinned.x_label, pinned.y_label) != (chart.x_label, chart.y_label):
        line = Line(f"The pin ({name}) has other axes, and is not drawn. K drops it.", pinned=True)
        return replace(page, tables=(replace(first, lines=(*first.lines, line)), *others))
    faint = [
        replace(s, key="", faint=True, label=f"pinned: {s.label}")
        for s in pinned.series
        if s.style != "band"
    ]
    here = [(s, dict(s.points).get(chart.cursor or 0, ABSENT)) for s in pinned.series]
    known = [(series, number) for series, number in here if number.value is not None]
    details = (
        f"The faint curves are those of {name}. K drops them.",
        *(f"{series.label}: {shown(number)}" for series, number in known),
    )
    # List each pinned curve's value under the first row that both charts draw.
    ids = [line.id for line in first.lines]
    compared = next((id for id in ids if id in {series.id for series, _ in known}), None)
    listed = (
        {s.colour: (s, n) for s, n in known if s.id == compared}.values() or known[:1] or here[:1]
    )
    added = [
        Line(_label(series, name), {"value": number}, key="·", details=details, pinned=True)
        for series, number in listed
    ]
    place = ids.index(compared) + 1 if compared else 1
    both = replace(
        chart,
        series=(*chart.series, *faint),
        xs=tuple(sorted({*chart.xs, *pinned.xs})),
        held=_with_room(pinned),
    )
    lines = (*first.lines[:place], *added, *first.lines[place:])
    return replace(page, chart=both, tables=(replace(first, lines=lines), *others))


def _label(series: Series, name: str) -> str:
    return f"pinned: {series.label}" + ("" if series.curve else f"; {name}")


def _with_room(chart: Chart) -> tuple[float, ...]:
    if chart.linear:
        return tuple(height * _LINEAR_ROOM for height in chart.heights)
    return tuple(height * room for height in chart.heights for room in (1 / _LOG_ROOM, _LOG_ROOM))
