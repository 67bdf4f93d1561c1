"""The Class view: growth against Sauer's bound, a shattered set, and cover numbers."""

from functools import partial

from tuiexplore.core.classes import analysis
from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError
from tuiexplore.core.point import Point
from tuiexplore.core.rows import Number, Row
from tuiexplore.core.studies import Study
from tuiexplore.views.grid import Grid
from tuiexplore.views.page import Chart, Column, Line, Page, Series, Table
from tuiexplore.views.text import provenance, whole, words


def class_study(point: Point, display: Display) -> Study:
    problem = point.problem
    subject = f"class|{point.learner.identity}|{problem.distribution.identity}|{problem.n}"
    return Study(point, 1, f"{subject}|{point.epsilon}", partial(_rows, point))


def _rows(point: Point) -> tuple[str, list[Row]]:
    if not (members := point.learner.listed_class(point.problem)):
        raise InputError(
            f"This view needs a finite class on listed points, and {point.learner.name} has none "
            "here. Use a learner such as erm:class=ltfs, or erm:class=thresholds on the grid."
        )
    radii = sorted({*analysis.RADII, point.epsilon})
    return members.name, analysis.class_rows(members, point.problem.domain, radii)


def class_page(grid: Grid, display: Display) -> Page:
    return page_of_class(*grid.findings)


def page_of_class(name: str, rows: list[Row]) -> Page:
    single = {row.id: row.number for row in rows if row.at is None}

    def along(id: str) -> dict[str, Number]:
        return {row.at: row.number for row in rows if row.id == id and row.at}

    def chart(id: str, bound: str, axis: str, keys: str, first: int) -> Chart:
        series = tuple(
            Series(each, words(each), key, colour, "line" if each == bound else "dots", points)
            for each, key, colour in ((id, keys[0], 0), (bound, keys[1], first))
            for points in [tuple((float(at), n) for at, n in along(each).items())]
        )
        return Chart(axis, words(id), tuple(map(float, along(id))), series, even=axis == "m")

    def table(id: str, bound: str, axis: str, key: str) -> Table:
        bounds = along(bound)
        lines = (
            Line((at, whole(n), whole(bounds[at])), id, details=(provenance(n),))
            for at, n in along(id).items()
        )
        titles = (axis, f"● {words(id)}", f"{key} {words(bound)}")
        return Table(tuple(Column(title, "right") for title in titles), tuple(lines))

    facts = tuple(
        Line((words(id), whole(number)), id, details=(provenance(number),))
        for id, number in single.items()
    )
    notes = (f"{words(id)}: {n.note}" for id, n in single.items() if n.note)
    tables = (
        Table((Column(f"the class {name}"), Column("exact, or limits", "right")), facts),
        table("growth", "growth.sauer", "m", "A"),
        table("cover", "cover.haussler", "ε", "B"),
    )
    shattered = (single["vc"].note or "").rpartition("shattered: ")[2]
    sentence = f"VC dimension {whole(single['vc'])}: it shatters {shattered}."
    remarks = tuple(f"{note[0].upper()}{note[1:]}." for note in notes if "shattered" not in note)
    if any(row.number.method == "estimate" for row in rows):
        remarks += ("A value with limits in brackets is one-sided: the search was not exhaustive.",)
    inset = chart("cover", "cover.haussler", "epsilon", "●B", 2)
    return Page(chart("growth", "growth.sauer", "m", "●A", 1), sentence, tables, remarks, (inset,))
