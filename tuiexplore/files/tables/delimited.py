"""Parses CSV and similar text. What is ambiguous is refused, with its line number."""

import re
import unicodedata
from pathlib import Path

from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.tables.columns import SHORT_TEXT, check_widths, read_columns
from tuiexplore.files.tables.headers import Header, check_names, commented_names, find_heading
from tuiexplore.files.tables.layout import Record, head_of, records, width_of, with_plain_spaces
from tuiexplore.files.tables.table import Cells, CellTable

# Maps full-width letters and digits to ASCII.
_NARROW = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum() or chr(code) in ".-"}
_NOT_ROW = re.compile(r"\n(# .*|#|sep=.|```\w*|[| :]*---[-|: ]*)(?=\n)")


def parse_table(text: str, path: Path, header: Header = None) -> CellTable:
    """Parse delimited text into a table, working out its delimiter and its header.

    Comments, titles and Markdown rules are skipped. `path` names the table in errors, and its
    extension is a hint to the delimiter.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_NARROW)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text, comments = text if text.endswith("\n") else f"{text}\n", []
    if "#" in text or _NOT_ROW.search(f"\n{text[:SHORT_TEXT]}"):
        comments = [found for found in _NOT_ROW.finditer(f"\n{text}") if found[1].startswith("# ")]
        text = _NOT_ROW.sub("\n", f"\n{text}")[1:]
    try:
        return _parsed(text, path, header, comments)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def _parsed(text: str, path: Path, header: Header, comments: list[re.Match[str]]) -> CellTable:
    text = with_plain_spaces(text)
    delimiter, head = head_of(text, path)
    if delimiter == " " and " \n" in text:
        delimiter, head = head_of(text := re.sub(" +\n", "\n", text), path)
    if not head:
        raise InputError("line 1: it is empty.")
    top, width = head[0], width_of(head)
    heading = find_heading(head, width, header, commented_names(comments, top, delimiter))
    if not heading.body:
        raise InputError(f"line {top.line}: there are no rows under this header.")
    if heading.names:
        check_widths([Record(top.line, heading.names)], delimiter, width)
    cells, lines = read_columns(text, delimiter, width, heading.body)
    names, cells = _without_blank_columns(heading.names, cells)
    check_names(names, top.line)
    has_title = next(records(text, delimiter)).line < top.line
    remarks = _skipped(has_title, len(comments) - heading.is_comment)
    return CellTable(path, names, cells, lines, delimiter, remarks)


def _without_blank_columns(names: list[str], cells: list[Cells]) -> tuple[list[str], list[Cells]]:
    """Leave out the columns that have neither a name nor a value."""
    used = [i for i, column in enumerate(cells) if column.values != [""] or (names and names[i])]
    return [names[i] for i in used if names], [cells[i] for i in used]


def _skipped(has_title: bool, comments: int) -> list[str]:
    """Return remarks on the lines that were not taken as rows."""
    remarks = ["a title skipped"] if has_title else []
    if comments:
        remarks.append(f"{comments:,} comment(s) skipped (quote a cell that starts with #)")
    return remarks
