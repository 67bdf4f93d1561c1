"""A user's table of features and one label, as a population to draw from."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.distributions.data import Data, population
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted, quoted_few
from tuiexplore.core.specs.input_files import Contents
from tuiexplore.files.tables.cells import MISSING, UNKNOWN, looks_numeric, pair_of_numbers
from tuiexplore.files.tables.identifiers import is_identifier, resembles_identifier
from tuiexplore.files.tables.label_coding import coded_labels, lost_classes
from tuiexplore.files.tables.reading import read_table
from tuiexplore.files.tables.table import FEWEST_TO_JUDGE, CellTable, nearly_all_distinct

Feature = tuple[Array, list[str] | None]
"""A column's numbers and None, or each row's index among its words and those words."""

_MANY_WORDS = 100
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.(\d\d){1,2}")


def read_population(path: Path, named: Data) -> Contents:
    """Read a table of features and a label, with the options of the `data` SPEC `named`.

    Identifier columns and incomplete rows are left out, and columns of words are one-hot coded. The
    result's note says what was done.
    """
    header = {"yes": True, "no": False, None: None}[named.header]
    table = read_table(path, header, named.sheet, named.encoding)
    table.check_rows()
    label, dropped = table.find(named.label), table.find_all(named.drop or "")
    others = [i for i in range(len(table.names)) if i != label and i not in dropped]
    used = [i for i in others if not is_identifier(table, i)]
    ids = [table.names[i] or "the unnamed first column" for i in sorted({*others} - {*used})]
    left_out = [f"{quoted_few(ids)} left out, as it only tells the rows apart"] if ids else []
    features = {table.names[i]: _feature(table, i) for i in used}
    if not features:
        cause = f"{path} has no column beside {quoted(table.names[label])} to learn from"
        raise InputError("; ".join([cause, *left_out]) + ".")

    values, classes = _label(table, label, named)
    columns = features | {table.names[label]: (values, classes)}
    gaps = {name: np.isnan(v) if words is None else v < 0 for name, (v, words) in columns.items()}
    kept, incomplete = _complete_rows(path, gaps)
    lost = [] if classes is None else lost_classes(values, classes, kept, gaps)
    features = {name: (cells[kept], words) for name, (cells, words) in features.items()}
    names, x = _coordinates(path, features)
    try:
        if classes is None:
            labels, name = values[kept], quoted(table.names[label])
            coding = f"{name} is a number, under the {named.loss_name} loss"
        else:
            labels, coding = coded_labels(table, label, values[kept], classes, named.positive)
    except InputError as error:
        if not lost:
            raise
        raise InputError(f"{error} Here {'; '.join(lost)}.") from None

    note = [coding, *_size(x, features), *incomplete, *lost, *left_out, *_warnings(features)]
    note += table.described("header=yes or no")
    contents = population(x, labels, names, "; ".join(note))
    return replace(contents, dimension_note=_why_fewer_features(ids))


def _label(table: CellTable, column: int, named: Data) -> Feature:
    """Return the label column: as classes, or as numbers if a loss is named."""
    if not named.loss_name:
        return table.categories(column, UNKNOWN)
    if named.positive is not None:
        raise InputError("positive= picks a class, and loss= makes the label a number. Keep one.")
    values, words = _feature(table, column)
    if words is not None:
        raise InputError(
            f"loss={named.loss_name} needs a label of numbers, and {quoted(table.names[column])} "
            f"has {quoted_few(words, 3)}. Leave out loss= to read them as classes."
        )
    if np.nanmax(np.abs(values), initial=0) > limits.REAL_LABEL:
        place = int(np.nanargmax(np.abs(values)))
        raise table.fault(place, f"a label is above {limits.REAL_LABEL:g}. Rescale it.")
    return values.astype(float), None


def _complete_rows(path: Path, gaps: dict[str, Array]) -> tuple[Array, list[str]]:
    """Return a mask of the rows that lack no cell, and a remark on any others."""
    kept = ~np.any([*gaps.values()], axis=0)
    emptiest = quoted(max(gaps, key=lambda name: gaps[name].sum()))
    if not kept.any():
        raise InputError(f"Every row of {path} lacks a cell, most often {emptiest}. Use drop=.")
    remark = f"{np.sum(~kept):,} rows left out for a missing cell, most in {emptiest} (drop=)"
    return kept, [] if kept.all() else [remark]


def _size(x: Array, features: dict[str, Feature]) -> list[str]:
    coded = sum(words is not None for _, words in features.values())
    how = f", with {coded} column(s) of words one-hot coded" if coded else ""
    return [f"{len(x):,} rows", f"{x.shape[1]:,} feature{'s' * (x.shape[1] > 1)}{how}"]


def _warnings(features: dict[str, Feature]) -> Iterator[str]:
    """Name the features that may be ids, and the columns such as timestamps that become many."""
    suspects, wide = [], {}
    for name, (values, words) in features.items():
        if words is None:
            if resembles_identifier(name, values):
                suspects.append(name)
        elif (count := len(np.unique(values))) >= _MANY_WORDS or (
            count >= FEWEST_TO_JUDGE and nearly_all_distinct(count, len(values))
        ):
            wide[name] = count
    if suspects:
        yield f"{quoted_few(suspects)} may be an id, which can give the label away (drop=)"
    if wide:
        total = sum(wide.values())
        yield f"{total:,} features come from {quoted_few([*wide])}, one for each value (drop=)"


def _why_fewer_features(ids: list[str]) -> str:
    """Return an explanation for a user whose saved command counts these id columns in its n."""
    if not ids:
        return ""
    return (
        f"The table's {quoted_few(ids)} is left out, as it only tells the rows apart, though "
        "releases 0.1 and 0.2 could count such a column as a feature. Their commands run if you "
        "leave out -n, with other results. To keep a column of numbers, give it another name."
    )


def _feature(table: CellTable, column: int) -> Feature:
    """Return a column as a Feature. Raise InputError for a stray word among numbers."""
    rows, values = table.cells[column]
    is_word = np.array([_is_word(cell) for cell in values or ()])
    if is_word.any() and (is_word.mean() > 0.5 or (len(is_word) <= 10 and is_word[rows].sum() > 1)):
        return table.categories(column, UNKNOWN)
    if values and all(map(MISSING.fullmatch, values)) and values[1:]:
        return table.categories(column, UNKNOWN)
    if pair := pair_of_numbers(values or ()):
        cause = "may be a fraction or two numbers. Write a decimal, split the column, or use drop=."
        raise table.value_fault(column, pair, cause)
    if np.nanmax(np.abs(numbers := table.numbers(column)), initial=0) > 1e100:
        raise table.fault(
            int(np.nanargmax(np.abs(numbers))), "a number is above 1e100. Rescale it."
        )
    return numbers, None


def _is_word(cell: str) -> bool:
    return not looks_numeric(cell) or bool(_DOTTED_DATE.fullmatch(cell))


def _coordinates(path: Path, features: dict[str, Feature]) -> tuple[tuple[str, ...], Array]:
    """Return the names and the matrix of the features, with columns of words one-hot coded."""
    seen = {name: np.unique(v) for name, (v, words) in features.items() if words is not None}
    count = len(next(iter(features.values()))[0])
    if count * (len(features) + sum(map(len, seen.values()))) > 2 * limits.TABLE_CELLS:
        widest = max(seen, key=lambda name: len(seen[name]), default="")
        raise InputError(f"One-hot coding {path} passes the limit on cells. Try drop={widest}.")
    columns: dict[str, Array] = {}
    for name, (values, words) in features.items():
        if words is None:
            columns[name] = values
        else:
            columns |= {f"{name}={words[code]}": values == code for code in seen[name]}
    return tuple(columns), np.array([*columns.values()], dtype=float).T
