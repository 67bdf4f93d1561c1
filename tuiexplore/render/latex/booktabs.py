"""Tables for LaTeX, with booktabs."""

import re
import textwrap
from collections.abc import Iterator

from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.render.documents import Document
from tuiexplore.render.latex.escaping import escaped, needs_ams, needs_t1, with_maths
from tuiexplore.views.parts.words.captions import parts_of
from tuiexplore.views.parts.words.sentences import data_remarks, warnings_of
from tuiexplore.views.parts.words.wording import Numeral, printable
from tuiexplore.views.table import Table

# What a page of the article class holds, in characters and in lines.
_WIDTH, _HEIGHT = 74, 38
_SMALL, _SMALL_WIDTH = r"\footnotesize\setlength{\tabcolsep}{3pt}", 94
_ROOMS = ((44, 18), (44, 8), (32, 8), (24, 8), (18, 8))
"""The widths to which a cell and a title are wrapped, from the loosest to the tightest."""

Cells = list[list[str]]
"""A row of a table: the lines of each of its cells."""


def with_preamble(report: Report, package: str, latex: str) -> str:
    """Put comments before the LaTeX that say how it was made, and which packages it needs."""
    said = [f"Made by tuiexplore {report.version}:", report.about["command_line"]]
    said += [*_caveats(report), f"It needs \\usepackage{{{package}}}."]
    if needs_ams(latex):
        said.append("It needs \\usepackage{amsmath,amssymb} too.")
    if needs_t1(latex):
        said.append("It needs \\usepackage[T1]{fontenc} too.")
    comments = (f"% {line}" for line in printable("\n".join(said)).splitlines())
    return "\n".join([*comments, latex, ""])


def _caveats(report: Report) -> list[str]:
    partial = ["Partial: the run was stopped early."] if report.partial else []
    return [*data_remarks(report), *warnings_of(report), *partial]


def as_booktabs(document: Document) -> str:
    """Return the document's tables as LaTeX, or raise InputError if it has none."""
    report = document.report
    level = "99.9% joint" if report.command == "check" else "95%"
    notes = [f"± and ranges give {level} intervals; all else is exact.", *_caveats(report)]
    parts = [part for table in document.tables() if table.lines for part in _tabulars(table, notes)]
    if not parts:
        cause = document.page().sentence if document.page else ""
        raise InputError(f"There is no table to write. {cause}")
    return with_preamble(report, "booktabs", "\n\n\\medskip\n".join(parts))


def _tabulars(table: Table, notes: list[str]) -> Iterator[str]:
    """Yield a table as LaTeX tabulars, split to fit the page's width and height.

    Each part repeats the header and the first column.
    """
    notes = [*(line.label for line in table.lines if not line.cells), *notes]
    # A table that is a little too wide has its words wrapped more tightly, and stays whole.
    layouts = [_laid_out(table, *rooms) for rooms in _ROOMS]
    # So does one that then fits in small type.
    fitting = (
        (each, most) for most in (_WIDTH, _SMALL_WIDTH) for each in layouts if sum(each[2]) <= most
    )
    (titles, body, widths), most = next(fitting, (layouts[0], _WIDTH))
    groups = [[0]]
    for index in range(1, len(titles)):
        if not any(row[index] for row in body):
            continue
        if len(groups[-1]) > 1 and sum(widths[i] for i in (*groups[-1], index)) > most:
            groups.append([0])
        groups[-1].append(index)
    if any(table.columns[index].id == "to parent" for group in groups for index in group):
        notes.append("Lost here: by that step of the proof alone.")
    for group in groups:
        sides = {index: table.columns[index].align[0] for index in group}
        room = min(max(sum(widths[index] for index in group), 50), _WIDTH)
        below = [part for note in notes for part in _wrapped(note, room)]
        parts = _in_parts(body, _HEIGHT - max(map(len, titles)) - len(below))
        for rows in parts:
            is_last = group is groups[-1] and rows is parts[-1]
            latex = _tabular(sides, titles, rows, below if is_last else [])
            yield latex if most == _WIDTH else f"{{{_SMALL}\n{latex}}}"


def _laid_out(table: Table, for_cell: int, for_title: int) -> tuple[Cells, list[Cells], list[int]]:
    """The titles and rows, wrapped to these widths, and the width of each column that is in use."""
    body = [
        [_wrapped(text, for_cell) for text in table.texts(line)]
        for line in table.lines
        if line.cells
    ]
    titles = [
        _wrapped(column.title, for_title if place else max(for_cell, for_title))
        for place, column in enumerate(table.columns)
    ]
    widths = [
        3 + max((_width(line) for row in (titles, *body) for line in row[index]), default=0)
        if not index or any(row[index] for row in body)
        else 0
        for index in range(len(titles))
    ]
    return titles, body, widths


def _width(text: str) -> int:
    """Estimate a text's width in digits. A capital is about half as wide again; M and W more."""
    return round(sum(2 if c in "MW" else 1.55 if c.isupper() or c in "mw" else 1 for c in text))


def _wrapped(text: str, room: int) -> list[str]:
    if isinstance(text, Numeral) or parts_of(text) or not text:
        return [text] if text else []
    text = re.sub(r"(?<=[a-z]):(?=[a-z])", ": ", text) if room < 18 else text  # In a SPEC.
    return textwrap.wrap(text, room * len(text) // _width(text), break_long_words=room > 32)


def _in_parts(rows: list[Cells], height: int) -> list[list[Cells]]:
    parts: list[list[Cells]] = [[]]
    for row in rows:
        if parts[-1] and sum(max(map(len, each)) for each in (*parts[-1], row)) > height:
            parts.append([])
        parts[-1].append(row)
    return parts


def _tabular(sides: dict[int, str], titles: Cells, rows: list[Cells], notes: list[str]) -> str:
    def line(cells: Cells) -> str:
        return " & ".join(_stacked(cells[index], side) for index, side in sides.items()) + r" \\"

    spanning = rf"\multicolumn{{{len(sides)}}}{{l}}"
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{''.join(sides.values())}}}",
            r"\toprule",
            line(titles),
            r"\midrule",
            *map(line, rows),
            r"\bottomrule",
            *(rf"{spanning}{{\footnotesize {escaped(note)}}} \\" for note in notes),
            r"\end{tabular}",
        ]
    )


def _stacked(lines: list[str], side: str) -> str:
    inner = r" \\ ".join(map(_cell, lines))
    return (
        rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{inner}\end{{tabular}}"
        if len(lines) > 1
        else inner
    )


def _cell(text: str) -> str:
    """Convert a cell's text to LaTeX.

    Braces protect a leading bracket or star, which LaTeX would take for a line break's argument.
    """
    if isinstance(text, Numeral):
        return re.sub(r"(?<=[\d)])e(\$-\$)?(\d+)", _power, escaped(text.replace("-", "−")))
    tex = with_maths(parts_of(text)) or escaped(text)
    return f"{{{tex}}}" if tex.lstrip()[:1] in ("[", "*", "(") else tex


def _power(found: re.Match[str]) -> str:
    return rf"${{}}\times 10^{{{'-' if found[1] else ''}{found[2]}}}$"
