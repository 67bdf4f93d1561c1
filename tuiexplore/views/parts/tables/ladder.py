"""The ladder at the chosen point: each bound, and the factor that it loses."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from tuiexplore.core.analyses.inequalities import as_bounded, is_below_truth
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.registry import with_sources
from tuiexplore.core.results.numbers import ABSENT, Number, best, unavailable
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.reasons import REASONS
from tuiexplore.views.page import Series
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.grid import Curve
from tuiexplore.views.parts.words.labels import TRAIN_PLUS, is_information, label_of, numbers_of
from tuiexplore.views.parts.words.sentences import is_vacuous
from tuiexplore.views.parts.words.wording import (
    factor,
    full_words,
    numeral,
    provenance,
    shown,
    shown_slope,
    symbol,
    words,
)
from tuiexplore.views.table import Cell, Column, Line, Table, Written

_FLAGS = {
    "vacuous": "It is at least the most that the truth can be, so it says nothing.",
    "TOO LOW": "It is below the truth here, so as it stands it is false.",
}
# These can be too large for a learner that has no exact MI at any size.
_OF_PAIRS = {"prediction_cmi", "pair_cmi", "gap.fcmi", "replace_one"}


def ladder(
    drawing: Drawing,
    ids: list[str],
    value_title: str = "value",
    *,
    both: bool = True,
    chain: Sequence[str] = (),
    listed: Sequence[str] = (),
) -> Table:
    """Tabulate these rows at the chosen point, with their slopes and each bound's ratios.

    With `both`, an estimate is listed beside an exact value. Each id of `chain` bounds the next,
    and its step is the factor down to the next that has a value. The `listed` ids keep their line
    even without a value.
    """
    grid = drawing.grid
    links = [id for id in chain if best(_numbers(drawing, grid.curve, id)).value is not None]
    below = dict(itertools.pairwise(links))
    columns = (
        Column(", ".join(filter(None, [grid.place, grid.curve.label]))),
        Column(value_title, id="value"),
        Column("times too big", "right", id="to truth"),
        Column("lost here", "right", optional=True, id="to parent"),
        Column(f"power of {symbol(grid.axis)}", optional=True, id="slope"),
    )
    lines, missing = [], {}
    for id in ids:
        lines += _lines(drawing, grid.curve, id, both, below.get(id), id in listed)
        if not any(number.value is not None for number in _numbers(drawing, grid.curve, id)):
            missing[id] = best(_numbers(drawing, grid.curve, id))
    others = dict.fromkeys((c, id) for c, id, _ in drawing.by_line if c is not grid.curve)
    for curve, id in others:
        if grid.x in curve.points:
            keys = {(line.key, line.colour) for line in lines}  # A shared line is listed once.
            found = _lines(drawing, curve, id, both)
            lines += [line for line in found if line.key and (line.key, line.colour) not in keys]
    return Table(columns, (*lines, *([folded(missing)] if missing else [])))


def _numbers(drawing: Drawing, curve: Curve, id: str) -> list[Number]:
    return numbers_of(drawing.grid.report, curve.points[drawing.grid.x], id, drawing.unit)


def _lines(
    drawing: Drawing,
    curve: Curve,
    id: str,
    both: bool,
    below: str | None = None,
    listed: bool = False,
) -> list[Line]:
    """A line for each number that has a value, and for any that the chart needs a legend for."""
    numbers = _numbers(drawing, curve, id)
    numbers = numbers if both else [best(numbers)]
    by_method: dict[str | None, Number] = {n.method: n for n in numbers if n.value is not None}
    for drawn in ("estimate", "exact"):
        if (curve, id, drawn) in drawing.by_line:
            missing = unavailable("other", f"no {drawn} value at this point")
            is_infinite = drawn == "exact" and best(numbers).method == "infinite"
            by_method.setdefault(drawn, best(numbers) if is_infinite else missing)
    if not by_method and (listed or (curve, id, None) in drawing.by_line):
        by_method[None] = best(numbers)

    lines = []
    for method, number in by_method.items():
        series = drawing.by_line.get((curve, id, method))
        if number == best(numbers):
            series = series or drawing.by_line.get((curve, id, None))
        line = _line(drawing, curve, id, number, method, below)
        lines.append(_as_legend(line, series, drawing) if series else line)
    return lines


def _line(
    drawing: Drawing, curve: Curve, id: str, number: Number, method: str | None, below: str | None
) -> Line:
    """The table line for one number, with its ratios to the truth and to the row that it bounds."""
    grid, where = drawing.grid, curve.points[drawing.grid.x]
    truth_id, proved = _bounded_by(id), not BOUNDS.is_own(id)
    slope = grid.slope(id, None if truth_id else method, curve)
    flag = ""
    if truth_id and not proved and is_below_truth(grid.report, where, id):
        flag = "TOO LOW"
    elif truth_id and is_vacuous(grid, truth_id, number):
        flag = "vacuous"

    def over(other: str) -> Written:
        return Written(
            factor, number, as_bounded(other, best(_numbers(drawing, curve, other))), proved
        )

    cells: dict[str | int, Cell] = {"value": Written(_flagged, number, flag)}
    cells["slope"] = Written(shown_slope, slope)
    if truth_id:
        cells["to truth"] = over(truth_id)
    if below or BOUNDS.is_on_rows(id):
        cells["to parent"] = over(below or id.rpartition(".")[0])

    details = [provenance(number, drawing.unit if is_information(id) else "")]
    details += [_FLAGS[flag]] if flag else []
    details += (
        [f"The power of {symbol(grid.axis)}, or slope. {provenance(slope)}"]
        if slope != ABSENT
        else []
    )
    label = label_of(id, method, [number], where)
    if truth_id in ("abs_gap", "gap_quantile", "uniform_gap", "failure"):
        label = f"{words(truth_id)}: {label}"
    line = Line(
        label, cells, id, details=(*details,), pinned=flag == "TOO LOW", method=method or ""
    )
    return (
        line if curve is grid.curve else replace(line, label=f"{curve.label}: {label}", where=where)
    )


def _bounded_by(id: str) -> str | None:
    """The id of the quantity that a row is a bound on, if it is one."""
    if id.startswith(TRAIN_PLUS):
        return "risk"
    return root(id) if BOUNDS.is_on_rows(id) else None


@numeral
def _flagged(number: Number, flag: str) -> str:
    return f"{shown(number)} {flag}".rstrip()


def _as_legend(line: Line, series: Series, drawing: Drawing) -> Line:
    """The line, with the mark and colour of the series that it describes."""
    is_shared = not series.specs and len(drawing.curves) > 1
    label = f"{line.label}, shared" if is_shared else line.label
    return replace(line, label=label, key=series.key, colour=series.colour, pinned=True)


def folded(missing: dict[str, Number]) -> Line:
    """Summarise all the rows without a value in one line, whose details give each reason once."""
    infinite = [id for id, number in missing.items() if number.method == "infinite"]
    sources = {id: with_sources([id]) for id, n in missing.items() if n.reason == "too_large"}
    large = [{*map(root, found)} for found in sources.values() if not found & _OF_PAIRS]
    parts = []
    if infinite:
        parts.append(
            f"{words(infinite[0])}: ∞, as {REASONS[missing[infinite[0]].reason or 'other']}"
        )
    elif large:
        what = "CMI" if all("cmi" in roots for roots in large) else "information"
        parts.append(f"Too large to compute the {what} exactly")
    unasked = sum(n.reason == "not_asked" and n != ABSENT for n in missing.values())
    if rest := len(missing) - (1 if infinite else len(large)) - unasked:
        parts.append(f"{rest} other {'row does' if rest == 1 else 'rows do'} not apply")
    if unasked:
        parts.append(f"{unasked} {'is' if unasked == 1 else 'are'} computed only when drawn")
    reasons: dict[str | None, list[str]] = {}
    foreign = [id for id, number in missing.items() if number.reason == "foreign"]
    foreign = foreign if len(foreign) > 1 else []
    for id, number in missing.items():
        if id not in foreign:
            reasons.setdefault(number.note, []).append(
                full_words(id) if id in BOUNDS else label_of(id)
            )
    details = tuple(f"{'; '.join(names)} — {reason}." for reason, names in reasons.items())
    if foreign:
        details += (
            f"{len(foreign)} more, meant for other kinds of learner: {', '.join(foreign)}.",
        )
    return Line(". ".join(parts) + ".", details=details, pinned=bool(infinite))
