"""The command line forks its workers where that is safe, and no row depends on it."""

import json
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="never forks")]

PROGRAM = """
import os, sys, threading
from tuiexplore.cli import main

os.register_at_fork(after_in_parent=lambda: print("forked", file=sys.stderr))
if sys.argv.pop(1) == "threaded":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
main()
"""
RUN = "run --learner lmn --learner perceptron -n 3 -m 4,30 --trials 40 --format json"


def rows_and_forks(kind, options):
    command = [sys.executable, "-c", PROGRAM, kind, *f"{RUN} {options}".split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    return json.loads(done.stdout)["rows"], done.stderr.count("forked")


def test_only_a_process_with_one_thread_forks_and_the_rows_are_the_same():
    rows, _ = rows_and_forks("plain", "--workers 1")
    assert rows_and_forks("plain", "--workers 2") == (rows, 2)
    assert rows_and_forks("threaded", "--workers 2") == (rows, 0)


def test_a_process_that_has_loaded_a_plugin_never_forks(tmp_path):
    plugin = tmp_path / "mine.py"
    plugin.write_text(
        "import tuiexplore\n"
        "@tuiexplore.learner\n"
        "def constant(x, y, rng):\n"
        "    return lambda points: [1] * len(points)\n"
    )
    assert rows_and_forks("plain", f"--workers 2 --plugin {plugin}")[1] == 0
