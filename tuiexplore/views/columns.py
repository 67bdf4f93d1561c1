"""The entropy table of a user's columns, as text."""

from collections.abc import Iterator

from rich.text import Text

from tuiexplore.core.rows import Report
from tuiexplore.views.page import Column, Line, Table
from tuiexplore.views.tabulate import tabulate
from tuiexplore.views.text import in_unit, printable, shown

_LETTERS = {
    "entropy": "H",
    "collision_entropy": "H₂",
    "min_entropy": "H∞",
    "joint_entropy": "H",
    "conditional_entropy": "H",
    "mi": "I",
    "cmi": "I",
}


def columns_printout(report: Report, unit: str, width: int) -> Iterator[Text]:
    about = report.experiment
    held = (
        "probabilities"
        if about["observations"] is None
        else f"{about['observations']:,} observations"
    )
    weight = f", weighted by {about['weight']}" if about["weight"] else ""
    read = f"{about['file']}: {about['rows']:,} rows of {', '.join(about['columns'])}{weight}"
    yield Text(printable(f"{read}; {held}"), "bold")
    for table in columns_tables(report, unit):
        yield Text()
        yield from tabulate(table, width)
    yield Text()
    yield Text(printable(f"Each value is {report.rows[0].number.note or 'exact'}."), "dim")


def columns_tables(report: Report, unit: str) -> Iterator[Table]:
    for id, letter in _LETTERS.items():
        lines = [
            Line((f"{letter}({row.at})", shown(in_unit(row.number, unit))))
            for row in report.rows
            if row.id == id
        ]
        title = {"mi": "mutual information", "cmi": "conditional MI"}.get(id, id.replace("_", " "))
        if lines:
            yield Table((Column(title.ljust(20)), Column(unit)), tuple(lines))
