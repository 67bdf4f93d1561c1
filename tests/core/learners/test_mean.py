"""The sample mean: its closed forms against references, brute force and its plain fit."""

import itertools
import math

import numpy as np
import pytest
import scipy
from helpers import point, row, rows_of, value

from tuiexplore import information
from tuiexplore.core.learners.learner import plain_trials
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.views.view import VIEWS

CASES = [
    ("mean", "location", 2, 10),
    ("mean:scale=0.8:jitter=0.3", "location:sd=2", 5, 40),
    ("mean:scale=1.5", "location:sd=0.3", 1, 1),
    ("mean", "coin:p=0.3", 1, 12),
    ("mean:scale=0.5:jitter=0.2", "coin:p=0.1", 1, 3),
]


@pytest.mark.slow
@pytest.mark.parametrize(("learner", "distribution", "n", "m"), CASES)
def test_the_closed_forms_and_the_fast_path_agree_with_the_plain_fit(learner, distribution, n, m):
    settings = {"learner": learner, "distribution": distribution, "n": n, "m": m}
    at, rows = point(**settings), rows_of(**settings, trials=0)
    plain = plain_trials(at.learner, at.problem, m, 4000, Streams.of(0, "plain"))
    fast = at.learner.simulate(at.problem, m, 4000, Streams.of(0, "fast"))
    for columns in (plain, fast):
        columns["gap"] = columns["risk"] - columns["train"]
    for id in ("risk", "train", "gap"):
        assert abs(plain[id].mean() - value(rows, id)) <= 4 * scipy.stats.sem(plain[id])
        assert scipy.stats.ks_2samp(plain[id].round(10), fast[id].round(10)).pvalue > 1e-4


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        (0, {"risk": 2.2, "gap": 0.4, "ismi": 0.1053605157, "gap.cumulant": 0.8616491736}),
        (0, {"gap.cumulant.variance": 1.009895931}),
        (1, {"risk": 20.81, "mi": 1.34285733, "ismi": 0.0261098979, "gap.cumulant": 2.864479017}),
        (1, {"gap.cumulant.variance": 3.007591566}),
        (3, {"gap": 0.035, "mi": 1.872942056, "ismi": 0.04468983694, "gap.ismi": 0.1494821677}),
    ],
)
def test_reference_values(place, expected):
    learner, distribution, n, m = CASES[place]
    rows = rows_of(learner=learner, distribution=distribution, n=n, m=m, trials=0)
    assert {id: value(rows, id) for id in expected} == pytest.approx(expected)


def test_the_information_on_a_coin_agrees_with_brute_force():
    p, m = 0.3, 3
    rows = rows_of(learner="mean", distribution=f"coin:p={p}", m=m, trials=0)
    joint, cmi = np.zeros((2, m + 1)), 0.0
    for tosses in itertools.product((0, 1), repeat=2 * m):
        chance = math.prod(p if z else 1 - p for z in tosses)
        joint[tosses[0], sum(tosses[:m])] += chance
        sums = [
            sum(picks) for picks in itertools.product(*zip(tosses[:m], tosses[m:], strict=True))
        ]
        cmi += chance * information.entropy(np.bincount(sums) / 2**m)
    law = joint.sum(axis=0)
    expected = {
        "ismi": information.mutual_information(joint),
        "tv_stability": np.abs(joint - np.outer(joint.sum(axis=1), law)).sum() / 2,
        "cmi": cmi,
        "replicability": law @ law,
        "replicability_floor": law.max() ** 4,
    }
    assert {id: value(rows, id) for id in expected} == pytest.approx(expected)


def test_only_a_bounded_loss_gets_the_theorems_that_need_a_range():
    def bound(learner, distribution):
        return row(rows_of(learner=learner, distribution=distribution, m=9, trials=0), "gap.ismi")

    assert bound("mean:scale=2", "coin")["value"] == pytest.approx(
        4 * bound("mean", "coin")["value"]
    )
    assert "bounded loss" in bound("mean:jitter=1", "coin")["note"]
    assert "bounded loss" in bound("mean", "location")["note"]


@pytest.mark.slow
@pytest.mark.parametrize("distribution", ["coin", "location"])
def test_every_view_shows_something_or_says_why_not(distribution, cli):
    line = f"run --learner mean --distribution {distribution} -m 2,30 --trials 100"
    shown = {view: cli(f"{line} --view {view}") for view in VIEWS}
    assert {done.status for done in shown.values()} == {0}
    assert "labels ±1" in shown["sample"].out and "×" in shown["proof"].out
    assert "Set noise to 0" in cli(f"{line} --noise 0.1").err
