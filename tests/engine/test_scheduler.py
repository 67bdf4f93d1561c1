import threading
import time
from dataclasses import dataclass

import pytest
from helpers import point, row, rows_of, workers

import tuiexplore
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.specs.errors import WorkersFailedError
from tuiexplore.engine import jobs, pools
from tuiexplore.engine.pools import InProcess, Processes
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Run

SETTINGS = {"learner": ["chow", "lmn"], "n": 6, "m": "5,300", "noise": 0.1, "trials": 700}
SETTINGS["exact_limit"] = 500


def finish(scheduler, experiment):
    run = Run(experiment, scheduler)
    scheduler.want(run.tasks)
    while scheduler.busy:
        scheduler.step(1)
    return [each.flat() for each in run.report().rows]


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_rows():
    experiment = tuiexplore.Experiment(**SETTINGS)
    assert tuiexplore.run(experiment, workers=3).rows == tuiexplore.run(experiment).rows
    assert not workers()


def test_a_point_does_not_depend_on_the_rest_of_the_sweep_but_does_on_the_seed():
    def risk(**settings):
        return row(
            rows_of(learner="hermite", trials=50, exact_limit=0, **settings),
            "risk",
            m=30,
            method="estimate",
        )["value"]

    assert risk(m=30) == risk(m="5,30,70", epsilon=0.3, delta=0.2) != risk(m=30, seed=1)


@pytest.mark.slow
def test_more_trials_extend_a_run_and_fewer_cut_it():
    scheduler = Scheduler(InProcess())
    for trials in (100, 333, 37):
        settings = SETTINGS | {"trials": trials}
        assert finish(scheduler, tuiexplore.Experiment(**settings)) == rows_of(**settings)


@pytest.mark.slow
def test_changing_epsilon_and_delta_simulates_nothing():
    scheduler = Scheduler(InProcess())
    finish(scheduler, tuiexplore.Experiment(**SETTINGS))
    other = tuiexplore.Experiment(**SETTINGS, epsilon=0.03, delta=0.2)
    assert Run(other, scheduler).progress().finished


def test_every_point_has_a_rough_estimate_before_any_is_refined():
    scheduler = Scheduler(InProcess())
    run = Run(tuiexplore.Experiment(learner="hermite"), scheduler)
    scheduler.want(run.tasks)
    trials = [task for task in run.tasks if task.urgent]
    for _ in trials:
        scheduler.step(1)
    assert all(0 < scheduler.store.count(task) < 200 for task in trials)


def test_blocks_double_up_to_a_cap_whatever_the_trials():
    few, many = (Trials(point(learner="hermite", m=80_000), trials) for trials in (5, 10**6))
    sizes = [len(few.block(index)["risk"]) for index in range(7)]
    assert sizes == [1, 2, 4, 8, 16, 16, 16]
    assert (few.block(5)["risk"] == many.block(5)["risk"]).all()
    assert [few.blocks_for(draws) for draws in (1, 3, 4, 15, 16, 31, 32)] == [1, 2, 3, 4, 5, 5, 6]


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [1e-9, 100.0])
def test_no_row_depends_on_how_long_jobs_are_thought_to_take(seconds, monkeypatch):
    learners = ["lmn", "perceptron", "gibbs", "sklearn:estimator=DummyClassifier"]
    settings = {"learner": learners, "n": 3, "m": [3, 40], "trials": 48, "exact_limit": 600}
    before, sizes = rows_of(**settings), []

    def perform(packed):
        result = jobs.perform(packed)
        sizes.append(result.blocks)
        return result._replace(seconds=seconds)

    monkeypatch.setattr(pools, "perform", perform)
    assert rows_of(**settings) == before
    assert max(sizes) > 1 and {r["reason"] for r in before} >= {"bracket", "given_coins"}


@pytest.mark.slow
def test_a_killed_worker_is_replaced_and_the_rows_are_the_same():
    experiment, scheduler = tuiexplore.Experiment(**SETTINGS), Scheduler(Processes(2))
    scheduler.want(Run(experiment, scheduler).tasks)
    scheduler.step(60)
    workers()[0].kill()
    try:
        assert finish(scheduler, experiment) == tuiexplore.run(experiment).rows
    finally:
        scheduler.kill()


@pytest.mark.slow
def test_a_job_that_overruns_is_killed_when_it_is_no_longer_wanted():
    @dataclass(frozen=True)
    class Endless(Trials):
        def draw(self, size, streams):
            threading.Event().wait()

    scheduler = Scheduler(Processes(1))
    scheduler.want([Endless(point(m=5), 1)])
    scheduler.step(0)
    assert workers()
    scheduler.want([])
    while scheduler.busy:
        scheduler.step(0.05)
    assert not workers()


@pytest.mark.slow
def test_workers_that_keep_dying_end_the_run():
    @dataclass(frozen=True)
    class Fatal(Trials):
        def draw(self, size, streams):
            import os

            os._exit(1)

    scheduler = Scheduler(Processes(1))
    scheduler.want([Fatal(point(m=5), 1)])
    with pytest.raises(WorkersFailedError):
        while scheduler.busy:
            scheduler.step(1)


@pytest.mark.slow
def test_a_long_enumeration_gives_way_to_new_trials():
    @dataclass(frozen=True)
    class Endless(Trials):
        kind, urgent = "endless", False

        def draw(self, size, streams):
            threading.Event().wait()

    scheduler, slow, trials = Scheduler(Processes(1)), Endless(point(m=5), 1), Trials(point(m=5), 9)
    try:
        scheduler.want([slow])
        scheduler.step(0)
        scheduler.want([slow, trials])
        deadline = time.monotonic() + 300  # It only turns a hang into a failure.
        while scheduler.store.count(trials) < 9:
            assert time.monotonic() < deadline
            scheduler.step(0.05)
    finally:
        scheduler.kill()
