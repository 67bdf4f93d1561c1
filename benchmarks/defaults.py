"""The CPU time of each learner's default `run`, against release 0.1's and against `lmn`'s.

Run in a git checkout: python benchmarks/defaults.py [LEARNER ...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASE = "4d1b33c"
LEARNERS = [
    *("perceptron", "svm", "minimax_compression", "hanneke", "chow", "hermite", "replicable"),
    *("erm", "gibbs", "cnf", "cover", "memorize", "rectangle", "threshold"),
]
ROOT = Path(__file__).parents[1]


def unpack_release(folder: str) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    install = [sys.executable, "-m", "pip", "install", "-q", "--target", folder]
    subprocess.run([*install, "tomli-w"], check=True)  # Only that release needs it.


def cpu_seconds(learner: str, folder: str | Path) -> float:
    """Of the package in this folder, with its workers."""
    line = ["run", "--learner", learner, "--format", "json"]
    before = os.times()
    subprocess.check_output([sys.executable, "-m", "tuiexplore", *line], cwd=folder)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as released:
        unpack_release(released)
        lmn = cpu_seconds("lmn", ROOT)
        print(f"lmn: {lmn:.1f} s, against {cpu_seconds('lmn', released):.1f}")
        for learner in sys.argv[1:] or LEARNERS:
            ours, theirs = cpu_seconds(learner, ROOT), cpu_seconds(learner, released)
            print(
                f"{learner}: {ours:.1f} s, against {theirs:.1f}: {theirs / ours:.1f}× as fast, "
                f"and {ours / lmn:.1f}× the time of lmn",
                flush=True,
            )
