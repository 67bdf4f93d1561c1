"""Numbers as people and spreadsheets write them in a table's cells."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

_PLAIN = r"[+-]?(\d{1,40}[.,]?\d{0,40}|[.,]\d{1,40})(e[+-]?([12]?\d?\d|30[0-7]|0\d\d?))?"
_NUMBER = re.compile(
    rf"(?P<number>{_PLAIN}|[+-]?\d{{1,40}}/[1-9]\d{{0,40}}) ?(?P<percent>%?)", re.I
)
MISSING = re.compile(r"|n/?a|nan|null|[+-]?inf(inity)?|#n/a|#.*[!?]|[-–.?]", re.IGNORECASE)
"""The cells that mean a missing value in a column of numbers."""
UNKNOWN = re.compile(r"\?|n/a|NA|N/A|nan|NaN|null|NULL|#N/A")
"""The cells that mean a missing value in a column of words."""
# Wider than what is read, so that (3.5) and $1,200.75 are refused, and not taken for words.
_LIKE_NUMBER = re.compile(
    r"[-+−–‐‑(\s$€£]*\.?\d[\d.,' ]*(e[+-]?\d+|/\d+)?[-)%\s$€£]*|true|false", re.IGNORECASE
)
# A number whose thousands separator cannot be mistaken for a decimal mark.
_THOUSANDS = re.compile(
    r"[+−-]?[1-9]\d{0,2}(?=[ ']|\D\d+\D)([ '.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?"
)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_SLASHED = re.compile(r"[+−–-]?(\d{1,40})/(\d{1,40})")
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣", "-"))
_YEARS = range(1900, 2101)
_MONTHS = 12
_FINEST_PART = 16
"""The largest denominator of a fraction above 1, such as 3/2 or 17/16."""


def as_number(cell: str) -> Fraction | None:
    """Parse a cell as an exact number, or return None.

    `0.125`, `0,125`, `1.25e-1`, `12.5%` and `1/8` are all the same number.
    """
    if not (found := _NUMBER.fullmatch(_ungrouped(cell).replace("−", "-").replace("–", "-"))):
        return None
    return Fraction(found["number"].replace(",", ".")) / (100 if found["percent"] else 1)


def _ungrouped(cell: str) -> str:
    """Remove the thousands separators from a cell, where they cannot be decimal marks."""
    return cell.replace(found[1], "") if (found := _THOUSANDS.fullmatch(cell)) else cell


def looks_numeric(cell: str) -> bool:
    """Return whether a cell could stand in a column of numbers, perhaps as a missing value."""
    return bool(_LIKE_NUMBER.fullmatch(cell) or MISSING.fullmatch(cell))


def as_float(cell: str, exact: bool = False) -> Fraction | float | None:
    """Parse a cell as `as_number` does, with True and False as 1 and 0.

    The result is a float, or a Fraction if `exact`, or None if the cell is not a number.
    """
    number = {"true": Fraction(1), "false": Fraction(0)}.get(cell.casefold(), as_number(cell))
    return number if number is None or exact else float(number)


def with_plain_minus(cell: str) -> str:
    """Write every kind of minus sign and dash as a hyphen."""
    return cell.translate(_MINUS_SIGNS)


def pair_of_numbers(cells: Sequence[str]) -> str | None:
    """Return a cell such as `120/80` or `1/2024` that shows a column's slashes do not divide.

    Return None if all could be fractions. Fractions are in lowest terms unless they share a
    denominator, and have no year or leading 0.
    """
    slashed = [found for cell in cells if "/" in cell and (found := _SLASHED.fullmatch(cell))]
    share_denominator = len({found[2] for found in slashed}) == 1
    for found in slashed:
        top, bottom = int(found[1]), int(found[2])
        is_reduced = share_denominator or math.gcd(top, bottom) == 1
        is_padded = any(part[1:] and part.startswith("0") for part in found.groups())
        is_date = is_padded or bottom in _YEARS or (top in _YEARS and bottom <= _MONTHS)
        if not is_reduced or is_date or top > bottom > _FINEST_PART:
            return found[0]
    return None


def cleaned(cell: str) -> str:
    """Return a cell with its whitespace collapsed, and without surrounding single quotes."""
    cell = " ".join(cell.split())
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


def ambiguous(cells: Sequence[str], delimiter: str) -> str | None:
    """Return a cell like `1,234`, whose mark may separate decimals or thousands, or None.

    There is no doubt if the column's other cells show that the mark is decimal. Where commas or
    spaces separate the cells, a point is decimal. With tabs or bars, it is in doubt only beside
    whole numbers.
    """
    doubtful: dict[str, str] = {}
    beside_whole = delimiter not in (",", " ") and any(map(str.isdigit, cells))
    decimal = set() if beside_whole or delimiter == ";" else {"."}
    for cell in cells:
        if found := _GROUPED.fullmatch(cell.replace("−", "-")):
            doubtful.setdefault(found[1], cell)
        else:
            decimal.update(set(_ungrouped(cell)) & set(".,"))
    return next((cell for mark, cell in doubtful.items() if mark not in decimal), None)
