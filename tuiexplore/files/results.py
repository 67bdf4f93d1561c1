"""Results as JSON and CSV."""

import csv
import io
import json
import math
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from tuiexplore.core.claims.verdict import Judgement
from tuiexplore.core.errors import InputError
from tuiexplore.core.rows import FIELDS, Method, Number, Report, Row, Where
from tuiexplore.files.disk import read_text
from tuiexplore.files.sources import paths_in
from tuiexplore.files.versions import FORMAT, check_format

MOST_BYTES = 500 * 10**6


def as_json(report: Report) -> str:
    """Strict JSON with a row to a line, which suits grep and diff."""
    head = {
        "format": FORMAT,
        "version": report.version,
        "command": report.command,
        "experiment": report.experiment,
        "partial": report.partial,
        **report.about,
    }
    encode = json.JSONEncoder(allow_nan=False).encode
    lines = [f" {encode(key)}: {encode(value)}," for key, value in head.items()]
    rows = ",\n".join(f"  {encode(row.flat())}" for row in report.rows)
    return "\n".join(["{", *lines, ' "rows": [', rows, " ]", "}", ""])


def as_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    made = {"partial": str(report.partial).lower(), "seed": report.experiment.get("seed")}
    made |= {key: report.about[key] for key in ("command_line", "verdict") if key in report.about}
    writer.writerow([*FIELDS, *made])
    writer.writerows(map(_as_text, (*row.flat().values(), *made.values())) for row in report.rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe stops it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


class _SavedRow(BaseModel):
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

    @model_validator(mode="after")
    def _value_suits_method(self) -> Self:
        if (self.value is None) != (self.method in ("infinite", "unavailable")):
            raise ValueError(f"a row that is {self.method} cannot have the value {self.value}")
        return self

    def row(self) -> Row:
        where = Where(*(getattr(self, name) for name in Where._fields))
        return Row(where, self.id, Number(*(getattr(self, f) for f in Number._fields)), self.at)


class _Saved(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: str
    command: str
    experiment: dict[str, Any]
    partial: bool
    rows: list[_SavedRow]
    plugins: list[str] = []
    """Only names, for the command line that is shown. They are never loaded."""
    display: dict[str, Any] = {}
    verdict: str | None = None
    check: Judgement | None = None


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise InputError(f"It holds {text[:30]}, and every number must be finite.")
    return value


def inputs_of(report: Report, saved_at: Path | None = None) -> list[Path]:
    """The files that a result came from, as seen from here and from where it is saved."""
    names = [*report.about.get("plugins", []), report.experiment.get("file")]
    paths = [*paths_in(report.experiment), *(Path(n) for n in names if isinstance(n, str))]
    return [*paths, *(saved_at.parent / path for path in paths if saved_at)]


def read_result(path: Path) -> Report:
    text = read_text(path, MOST_BYTES)
    try:
        document = json.loads(text, parse_constant=_finite, parse_float=_finite)
        if not isinstance(document, dict):
            raise InputError("It holds no JSON object.")
        check_format(document)
        saved = _Saved.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{path} is not a whole result. At {place}: {fault['msg']}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"Cannot open {path} as a JSON result. {error}") from None
    rows = [row.row() for row in saved.rows]
    kept = saved.model_dump(include={"plugins", "display", "verdict", "check"})
    about = {key: value for key, value in kept.items() if value}
    return Report(saved.experiment, rows, saved.partial, saved.command, saved.version, about=about)
