"""Only what is shown is computed, within one budget in fits."""

import numpy as np
import pytest
from helpers import row, rows_of

import tuiexplore
from tuiexplore import Experiment
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners import LEARNERS
from tuiexplore.engine import scheduler
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.stream import stream
from tuiexplore.views.display import Display
from tuiexplore.views.pages import page, tabled_points, wanted_rows
from tuiexplore.views.parts.charts.grid import START, Grid

COUNTING = """
import numpy as np, tuiexplore
@tuiexplore.learner
def counted(x, y, rng):
    w = y @ x
    return lambda points: np.where(points @ w >= 0, 1, -1)
"""


def counting(log):
    """A learner that adds a character to this file at each fit."""

    @tuiexplore.learner
    def counted(x, y, rng):
        with log.open("a") as file:
            file.write(".")
        w = y @ x
        return (lambda points: np.where(points @ w >= 0, 1, -1)), {f"weight_{len(w)}": w[0]}

    return counted


def test_a_limit_on_fits_serves_the_trials_first_and_the_rows_that_miss_out_say_so(tmp_path):
    learner = counting(calls := tmp_path / "fits")
    rows = rows_of(learner=learner, n=3, m=10, trials=50, fits=70)
    assert 50 <= len(calls.read_text()) <= 70 and row(rows, "risk")["trials"] == 50
    assert row(rows, "prediction_cmi")["reason"] == "over_budget"
    assert row(rows_of(learner="lmn", m=10, trials=50, fits=20), "risk")["trials"] == 20


def test_many_fits_of_a_users_learner_are_announced_with_what_would_cut_them(cli, tmp_path):
    (tmp_path / "mine.py").write_text(COUNTING)
    line = "run --plugin mine.py -n 3 -m 7 --trials 20"
    said = cli(f"{line} --format json").err
    assert "will be fitted up to" in said and "--fits" in said and "--only" in said
    assert not cli(f"{line} --format json --only risk,gap").err


def test_python_uses_a_cache_again(tmp_path, monkeypatch):
    experiment = Experiment(learner="lmn", n=4, m=20, trials=60)
    first = tuiexplore.run(experiment, cache=tmp_path)
    monkeypatch.setattr(InProcess, "submit", lambda *_: pytest.fail("it computed again"))
    assert tuiexplore.run(experiment, cache=tmp_path).rows == first.rows


@pytest.mark.slow
def test_the_size_of_jobs_changes_no_row(monkeypatch):
    settings = {"learner": ["lmn", "gibbs"], "n": 3, "m": [4, 30], "trials": 150}
    usual = rows_of(**settings)
    monkeypatch.setattr(scheduler, "_JOB_SECONDS", 1e-9)
    monkeypatch.setattr(scheduler, "BLOCK_CELLS", 1)
    assert rows_of(**settings) == usual


@pytest.mark.slow
def test_a_values_name_may_be_made_while_the_learner_runs(tmp_path):
    learner = counting(tmp_path / "fits")
    result = tuiexplore.check("weight_2 <= 3m", Experiment(learner=learner, n=2, m=4, trials=200))
    assert result.verdict == "holds"


def test_loading_a_result_changes_no_registry(tmp_path):
    before = BOUNDS.written, dict(LEARNERS.by_name)

    @tuiexplore.bound("gap")
    def mine(m):
        return 1 / m

    tuiexplore.run(Experiment(learner=counting(tmp_path / "fits"), n=2, m=[2, 4], trials=5)).save(
        tmp_path / "r.json"
    )
    BOUNDS.keep(before[0])
    LEARNERS.by_name = dict(before[1])
    loaded = tuiexplore.load(tmp_path / "r.json")
    loaded.save(tmp_path / "r.txt")
    assert "mine " in (tmp_path / "r.txt").read_text(encoding="utf-8")
    assert (BOUNDS.written, LEARNERS.by_name) == before


@pytest.mark.slow
@pytest.mark.parametrize("learner", ["lmn", "erm", "gibbs", "hermite", "threshold", "memorize"])
def test_a_chart_from_only_its_own_rows_has_the_measured_curves_of_the_whole_result(learner):
    experiment = Experiment(
        learner=learner, n=1 if learner == "threshold" else 3, m=[3, 40], trials=80
    )

    def drawn(display, wanted):
        *_, run = stream(experiment, InProcess(), wanted)
        chart = page(Grid(run.report(), None, START), display).chart
        return {(s.id, s.method): s.points for s in chart.series if not s.has_brackets}

    curves = 0
    for view in ("risk", "gap", "entropy", "pac", "stability"):
        display = Display(view)
        wanted = wanted_rows(experiment, display, tabled_points(experiment, display, START))
        lazy, whole = drawn(display, wanted), drawn(display, None)
        assert lazy == {key: whole.get(key) for key in lazy} and bool(lazy) == bool(whole), view
        curves += len(lazy)
    assert curves > 6


def test_a_finished_run_has_no_row_that_is_still_to_come_under_a_limit_on_fits():
    rows = rows_of(learner="lmn", n=5, m=50, trials=100, fits=1000)
    assert row(rows, "mi")["reason"] == "over_budget"
    assert not [each["id"] for each in rows if each["reason"] == "pending"]


@pytest.mark.slow
def test_the_fits_of_a_search_are_announced_too(cli, tmp_path):
    (tmp_path / "mine.py").write_text(COUNTING)
    said = cli("check 'gap <= 0.01/m' --plugin mine.py --target dictator --trials 24").err
    assert "most are for the search" in said


SIGN = 1


def test_a_cache_misses_once_a_function_or_a_global_that_it_reads_has_changed(
    tmp_path, monkeypatch
):
    @tuiexplore.learner
    def signed(x, y, rng):
        return lambda points: SIGN * points[:, 0]

    def risk(learner):
        experiment = Experiment(learner=learner, target="dictator", n=2, m=3, trials=5)
        return row(tuiexplore.run(experiment, only="risk", cache=tmp_path).rows, "risk")["value"]

    assert risk(signed) == 0
    with monkeypatch.context() as patched:
        patched.setattr(InProcess, "submit", lambda *_: pytest.fail("it computed again"))
        assert risk(signed) == 0
    monkeypatch.setitem(globals(), "SIGN", -1)
    assert risk(signed) == 1

    @tuiexplore.learner
    def signed(x, y, rng):
        return lambda points: points[:, 1]

    assert risk(signed) == 0.5
