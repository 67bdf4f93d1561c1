"""A handout as a PDF, whose words can be searched and copied."""

import io
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

import matplotlib
from fpdf import FPDF, FontFace

from tuiexplore.render.handouts.sheets import KEY_TO_NUMBERS, Sheet, TextTable
from tuiexplore.views.parts.words.captions import Piece

_FONTS = {
    ("sans", ""): "DejaVuSans",
    ("sans", "B"): "DejaVuSans-Bold",
    ("mono", ""): "DejaVuSansMono",
}
_FIGURE_MM, _ROOM_TO_WRITE_MM = 150, 30


class _NumberedPages(FPDF):
    def footer(self) -> None:
        self.set_y(-14)
        self.set_font("sans", "", 8)
        self.cell(0, 5, str(self.page_no()), align="C")


def pdf_handout(
    title: str, summary: str, sheets: Sequence[Sheet], warn: Callable[[str], object]
) -> bytes:
    """Return the handout as the bytes of a PDF. `warn` is told of characters the font lacks."""
    for library in ("fontTools", "fpdf"):
        logging.getLogger(library).setLevel(logging.ERROR)
    pdf = _NumberedPages()
    for (family, style), file in _FONTS.items():
        pdf.add_font(family, style, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{file}.ttf"))
    pdf.set_title(title)
    pdf.set_margin(18)
    pdf.add_page()
    _paragraph(pdf, [Piece(title, True)], 16)
    _paragraph(pdf, [Piece(summary, False)], 10)
    _paragraph(pdf, [Piece(KEY_TO_NUMBERS, False)], 7.5)
    for number, sheet in enumerate(sheets, 1):
        # A step stays on one page if it can, so that no question is parted from its room to write.
        with pdf.offset_rendering() as rehearsal:
            _step(cast(FPDF, rehearsal), number, sheet)
        if rehearsal.page_break_triggered:
            pdf.add_page()
        _step(pdf, number, sheet)
    missing = (code for font in pdf.fonts.values() for code in getattr(font, "missing_glyphs", ()))
    if lost := " ".join(map(chr, dict.fromkeys(missing))):
        warn(f"The PDF's font lacks {lost[:60]}, so those are left out. A .html handout has them.")
    return bytes(pdf.output())


def _step(pdf: FPDF, number: int, sheet: Sheet) -> None:
    pdf.ln(4)
    _paragraph(pdf, [Piece(f"{sheet.heading(number)}. ", True), *sheet.caption], 10)
    _paragraph(pdf, sheet.text or [], 10)
    _paragraph(pdf, [Piece(sheet.settings, False)], 7.5)
    if sheet.figure:
        pdf.image(io.BytesIO(sheet.figure), x=(pdf.w - _FIGURE_MM) / 2, w=_FIGURE_MM)
    _paragraph(pdf, [Piece(sheet.sentence, False)], 9)
    for table in sheet.tables:
        _table(pdf, table)
    if sheet.answer:
        _paragraph(pdf, [Piece("Answer. ", True), *sheet.answer], 10)
    elif sheet.answer is not None:
        pdf.set_font("sans", "", 10)  # Even an empty cell needs one.
        pdf.cell(0, _ROOM_TO_WRITE_MM, border=1, new_x="LMARGIN", new_y="NEXT")
        pdf.ln(2)
    _paragraph(pdf, [Piece(sheet.command, False)], 7, "mono")


def _paragraph(pdf: FPDF, parts: list[Piece], size: float, family: str = "sans") -> None:
    if any(part.text for part in parts):
        with pdf.text_columns(line_height=1.4) as paragraph:
            for part in parts:
                pdf.set_font(family, "B" if part.bold else "", size)
                paragraph.write(part.text)
        pdf.ln(2)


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
        for place, cells in enumerate((table.titles, *table.lines), -1):
            row = drawn.row(style=FontFace(emphasis="B") if place == table.lit else None)
            for cell in cells:
                row.cell(cell, colspan=len(widths) if len(cells) == 1 else 1)
    pdf.ln(3)
