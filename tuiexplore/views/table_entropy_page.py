"""The entropy table of a user's columns, as text."""

from collections.abc import Iterator, Sequence

from tuiexplore.core.results.rows import Report
from tuiexplore.views.page import Column, Line, Page, Table
from tuiexplore.views.parts.wording import in_unit, shown

_LETTERS = {
    "entropy": "H",
    "collision_entropy": "H₂",
    "min_entropy": "H∞",
    "joint_entropy": "H",
    "conditional_entropy": "H",
    "mi": "I",
    "cmi": "I",
}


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
