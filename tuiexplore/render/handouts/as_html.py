"""A handout as one HTML page, which needs no other file and runs no script."""

import base64
from collections.abc import Iterator, Sequence
from html import escape

from tuiexplore.render.handouts.sheets import KEY_TO_NUMBERS, Sheet, TextTable
from tuiexplore.views.parts.words.captions import Piece

_STYLE = """
body { font: 17px/1.5 Georgia, serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
section { border-top: 1px solid #bbb; margin-top: 2em; break-inside: avoid; }
h2 { font-size: 1em; } img { display: block; width: 38em; max-width: 100%; margin: auto; }
table { border-collapse: collapse; margin: 1em 0; font-size: 0.85em; }
th, td { padding: 0.1em 1.2em 0.1em 0; text-align: left; } th { border-bottom: 1px solid; }
.aside { color: #555; font-size: 0.8em; } .text { white-space: pre-line; }
.lit { font-weight: bold; background: #fff3c4; }
.room { height: 7em; border: 1px solid #bbb; padding: 0.2em 0.5em; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.7em; }
pre { background: #f2f2f2; padding: 0.5em; }
"""


def html_handout(title: str, summary: str, sheets: Sequence[Sheet]) -> bytes:
    """Return the handout as the bytes of an HTML page, with a section for each sheet."""
    lines = ['<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">']
    lines += ['<meta name="viewport" content="width=device-width">']
    lines += [
        f"<title>{escape(title)}</title>",
        f"<style>{_STYLE}</style>",
        f"<h1>{escape(title)}</h1>",
    ]
    lines += [f"<p>{escape(summary)}</p>", f'<p class="aside">{KEY_TO_NUMBERS}</p>']
    for number, sheet in enumerate(sheets, 1):
        lines += ["<section>", *_section(number, sheet), "</section>"]
    return "\n".join([*lines, "</html>", ""]).encode(errors="replace")


def _section(number: int, sheet: Sheet) -> Iterator[str]:
    yield f"<h2>{sheet.heading(number)}</h2>"
    for paragraph in filter(None, (sheet.caption, sheet.text)):
        yield f'<p class="text">{"".join(map(_piece, paragraph))}</p>'
    if sheet.settings:
        yield f'<p class="aside">{escape(sheet.settings)}</p>'
    if sheet.figure:
        data = base64.b64encode(sheet.figure).decode()
        yield f'<img alt="The chart of step {number}" src="data:image/svg+xml;base64,{data}">'
    if sheet.sentence:
        yield f"<p>{escape(sheet.sentence)}</p>"
    yield from map(_table, sheet.tables)
    if sheet.answer:
        yield f'<p class="text"><b>Answer.</b> {"".join(map(_piece, sheet.answer))}</p>'
    elif sheet.answer is not None:
        yield '<p class="room aside">Your answer</p>'
    if sheet.command:
        yield f"<pre>{escape(sheet.command)}</pre>"


def _piece(piece: Piece) -> str:
    return f"<b>{escape(piece.text)}</b>" if piece.bold else escape(piece.text)


def _table(table: TextTable) -> str:
    def row(cells: list[str], tag: str, is_lit: bool = False) -> str:
        span = f' colspan="{len(table.titles)}"' if len(cells) == 1 else ""
        lit = ' class="lit"' if is_lit else ""
        return f"<tr{lit}>{''.join(f'<{tag}{span}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    lines = (row(cells, "td", place == table.lit) for place, cells in enumerate(table.lines))
    return "\n".join(["<table>", row(table.titles, "th"), *lines, "</table>"])
