"""A job is a run of one task's blocks. It travels by value, so workers read no path."""

import pickle
import time
from functools import cache
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from threadpoolctl import ThreadpoolController

from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns, joined
from tuiexplore.core.specs.errors import InputError, RefusedFitError


class Job(NamedTuple):
    task: Task
    start: int
    stop: int

    @property
    def draws(self) -> int:
        return self.task.draws_before(self.stop) - self.task.draws_before(self.start)

    def packed(self) -> bytes:
        try:
            return bytes(cloudpickle.dumps(self))
        except (pickle.PicklingError, TypeError) as error:
            point = self.task.point
            raise InputError(
                f"{point.learner.name} on {point.problem.distribution.name} cannot be sent to a "
                f"worker: {error}. "
                "Make that object inside the function."
            ) from error


class JobResult(NamedTuple):
    """What a job gives."""

    blocks: int
    columns: Columns
    seconds: float
    refusal: str | None = None
    """Why the block after these could not be drawn."""


def perform(packed: bytes) -> JobResult:
    job: Job = cloudpickle.loads(packed)
    blocks, refusal = [], None
    # One BLAS thread: more fight the other workers, and could change the order of a sum.
    with libraries().limit(limits=1):
        began = time.perf_counter()
        try:
            for index in range(job.start, job.stop):
                blocks.append(job.task.block(index))
        except InputError as error:
            # A search may ask a user's learner for more than it can do, such as m = 1.
            if not (isinstance(error, RefusedFitError) or job.task.point.scouting):
                raise
            refusal = str(error)
    # As they are once sent or saved: the last digit of a sum depends on the layout.
    columns = {k: np.ascontiguousarray(v) for k, v in (joined(blocks) if blocks else {}).items()}
    return JobResult(len(blocks), columns, time.perf_counter() - began, refusal)


@cache
def libraries() -> Any:
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it hands
    # each array back to the system, and the page faults take a third of the time.
    np.empty(30 * 10**6, dtype=np.uint8)
    return ThreadpoolController()
