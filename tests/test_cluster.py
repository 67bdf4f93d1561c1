"""A real Dask cluster on 127.0.0.1, in processes of its own."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import Client
from helpers import finished, piloted, rows_of

import tuiexplore
from tuiexplore.core.display import Display
from tuiexplore.engine.cluster import Cluster
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session

pytestmark = pytest.mark.xdist_group("cluster")
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def command(*words):
    return subprocess.Popen(
        [sys.executable, "-m", "tuiexplore", *words], stderr=subprocess.PIPE, text=True
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A client, two workers and the scheduler. They work in a folder of their own."""
    folder = tmp_path_factory.mktemp("cluster")

    def dask(*words):
        line = [sys.executable, "-m", "dask", *words, *LOCAL, "--scheduler-file", "s.json"]
        return subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL)

    started = [dask("scheduler", "--port", "0")]
    started += [dask("worker", "--no-nanny", "--nthreads", threads) for threads in "21"]
    try:
        client = Client(scheduler_file=folder / "s.json", timeout=60, set_as_default=False)
        client.wait_for_workers(2, timeout=60)
        yield client, started[1:], started[0]
        with suppress(TimeoutError):
            client.close(timeout=1)
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_plugin_and_a_table_travel_by_value_for_run_and_check(cluster, cli):
    Path("d.csv").write_text("a,b,y\n0,1,0\n1,2,1\n2,-1,1\n-3,0,0\n")
    Path("p.py").write_text(
        "import numpy, tuiexplore\n@tuiexplore.learner\ndef mine(x, y, rng):\n"
        "    w = y @ x + rng.normal(size=2)\n    return lambda z: numpy.where(z @ w >= 0, 1, -1)\n"
    )
    options = (
        "--plugin p.py --distribution data:path=d.csv:label=y -m 2,30 --trials 60 --format json"
    )
    for command in ("run", "check gap<=1"):
        there = cli(f"{command} {options} --scheduler {cluster[0].scheduler.address}")
        assert there.status == 0
        assert json.loads(there.out) == json.loads(cli(f"{command} {options} --workers 1").out)


@piloted
async def test_the_explorer_computes_on_the_cluster(cluster):
    settings = {"n": 7, "m": "30,300", "trials": 300}
    app = Explorer(Session(settings, Display()), Cluster(cluster[0].scheduler.address))
    async with app.run_test() as pilot:
        await finished(pilot)
    assert [row.flat() for row in app.session.report.rows] == rows_of(**settings)


def test_the_rows_are_the_same_though_a_worker_is_killed_midway(cluster):
    client, workers, _ = cluster
    settings = {"learner": "hermite", "m": [3000, 30_000], "trials": 4000, "exact_limit": 0}
    with ThreadPoolExecutor() as thread:
        there = thread.submit(
            tuiexplore.run, tuiexplore.Experiment(**settings), scheduler=client.scheduler.address
        )
        while not (there.done() or all(client.processing().values())):
            time.sleep(0.005)
        workers[0].kill()
        assert not there.done() and there.result(120).rows == rows_of(**settings)


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_one_message(listening):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listening:
            own.listen()
        done = command("run", "--scheduler", f"tcp://127.0.0.1:{own.getsockname()[1]}")
        said = done.communicate(timeout=60)[1]
    assert (
        done.returncode == 2 and "Cannot reach a Dask scheduler" in said and said.count("\n") == 1
    )


def test_an_address_of_another_kind_is_refused_at_once(cli):
    assert "is like tcp://" in cli("run --scheduler http://127.0.0.1:8787/status").err


def test_a_lost_scheduler_leaves_a_message_and_the_partial_result(cluster, tmp_path):
    """It ends the cluster, so it comes last."""
    client, _, scheduler = cluster
    line = f"run --learner hermite -m 1e4 --trials 1e6 --scheduler {client.scheduler.address} -o"
    done = command(*line.split(), tmp_path / "r.json")
    while done.poll() is None and not any(client.processing().values()):
        time.sleep(0.005)
    first = {key for keys in client.processing().values() for key in keys}
    while done.poll() is None and first & {
        k for keys in client.processing().values() for k in keys
    }:
        time.sleep(0.005)
    time.sleep(1)
    scheduler.kill()
    said = done.communicate(timeout=60)[1]
    assert done.returncode == 70 and "has gone" in said and "Traceback" not in said
    assert json.loads((tmp_path / "r.json").read_text())["partial"]
