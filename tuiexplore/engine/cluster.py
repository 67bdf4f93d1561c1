"""A Dask cluster as a pool. This is the only module that touches Dask."""

import logging
import pickle
import re
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Any

from tuiexplore.core.specs.errors import InputError, WorkersFailedError, quoted
from tuiexplore.engine.import_hook import Modules
from tuiexplore.engine.jobs import Job, JobResult
from tuiexplore.engine.neighbours import Neighbours
from tuiexplore.engine.remote import versions

_CONNECT_SECONDS, _COUNT_SECONDS = 4, 2
# The call travels as text. So the scheduler needs none of this package, and a worker that joins
# late with another Python can report that, where a pickled function would crash it.
_CALL = "__import__('tuiexplore.engine.remote', fromlist='_').perform_remotely(*arguments)"
_ADDRESS = re.compile(r"((tcp|tls|ucx|ws|wss)://)?(\[.+\]|[^:/\s]+):(?P<port>\d{1,5})")


def _connected(address: str) -> Any:
    """Return a Dask client for this address, or raise InputError.

    It connects on a thread, since Dask's own timeout does not cover a port that accepts the
    connection and then says nothing.
    """
    try:
        import distributed
    except ImportError:
        raise InputError("A scheduler needs Dask. Install it: pip install distributed") from None
    # Their tracebacks would land on the explorer. Dask gives these loggers handlers of their own.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="distributed")
    answer: Future[Any] = Future()

    def connect() -> None:
        client: Any = distributed.Client
        try:
            answer.set_result(client(address, timeout=_CONNECT_SECONDS - 1, set_as_default=False))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    try:
        return answer.result(_CONNECT_SECONDS)
    except Exception as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {quoted(address)}: "
            f"{str(error).rstrip('.') or 'it does not answer'}. "
            "Give the address that `dask scheduler` printed."
        ) from None


class Cluster:
    """A `Pool` whose jobs run on a Dask cluster."""

    def __init__(self, address: object, tell: Callable[[str], object] | None = None) -> None:
        """Connect to the scheduler. `tell` is warned whenever the cluster loses all workers.

        It is also warned if the cluster has none to begin with.
        """
        self._address = str(address).strip()
        if not (found := _ADDRESS.fullmatch(self._address)) or int(found["port"]) > 65535:
            raise InputError(
                f"A scheduler's address is like tcp://host:8786, not {quoted(address)}."
            )
        self._client = _connected(self._address)
        self._compare_pythons()
        self._executor = self._client.get_executor(pure=False)
        self._futures: set[Future[Any]] = set()
        self._neighbours_of = cache(Neighbours)
        self._threads, self._counted = 0, -float("inf")
        self._tell, self._told = tell, False

    def _compare_pythons(self) -> None:
        """Raise InputError if a worker has another minor version of Python."""
        ours = f"{sys.version_info.major}.{sys.version_info.minor}."
        for address, found in self._client.get_versions()["workers"].items():
            if not (theirs := found["packages"]["python"]).startswith(ours):
                self.close()
                raise InputError(
                    f"The Dask worker at {address} has Python {'.'.join(theirs.split('.')[:2])}, "
                    f"and this is Python {ours[:-1]}. Start both with the same one."
                )

    @property
    def workers(self) -> int:
        """The cluster's number of threads. It is counted often, since workers can join late."""
        if time.monotonic() > self._counted + _COUNT_SECONDS and self._client.status == "running":
            with suppress(Exception):
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
            if self._tell and not (self._threads or self._told):
                self._tell("The cluster has no workers. Waiting for one.")
            self._told = not self._threads
        return self._threads

    @property
    def capacity(self) -> int:
        """How many jobs to keep in flight: two for each thread."""
        return 2 * max(self.workers, 1)

    def submit(self, job: Job) -> Future[JobResult]:
        """Send a job to the cluster, with the local modules that a user's code imports."""
        if self._client.status != "running":
            raise WorkersFailedError(
                f"The Dask scheduler at {self._address} has gone. Start it and tuiexplore again."
            )
        parts = job.task.point.learner, job.task.point.problem.distribution
        modules: Modules = {}
        for part in parts:
            if part.file:
                # A plugin's neighbours were read when it was loaded. Those of a script were not.
                read = getattr(part, "neighbours", None) or self._neighbours_of(part.file)
                modules |= read.importable
        given = {"arguments": (versions(), pickle.dumps(modules), job.packed())}
        future: Future[JobResult] = self._executor.submit(eval, _CALL, given)
        self._futures = {future, *(each for each in self._futures if not each.done())}
        return future

    def kill(self) -> None:
        """Cancel the waiting jobs. Dask cannot end one that has started."""
        for future in self._futures:
            future.cancel()

    def close(self) -> None:
        """Disconnect from the cluster, which keeps running."""
        with suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)
