"""The command line. Workers import this module again, so it loads nothing until it is run."""

import atexit
import gc
import os
import sys


def main() -> None:
    """Run the command line. This is the entry point of the `tuiexplore` command."""
    # Before NumPy loads: idle BLAS threads would spin beside the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # Collecting every module's objects would only delay the exit.
    try:
        gc.disable()  # Imports make many objects and no garbage.
        from tuiexplore.cli.program import execute

        gc.freeze()  # So no later collection need look at them.
        gc.set_threshold(20_000)
        gc.enable()
        execute()
    except KeyboardInterrupt:
        sys.exit(130)
