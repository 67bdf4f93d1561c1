"""A long exact sum pauses, so that a kill loses little of it and its time left counts down."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest
from helpers import explorer, finished, piloted, point

from tuiexplore.core.measure.exact import enumeration, supersamples
from tuiexplore.core.measure.exact.enumeration import Enumeration
from tuiexplore.core.measure.exact.summation import Pause
from tuiexplore.core.measure.exact.supersamples import AllSupersamples
from tuiexplore.core.specs import limits
from tuiexplore.engine import background, cache, jobs
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.tui.widgets import status_line

SUMS = [
    (Enumeration, {"learner": "lmn", "target": "majority", "n": 3, "m": 5}),
    (Enumeration, {"learner": "lmn:degree=2", "n": 4, "m": 3}),
    (Enumeration, {"learner": "memorize", "target": "random", "n": 7, "m": 1, "noise": 0.1}),
    (Enumeration, {"learner": "gibbs", "n": 2, "m": 5, "noise": 0.2}),
    (Enumeration, {"learner": "erm:class=parities", "n": 2, "m": 9, "noise": 0.2}),
    (AllSupersamples, {"learner": "lmn", "n": 2, "m": 3}),
    (AllSupersamples, {"learner": "gibbs", "n": 1, "m": 3, "noise": 0.2}),
]


@pytest.fixture(autouse=True)
def _a_pause_after_each_small_batch(monkeypatch):
    monkeypatch.setattr(enumeration, "_BATCH_CELLS", 2000)
    monkeypatch.setattr(supersamples, "_batch", lambda point: 20)
    monkeypatch.setattr(jobs, "_PAUSE_SECONDS", -1)


def one_job(task, folder):
    """A run that starts from the cache, and is stopped after one job."""
    with closing(Scheduler(InProcess(), Cache(folder))) as scheduler:
        scheduler.want([task])
        scheduler.step(timeout=0)
    return scheduler.store


def kept(folder, statement="SELECT start, stop FROM blocks"):
    with closing(sqlite3.connect(folder / cache._FILE)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize(("kind", "settings"), SUMS)
def test_stopped_after_every_batch_it_gives_the_same_answer_to_the_last_digit(
    kind, settings, tmp_path
):
    task, shares = kind(point(**settings), 1), [0.0]
    while shares[-1] < 1:
        shares.append((store := one_job(task, tmp_path)).done(task))
        assert shares[-1] > shares[-2]
        assert kept(tmp_path) == [(0, int(shares[-1]))]
    assert len(shares) > 4
    np.testing.assert_equal(store.columns(task), task.block(0))


def test_it_overflows_at_the_same_batch_whether_or_not_it_paused(monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATION_BYTES", 100_000)
    task = Enumeration(point(learner="lmn:degree=2", n=4, m=3), 1)
    batches, pauses = [], [None]
    assert "overflowed" in task.summed(None, lambda: batches.append(None))
    while isinstance(reached := task.summed(pauses[-1], lambda: True), Pause):
        pauses.append(reached)
    assert "overflowed" in reached and len(pauses) - 1 == len(batches) > 2


def test_a_damaged_pause_is_absent(tmp_path):
    task = Enumeration(point(**SUMS[0][1]), 1)
    first = one_job(task, tmp_path).done(task)
    kept(tmp_path, "UPDATE blocks SET arrays = substr(arrays, 9)")
    assert one_job(task, tmp_path).done(task) == first < 1


def test_its_time_left_is_measured_from_its_pauses():
    task, scheduler = Enumeration(point(**SUMS[0][1]), 1), Scheduler(InProcess())
    scheduler.want([task])
    for share in (0.125, 0.25):
        pause = Pause(round(share * task.cases), {})
        job = jobs.Job(task, 0, 1, scheduler.store.entry(task).pause)
        scheduler.store.add(job, jobs.JobResult(0, {}, 20.0, pause=pause))
    assert scheduler.forecast().is_measured
    assert scheduler.forecast().seconds == pytest.approx(120)
    job = jobs.Job(task, 0, 1, pause)
    slower = Pause(round(0.375 * task.cases), {})
    scheduler.store.add(job, jobs.JobResult(0, {}, 50.0, pause=slower))
    assert scheduler.forecast().seconds == pytest.approx(150)


@piloted
async def test_the_explorers_bar_fills_while_no_row_changes(monkeypatch):
    bars, status = set(), status_line.status

    def watched(*given):
        bars.add(status(*given).plain.count("█"))
        return status(*given)

    monkeypatch.setattr(status_line, "status", watched)
    monkeypatch.setattr(background, "_REPORT_SECONDS", 0.001)
    monkeypatch.setattr(background, "_FIRST_CHART_SECONDS", 0)
    monkeypatch.setattr(enumeration, "_BATCH_CELLS", 100_000)
    app = explorer(learner="lmn", n=3, m=12, trials=0, exact_limit=60_000)
    async with app.run_test() as pilot:
        await finished(pilot)
    assert len(bars) > 3
