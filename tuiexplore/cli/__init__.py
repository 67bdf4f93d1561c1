"""The command line. Workers import this module again, so it loads nothing until it is run."""

import gc
import os
import sys


def main() -> None:
    # Before NumPy loads: idle BLAS threads would spin beside the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        gc.disable()  # Imports make many objects and no garbage.
        from tuiexplore.cli.program import execute

        gc.set_threshold(20_000)
        gc.enable()
        execute()
    except KeyboardInterrupt:
        sys.exit(130)
