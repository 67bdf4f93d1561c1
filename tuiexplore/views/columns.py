"""The entropy table of a user's columns, as text."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from tuiexplore.core.rows import Report
from tuiexplore.views.page import Column, Line, Page, Table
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


def columns_page(
    header: Sequence[str], cells: Sequence[Sequence[str]], report: Report, unit: str
) -> Page:
    """A small table above its entropies."""
    given = Table(
        tuple(map(Column, [*header, ""])),
        tuple(Line((*row, "")) for row in zip(*cells, strict=True)),
    )
    values = [
        (f"{_LETTERS[row.id]}({row.at})", shown(in_unit(row.number, unit)))
        for id in ("entropy", "joint_entropy", "conditional_entropy", "mi", "cmi")
        for row in report.rows
        if row.id == id
    ]
    # In three columns, so that it fits a slide.
    height = -(-len(values) // 3)
    cells_of = [f"{name} = {value}" for name, value in values] + [""] * 2
    lines = (Line(tuple(cells_of[i : 3 * height : height])) for i in range(height))
    entropies = Table((Column(f"in {unit}, exact"), Column(""), Column("")), tuple(lines))
    return Page(None, "", (given, entropies) if len(given.lines) <= 8 else (entropies, given))
