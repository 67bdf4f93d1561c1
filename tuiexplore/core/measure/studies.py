"""Studies: work that one view needs beyond the rows, done on a worker only while it is open."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.results.numbers import NotApplicable, Number
from tuiexplore.core.specs.errors import InputError


@dataclass(frozen=True)
class Study(Task):
    """A task that calls `compute` once, and stores its result as the only draw."""

    subject: str
    """A cache key: studies with the same subject must have the same findings."""
    compute: Callable[[], Any]

    kind = "study"
    urgent = True

    @property
    def gives(self) -> tuple[str, ...]:
        return ()

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.subject}"

    @cached_property
    def size(self) -> float:
        return 1.0

    def findings(self) -> Any:
        """Return the result of `compute`, or NotApplicable if it raises InputError."""
        try:
            return self.compute()
        except InputError as error:
            return NotApplicable(str(error))

    def draw(self, size: int, streams: Streams) -> Columns:
        held = np.empty(1, dtype=object)
        held[0] = self.findings()
        return {"findings": held}

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        return {}
