"""A job is a run of one task's blocks. It travels by value, so workers read no path."""

import pickle
import time
from functools import cache
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from threadpoolctl import ThreadpoolController

from tuiexplore.core.arrays import Columns, joined
from tuiexplore.core.errors import InputError
from tuiexplore.core.tasks import Task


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
            raise InputError(
                f"The learner {self.task.point.learner.name} cannot be sent to a worker: {error}. "
                "Make that object inside the function."
            ) from error


def perform(packed: bytes) -> tuple[Columns, float]:
    """The job's columns, and the seconds that they took."""
    job: Job = cloudpickle.loads(packed)
    # One BLAS thread: more fight the other workers, and could change the order of a sum.
    with libraries().limit(limits=1):
        began = time.perf_counter()
        columns = joined([job.task.block(index) for index in range(job.start, job.stop)])
        return columns, time.perf_counter() - began


@cache
def libraries() -> Any:
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it hands
    # each array back to the system, and the page faults take a third of the time.
    np.empty(30 * 10**6, dtype=np.uint8)
    return ThreadpoolController()
