"""A real Dask cluster on 127.0.0.1, in processes of its own."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client, LocalCluster
from helpers import finished, of_the_gap, piloted, rows_of, screen_text, until, value

import tuiexplore
from tuiexplore.engine.cluster import Cluster
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("cluster")]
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


def test_a_distribution_a_posterior_and_a_bound_work_on_the_cluster(cluster, cli):
    Path("p.py").write_text(
        "import numpy, tuiexplore\n@tuiexplore.distribution\ndef line(m, n, rng, k: int = 1):\n"
        "    return rng.normal(size=(m, n)) + k, rng.choice([-1, 1], m)\n"
        "@tuiexplore.learner(order_blind=True)\ndef mine(x, y, rng):\n"
        "    members = [lambda z, s=s: numpy.full(len(z), s) for s in (1, -1)]\n"
        "    chances = [(y > 0).mean(), (y < 0).mean()]\n"
        "    return tuiexplore.Posterior(members, chances), {'top': x.max()}\n"
        "@tuiexplore.bound('gap')\ndef own(top, k):\n    return top + k\n"
    )
    line = "run --plugin p.py --distribution line:k=2 -n 1 -m 30 --trials 50 --format json"
    there = cli(f"{line} --scheduler {cluster[0].scheduler.address}").rows
    assert there == cli(line).rows and value(there, "gap.own", "estimate") > 4


def test_a_neighbour_that_is_imported_inside_a_function_travels_and_follows_edits(cluster, cli):
    Path("kit").mkdir()
    Path("kit/inner.py").write_text("from .labels import LABEL")
    Path("p.py").write_text(
        "import numpy, tuiexplore\n@tuiexplore.learner\ndef mine(x, y, rng):\n"
        "    kit = __import__('importlib').import_module('kit.inner')\n"
        "    return lambda z: numpy.full(len(z), kit.LABEL)\n"
    )
    address = cluster[0].scheduler.address
    line = f"run --plugin p.py --target or -n 2 -m 30 --trials 3 --scheduler {address}"
    for label, risk in ((1, 0.25), (-1, 0.75)):
        Path("kit/labels.py").write_text(f"LABEL = {label}")
        assert value(cli(f"{line} --format json").rows, "risk", "estimate") == risk


def test_a_neighbour_travels_as_it_was_when_its_plugin_was_loaded(cluster, cli):
    Path("sign.py").write_text("SIGN = 1")
    Path("p.py").write_text(
        "import numpy, pathlib, tuiexplore\npathlib.Path('sign.py').write_text('SIGN = -1')\n"
        "@tuiexplore.learner\ndef mine(x, y, rng):\n"
        "    import sign\n    return lambda z: numpy.full(len(z), sign.SIGN)\n"
    )
    line = "run --plugin p.py --target or -n 2 -m 30 --trials 3 --format json"
    rows = cli(f"{line} --scheduler {cluster[0].scheduler.address}").rows
    assert value(rows, "risk", "estimate") == 0.25


def test_a_scripts_neighbour_travels_and_follows_edits(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("script.py").write_text(
        "import sys, numpy, tuiexplore\n@tuiexplore.learner\ndef mine(x, y, rng):\n"
        "    import answer\n    return lambda z: numpy.full(len(z), answer.LABEL)\n"
        "given = tuiexplore.Experiment(learner=mine, target='or', n=2, m=30, trials=3)\n"
        "rows = tuiexplore.run(given, scheduler=sys.argv[1]).rows\n"
        "print(next(row['value'] for row in rows if row['id'] == 'risk'))\n"
    )
    line = [sys.executable, "script.py", cluster[0].scheduler.address]
    for label, risk in ((1, 0.25), (-1, 0.75)):
        Path("answer.py").write_text(f"LABEL = {label}")
        assert float(subprocess.check_output(line, timeout=120)) == risk


def with_a_helper(folder, helper, label):
    """The words of a run whose learner always answers with its helper's label."""
    folder.mkdir()
    (folder / f"{helper}.py").write_text(f"LABEL = {label}")
    (folder / "p.py").write_text(
        "import numpy, time, tuiexplore\n@tuiexplore.learner\ndef mine(x, y, rng):\n"
        f"    time.sleep(0.01)\n    import {helper}\n"
        f"    return lambda z: numpy.full(len(z), {helper}.LABEL)\n"
    )
    line = "run --target or -n 2 -m 30 --only risk --plugin"
    return [*line.split(), folder / "p.py", "-o", folder / "r.json"]


