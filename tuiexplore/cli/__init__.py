"""The command line. Workers import this module again, so it loads nothing until it is run."""

import os
import sys


def main() -> None:
    # Before NumPy loads: idle BLAS threads would spin beside the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        from tuiexplore.cli.app import execute

        execute()
    except KeyboardInterrupt:
        sys.exit(130)
