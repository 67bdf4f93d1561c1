"""What a handout holds of each step, whatever its format."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.presets import Step
from tuiexplore.render.documents import document
from tuiexplore.render.figure import as_figure
from tuiexplore.views.commands.table_entropy import columns_page
from tuiexplore.views.page import Page
from tuiexplore.views.parts.overlays.slides import slide
from tuiexplore.views.parts.words.captions import Piece, WithMaths, parts_of, pieces
from tuiexplore.views.parts.words.experiments import settings_lines
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import Table

_MOST_LINES = 20
# Wide and low, so that two steps fit a page.
_FIGURE_INCHES, _FIGURE_SHAPE = 6.5, 0.22
KEY_TO_NUMBERS = (
    "A number after ± is the half-width of a 95% interval, ≈ marks an estimate, and “a to b” "
    "encloses the truth with 95% confidence. Any other number is exact. A power, such as that "
    "of m, is fitted on the upper half of the sweep."
)


class TextTable(NamedTuple):
    """A table whose cells are already text."""

    titles: list[str]
    lines: list[list[str]]
    lit: int | None = None
    """The index of the line that the step highlights."""


class Sheet(NamedTuple):
    """The contents of one step of a handout."""

    caption: list[Piece]
    text: list[Piece] | None = None
    settings: str = ""
    figure: bytes | None = None
    sentence: str = ""
    tables: tuple[TextTable, ...] = ()
    command: str = ""
    answer: list[Piece] | None = None
    """The answer: empty where room is left to write one, and None if the step is no question."""

    def heading(self, number: int) -> str:
        """The sheet's heading, such as "Step 3" or "Question 3"."""
        return f"{'Step' if self.answer is None else 'Question'} {number}"


def _answer(step: Step, answers: bool) -> list[Piece] | None:
    return pieces(step.answer if answers else "") if step.answer else None


def sheet_without_run(step: Step, unit: str, answers: bool) -> Sheet:
    """Build the sheet of a step that has its own text or table, and so needs no computing."""
    sheet = Sheet(pieces(step.caption), answer=_answer(step, answers))
    if not step.table:
        return sheet._replace(text=pieces((step.text or "").strip()))
    table, entropies = step.table
    page = columns_page(table.names, table.columns, entropies, unit, step.look(answers).asking)
    return sheet._replace(tables=tuple(map(_cells, page.tables)))


def sheet_of(
    step: Step,
    report: Report,
    cursor: Where,
    find: Callable[[Where], Any],
    picture: str,
    answers: bool,
) -> Sheet:
    """Build the sheet of a step from its report. `picture` is the format of its figure."""
    look = step.look(answers)
    settings = "; ".join(settings_lines(report.experiment)) if step.shown.view != "class" else ""
    sheet = Sheet(pieces(step.caption), settings=settings, answer=_answer(step, answers))
    if look.asking and step.hide_chart:
        return sheet
    whole = document(report, step.shown, find, cursor)._replace(width=_FIGURE_INCHES)
    assert whole.page
    page, figure = slide(whole.page(), look), None
    with suppress(InputError):  # There is nothing to draw, and the sentence says why.
        marked = page.chart.cursor if page.chart and page.tables else None
        figure = as_figure(
            whole._replace(page=lambda: _lettered(page)), picture, marked, _FIGURE_SHAPE
        )
    return sheet._replace(
        figure=figure,
        sentence=printable(page.sentence),
        # The figure has its own legend, which is all that a question's table would be.
        tables=() if look.asking and figure else tuple(map(_cells, page.tables)),
        # A question's command would print its answer.
        command="" if look.asking else printable(whole.report.about["command_line"]),
    )


def _lettered(page: Page) -> Page:
    """Put each series' letter before its label, since the sentence names a bound by its letter."""
    if not page.chart:
        return page
    series = (
        each if each.formula else replace(each, label=_with_letter(each.key, each.label))
        for each in page.chart.series
    )
    return replace(page, chart=replace(page.chart, series=tuple(series)))


def _with_letter(key: str, text: str) -> str:
    if not (key.isascii() and key.isalpha()):
        return text
    return WithMaths.of(((f"{key}: ", False), *(parts_of(text) or [(text, False)])))


def _cells(table: Table) -> TextTable:
    """Convert a table to text, without its empty columns. A line of one cell spans the table."""
    lines = [
        [*map(printable, (_with_letter(line.key, line.label), *table.texts(line)[1:]))]
        for line in table.lines[:_MOST_LINES]
    ]
    if more := len(table.lines) - len(lines):
        lines.append([f"and {more:,} more"])
    used = [
        i for i in range(len(table.columns)) if not i or any(any(line[i : i + 1]) for line in lines)
    ]
    kept = [[line[i] for i in used] if line[1:] else line for line in lines]
    lit = next((place for place, line in enumerate(table.lines) if line.lit), None)
    return TextTable([printable(table.columns[i].title) for i in used], kept, lit)
