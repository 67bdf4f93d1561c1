"""A page with the curves of an earlier experiment behind its own."""

from dataclasses import replace

from tuiexplore.views.page import Chart, Line, Page
from tuiexplore.views.parts.wording import shown

# The axis leaves this much room beyond the pinned curves, so that it seldom has to grow.
_LOG_ROOM, _LINEAR_ROOM = 4.0, 1.5


def with_pin(page: Page, pinned: Chart | None, name: str) -> Page:
    if not (chart := page.chart) or not page.tables or page.leads:
        return page
    first, *others = page.tables
    if pinned is None or (pinned.x_label, pinned.y_label) != (chart.x_label, chart.y_label):
        line = Line(
            (f"The pin ({name}) has other axes, and is not drawn. K drops it.",), pinned=True
        )
        return replace(page, tables=(replace(first, lines=(*first.lines, line)), *others))
    faint = [replace(s, key="", faint=True, label=f"pinned: {s.label}") for s in pinned.series]
    values = {s.label: n for s in pinned.series if (n := dict(s.points).get(chart.cursor or 0))}
    values = {label: number for label, number in values.items() if number.value is not None}
    cells = (f"pinned: {name}", next(map(shown, values.values()), ""), *[""] * len(first.columns))
    details = (
        f"The faint curves are those of {name}. K drops them.",
        *(f"{k}: {shown(n)}" for k, n in values.items()),
    )
    line = Line(cells[: len(first.columns)], key="·", details=details, pinned=True)
    both = replace(
        chart,
        series=(*chart.series, *faint),
        xs=tuple(sorted({*chart.xs, *pinned.xs})),
        held=_with_room(pinned),
    )
    lines = (*first.lines[:1], line, *first.lines[1:])
    return replace(page, chart=both, tables=(replace(first, lines=lines), *others))


def _with_room(chart: Chart) -> tuple[float, ...]:
    if chart.linear:
        return tuple(height * _LINEAR_ROOM for height in chart.heights)
    return tuple(height * room for height in chart.heights for room in (1 / _LOG_ROOM, _LOG_ROOM))
