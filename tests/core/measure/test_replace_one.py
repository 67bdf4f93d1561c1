import itertools

import numpy as np
import pytest
from helpers import point, row, rows_of, value
from pytest import approx

import tuiexplore
from tuiexplore.core.problems import Sample


def averaging(stability, use_coins=False, **settings):
    @tuiexplore.distribution(loss=lambda guess, y: abs(guess - y), loss_range=(0, 1))
    def flat(m, n, rng):
        return np.zeros((m, n)), rng.random(m)

    @tuiexplore.learner(stability=stability)
    def average(x, y, rng):
        scale = rng.random() if use_coins else 1
        return lambda points: np.full(len(points), scale * y.mean())

    usual = {"learner": average, "distribution": flat, "n": 1, "m": 20, "trials": 100}
    return tuiexplore.Experiment(**usual | settings)


@pytest.mark.slow
@pytest.mark.parametrize("learner", ["lmn", "perceptron"])
def test_it_is_the_chance_that_some_prediction_changes(learner):
    settings = {"learner": learner, "distribution": "cube", "target": "majority", "n": 2, "m": 3}
    p = point(**settings)
    points, labels = p.problem.domain.points, p.problem.labels * 1.0

    def table(places):
        return (
            *p.problem.table(
                p.learner.fit(Sample(points[places], labels[places], p.problem), None)
            ),
        )

    changed = [
        table([*places]) != table([*places[:i], new, *places[i + 1 :]])
        for *places, new in itertools.product(range(4), repeat=4)
        for i in range(3)
    ]
    found = row(rows_of(**settings, trials=3000), "gap.replace_one")
    assert found["value"] == approx(np.mean(changed), abs=found["high"] - found["low"])
    assert found["high"] - found["low"] < 0.06


def test_a_stated_stability_gives_its_bounds():
    rows = tuiexplore.run(averaging(lambda m: 1 / m)).rows
    assert value(rows, "gap.replace_one.uniform") == approx(0.05)
    assert value(rows, "gap_quantile.uniform_stability") == approx(0.9610421929)
    found = row(rows, "replace_one")  # Two uniform numbers differ by 1/3 on average.
    assert found["value"] == approx(1 / 60, abs=found["high"] - found["low"])
    assert "fresh points" in found["note"]


@pytest.mark.parametrize("trials", [0, 100])
def test_a_false_stability_is_an_error_whatever_rows_are_asked_for(trials):
    with pytest.raises(ValueError, match=r"stability of 0.005, .* by 0\.0.* m = 20"):
        tuiexplore.run(averaging(lambda m: 0.1 / m, trials=trials), only=["risk"])


def test_the_tail_bound_is_withheld_from_a_learner_with_coins():
    rows = tuiexplore.run(averaging(lambda m: 1 / m, use_coins=True)).rows
    assert value(rows, "gap.replace_one.uniform") == approx(0.05)
    assert "no coins" in row(rows, "gap_quantile.uniform_stability")["note"]


def test_a_stability_need_not_have_a_value_at_one_example():
    rows = tuiexplore.run(averaging(lambda m: 1 / (m - 1)), only=["gap.replace_one.uniform"]).rows
    assert value(rows, "gap.replace_one.uniform") == approx(1 / 19)


@pytest.mark.parametrize("stability", [-1, "small", lambda n: 1 / n])
def test_a_stability_that_is_no_number_or_function_of_m_is_refused(stability):
    with pytest.raises(ValueError, match="function of m"):
        averaging(stability)


def test_a_learners_own_values_keep_the_names_stability_and_replace_one():
    @tuiexplore.learner
    def reporting(x, y, rng):
        return (lambda points: np.ones(len(points))), {"stability": 0.25, "replace_one": -1}

    @tuiexplore.bound("gap")
    def mine(stability):
        return 2 * stability

    rows = rows_of(learner=reporting, n=2, m=3, trials=30)
    assert row(rows, "gap.mine")["value"] == 0.5
    assert row(rows, "gap.replace_one")["value"] is None


def test_its_proof_has_two_steps_and_the_stability_view_draws_it(cli):
    line = "run --learner mean --distribution coin -m 10,100 --trials 300"
    proof = cli(f"{line} --view proof --proof gap.replace_one.uniform").out
    assert "the worst example" in proof and "the worst sample" in proof
    assert "Replacing one example" in cli("run -m 10,100 --trials 100 --view stability").out
