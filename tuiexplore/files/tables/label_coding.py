"""The label column of a user's table, as ±1 or as numbered classes."""

import re

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.distributions.data import OFFER_OF_LOSS
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.files.tables.cells import as_float, looks_numeric, pair_of_numbers, with_plain_minus
from tuiexplore.files.tables.table import CellTable

_MOST_NAMED = 5
_SIGN = re.compile(r"^[+-]|[+-]$")


def coded_labels(
    table: CellTable, column: int, codes: Array, classes: list[str], positive: str | None
) -> tuple[Array, str]:
    """Return the labels as ±1, or as classes numbered from 0, and a remark that says how.

    They are ±1 if there are two classes, or if `positive` names the class that is +1.
    """
    name, (present, codes) = quoted(table.names[column]), np.unique(codes, return_inverse=True)
    classes = [classes[code] if classes[code:] else str(code) for code in present]
    is_numeric = len(classes) > 2 and all(map(looks_numeric, classes[: limits.LABEL_CLASSES]))
    if not 1 < len(present) <= limits.LABEL_CLASSES:
        count = f"{len(present):,} values" if present[1:].size else "one value"
        most = limits.LABEL_CLASSES
        raise InputError(
            f"In {table.path}, {name} has {count}, and a label needs from 2 to {most}."
            + f" As it is a number, {OFFER_OF_LOSS}." * is_numeric
        )
    if positive is None and len(classes) > 2:
        listed = ", ".join(map(quoted, classes))
        ways = "positive= makes one +1" + "; loss=squared makes the label a number" * is_numeric
        return codes, f"in {name}, the classes from 0 are {listed} ({ways})"
    plus = _usual_positive(classes) if positive is None else _find_class(classes, positive, name)
    minus = quoted(classes[1 - plus]) if len(classes) == 2 else "any other"
    said = f"in {name}, {quoted(classes[plus])} is +1 and {minus} is −1"
    return np.where(codes == plus, 1, -1), said


def lost_classes(
    codes: Array, classes: list[str], kept: Array, gaps: dict[str, Array]
) -> list[str]:
    """Return a remark on each class with no `kept` row, naming the column it most often lacks."""
    if len(classes) > limits.LABEL_CLASSES:
        return []
    lost, remarks = np.setdiff1d(codes[codes >= 0], codes[kept]), []
    for code in lost[:_MOST_NAMED]:
        lacking = {name: np.count_nonzero(gap[codes == code]) for name, gap in gaps.items()}
        blamed = max(lacking, key=lacking.__getitem__)
        remarks.append(
            f"the class {quoted(classes[code])} is lost, as {lacking[blamed]:,} of its "
            f"{np.count_nonzero(codes == code):,} rows lack {quoted(blamed)} (drop=)"
        )
    if len(lost) > _MOST_NAMED:
        remarks.append(f"{len(lost) - _MOST_NAMED} more class(es) lost")
    return remarks


def _usual_positive(classes: list[str]) -> int:
    """Return which of two classes is +1: the second, unless they are like `+ve` and `-ve`."""
    first, second = (with_plain_minus(each).casefold() for each in classes)
    differences = {pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]}
    signs = [set(_SIGN.findall(each)) for each in (first, second)]
    differ_in_sign = len(first) == len(second) and differences == {("+", "-")}
    return 0 if differ_in_sign or signs == [{"+"}, {"-"}] else 1


def _find_class(classes: list[str], typed: str, column_name: str) -> int:
    """Return the index of the class that is spelt as typed, or else that has the same value."""
    spellings = [with_plain_minus(each).casefold() for each in classes]
    if (text := with_plain_minus(typed).strip("'\" ").casefold()) in spellings:
        return spellings.index(text)
    number, numbers = as_float(typed), [*map(as_float, classes)]
    if number is not None and number in numbers and not pair_of_numbers(classes):
        return numbers.index(number)
    raise unknown(f"class of {column_name} called", typed, classes)
