"""The Python interface: run an experiment, save its result, load it again."""

import logging
import os
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, overload

from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError, quoted, unknown
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.learners.plugin import register
from tuiexplore.core.rows import Report
from tuiexplore.engine.pools import choose_pool
from tuiexplore.engine.stream import stream
from tuiexplore.exports import EXTENSIONS, choose_format, export
from tuiexplore.files.disk import check_spares
from tuiexplore.files.results import inputs_of, read_result
from tuiexplore.views.sentences import warnings_of

__all__ = ["Experiment", "Result", "learner", "load", "run"]

F = TypeVar("F", bound=Callable[..., Any])
_FACTS = ("vc", "class_size", "compression", "privacy", "consistent")
Fact = int | Callable[[int], int] | None


class Result:
    """What `run` and `load` return."""

    def __init__(self, report: Report, file: Path | None = None) -> None:
        self._report, self._file = report, file

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """One dict for each number, with the fields of the JSON format."""
        return [row.flat() for row in self._report.rows]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write JSON, which `load` opens; or the table or figure that the extension names."""
        from tuiexplore.views.saved import blaming_damage, has_chart, saved_document

        file, report = Path(path).expanduser(), self._report
        named = file.suffix.lower() in EXTENSIONS.keys() - {"", ".txt"}
        format = choose_format(None, file, has_chart(report)) if named else "json"
        check_spares(file, inputs_of(report, self._file))
        display = Display.read(report.about.get("display", {}))
        with blaming_damage(self._file) if self._file else nullcontext():
            export(saved_document(report, display), format, file)

    def __repr__(self) -> str:
        return f"<Result of {self._report.command}: {len(self._report.rows)} rows>"


def run(experiment: Experiment, *, workers: int = 1, scheduler: str | None = None) -> Result:
    """Compute every row. They are the same for any number of workers.

    One worker means this process. With more, a script must make the call under
    `if __name__ == "__main__":`, as for any use of `multiprocessing`. `scheduler` is the
    address of a Dask cluster to compute on instead.
    """
    if not isinstance(experiment, Experiment):
        raise InputError(f"run needs an Experiment, not {quoted(experiment)}.")
    pool = choose_pool(workers, scheduler, tell=logging.getLogger("tuiexplore").warning)
    (finished,) = deque(stream(experiment, pool), maxlen=1)
    report = finished.report()
    for warning in warnings_of(report):
        warnings.warn(warning, stacklevel=2)
    return Result(report)


def load(path: str | os.PathLike[str]) -> Result:
    """Open a result that was saved as JSON. Nothing is simulated, and no code is run."""
    return Result(read_result(file := Path(path).expanduser()), file)


@overload
def learner(function: F, /) -> F: ...
@overload
def learner(
    *,
    vc: Fact = None,
    class_size: Fact = None,
    compression: Fact = None,
    privacy: float | Callable[[int], float] | None = None,
    consistent: bool | Callable[[int], bool] | None = None,
) -> Callable[[F], F]: ...
def learner(function: Any = None, /, **facts: Any) -> Any:
    """Makes `def name(x, y, rng)`, which returns a predict function, a learner called `name`.

    `x` has a row for each example, `y` holds their labels ±1, and `rng` is the learner's coins.
    Each fact is a value or a function of n, and turns on the bounds that assume it.
    """
    for name in facts.keys() - set(_FACTS):
        raise unknown("fact", name, _FACTS)

    def decorate(decorated: F) -> F:
        register(decorated, {k: v for k, v in facts.items() if v is not None})
        return decorated

    return decorate if function is None else decorate(function)
