"""Results as JSON and CSV."""

import csv
import io
import json
import math
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from tuiexplore.core.analyses.claims.judging.record import Judgement
from tuiexplore.core.analyses.own_code import OwnCode
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Index, Ratio, SlopeOf, Subset, Variables, index_text
from tuiexplore.core.results.numbers import Method, Number
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.rows import FIRST_FIELDS, LATER_FIELDS, Report, Row
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.spec import Spec
from tuiexplore.files.disk import read_text, refuse_to_overwrite
from tuiexplore.files.migration import migrated
from tuiexplore.files.spec_paths import paths_in
from tuiexplore.files.versions import FORMAT, check_format

MOST_BYTES = 500 * 10**6


def as_json(report: Report) -> str:
    """Return a report as strict JSON, with a row to a line, which suits grep and diff."""
    head = {
        "format": FORMAT,
        "version": report.version,
        "command": report.command,
        "experiment": report.experiment,
        "partial": report.partial,
        **report.about,
    }
    encode = json.JSONEncoder(allow_nan=False, default=Judgement.model_dump).encode
    lines = [f" {encode(key)}: {encode(value)}," for key, value in head.items()]
    rows = ",\n".join(f"  {encode(row.flat())}" for row in report.rows)
    return "\n".join(["{", *lines, ' "rows": [', rows, " ]", "}", ""])


def as_csv(report: Report) -> str:
    """Return a report as CSV, with a line for each row."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    made = {"partial": str(report.partial).lower(), "seed": report.experiment.get("seed")}
    made |= {key: report.about[key] for key in ("command_line", "verdict") if key in report.about}
    columns = [*FIRST_FIELDS, *made, *LATER_FIELDS]
    writer.writerow(columns)
    for row in report.rows:
        cells = row.flat() | made
        writer.writerow(_as_text(cells[name]) for name in columns)
    return text.getvalue()


def _as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


class _SavedRow(BaseModel):
    """The schema of one row in a JSON result."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    learner: str | None = None
    target: str | None = None
    n: int | None = None
    m: int | None = None
    epsilon: float | None = None
    delta: float | None = None
    noise: float | None = None
    id: str
    at: str | None = None
    method: Method
    value: float | None = None
    low: float | None = None
    high: float | None = None
    trials: int | None = None
    note: str | None = None
    distribution: str | None = None
    reason: str | None = None

    @model_validator(mode="after")
    def _value_suits_method(self) -> Self:
        if (self.value is None) != (self.method in ("infinite", "unavailable")):
            raise ValueError(f"a row that is {self.method} cannot have the value {self.value}")
        return self

    def row(self) -> Row:
        """Convert the saved fields to a Row."""
        number = Number(*(getattr(self, name) for name in Number._fields))
        return Row(Where.read(vars(self)), self.id, number, _index(self.id, self.at))


def _index(id: str, text: str | None) -> Index:
    """Parse a row's `at`. Keep it as text if the parsed index would be written differently."""
    index: Index = text
    with suppress(ValueError, OverflowError):
        if text is None:
            return None
        if id == "slope":
            index = SlopeOf(*text.rpartition(":")[::2])
        elif id in ("step", "worst_step"):
            index = Ratio(*text.partition("/")[::2])
        elif root(id) in ("coefficient", "coefficient_entropy"):
            index = Subset(tuple(map(int, filter(None, text.split(",")))))
        elif id.endswith(("entropy", "mi")):
            rest, bar, given = text.partition("|")
            first, semicolon, second = rest.partition(";")
            names = tuple(first.split(","))
            index = Variables(names, second if semicolon else None, given if bar else None)
        elif math.isfinite(number := float(text)):
            index = int(text) if text.isdigit() else number
    return index if index_text(index) == text else text


class _Saved(BaseModel):
    """The schema of a JSON result."""

    model_config = ConfigDict(defer_build=True)

    version: str
    command: str
    experiment: dict[str, Any]
    partial: bool
    rows: list[_SavedRow]
    plugins: list[str] = []
    """Only names, for the command line that is shown. They are never loaded."""
    in_memory: list[str] = []
    only: list[str] = []
    display: dict[str, Any] = {}
    verdict: str | None = None
    check: Judgement | None = None
    own: OwnCode = Field(default_factory=OwnCode)


def _rows(saved: _Saved) -> list[Row]:
    """Return the saved rows, migrated if they are in the format of release 0.1."""
    rows = [row.row() for row in saved.rows]
    if any("reason" in row.model_fields_set for row in saved.rows):
        return rows
    named = saved.experiment.get("distribution")
    distribution = Spec.read(named) if isinstance(named, str) else None
    for judged in saved.check.points if saved.check else ():
        judged.point = judged.point._replace(distribution=distribution)
    return [migrated(row, distribution) for row in rows]


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise InputError(f"It holds {text[:30]}, and every number must be finite.")
    return value


def check_spares_sources(path: Path, report: Report) -> None:
    """Raise InputError if writing to `path` would overwrite a plugin or table of the report.

    A result does not say which folder it was made in, so any file of the same name is protected.
    """
    names = [*report.about.get("plugins", []), report.experiment.get("file")]
    sources = [*paths_in(report.experiment), *(Path(n) for n in names if isinstance(n, str))]
    refuse_to_overwrite(
        path, [*sources, *(path.with_name(source.name or "_") for source in sources)]
    )


def read_result(path: Path) -> Report:
    """Read a JSON result, or raise InputError if it is damaged or has a newer format."""
    text = read_text(path, MOST_BYTES)
    try:
        document = json.loads(text, parse_constant=_finite, parse_float=_finite)
        if not isinstance(document, dict):
            raise InputError("It holds no JSON object.")
        check_format(document)
        saved = _Saved.model_validate(document)
        rows = saved.own.with_defaults(_rows(saved))
        _ = saved.own.described  # Each must bound something that can be bounded.
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{path} is not a whole result. At {place}: {fault['msg']}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"Cannot open {path} as a JSON result. {error}") from None
    kept = {
        key: getattr(saved, key)
        for key in ("plugins", "in_memory", "only", "display", "verdict", "check")
    }
    kept["own"] = saved.own.model_dump(exclude_defaults=True)
    about = {key: value for key, value in kept.items() if value}
    return Report(saved.experiment, rows, saved.partial, saved.command, saved.version, about=about)
