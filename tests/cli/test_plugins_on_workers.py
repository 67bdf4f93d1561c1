"""Plugins through the real command line, where their code must travel to another process."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import value

pytestmark = pytest.mark.slow
EXAMPLES = Path(__file__).parents[2] / "examples"
COMMANDS = [
    (file.name, command)
    for file in sorted(EXAMPLES.glob("*.py"))
    for command in re.findall(r"`tuiexplore ([^`]+)`", file.read_text(encoding="utf-8"))
]
DEFINITIONS_OF_SCALE = {
    "a ufunc with no module": "from scipy.special import expit\nscale = expit",
    "a ufunc from a file beside it": "from beside import expit\nscale = expit",
    "a cached function": "import functools\n@functools.cache\ndef scale(x): return x",
    "a vectorised function": "@np.vectorize\ndef scale(x): return x",
}
LEARNER = """
@tuiexplore.learner
def rule(x, y, rng):
    w = scale(1.0) * (y @ x)
    return lambda points: np.where(points @ w >= 0, 1, -1)
"""


def command_line(words, folder):
    call = [sys.executable, "-m", "tuiexplore", *shlex.split(words)]
    return subprocess.run(call, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("kind", DEFINITIONS_OF_SCALE)
def test_what_a_plugin_imports_or_wraps_reaches_the_worker(kind, tmp_path):
    (tmp_path / "beside.py").write_text("from scipy.special import expit")
    head = "import numpy as np\nimport tuiexplore\nHERE = __file__\n"
    (tmp_path / "p.py").write_text(f"{head}{DEFINITIONS_OF_SCALE[kind]}\n{LEARNER}")
    words = "run --plugin p.py --target dictator -n 1 -m 5 --trials 5 --format json --workers 1"
    done = command_line(words, tmp_path)
    assert done.returncode == 0, done.stderr
    assert value(json.loads(done.stdout)["rows"], "risk", "estimate") == 0


@pytest.mark.parametrize(("file", "words"), COMMANDS)
def test_each_command_in_an_example_works(file, words, tmp_path):
    shutil.copy(EXAMPLES / file, tmp_path)
    if words.startswith("--"):  # The explorer needs a terminal, and `run` computes the same.
        words = f"run {words} --trials 20"
    done = command_line(words, tmp_path)
    assert done.returncode == 0 and done.stdout, done.stderr
