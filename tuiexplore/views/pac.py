"""The PAC view: the (1−δ)-quantile of the risk, and the m that each bound asks for."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from rich.text import Text

from tuiexplore.core import samples
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.display import Display, drawable
from tuiexplore.core.point import Point
from tuiexplore.core.quantities import OUTCOMES, root
from tuiexplore.core.rows import Number, Report, Where, best, exact
from tuiexplore.core.studies import Study
from tuiexplore.views.curves import Drawing
from tuiexplore.views.grid import Curve, Grid
from tuiexplore.views.ladder import folded, ladder
from tuiexplore.views.outcomes import unasked
from tuiexplore.views.page import Chart, Column, Line, Page, Series, Table
from tuiexplore.views.tabulate import tabulate
from tuiexplore.views.text import (
    equation,
    factor,
    full_words,
    printable,
    provenance,
    shown,
    whole,
    words,
)

_OUTCOME = "risk_quantile"
_GOAL = "the goal, noise + ε"
_BINS = 24


def pac_study(point: Point, display: Display) -> Study:
    point = replace(point, m=1)
    subject = f"samples|{point.identity}|{point.epsilon}|{point.delta}|{point.alpha}"
    return Study(point, 1, subject, partial(_needs, point))


def _needs(point: Point) -> dict[str, Number]:
    solved = samples.solved(point)
    return samples.promised(point) | ({"measured": solved} if solved else {})


def pac_page(grid: Grid, display: Display) -> Page:
    where = grid.where
    goal = (where.noise or 0) + (where.epsilon or 0)

    def lines(curve: Curve) -> tuple[str, ...]:
        if display.show is not None:
            return tuple(id for id in display.show if id in BOUNDS)
        return unasked(grid, curve, _OUTCOME)[: 4 if len(grid.curves) == 1 else 1]

    drawing = Drawing(grid, display.unit)
    drawing.add_truth(_OUTCOME)
    drawing.add_lines(lines)
    if grid.axis != "epsilon" and grid.axis != "noise":
        level = tuple((x, exact(goal)) for x in grid.xs)
        key = "g" if where.noise else "ε"
        drawing.series.append(Series("epsilon", _GOAL, key, 5, "line", level))
    real = {method: _from_sweep(grid, method) for method in ("estimate", "exact")}
    needs = dict(grid.findings or {})
    if "measured" in needs and grid.number("failure").method == "exact":
        real["exact"] = needs["measured"]
    # The one that pins m down best.
    needs["measured"] = min(
        (real["exact"], real["estimate"]) if real["exact"].value else real.values(),
        key=lambda n: math.inf if n.value is None else n.span[1] - n.span[0],
    )
    ids = [id for id in drawable("pac") if root(id) == _OUTCOME]
    ids += [id for id in drawable("pac") if id not in ids]
    listed = [_OUTCOME, *(id for id, number in needs.items() if number.value is not None)]
    table = _with_needs(ladder(drawing, ids, "exact, or ± 95%", listed=listed), needs, real)
    if where.noise and drawing.series[-1:] and drawing.series[-1].id == "epsilon":
        legend = Line((_GOAL, shown(exact(goal)), "", ""), key="g", colour=5, pinned=True)
        table = replace(table, lines=(*table.lines[:1], legend, *table.lines[1:]))
    chart = drawing.chart(f"risk's {1 - (where.delta or 0):g}-quantile", vacuous=True)
    remarks = (
        "“needs m” is the least m from which the row stays at its goal.",
        "In the histogram, ┊ marks η + ε."
        if grid.report.risks
        else "A histogram needs single trials, which a saved result lacks: run it again.",
    )
    return Page(chart, _sentence(needs, where), (table,), remarks, _histogram(grid, goal))


def _from_sweep(grid: Grid, method: str) -> Number:
    """The m that is enough, by the chances of failure that the sweep has by this method."""
    curve = grid.where._replace(m=None)
    failures = {
        where.m: number
        for where in grid.report.index
        for number in grid.report.numbers(where, "failure")
        if where.m and where._replace(m=None) == curve and number.method == method
    }
    return samples.measured(failures, curve.delta or 0)


def _count(number: Number) -> str:
    """Exact chances at a few values of m give limits on the least m, and no estimate of it."""
    if number.method == "estimate" and number.trials is None:
        return f"{number.span[0]:,.0f} to {number.span[1]:,.0f}"
    return whole(number)


def _with_needs(table: Table, needs: Mapping[str, Number], real: Mapping[str, Number]) -> Table:
    """The ladder with a column of sample sizes, in place of its steps and slopes."""
    lines = []
    for line in table.lines:
        number = real.get(line.method) if line.id == _OUTCOME else needs.get(line.id)
        if len(line.cells) > 1:
            given = (
                number if line.where is None and number and number.method != "unavailable" else None
            )
            details = (f"The m that it needs. {provenance(given)}",) if given else ()
            cells = (*line.cells[:3], _count(given) if given else "")
            line = replace(line, cells=cells, details=line.details + details)
        lines.append(line)
    if (lower := needs.get("worst_case_lower")) and lower.value is not None:
        cells = (words("worst_case_lower"), "", "", shown(lower))
        lines.append(Line(cells, "worst_case_lower", details=(provenance(lower),)))
    return Table((*table.columns[:3], Column("needs m", "right")), tuple(lines))


def _sentence(needs: Mapping[str, Number], where: Where) -> str:
    real = needs["measured"]
    asked = {id: n for id, n in needs.items() if _is_tail(id) and n.value}
    first = f"For ε {where.epsilon:g}, δ {where.delta:g}:"
    if real.value is None:
        first += f" {real.note}."
    else:
        first += f" m {'≈' if real.trials else '='} {_count(real)} is enough."
    if not asked:
        return first + " No bound gives an m." * (len(needs) > 1)
    name, least = min(asked.items(), key=lambda pair: pair[1].value or 0)
    times = f", {factor(least, real)}× that" if real.trials or real.method == "exact" else ""
    return f"{first} The best bound, {words(name)}, asks for {whole(least)}{times}."


def _histogram(grid: Grid, goal: float) -> tuple[Chart, ...]:
    if (risks := grid.report.risks.get(grid.where)) is None:
        return ()
    low = min(grid.where.noise or 0, risks.min())
    counts, edges = np.histogram(risks, _BINS, range=(low, 1.05 * max(risks.max(), goal)))
    bars = [
        ((a + b) / 2, exact(n / len(risks)))
        for a, b, n in zip(edges, edges[1:], counts, strict=False)
    ]
    series = tuple(
        Series("risk", "risk", "█", colour, "bars", tuple(b for b in bars if (b[0] > goal) == late))
        for late, colour in ((False, 0), (True, 5))
    )
    title = f"risk, {len(risks):,} trials"
    ends = edges[0], edges[-1]
    return (Chart("risk", "share", ends, series, goal, linear=True, title=title, even=True),)


def samples_printout(report: Report, width: int) -> Iterator[Text]:
    for where, found in report.index.items():
        needs = {id: best(numbers) for (id, _), numbers in found.items()}
        yield Text(printable(f"{where.learner} learning {where.target}"), "bold")
        yield Text(printable(f"n {where.n}, noise {where.noise:g}. {_sentence(needs, where)}"))
        yield Text()
        yield from tabulate(_needs_table(needs), width)
        yield Text()
    yield Text(
        "The goal is η + ε for a risk, ε for a gap and δ for a chance of failure. Brackets hold "
        "a 95% interval; all else is exact. JSON and CSV say why a bound has no value.",
        "dim",
    )


def samples_tables(report: Report) -> Iterator[Table]:
    for where, found in report.index.items():
        table = _needs_table({id: best(numbers) for (id, _), numbers in found.items()})
        values = (
            equation(name, getattr(where, name)) for name in ("n", "epsilon", "delta", "noise")
        )
        about = Line((f"{where.learner} learning {where.target}; {', '.join(values)}",))
        yield replace(table, lines=(about, *table.lines))


def _needs_table(needs: Mapping[str, Number]) -> Table:
    order = ["measured", _OUTCOME, "failure", "worst_case_lower", "risk", *OUTCOMES]
    known = [id for id, number in needs.items() if number.value is not None]
    lines = [
        # Only a bound on the tail promises the very thing that is measured.
        Line(
            (
                full_words(id),
                whole(needs[id]),
                factor(needs[id], needs["measured"]) * _is_tail(id),
                id,
            )
        )
        for id in sorted(known, key=lambda id: (order.index(root(id)), needs[id].value))
    ]
    missing = {id: number for id, number in needs.items() if number.value is None}
    columns = (Column("to reach its goal"), Column("needs m", "right"), Column("×real", "right"))
    return Table((*columns, Column("id", optional=True)), (*lines, folded(missing)))


def _is_tail(id: str) -> bool:
    return root(id) in (_OUTCOME, "failure")
