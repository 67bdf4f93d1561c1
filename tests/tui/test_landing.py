"""No learner and no tab is a dead end."""

import re

import pytest
from helpers import compute

from tuiexplore.core.learners import LEARNERS
from tuiexplore.engine.background import Findings
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Run
from tuiexplore.tui import changes, form_rows, landing
from tuiexplore.tui.form_rows import Field
from tuiexplore.tui.scene import scene_of
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display
from tuiexplore.views.view import VIEWS

MOVABLE = ("distribution", "target", "n", "noise", "m")
# They ignore the sample, and are there to compare with.
BASELINES = ("constant", "bayes", "all_or_nothing")


@pytest.fixture(scope="module")
def scheduler():
    return Scheduler(InProcess())


def start(**settings):
    return State.of(settings, Display())


def picked(state, name):
    return landing.pick(state, LEARNERS.by_name[name], "learner", MOVABLE).state


def scene(state, scheduler):
    session = Session(changes.set_settings(state, trials=40, exact_limit=300).state)
    run = Run(session.state.experiment, scheduler)
    compute(scheduler, run.tasks)
    session.report = run.report()
    if study := session.state.study:
        session.findings = Findings(study.key, study.findings())
    return scene_of(session, None, False)


def heights(page):
    return {n.value for series in page.chart.series for _, n in series.points} - {None, 0}


@pytest.mark.slow
@pytest.mark.xdist_group("landing")
@pytest.mark.parametrize("name", list(LEARNERS.by_name))
def test_each_learner_learns_and_each_view_shows_something_within_one_key(name, scheduler):
    landed = picked(start(), name)
    risks = [
        scene(landed, scheduler).grid.report.number(p.where, "risk")
        for p in landed.experiment.points
    ]
    assert risks[-1].value < risks[0].span[0] or name in BASELINES
    for view in VIEWS:
        state = changes.switch_view(landed, view).state
        if (shown := scene(state, scheduler)).card:
            assert view in shown.obstacles
            shown = scene(landing.nearest_example(state).state, scheduler)
        page = shown.whole
        assert not shown.card and page.tables and page.sentence, view
        is_meant_to_be_zero = (name, view) == ("all_or_nothing", "entropy")
        assert page.picture or heights(page) or is_meant_to_be_zero, view
        keys = {line.key for table in page.tables for line in table.lines}
        for chart in filter(None, (page.chart, *page.insets)):
            letters = {series.key for series in chart.series if series.key.isupper()}
            assert all(key in keys or re.search(rf"\b{key}\b", chart.title) for key in letters), (
                view
            )


def test_a_picker_keeps_parameters_and_brings_them_back():
    state = start(learner="lmn:degree=2", target="majority", n=5)
    assert picked(state, "lmn").experiment == state.experiment
    assert picked(picked(state, "memorize"), "lmn").experiment == state.experiment


def test_the_users_own_problem_stays_and_an_examples_does_not():
    assert picked(start(target="majority", n=5), "memorize").experiment.n == (5,)
    away = picked(start(), "erm")
    assert away.experiment.n == (1,) and picked(away, "chow").experiment == start().experiment


def rows(state):
    return {row.label.strip(): row for row in form_rows.form_rows(state)}


def test_the_form_has_a_row_with_help_for_each_parameter():
    found = rows(start(learner="gibbs:privacy=1,2", distribution="cube:p=0.3", n=3))
    assert [found[key].text for key in ("Learner", "privacy", "p")] == ["gibbs", "1,2", "0.3"]
    assert found["class"].picked_from == "class" and all(row.help for row in found.values())
    assert all(found[key].ends for key in ("n", "m", "ε", "δ"))


@pytest.mark.parametrize(
    ("label", "down", "up"),
    [
        ("degree", "0", "2"),
        ("n", "9", "11"),
        ("m", "10..5000", "10..20000"),
        ("ε", "0.05", "0.2"),
        ("noise", "0", "0.01"),
        ("p", "0.4", "0.6"),
    ],
)
def test_the_arrows_step_a_number_and_stop_at_its_end(label, down, up):
    row = rows(start(learner="lmn"))[label]
    assert (form_rows.stepped(row, -1), form_rows.stepped(row, 1)) == (down, up)


def test_a_parameter_is_typed_alone_or_as_a_spec():
    state = start(learner="lmn", n=4)
    alone = form_rows.typed(state, Field("learner", "lmn", "degree"), "1,2").state
    whole = form_rows.typed(state, Field("learner"), "lmn:degree=1,2").state
    assert alone.experiment == whole.experiment and len(alone.specs("learner")) == 2