def risk_in(folder):
    return value(json.loads((folder / "r.json").read_text())["rows"], "risk", "estimate")


def test_a_workers_own_file_does_not_replace_a_neighbour(cluster, tmp_path):
    client = cluster[0]
    Path(client.scheduler_file).with_name("stale.py").write_text("LABEL = -1")
    assert all(client.run(eval, "bool(__import__('importlib').util.find_spec('stale'))").values())
    words = with_a_helper(tmp_path / "mine", "stale", 1)
    command(*words, "--trials", "3", "--scheduler", client.scheduler.address).communicate()
    assert risk_in(tmp_path / "mine") == 0.25


def test_two_runs_on_one_worker_keep_their_own_neighbours(cluster, tmp_path):
    there = ["--trials", "1000", "--scheduler", cluster[0].scheduler.address]
    runs = [command(*with_a_helper(tmp_path / f"_{s}", "twin", s), *there) for s in (1, -1)]
    for each in runs:
        each.communicate(timeout=120)
    assert [risk_in(tmp_path / f"_{sign}") for sign in (1, -1)] == [0.25, 0.75]


def test_workers_with_another_python_are_named_before_any_work(cluster, cli, monkeypatch):
    other = SimpleNamespace(version_info=SimpleNamespace(major=3, minor=99))
    monkeypatch.setattr("tuiexplore.engine.cluster.sys", other)
    done = cli(f"run --scheduler {cluster[0].scheduler.address}")
    assert done.status == 2 and "this is Python 3.99" in done.err


def test_a_worker_that_joins_later_compares_versions_before_it_reads_a_job(
    cluster, cli, monkeypatch
):
    monkeypatch.setattr("tuiexplore.engine.cluster.versions", lambda: "Python 3.99")
    done = cli(f"run --scheduler {cluster[0].scheduler.address}")
    assert done.status == 70 and "needs Python 3.99" in done.err


@piloted
async def test_the_explorer_computes_on_the_cluster(cluster):
    settings = {"n": 7, "m": "30,300", "trials": 300}
    app = Explorer(Session(State.of(settings, Display())), Cluster(cluster[0].scheduler.address))
    async with app.run_test() as pilot:
        await finished(pilot)
    shown = [row.flat() for row in app.session.report.rows]
    assert of_the_gap(shown) == of_the_gap(rows_of(**settings)) != []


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


@pytest.fixture
def empty():
    """A cluster whose workers, threads of this process, come and go with `scale`."""
    with LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        yield cluster


@piloted
async def test_the_explorer_says_that_it_waits_for_a_worker_until_one_joins(empty):
    app = Explorer(
        Session(State.of({"m": 30, "trials": 50}, Display())), Cluster(empty.scheduler_address)
    )
    async with app.run_test() as pilot:
        await until(pilot, lambda: "waiting for a cluster worker" in screen_text(app))
        empty.scale(1)
        await finished(pilot)
        await until(pilot, lambda: "50 runs at each point" in screen_text(app))


def test_each_spell_without_workers_is_told_once(empty, monkeypatch):
    monkeypatch.setattr("tuiexplore.engine.cluster._COUNT_SECONDS", 0)
    told = []
    with closing(Cluster(empty.scheduler_address, told.append)) as pool:
        for workers, spells in [(0, 1), (0, 1), (1, 1), (0, 2), (0, 2)]:
            empty.scale(workers)
            deadline = time.monotonic() + 60
            while pool.workers != workers:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            assert told == ["The cluster has no workers. Waiting for one."] * spells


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
