"""How time and memory grow with the workers, m, n and the trials."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import subprocess
import sys
import time

import tuiexplore

BASES = {
    "hermite": {"learner": "hermite", "n": 100, "m": 1000, "trials": 20_000},
    "lmn": {"learner": "lmn:degree=2", "target": "majority", "n": 11, "m": 10_000, "trials": 8000},
    "chow": {"learner": "chow", "target": "majority", "n": 11, "m": 1000, "trials": 5000},
    "lmn at n = 30": {"learner": "lmn", "n": 30, "m": 10_000, "trials": 100},
}
LARGE = (
    "--learner hermite -m 1e6 --trials 100",
    "--learner chow -m 1e6 --trials 200",
    "--learner lmn -n 200 -m 1e6 --trials 2",
    "--learner svm -n 5 -m 1e6 --trials 2",
    "--learner hermite -m 100 --trials 1e6",
    "--learner lmn -m 100 --trials 1e6",
)


def seconds(settings, workers=1):
    experiment, times = tuiexplore.Experiment(**settings, exact_limit=0), []
    for _ in range(2):
        began = time.perf_counter()
        tuiexplore.run(experiment, workers=workers, only=["risk", "gap"])
        times.append(time.perf_counter() - began)
    return min(times)


def megabytes(options):
    """The peak of one process that does all the work."""
    command = [sys.executable, "-m", "tuiexplore", "run", "--workers", "1", *options.split()]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert not status
    return usage.ru_maxrss / 1000


if __name__ == "__main__":
    for options in LARGE:  # First, since a child's peak starts from its parent's size.
        print(f"{options}: {megabytes(options):.0f} MB")
    for name, base in BASES.items():
        once = seconds(base)
        keys = ["m", "trials"] + ["n"] * (base["n"] > 20)
        ratios = (f"{key} {seconds(base | {key: 10 * base[key]}) / once:.1f}×" for key in keys)
        print(f"{name}, at ten times the: {', '.join(ratios)}")
    long = BASES["chow"] | {"trials": 300_000}
    print(f"two workers: {seconds(long) / seconds(long, workers=2):.2f}× as fast as one")
