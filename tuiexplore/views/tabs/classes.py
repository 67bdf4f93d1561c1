"""The Class view: growth against Sauer's bound, a shattered set, and cover numbers."""

from dataclasses import replace
from functools import partial

from tuiexplore.core.analyses.class_dimensions import comparable_class, learners_class
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.rows import Row
from tuiexplore.core.specs.ranges import written
from tuiexplore.views.display import Display
from tuiexplore.views.page import Chart, Page, Series, Style
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.wording import (
    Numeral,
    capital,
    equation,
    provenance,
    whole,
    words,
)
from tuiexplore.views.table import Column, Line, Table, Written, in_order
from tuiexplore.views.view import USUAL_EXAMPLE, View, add_view


def class_study(point: Point, display: Display) -> Study:
    """The study that analyses the learner's class of hypotheses at this point."""
    problem = point.problem
    subject = f"class|{point.learner.identity}|{problem.distribution.identity}|{problem.n}"
    return Study(point, 1, f"{subject}|{point.epsilon}", partial(learners_class, point))


def class_page(grid: Grid, display: Display) -> Page:
    """Build the Class view's page from the result of its study."""
    return page_of_class(*grid.findings)


def page_of_class(name: str, rows: list[Row]) -> Page:
    """Build the charts and tables of a class's growth function and cover numbers."""
    single = {row.id: row.number for row in rows if row.at is None}

    def along(id: str) -> dict[float, Number]:
        return {r.at: r.number for r in rows if r.id == id and isinstance(r.at, int | float)}

    def chart(id: str, bound: str, axis: str, keys: str, first: int) -> Chart:
        drawn: list[tuple[str, str, int, Style]]
        drawn = [(id, keys[0], 0, "dots"), (bound, keys[1], first, "line")]
        series = tuple(
            Series(each, words(each), key, colour, style, tuple(along(each).items()))
            for each, key, colour, style in drawn
        )
        truth = replace(series[0], is_truth=True)
        return Chart(axis, words(id), tuple(along(id)), (truth, series[1]), even=axis == "m")

    def table(id: str, bound: str, axis: str, keys: str) -> Table:
        bounds = along(bound)
        lines = (
            Line(
                Numeral(written(at)),
                in_order(Written(whole, n), Written(whole, bounds[at])),
                id,
                details=(provenance(n),),
            )
            for at, n in along(id).items()
        )
        titles = (axis, f"{keys[0]} {words(id)}", f"{keys[1]} {words(bound)}")
        return Table(tuple(Column(title, "right") for title in titles), tuple(lines))

    facts = tuple(
        Line(words(id), in_order(Written(whole, number)), id, details=(provenance(number),))
        for id, number in single.items()
    )
    notes = (f"{words(id)}: {n.note}" for id, n in single.items() if n.note and id != "vc")
    growth = chart("growth", "growth.sauer", "m", "●A", 1)
    inset = chart("cover", "cover.haussler", "epsilon", "◆B", 2)
    # The first m at which some pattern is missing.
    broken = min(int(single["vc"].value or 0), len(growth.xs) - 1)
    legend = tuple(
        Line(
            f"{series.label}, at {equation(each.x_label, x)}",
            in_order(Written(whole, n)),
            series.id,
            series.key,
            series.colour,
            (provenance(n),),
        )
        for each, place in ((growth, broken), (inset, 0))
        for series in each.series
        for x, n in [series.points[place]]
    )
    tables = (
        Table((Column(f"the class {name}"), Column("exact, or limits", "right")), legend + facts),
        table("growth", "growth.sauer", "m", "●A"),
        table("cover", "cover.haussler", "ε", "◆B"),
    )
    sentence = f"VC dimension {whole(single['vc'])}; {single['vc'].note}."
    remarks = tuple(f"{capital(note)}." for note in notes)
    if any(row.number.method == "estimate" for row in rows):
        remarks += ("A value with limits in brackets is one-sided: the search was not exhaustive.",)
    return Page(growth, sentence, tables, remarks, (inset,))


_EXAMPLES = (
    {"n": 4},
    {"learner": "erm:class=ltfs", "n": 4, "m": "2..200"},
    {"learner": "erm:class=intervals", "distribution": "grid", "n": None, "m": "2..200"},
    {**USUAL_EXAMPLE, "learner": "erm:class=halfplanes", "m": "2..200"},
)
add_view(
    View(
        "class",
        "7",
        "Class",
        class_page,
        study=class_study,
        about="How rich the learner's class is: its VC dimension, growth and covers.",
        check=comparable_class,
        reads=("epsilon",),
        examples=_EXAMPLES,
    )
)
