"""Tables for LaTeX, with booktabs."""

import re
import textwrap
from collections.abc import Iterator

from pylatexenc.latexencode import RULE_DICT, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

from tuiexplore.core.rows import Report
from tuiexplore.views.documents import Document
from tuiexplore.views.page import Table
from tuiexplore.views.sentences import data_remarks
from tuiexplore.views.text import printable

_WIDTH = 74
# What the library would spell with a package, or not at all.
_SPELLING = {
    "|": r"\textbar{}",
    "₂": "$_2$",
    "₁": "$_1$",
    "\n": " ",
    "✗": r"$\times$",
    "\u0302": "",
}
_SPELLING |= {'"': r'\texttt{"}', "−": "$-$", "±": r"$\pm$", "×": r"$\times$", "●": r"$\bullet$"}
_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_DICT, {ord(c): tex for c, tex in _SPELLING.items()}),
        "defaults",
    ],
    unknown_char_policy=lambda character: f"[U+{ord(character):04X}]",
    unknown_char_warning=False,
)
_NUMBER = re.compile(r"[-\d.,e±≈>() ]+(to [-\d.e]+\))?( vacuous)?")
# Beyond Latin and Greek letters and a few signs, plain pdflatex may have no glyph.
_FOREIGN = re.compile(r"[\u0400-\u1fff\u2300-\u25ce\u25d0-\u2716\u2718-\U0010ffff]")


def escaped(text: str) -> str:
    """Users' text stays text."""
    plain = _FOREIGN.sub(lambda found: f"[U+{ord(found[0]):04X}]", printable(text))
    return str(_ENCODER.unicode_to_latex(plain)).replace("--", "-{}-")


def preamble(report: Report, needs: str) -> Iterator[str]:
    said = [f"Made by tuiexplore {report.version}:", report.about["command_line"]]
    said += [*data_remarks(report), *["Partial: the run was stopped early."] * report.partial]
    lines = printable("\n".join([*said, f"It needs \\usepackage{{{needs}}}."])).splitlines()
    return (f"% {line}" for line in lines)


def as_booktabs(document: Document) -> str:
    report = document.report
    level = "99.9% joint" if report.command == "check" else "95%"
    notes = [f"± and brackets give {level} intervals; all else is exact.", *data_remarks(report)]
    notes += ["Partial: the run was stopped early."] * report.partial
    parts = [part for table in document.tables() if table.lines for part in _tabulars(table, notes)]
    return "\n".join([*preamble(report, "booktabs"), "\n\n\\medskip\n".join(parts), ""])


def _tabulars(table: Table, notes: list[str]) -> Iterator[str]:
    """As many as the page's width needs, each with the first column."""
    body = [line.cells for line in table.lines if len(line.cells) > 1]
    notes = [*(line.cells[0] for line in table.lines if len(line.cells) == 1), *notes]
    titles = [textwrap.wrap(column.title, 18, break_long_words=False) for column in table.columns]
    widths = [
        max(map(len, ["", *title, *(row[i] for row in body)])) + 3 for i, title in enumerate(titles)
    ]
    groups = [[0]]
    for index, column in enumerate(table.columns):
        if not index or column.optional or not any(row[index] for row in body):
            continue
        if len(groups[-1]) > 1 and sum(widths[i] for i in (*groups[-1], index)) > _WIDTH:
            groups.append([0])
        groups[-1].append(index)
    for group in groups:
        sides = [table.columns[i].align[0] for i in group]
        header = [_stacked(titles[i], side) for i, side in zip(group, sides, strict=True)]
        room = max(sum(widths[i] for i in group), 50)
        below = [part for note in notes for part in textwrap.wrap(note, room)] * (
            group is groups[-1]
        )
        lines = [
            rf"\begin{{tabular}}{{{''.join(sides)}}}",
            r"\toprule",
            " & ".join(header) + r" \\",
            r"\midrule",
            *(" & ".join(_cell(row[i]) for i in group) + r" \\" for row in body),
            r"\bottomrule",
            *(
                rf"\multicolumn{{{len(group)}}}{{l}}{{\footnotesize {escaped(n)}}} \\"
                for n in below
            ),
            r"\end{tabular}",
        ]
        yield "\n".join(lines)


def _stacked(lines: list[str], side: str) -> str:
    inner = r" \\ ".join(map(_cell, lines))
    return (
        rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{inner}\end{{tabular}}"
        if len(lines) > 1
        else inner
    )


def _cell(text: str) -> str:
    """After a line's end, LaTeX would take a bracket or a star for an argument."""
    if _NUMBER.fullmatch(text):
        return re.sub(r"(?<=[\d)])e(\$-\$)?(\d+)", _power, escaped(text.replace("-", "−")))
    tex = escaped(text)
    return f"{{{tex}}}" if tex.lstrip()[:1] in ("[", "*", "(") else tex


def _power(found: re.Match[str]) -> str:
    return rf"${{}}\times 10^{{{'-' * bool(found[1])}{found[2]}}}$"
