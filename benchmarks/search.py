"""The CPU time of `check`: against release 0.2, and a tail claim against the same about means.

Then the memory of 10⁷ trials. Run in a git checkout: python benchmarks/search.py
"""

import compileall
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from defaults import ROOT, unpack_release

CLAIMS = [
    ("hermite", "gap <= n/(2m)"),
    ("lmn", "gap <= sqrt(n/m)"),
    ("lmn", "gap <= 0.1 sqrt(n/m)"),
    ("lmn", "gap <= sqrt(mi/(2m))"),
]
TAILS = [
    ("lmn", "sqrt((N + log(1/delta))/m)"),
    ("erm --target majority", "sqrt(log(|H|/delta)/(2m))"),
    ("hermite", "sqrt((n + log(1/delta))/m)"),
]
LONG_RUNS = ["threshold -m 100", "lmn -n 3 -m 20", "gibbs -n 3 -m 200"]


def used(folder: Path, line: str) -> tuple[float, float]:
    """The CPU seconds and the most megabytes of one command, by the package in this folder."""
    compileall.compile_dir(folder / "tuiexplore", quiet=1)
    command = [sys.executable, "-m", "tuiexplore", *shlex.split(line), "--workers", "1"]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    child = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1, 3), line
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as parent:
        released = unpack_release("0.2", parent)
        for learner, claim in CLAIMS:
            ours, theirs = (
                used(f, f"check '{claim}' --learner {learner}")[0] for f in (ROOT, released)
            )
            print(
                f"{learner}, {claim}: {ours:.1f} s, {theirs / ours:.1f}× as fast as 0.2", flush=True
            )
    for learner, right in TAILS:
        tail, mean = (
            used(ROOT, f"check '{left} + {right}' --learner {learner}")[0]
            for left in ("risk <= train", "E[risk] <= E[train]")
        )
        print(
            f"{learner}, {right}: {tail:.1f} s, {tail / mean:.2f}× the claim on means", flush=True
        )
    for settings in LONG_RUNS:
        claim = "--claim 'risk <= train + sqrt(log(1/delta)/(2m))' --format json"
        _, megabytes = used(ROOT, f"run --learner {settings} --trials 1e7 --exact-limit 0 {claim}")
        print(f"10⁷ trials of {settings}: {megabytes:.0f} MB", flush=True)
