"""The Python interface: run an experiment, save its result, load it again."""

import os
from collections import deque
from functools import cached_property
from pathlib import Path
from typing import Any

from tuiexplore.core.errors import InputError, quoted
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.rows import Report
from tuiexplore.engine.pools import choose_pool
from tuiexplore.engine.stream import stream
from tuiexplore.files.disk import write_text
from tuiexplore.files.results import WRITERS, as_json, read_result

__all__ = ["Experiment", "Result", "load", "run"]


class Result:
    """What `run` and `load` return."""

    def __init__(self, report: Report) -> None:
        self._report = report

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """One dict for each number, with the fields of the JSON format."""
        return [row.flat() for row in self._report.rows]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write JSON, which `load` opens; or CSV, if the name ends in `.csv`."""
        file = Path(path).expanduser()
        write_text(file, WRITERS.get(file.suffix.lower()[1:], as_json)(self._report))

    def __repr__(self) -> str:
        return f"<Result of {self._report.command}: {len(self._report.rows)} rows>"


def run(experiment: Experiment, *, workers: int = 1) -> Result:
    """Compute every row. They are the same for any number of workers.

    One worker means this process. With more, a script must make the call under
    `if __name__ == "__main__":`, as for any use of `multiprocessing`.
    """
    if not isinstance(experiment, Experiment):
        raise InputError(f"run needs an Experiment, not {quoted(experiment)}.")
    (finished,) = deque(stream(experiment, choose_pool(workers)), maxlen=1)
    return Result(finished.report())


def load(path: str | os.PathLike[str]) -> Result:
    """Open a result that was saved as JSON. Nothing is simulated, and no code is run."""
    return Result(read_result(Path(path).expanduser()))
