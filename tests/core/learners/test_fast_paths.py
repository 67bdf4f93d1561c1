import math

import numpy as np
import pytest
from brute import Coin
from helpers import point, row, rows_of, value
from scipy.stats import binom, ks_2samp

from tuiexplore.core.learners.learner import plain_trials
from tuiexplore.core.learners.svm import near_the_boundary
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.tally import Tally, draw_examples

LAWS = [
    ({"learner": "hermite", "n": 5, "m": 12}, 3000),
    ({"learner": "hermite", "n": 2, "m": 3, "noise": 0.2}, 3000),
    ({"learner": "hermite", "n": 1, "m": 2, "noise": 0.3}, 3000),
    ({"learner": "hermite", "n": 60, "m": 100}, 1500),
    ({"learner": "hermite", "target": "halfspace:bias=1", "n": 4, "m": 12, "noise": 0.1}, 3000),
    ({"learner": "hermite", "target": "halfspace:bias=-0.4", "n": 1, "m": 5}, 3000),
    ({"learner": "chow", "distribution": "cube:p=0.8", "n": 4, "m": 15}, 800),
    ({"learner": "lmn", "distribution": "cube:p=0.3", "n": 21, "m": 50}, 150),
    ({"learner": "lmn:degree=2", "n": 5, "m": 20, "noise": 0.1}, 2000),
    ({"learner": "lmn", "target": "majority", "n": 4, "m": 300, "noise": 0.3}, 2000),
    ({"learner": "lmn:degree=2", "n": 22, "m": 100, "noise": 0.1}, 200),
    ({"learner": "chow", "n": 5, "m": 15}, 800),
    ({"learner": "chow", "target": "or", "n": 3, "m": 200, "noise": 0.35}, 800),
    ({"learner": "chow", "n": 25, "m": 60, "noise": 0.1}, 300),
    ({"learner": "gibbs:class=ltfs:privacy=2", "n": 3, "m": 9, "noise": 0.1}, 1500),
    ({"learner": "erm:class=conjunctions", "n": 4, "m": 12, "noise": 0.1}, 1500),
    ({"learner": "replicable:width=0.4", "n": 4, "m": 20}, 1500),
    ({"learner": "memorize", "n": 3, "m": 200, "noise": 0.45}, 1500),
    ({"learner": "threshold", "target": "threshold:at=0.8", "m": 6}, 3000),
    ({"learner": "rectangle", "n": 3, "m": 9}, 3000),
    ({"learner": "rectangle", "target": "threshold", "n": 2, "m": 40}, 1500),
    ({"learner": "rectangle", "distribution": "plane", "m": 9, "noise": 0.1}, 1500),
    ({"learner": "threshold", "distribution": "grid", "m": 5, "noise": 0.1}, 1500),
    ({"learner": "hanneke:class=intervals", "m": 21, "noise": 0.1}, 800),
    ({"learner": "svm", "n": 3, "m": 5}, 1500),
    ({"learner": "svm", "n": 1, "m": 40}, 1000),
    ({"learner": "svm", "target": "halfspace:bias=1", "n": 2, "m": 300}, 1500),
    ({"learner": "perceptron:passes=3", "distribution": "cube:p=0.3", "n": 4, "m": 20}, 1500),
    ({"learner": "perceptron:passes=3", "n": 4, "m": 20, "noise": 0.1}, 1500),
    ({"learner": "minimax_compression:class=intervals", "m": 9}, 500),
    ({"learner": "cover:class=halfplanes", "m": 9, "epsilon": 0.2}, 1000),
    ({"learner": "chow_reconstruct", "n": 5, "m": 40, "noise": 0.1}, 800),
    *(({"learner": "ridge", "n": 6, "m": m}, 4000) for m in (1, 2, 5, 6, 7, 30)),
    *(({"learner": "ridge:penalty=0.3", "n": n, "m": 4}, 4000) for n in (1, 4, 9)),
]


@pytest.mark.slow
@pytest.mark.parametrize(("settings", "trials"), LAWS, ids=str)
def test_the_fast_path_has_the_law_of_the_plain_fit(settings, trials):
    p = point(**settings)
    fast = p.learner.simulate(p.problem, p.m, trials, Streams.of(0, "fast"))
    plain = plain_trials(p.learner, p.problem, p.m, trials, Streams.of(0, "plain"))
    for columns in (fast, plain):
        columns["gap"] = columns["risk"] - columns["train"]
    for name in ("risk", "train", "gap", *(plain.keys() & p.learner.extras)):
        one, other = fast[name].round(9), plain[name].round(9)
        assert ks_2samp(one, other, method="asymp").pvalue > 1e-4, name
        assert abs(one.mean() - other.mean()) <= 4 * math.sqrt((one.var() + other.var()) / trials)


