import numpy as np
import pytest
from helpers import point, row, rows_of, value
from pytest import approx
from sklearn.linear_model import Ridge

from tuiexplore.core.learners.learner import plain_trials
from tuiexplore.core.numerics.seeds import Streams


@pytest.mark.parametrize(("m", "risk", "train"), [(5, 1.0625, 0), (20, 19 / 36, 0.125)])
def test_least_squares_has_the_published_errors(m, risk, train):
    rows = rows_of(learner="ridge", n=10, m=m, trials=20000)
    for id, expected in {"risk": risk, "train": train, "gap": risk - train}.items():
        assert value(rows, id) == approx(expected)
        assert value(rows, id, "estimate") == approx(expected, rel=0.02)


def test_near_the_peak_the_mean_is_infinite_and_no_interval_is_given():
    rows = rows_of(learner="ridge", n=10, m="6..14:all", trials=50000)
    methods = {
        m: {r["method"] for r in rows if (r["id"], r["m"]) == ("risk", m)} for m in range(7, 14)
    }
    assert methods == {m: {"infinite" if abs(m - 10) < 2 else "exact"} for m in methods}
    assert value(rows, "risk_median", "estimate", m=10) == approx(5.3, rel=0.05)


def test_with_no_noise_enough_examples_give_the_target():
    rows = rows_of(learner="ridge", distribution="linear:sd=0", n=4, m=[3, 4], trials=50)
    assert [value(rows, "risk", m=m) for m in (3, 4)] == [0.25, 0]
    assert value(rows, "mi", m=4) == 0


def test_a_penalty_removes_the_peak():
    rows = rows_of(learner="ridge:penalty=0.1", n=10, m=10, trials=20000)
    assert value(rows, "risk", "estimate") == approx(0.704, rel=0.015)
    assert value(rows, "train", "estimate") == approx(0.0547, rel=0.015)
    assert row(rows, "gap.mi")["value"] is None


@pytest.mark.parametrize("m", [3, 12])
def test_the_plain_fit_agrees_with_scikit_learn(m):
    sample = point(learner="ridge", n=6, m=m).problem.draw(m, np.random.default_rng(0))
    ours = point(learner="ridge:penalty=0.3", m=m).learner.fit(sample, None).weights
    assert ours == approx(Ridge(0.3 * m, fit_intercept=False).fit(sample.x, sample.y).coef_)
    shortest = point(learner="ridge", m=m).learner.fit(sample, None).weights
    assert shortest == approx(np.linalg.pinv(sample.x) @ sample.y)


def test_the_exact_risk_is_the_mean_loss_on_fresh_points():
    p = point(learner="ridge", n=3, m=5)
    sample, fresh = (p.problem.draw(m, np.random.default_rng(m)) for m in (5, 400_000))
    output = p.learner.fit(sample, None)
    assert fresh.losses(output).mean() == approx(p.problem.exact_risk(output), rel=0.01)
    assert not plain_trials(p.learner, p.problem, 5, 3, Streams.of(0, ""))["risk_error"].any()


@pytest.mark.parametrize("view", ["risk", "gap"])
def test_the_chart_draws_the_median_marks_the_hole_and_says_why(view, cli):
    line = f"run --learner ridge -n 10 -m 5,10,20 --at m=10 --view {view} --trials 200"
    said = " ".join(cli(line).out.split())
    assert f"◇ median {view}" in said and "↑ infinite mean" in said and "enormous weights" in said
    assert "infinite mean" in cli(f"{line} --format pgfplots").out
    assert r"\infty" in cli(f"{line} --format latex").out
