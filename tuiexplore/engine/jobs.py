"""Jobs, the units of work that go to a worker. They travel by value, so workers read no path."""

import pickle
import time
from functools import cache
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from threadpoolctl import ThreadpoolController

from tuiexplore.core.measure.exact.summation import Pause, Summation
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns, joined
from tuiexplore.core.specs.errors import InputError, RefusedFitError

_PAUSE_SECONDS = 2
# Large sums take long to send and save, so they pause less often.
_PAUSE_BYTES_A_SECOND = 10**7


class Job(NamedTuple):
    """The blocks of one task from `start` up to, but not including, `stop`."""

    task: Task
    start: int
    stop: int
    pause: Pause | None = None
    """The state from which a summation resumes."""

    @property
    def draws(self) -> int:
        """The number of draws in the job's blocks."""
        return self.task.draws_before(self.stop) - self.task.draws_before(self.start)

    def packed(self) -> bytes:
        """Return the job pickled, or raise InputError if a user's code cannot be pickled."""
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
    """The number of blocks that a job completed, their draws, and the time that they took."""

    blocks: int
    columns: Columns
    seconds: float
    refusal: str | None = None
    """Why the block after these could not be drawn."""
    pause: Pause | None = None
    """How far a summation came, if it has no block yet."""


def perform(packed: bytes) -> JobResult:
    """Run a pickled job in this process. A refused fit or a pause ends it early."""
    job: Job = cloudpickle.loads(packed)
    blocks, refusal = [], None
    # One BLAS thread: more would compete with other workers, and could change the order of a sum.
    with libraries().limit(limits=1):
        began = time.perf_counter()
        try:
            for index in range(job.start, job.stop):
                if isinstance(block := _block(job, index), Pause):
                    return JobResult(0, {}, time.perf_counter() - began, pause=block)
                blocks.append(block)
        except InputError as error:
            # A search may ask a user's learner for more than it can do, such as m = 1.
            if not (isinstance(error, RefusedFitError) or job.task.point.coarse):
                raise
            refusal = str(error)
    # Contiguous, as after sending or saving, since the last digit of a sum depends on the layout.
    columns = {k: np.ascontiguousarray(v) for k, v in (joined(blocks) if blocks else {}).items()}
    return JobResult(len(blocks), columns, time.perf_counter() - began, refusal)


def _block(job: Job, index: int) -> Columns | Pause:
    """Compute one block. A summation that runs out of time gives a Pause instead."""
    if not isinstance(job.task, Summation):
        return job.task.block(index)
    seconds = _PAUSE_SECONDS + (job.pause.bytes if job.pause else 0) / _PAUSE_BYTES_A_SECOND
    deadline = time.perf_counter() + seconds
    return job.task.summed(job.pause, lambda: time.perf_counter() > deadline)


@cache
def libraries() -> Any:
    """Return the controller of the BLAS thread pools. The first call also tunes malloc."""
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it hands
    # each array back to the system, and the page faults take a third of the time.
    np.empty(30 * 10**6, dtype=np.uint8)
    return ThreadpoolController()