@pytest.mark.parametrize(
    "learner",
    [
        *("lmn", "lmn:degree=2", "chow", "chow:degree=2", "replicable", "memorize", "constant"),
        *("lmn:top=5", "lmn:degree=auto", "rounded_lmn:degree=2"),
        *("erm", "erm:class=parities", "erm:class=conjunctions", "gibbs:class=parities", "cnf"),
    ],
)
@pytest.mark.parametrize("n", [2, 4, 9])
def test_the_batch_gives_the_very_hypothesis_of_the_plain_fit(learner, n):
    p = point(learner=learner, target="majority", n=n, m=6, noise=0.2)
    coins = np.random.default_rng(1).random(30)
    tally = Tally.draw(p.problem, p.m, 30, np.random.default_rng(0))
    tables, cube = (
        p.learner.decide(tally, coins),
        p.problem.distribution.support_points(n, slice(None)),
    )
    scores = tally.score(tables, np.random.default_rng(0))
    for i, (seen, signed) in enumerate(zip(tally.seen, tally.signed, strict=True)):
        ups, downs = (seen + signed) // 2, (seen - signed) // 2
        x = np.concatenate([cube.repeat(ups, axis=0), cube.repeat(downs, axis=0)])
        y = np.repeat([1.0, -1.0], [ups.sum(), downs.sum()])
        hypothesis = p.learner.fit(Sample(x, y, p.problem), Coin(coins[i]))
        assert np.array_equal(hypothesis.predict(cube) > 0, tables[i])
        assert scores["train"][i] == np.mean(hypothesis.predict(x) != y)


@pytest.mark.parametrize(
    "settings",
    [
        {"learner": "perceptron", "n": 8},
        {"learner": "perceptron:passes=1", "n": 3},
        {"learner": "perceptron:passes=4", "target": "parity", "n": 5, "noise": 0.2},
        {"learner": "perceptron:passes=1e6", "target": "majority", "n": 5},
        {"learner": "hanneke:class=intervals", "noise": 0.2},
        {"learner": "hanneke:class=conjunctions", "target": "majority", "n": 4},
        {"learner": "minimax_compression:class=ltfs"},
        {"learner": "minimax_compression:class=halfplanes"},
    ],
    ids=str,
)
@pytest.mark.parametrize(("m", "size"), [(1, 9), (14, 2), (14, 20), (300, 9)])
def test_samples_fitted_together_get_the_very_output_of_the_plain_fit(settings, m, size):
    p = point(**settings, m=m)
    problem, examples = p.problem, draw_examples(p.problem, (size, m), np.random.default_rng(0))
    fits = p.learner.fit_each(examples, problem, None)
    for i, row_of_examples in enumerate(examples):
        flipped, places = np.divmod(row_of_examples, problem.support_size)
        labels = problem.labels[places] * (1.0 - 2 * flipped)
        sample = Sample(problem.domain.points[places], labels, problem)
        hypothesis, extras, *_ = p.learner.trial(sample, None)
        assert np.array_equal(problem.table(hypothesis) > 0, fits.tables[i])
        assert extras == {id: column[i] for id, column in fits.columns.items()}


@pytest.mark.slow
def test_the_svms_fast_path_has_that_law_when_far_examples_are_support_vectors(monkeypatch):
    monkeypatch.setattr(near_the_boundary, "batch_size", lambda weights: 2)
    test_the_fast_path_has_the_law_of_the_plain_fit({"learner": "svm", "n": 3, "m": 12}, 3000)


@pytest.mark.parametrize(
    ("target", "table"),
    [
        ("majority", [-1, 1, 1, 1]),
        ("dictator", [-1, -1, 1, 1]),
        ("parity", [1, -1, -1, 1]),
        ("or", [-1, 1, 1, 1]),
        ("and", [-1, -1, -1, 1]),
        ("ltf:weights=-0.1,-0.2:bias=0.3", [1, 1, 1, 1]),
        ("ltf:weights=1,-2", [1, -1, 1, -1]),
    ],
)
def test_targets_have_their_truth_tables_and_ties_are_positive(target, table):
    assert point(target=target, n=2, m=1).problem.labels.tolist() == table


def test_a_random_target_depends_on_seed_and_n_alone():
    def labels(**settings):
        return point(**{"m": 5} | settings).problem.labels.tolist()

    assert labels() == labels(learner="lmn", m=9, noise=0.1) != labels(seed=1)


@pytest.mark.slow
def test_risk_on_fresh_points_is_unbiased_and_says_so():
    # Degree 0 outputs the majority label, and every constant errs half the time on a dictator.
    rows = rows_of(learner="lmn:degree=0", target="dictator", n=200, m=9, trials=100)
    train = sum(binom.pmf(k, 9, 0.5) * min(k, 9 - k) / 9 for k in range(10))
    for id, truth in (("risk", 0.5), ("train", train), ("risk_quantile", 0.5)):
        found = row(rows, id, method="estimate")
        assert found["low"] <= truth <= found["high"]
    assert "fresh points" in row(rows, "risk")["note"]
    assert "n = 20" in row(rows, "mi.binomial")["note"]


@pytest.mark.parametrize("learner", ["chow", "lmn"])
def test_a_billion_examples_learn_a_small_cube_exactly(learner):
    rows = rows_of(learner=learner, target="majority", n=5, m=10**9, trials=50)
    assert value(rows, "risk", "estimate") == 0
