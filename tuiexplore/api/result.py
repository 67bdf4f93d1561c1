"""A result, as Python has it."""

import os
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any

from tuiexplore.core.results.rows import Report
from tuiexplore.files.result_files import check_spares_sources
from tuiexplore.render.formats import EXTENSIONS, choose_format, export
from tuiexplore.render.saved_documents import blaming_damage, has_chart, saved_document
from tuiexplore.views.display_options import read_display


class Result:
    """What `run`, `check` and `load` return."""

    def __init__(self, report: Report, file: Path | None = None) -> None:
        self._report, self._file = report, file

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """One dict for each number, with the fields of the JSON format."""
        return [row.flat() for row in self._report.rows]

    @property
    def verdict(self) -> str | None:
        """Of `check`: holds, violated or inconclusive."""
        return self._report.about.get("verdict")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write JSON, which `load` opens; or the table or figure that the extension names."""
        file, report = Path(path).expanduser(), self._report
        named = file.suffix.lower() in EXTENSIONS.keys() - {"", ".txt"}
        format = choose_format(None, file, has_chart(report)) if named else "json"
        check_spares_sources(file, report)
        display = read_display(report.about.get("display", {}))
        with blaming_damage(self._file) if self._file else nullcontext():
            export(saved_document(report, display), format, file)

    def __repr__(self) -> str:
        return f"<Result of {self._report.command}: {len(self._report.rows)} rows>"
