import gc
import io
import json
import os
import shlex
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.problems import DISTRIBUTIONS

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from tuiexplore.cli import main, options
from tuiexplore.core.learners import LEARNERS
from tuiexplore.engine.pools import choose_pool

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell's background job ignores SIGINT, and so would every process that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)["rows"]


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path_factory):
    """No test reads or writes the user's own folders."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder / "tuiexplore"


@pytest.fixture(autouse=True)
def _registries(monkeypatch):
    """What a test registers is gone after it."""
    for registry in (LEARNERS, DISTRIBUTIONS):
        monkeypatch.setattr(registry, "by_name", dict(registry.by_name))
    monkeypatch.setattr(BOUNDS, "__dict__", dict(vars(BOUNDS)))


@pytest.fixture
def cli(monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder, as if on one core."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)

    monkeypatch.setattr(gc, "freeze", lambda: None)  # This process goes on, and makes garbage.
    # A plugin too runs in this process, which spares each test the start of a worker.
    monkeypatch.setattr(options, "choose_pool", lambda *given, apart, fork: choose_pool(*given))

    def call(line):
        monkeypatch.setattr(sys, "argv", ["tuiexplore", *shlex.split(line)])
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
            main()
        return Done(stop.value.code or 0, out.getvalue(), err.getvalue())

    return call
