"""Tables in text. What cannot be read with certainty is refused, with its line."""

import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.files.tables.cells import MISSING, ambiguous, as_number, cleaned, looks_numeric
from tuiexplore.files.tables.layout import (
    DELIMITERS,
    Record,
    head_of,
    odds_of_header,
    records,
)
from tuiexplore.files.tables.table import Cells, CellTable

Header = bool | Callable[[list[str]], bool] | None
"""Whether there is one; or a judge of the first row; or None, to work it out."""

# Full-width letters and digits, to the usual ones.
_NARROW = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum() or chr(code) in ".-"}
_NOT_ROW = re.compile(r"\n(# .*|#|sep=.|```\w*|[| :]*---[-|: ]*)(?=\n)")
_SHORT_TEXT = 100_000
_MARKS = ["", "NA", "NaN", "nan", "?"]


def parse_table(text: str, path: Path, header: Header = None) -> CellTable:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_NARROW)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text, comments = text if text.endswith("\n") else f"{text}\n", []
    if "#" in text or _NOT_ROW.search(f"\n{text[:_SHORT_TEXT]}"):
        comments = [found for found in _NOT_ROW.finditer(f"\n{text}") if found[1].startswith("# ")]
        text = _NOT_ROW.sub("\n", f"\n{text}")[1:]
    try:
        return _parsed(text, path, header, comments)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def _parsed(text: str, path: Path, header: Header, comments: list[re.Match[str]]) -> CellTable:
    if re.match(r" *[-\d.]+  +[-\d.]+ ", text):  # Columns lined up by spaces, and perhaps a tab.
        text = text.replace("\t", " ")
    delimiter, head = head_of(text, path)
    if delimiter == " " and " \n" in text:
        delimiter, head = head_of(text := re.sub(" +\n", "\n", text), path)
    if not head:
        raise InputError("line 1: it is empty.")
    width = Counter(len(row.cells) for row in head[::-1]).most_common(1)[0][0]
    titled = next(records(text, delimiter)).line < head[0].line
    skipped = ["a title skipped"] if titled else []
    first, rest = head[0].cells, [row.cells for row in head[1:]]
    if len(first) == width - 1 and not any(any(row[width - 1 :]) for row in rest):
        width -= 1  # Each row ends in a delimiter.
    if len(first) == width - 1 > 0 and len({row[0] for row in rest}) == len(rest) > 1:
        first, header = ["", *first], True  # R gives its row names no cell in the header.
    above = _commented_header(comments, head[0], delimiter) if header in (None, True) else None
    recurs = any(a == b for row in rest for a, b in zip(first, row, strict=False))
    recurs = recurs and odds_of_header(first, rest) < 100
    headed = not (above and recurs and not header) and _has_header(
        head[0].line, first, rest, header
    )
    names, body = (first, head[1:]) if headed else ([], head)
    if above and not headed:
        names, comments = above[1], [each for each in comments if each is not above[0]]
    if not body:
        raise InputError(f"line {head[0].line}: there are no rows under this header.")
    if comments:
        skipped.append(f"{len(comments):,} comment(s) skipped (quote a cell that starts with #)")
    if names and len(names) != width:
        _check_widths([Record(head[0].line, names)], delimiter, width)
    cells, lines = _columns(text, delimiter, width, body)
    used = [i for i, c in enumerate(cells) if c.values != [""] or (names and names[i])]
    names = [names[i] for i in used if names]
    firsts = {name: index for index, name in reversed([*enumerate(names)])}
    for index, name in enumerate(names):
        if firsts[name] < index or (index and not name):
            cause = f"repeats the name {quoted(name)}" if name else "has no name"
            raise InputError(f"line {head[0].line}: column {index + 1} {cause}. Name it anew.")
    return CellTable(path, names, [cells[i] for i in used], lines, delimiter, skipped)


def _has_header(line: int, first: list[str], rest: list[list[str]], given: Header) -> bool:
    if given is not None:
        used = [c for i, c in enumerate(first) if c or any(any(row[i : i + 1]) for row in rest)]
        return given(used) if callable(given) else given
    odds = odds_of_header(first, [row for row in rest if row != first or not first[1:]])
    if 0.1 < odds < 1:
        raise InputError(
            f"line {line}: this may be a header or a row. Say which with the header option."
        )
    second = rest[0] if rest[2:] and odds > 1 else ["0"]
    below = {cell for row in rest[1:] for cell in row}
    is_new = not any(as_number(c) is not None or MISSING.fullmatch(c) or c in below for c in second)
    if is_new and odds_of_header(second, rest[1:]) > 1e4:
        raise InputError(
            f"line {line + 1}: {quoted(', '.join(second))} looks like a second header. Keep one, "
            "or give the header option if it is a row."
        )
    return odds >= 1


