"""The program and its workers, with the names that Windows lacks taken away."""

import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tuiexplore

NAMES = {
    "signal": ["SIGHUP", "SIGPIPE", "SIGQUIT", "SIGALRM", "pthread_sigmask"],
    "os": ["nice", "sched_getaffinity", "fork", "killpg", "setsid", "getuid", "fchmod"],
    "select": ["poll"],
}
REMOVING = f"""
import asyncio, importlib

for module, names in {NAMES}.items():
    for name in names:
        vars(importlib.import_module(module)).pop(name, None)
del asyncio.SelectorEventLoop.add_signal_handler
"""
EXPLORING = """
from tuiexplore.engine.pools import Processes
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display

async def wait(pilot):
    while not pilot.app.session.settled:
        await pilot.pause(0.1)
    await pilot.press("q")

state = State.of({"learner": "hermite", "m": 30, "trials": 40}, Display())
Explorer(session := Session(state), Processes(1)).run(headless=True, auto_pilot=wait)
print(session.progress)
"""


@pytest.fixture
def python(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(REMOVING)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    ends = pty.openpty()
    yield lambda *words: subprocess.check_output(
        [sys.executable, *words], stdin=ends[1], cwd=tmp_path, env=environment, timeout=120
    )
    for end in ends:
        os.close(end)


@pytest.mark.slow
def test_a_run_on_two_workers_writes_its_file_and_its_cache(python, tmp_path):
    assert python("-c", "import os; print(hasattr(os, 'nice'))").strip() == b"False"
    line = "run --preset hermite -m 30 --trials 40 --workers 2 --cache kept -o r.json"
    python("-m", "tuiexplore", *line.split())
    assert json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))["rows"]


@pytest.mark.slow
def test_the_explorer_computes_and_quits(python):
    assert b"40 of 40 trials" in python("-c", EXPLORING)


def test_one_module_alone_names_them_and_the_package_has_no_link():
    package = Path(tuiexplore.__file__).parent
    names = [rf"{module}\.{name}" for module, names in NAMES.items() for name in names]
    pattern = "|".join([*names, "add_signal_handler", "import (termios|fcntl|pwd|resource)$"])
    files = (f for f in package.rglob("*.py") if re.search(pattern, f.read_text("utf-8"), re.M))
    assert [file.name for file in files] == ["operating_system.py"]
    assert not any(path.is_symlink() for path in package.rglob("*"))
