"""The CPU time of default runs, workers included, against earlier releases and against `lmn`.

Run in a git checkout: python benchmarks/defaults.py
"""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

COMMITS = {"0.1": "4d1b33c", "0.2": "2abd9ce"}
ROOT = Path(__file__).parents[1]
ROUNDS = 3


def unpack_release(release: str, parent: str) -> Path:
    folder = Path(parent, release)
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", COMMITS[release]], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    if release == "0.1":  # Only that release needs it.
        install = [sys.executable, "-m", "pip", "install", "-q", "--target", folder]
        subprocess.run([*install, "tomli-w"], check=True)
    return folder


def cpu_seconds(folder: Path, options: str) -> float:
    """The CPU time of a printed `run` on two workers, by the package in this folder."""
    # An installed package has its bytecode. A checkout may not.
    compileall.compile_dir(folder / "tuiexplore", quiet=1)
    command = [sys.executable, "-m", "tuiexplore", "run", "--workers", "2", *options.split()]
    before = os.times()
    subprocess.check_output(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)})
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def medians(*runs: tuple[Path, str]) -> list[float]:
    """The median CPU time of each of these runs, which take turns."""
    rounds = [[cpu_seconds(*run) for run in runs] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def default_runs(released: Path) -> None:
    for learner in ("chow", "lmn", "erm"):
        options = f"--learner {learner}"
        ours, theirs, least = medians(
            (ROOT, options), (released, options), (ROOT, f"{options} --only risk,gap")
        )
        print(
            f"{learner}: {ours:.1f} s, {theirs / ours:.1f}× as fast as release 0.2, "
            f"and {ours / least:.2f}× the time of --only risk,gap",
            flush=True,
        )


def slow_learners(released: Path) -> None:
    for learner in ("svm", "perceptron"):
        options = f"--learner {learner} --trials 400"
        ours, theirs = cpu_seconds(ROOT, options), cpu_seconds(released, options)
        print(
            f"{learner}, 400 trials: {ours:.1f} s, {theirs / ours:.1f}× as fast as release 0.1",
            flush=True,
        )
    (lmn,) = medians((ROOT, "--learner lmn"))
    for learner in ("svm", "perceptron"):
        ours = cpu_seconds(ROOT, f"--learner {learner}")
        print(f"{learner}: {ours:.1f} s, {ours / lmn:.1f}× the time of lmn", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as parent:
        default_runs(unpack_release("0.2", parent))
        slow_learners(unpack_release("0.1", parent))