def _commented_header(
    comments: list[re.Match[str]], top: Record, delimiter: str
) -> tuple[re.Match[str], list[str]] | None:
    """The line above the rows, if it is as wide: NumPy's `# a,b`, or a name like `# of rooms`."""
    for found in comments[:50]:
        if found.string.count("\n", 0, found.end()) == top.line - 1:
            line = found[1] if found[1].startswith("# of ") else found[1][2:]
            names = [cleaned(name).strip('"') for name in line.split(delimiter.strip() or None)]
            is_prose = ", " in line and ", " not in found.string[found.end() :][:1000]
            fits = len(names) == len(top.cells) and not any(map(looks_numeric, names))
            return (found, names) if fits and not is_prose else None
    return None


def _check_widths(rows: Any, delimiter: str, width: int) -> None:
    for line, cells in rows:
        if len(cells) < width or any(map(str.strip, cells[width:])):
            raise InputError(
                f"line {line}: split at {DELIMITERS[delimiter]}, this row has {len(cells)} cells "
                f"and most have {width}. Fill or remove it, and quote any cell that holds "
                f"{quoted(delimiter)}."
            )


def _columns(text: str, delimiter: str, width: int, head: list[Record]) -> tuple[list[Cells], Any]:
    """pandas reads the plain numbers of a long file as such. Other cells keep their spellings."""
    import pandas

    sample = list(zip(*(row.cells for row in head), strict=False))
    mark = "," if delimiter != "," and re.search(r"\d,\d", text[:10_000]) else "."
    plain = re.compile(rf"-?(0|[1-9]\d{{0,14}})([{mark}]\d+)?([eE][+-]?\d\d)?|NA|NaN|nan|\?|")
    measured = [
        i
        for i, cells in enumerate(sample if len(text) > _SHORT_TEXT else ())
        if all(map(plain.fullmatch, cells))
        and any(map(str.isdigit, "".join(cells)))
        and (delimiter == "," or not ambiguous(cells, delimiter))
    ]
    long = any(len(cell) > 16 for i in measured for cell in sample[i])

    start = re.match(rf"(.*\n){{{head[0].line - 1}}}", text)
    data = io.BytesIO(text.encode())

    body = (row for row in records(text, delimiter) if row.line >= head[0].line)

    def read(numeric: list[int]) -> Any:
        data.seek(len(start[0].encode()) if start else 0)
        return pandas.read_csv(
            data, sep=delimiter, decimal=mark, names=range(width + 1),
            dtype=dict.fromkeys({*range(width + 1)} - {*numeric}, object),
            na_values=dict.fromkeys(numeric, _MARKS), keep_default_na=False, index_col=False,
            skipinitialspace=" " in text, skip_blank_lines=False,
            float_precision="round_trip" if long else None,
        )  # fmt: skip

    try:
        with warnings.catch_warnings(action="ignore"):  # Of a word far down among numbers.
            frame = read(measured)
    except ValueError as error:
        _check_widths(body, delimiter, width)
        raise InputError(f"pandas cannot read it: {str(error).strip()}") from None
    # Far down, a column may show words, or numbers that a float cannot tell apart.
    numeric = [
        i for i in measured if frame[i].dtype.kind in "if" and not frame[i].abs().max() > 1e15
    ]
    if delimiter != ",":  # There 1.002 after whole numbers may be a thousand and two.
        numeric = [i for i in numeric if mark in "".join(sample[i]) or not (frame[i] % 1).any()]
    if numeric != measured:
        frame = read(numeric)
    *cells, spare = (as_cells(frame[i]) for i in frame)
    empty = [
        np.isnan(r) if v is None else np.array([not x for x in v])[r] for r, v in (*cells, spare)
    ]
    kept = ~np.all(empty, axis=0)
    swallowed = '"' in text and head[0].line + len(frame) <= text.count("\n")
    # pandas fills a short row, and lets a stray quotation mark swallow the next rows.
    if empty[-2][kept].any() or not empty[-1].all() or swallowed:
        _check_widths(body, delimiter, width)
    return [_only(column, kept) for column in cells], head[0].line + np.flatnonzero(kept)


def as_cells(series: Any) -> Cells:
    """From a column of pandas."""
    if series.dtype.kind in "fiu":
        numbers = series.to_numpy(float)
        endless = np.isinf(numbers)
        return Cells(np.where(endless, np.nan, numbers) if endless.any() else numbers)
    codes, distinct = series.factorize()
    spelt = [*(cleaned(str(cell)) for cell in distinct), ""]  # The code −1 is for a missing cell.
    values, places = np.unique(np.array(spelt, dtype=object), return_inverse=True)
    return _only(Cells(places[codes], list(values)), slice(None))


def _only(column: Cells, kept: Any) -> Cells:
    """These rows, and the values that they have."""
    if column.values is None:
        return column if np.all(kept) else Cells(column.rows[kept])
    occurs = np.bincount(rows := column.rows[kept], minlength=len(column.values)) > 0
    return Cells(
        (occurs.cumsum() - 1)[rows], [v for v, on in zip(column.values, occurs, strict=True) if on]
    )
