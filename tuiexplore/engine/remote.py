"""What a worker on another machine does with a job."""

import pickle
import sys

from tuiexplore.core.specs.errors import WorkersFailedError
from tuiexplore.engine.import_hook import FINDER
from tuiexplore.engine.jobs import JobResult, libraries, perform
from tuiexplore.version import __version__


def versions() -> str:
    """Return the versions of tuiexplore and Python, which a remote worker must share.

    Code is pickled as bytecode, which would crash any other Python.
    """
    return f"tuiexplore {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def perform_remotely(wanted: str, neighbours: bytes, packed: bytes) -> JobResult:
    """Run a pickled job on a cluster's worker, with the user's modules that were sent with it.

    Raise WorkersFailedError unless this worker's `versions()` are the `wanted` ones.
    """
    if versions() != wanted:
        raise WorkersFailedError(f"A worker has {versions()}, and needs {wanted}.")
    libraries().limit(limits=1)  # Permanently, or the worker's threads would undo each other's.
    with FINDER.imposing(pickle.loads(neighbours)):
        return perform(packed)
