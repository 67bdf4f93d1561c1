"""A handout as a PDF, whose words can be searched and copied."""

import io
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib
from fpdf import FPDF

from tuiexplore.render.handouts.sheets import KEY_TO_NUMBERS, Sheet, TextTable
from tuiexplore.views.parts.words.captions import Piece

_FONTS = {
    ("sans", ""): "DejaVuSans",
    ("sans", "B"): "DejaVuSans-Bold",
    ("mono", ""): "DejaVuSansMono",
}
_FIGURE_MM, _CHARTED_STEP_MM, _PLAIN_STEP_MM = 125, 150, 50


def pdf_handout(
    title: str, summary: str, sheets: Sequence[Sheet], warn: Callable[[str], object]
) -> bytes:
    for library in ("fontTools", "fpdf"):
        logging.getLogger(library).setLevel(logging.ERROR)
    pdf = FPDF()
    for (family, style), file in _FONTS.items():
        pdf.add_font(family, style, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{file}.ttf"))
    pdf.set_title(title)
    pdf.set_margin(20)
    pdf.add_page()
    _paragraph(pdf, [Piece(title, True)], 16)
    _paragraph(pdf, [Piece(summary, False)], 10)
    _paragraph(pdf, [Piece(KEY_TO_NUMBERS, False)], 7.5)
    for number, sheet in enumerate(sheets, 1):
        if pdf.will_page_break(_CHARTED_STEP_MM if sheet.figure else _PLAIN_STEP_MM):
            pdf.add_page()
        pdf.ln(4)
        _step(pdf, number, sheet)
    missing = (code for font in pdf.fonts.values() for code in getattr(font, "missing_glyphs", ()))
    if lost := " ".join(map(chr, dict.fromkeys(missing))):
        warn(f"The PDF's font lacks {lost[:60]}, so those are left out. A .html handout has them.")
    return bytes(pdf.output())


def _step(pdf: FPDF, number: int, sheet: Sheet) -> None:
    _paragraph(pdf, [Piece(f"Step {number}. ", True), *sheet.caption], 10)
    _paragraph(pdf, sheet.text or [], 10)
    _paragraph(pdf, [Piece(sheet.settings, False)], 7.5)
    if sheet.figure:
        pdf.image(io.BytesIO(sheet.figure), x=(pdf.w - _FIGURE_MM) / 2, w=_FIGURE_MM)
    _paragraph(pdf, [Piece(sheet.sentence, False)], 9)
    for table in sheet.tables:
        _table(pdf, table)
    _paragraph(pdf, [Piece(sheet.command, False)], 7, "mono")


def _paragraph(pdf: FPDF, parts: list[Piece], size: float, family: str = "sans") -> None:
    if any(part.text for part in parts):
        for part in parts:
            pdf.set_font(family, "B" if part.bold else "", size)
            pdf.write(size / 2, part.text)
        pdf.ln(size / 2 + 2)


def _table(pdf: FPDF, table: TextTable) -> None:
    pdf.set_font("sans", "", 8)
    full = [table.titles, *(line for line in table.lines if len(line) == len(table.titles))]
    widths = [1.15 * max(map(pdf.get_string_width, cells)) + 4 for cells in zip(*full, strict=True)]
    with pdf.table(
        col_widths=tuple(widths),
        width=min(sum(widths), pdf.epw),
        borders_layout="SINGLE_TOP_LINE",
        line_height=4.2,
        text_align="LEFT",
        align="LEFT",
    ) as drawn:
        for cells in (table.titles, *table.lines):
            row = drawn.row()
            for cell in cells:
                row.cell(cell, colspan=len(widths) if len(cells) == 1 else 1)
    pdf.ln(3)
