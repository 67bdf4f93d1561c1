"""The entropy table of a user's columns, as text."""

from collections.abc import Iterator, Sequence

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Variables
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.core.results.rows import Report
from tuiexplore.views.page import Page
from tuiexplore.views.parts.words.wording import in_unit, shown
from tuiexplore.views.table import Column, Line, Table, in_order

MOST_IN_FULL = 5
_MOST_MAPPED, _MOST_LISTED = 30, 10
_SHADES = ("· ", "░░", "▒▒", "▓▓", "██")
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
    """Yield a table for each kind of entropy or mutual information in the report."""
    for id, letter in _LETTERS.items():
        lines = [
            Line(f"{letter}({row.at})", in_order(in_unit(row.number, unit)))
            for row in report.rows
            if row.id == id
        ]
        title = {"mi": "mutual information", "cmi": "conditional MI"}.get(id, id.replace("_", " "))
        if lines:
            yield Table((Column(title.ljust(20)), Column(unit)), tuple(lines))


def summary_tables(report: Report, unit: str) -> Iterator[Table]:
    """Summarise many columns: their entropies, a heat map of the MI, and the closest pairs."""
    names, orders = report.experiment["columns"], ("entropy", "collision_entropy", "min_entropy")

    def cell(id: str, at: Variables) -> Number:
        return in_unit(report.number(Where(), id, at), unit)

    pairs = {
        row.at: row.number.value or 0.0
        for row in report.rows
        if row.id == "mi" and isinstance(row.at, Variables)
    }
    ranked = sorted(pairs, key=lambda at: -pairs[at])
    leading = list(dict.fromkeys(name for at in ranked for name in (*at.first, at.second)))
    mapped = [name for name in names if name in leading[:_MOST_MAPPED]]
    yield Table(
        (Column(f"column, in {unit}"), *(Column(_LETTERS[id]) for id in orders)),
        tuple(
            Line(name, in_order(*(cell(id, Variables((name,))) for id in orders)))
            for name in mapped
        ),
    )
    most = pairs[ranked[0]]

    def shade(x: str, y: str) -> str:
        value = pairs.get(Variables((x,), y), pairs.get(Variables((y,), x), 0))
        level = sum(value > most / 2**k for k in range(1, len(_SHADES)))
        return "  " if x == y else _SHADES[level]

    numbers = "".join(f"{place:<4}" for place in range(1, len(mapped) + 1, 2))
    lines = [
        Line(f"{i:>2} {x}", in_order("".join(shade(x, y) for y in mapped)))
        for i, x in enumerate(mapped, 1)
    ]
    edges = (shown(in_unit(exact(most / 2**k), unit)) for k in range(1, len(_SHADES)))
    key = "  ".join(f"{mark} over {edge}" for mark, edge in zip(_SHADES[::-1], edges, strict=False))
    lines.append(Line(f"{key} {unit}"))
    if len(mapped) < len(names):
        lines.append(
            Line(f"These are the {len(mapped)} of {len(names)} columns in the closest pairs.")
        )
    yield Table((Column("mutual information"), Column(numbers)), tuple(lines))
    closest = (Line(f"I({at})", in_order(cell("mi", at))) for at in ranked[:_MOST_LISTED])
    rest = Line("--columns with up to five, or --format csv, gives every value.")
    yield Table((Column("the closest pairs"), Column(unit)), (*closest, rest))


def columns_page(
    header: Sequence[str],
    cells: Sequence[Sequence[str]],
    report: Report,
    unit: str,
    asking: bool = False,
) -> Page:
    """Build a page with a small data table and its entropies, which `asking` hides."""
    given = Table(
        tuple(map(Column, [*header, ""])),
        tuple(Line.of((*row, "")) for row in zip(*cells, strict=True)),
    )
    if asking:
        return Page(None, "", (given,))
    values = [
        (f"{_LETTERS[row.id]}({row.at})", shown(in_unit(row.number, unit)))
        for id in ("entropy", "joint_entropy", "conditional_entropy", "mi", "cmi")
        for row in report.rows
        if row.id == id
    ]
    # In three columns, so that it fits a slide.
    height = -(-len(values) // 3)
    cells_of = [f"{name} = {value}" for name, value in values] + [""] * 2
    lines = (Line.of(cells_of[i : 3 * height : height]) for i in range(height))
    entropies = Table((Column(f"in {unit}, exact"), Column(""), Column("")), tuple(lines))
    return Page(None, "", (given, entropies) if len(given.lines) <= 8 else (entropies, given))
