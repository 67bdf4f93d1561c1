"""The ladder at the chosen point: each bound, and the factor that it loses."""

import itertools
from collections.abc import Sequence

from tuiexplore.core.analyses.inequalities import is_below_truth
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.numbers import ABSENT, Number, best, unavailable
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.reasons import REASONS
from tuiexplore.views.page import Column, Line, Table
from tuiexplore.views.parts.charts.curves import Drawing
from tuiexplore.views.parts.charts.grid import Curve
from tuiexplore.views.parts.words.labels import TRAIN_PLUS, is_information, label_of, numbers_of
from tuiexplore.views.parts.words.sentences import is_vacuous
from tuiexplore.views.parts.words.wording import (
    Numeral,
    factor,
    full_words,
    provenance,
    shown,
    shown_slope,
    words,
)


def ladder(
    drawing: Drawing,
    ids: list[str],
    value_title: str,
    *,
    both: bool = True,
    chain: Sequence[str] = (),
    listed: Sequence[str] = (),
) -> Table:
    """With `both`, an estimate is listed beside an exact value. Each id of `chain` bounds the
    next, and its step is the factor down to the next that has a value. Those `listed` keep
    their line even without a value.
    """
    grid = drawing.grid
    links = [id for id in chain if best(_numbers(drawing, grid.curve, id)).value is not None]
    below = dict(itertools.pairwise(links))
    columns = (
        Column(", ".join(filter(None, [grid.place, grid.curve.label]))),
        Column(value_title),
        Column("×truth", "right"),
        Column("×step", "right", optional=True),
        Column("slope", optional=True),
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
    grid, numbers = drawing.grid, _numbers(drawing, curve, id)
    numbers = numbers if both else [best(numbers)]
    by_method: dict[str | None, Number] = {n.method: n for n in numbers if n.value is not None}
    for method in ("estimate", "exact"):
        if (curve, id, method) in drawing.by_line:
            by_method.setdefault(method, unavailable("other", f"no {method} value at this point"))
    if not by_method and (listed or (curve, id, None) in drawing.by_line):
        by_method[None] = best(numbers)

    is_bound = BOUNDS.is_on_rows(id) or id.startswith(TRAIN_PLUS)
    truth_id = "risk" if id.startswith(TRAIN_PLUS) else root(id)
    truth = best(_numbers(drawing, curve, truth_id))
    parent = best(_numbers(drawing, curve, below or id.rpartition(".")[0] or id))
    lines = []
    for kind, number in by_method.items():
        series = drawing.by_line.get((curve, id, kind))
        if number == best(numbers):
            series = series or drawing.by_line.get((curve, id, None))
        label = label_of(id, kind, [number])
        if is_bound and truth_id in ("abs_gap", "gap_quantile", "uniform_gap", "failure"):
            label = f"{words(truth_id)} {label}"
        vacuous = is_bound and is_vacuous(grid, truth_id, number)
        is_own = BOUNDS.is_own(id)
        too_low = is_own and is_below_truth(grid.report, curve.points[grid.x], id)
        flag = " TOO LOW" if too_low else " vacuous" if vacuous else ""
        if series and not series.specs and len(drawing.curves) > 1:
            label += ", shared"
        cells = (
            label if curve is grid.curve else f"{curve.label}: {label}",
            Numeral(f"{shown(number)}{flag}"),
            factor(number, truth, proved=not is_own) if is_bound else "",
            factor(number, parent, proved=not is_own) if below or BOUNDS.is_on_rows(id) else "",
            shown_slope(slope := grid.slope(id, None if is_bound else kind, curve)),
        )
        details = [provenance(number, drawing.unit if is_information(id) else "")]
        if vacuous:
            details.append("It is at least the most that the truth can be, so it says nothing.")
        if too_low:
            details.append("It is below the truth here, so as it stands it is false.")
        if slope != ABSENT:
            details.append(f"Slope in {grid.axis}. {provenance(slope)}")
        key, colour = (series.key, series.colour) if series else ("", None)
        where = None if curve is grid.curve else curve.points[grid.x]
        lines.append(
            Line(cells, id, key, colour, tuple(details), where, bool(key) or too_low, kind or "")
        )
    return lines


def _is_of_pairs(id: str) -> bool:
    """Such a row can be too large for a learner that has no exact MI at any size."""
    return "prediction_cmi" in id or "pair_cmi" in id


def folded(missing: dict[str, Number]) -> Line:
    """All the rows without a value, as one line whose details give each reason once."""
    infinite = [id for id, number in missing.items() if number.method == "infinite"]
    large = [id for id, n in missing.items() if n.reason == "too_large" and not _is_of_pairs(id)]
    parts = []
    if infinite:
        parts.append(
            f"{words(infinite[0])}: ∞, as {REASONS[missing[infinite[0]].reason or 'other']}"
        )
    elif large:
        what = "CMI" if all("cmi" in id for id in large) else "information"
        parts.append(f"Too large for exact {what}")
    unasked = sum(n.reason == "not_asked" and n != ABSENT for n in missing.values())
    if rest := len(missing) - len(parts) - unasked:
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
    return Line((". ".join(parts) + ".",), details=details, pinned=bool(infinite))
