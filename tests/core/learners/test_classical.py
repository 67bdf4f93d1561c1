import itertools
import math

import mpmath
import numpy as np
import pytest
import scipy
from brute import Brute
from helpers import point, row, rows_of, value
from scipy.stats import binom
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from tuiexplore.core.learners.hanneke import part_sizes, voters
from tuiexplore.core.learners.svm import signed_points
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Box, Halfspace


def draws(count, **settings):
    p, rng = point(**settings), np.random.default_rng(0)
    return [(p.learner, p.problem.draw(p.m, rng)) for _ in range(count)]


@pytest.mark.parametrize(("m", "at"), [(1, 0.5), (7, 0.8), (40, 0.0)])
def test_the_threshold_has_its_closed_forms(m, at):
    rows = rows_of(
        learner="threshold", target=f"threshold:at={at}", m=m, trials=4000, exact_limit=1
    )
    expected = {
        "risk": (1 - at ** (m + 1)) / (m + 1),
        "failure": 0.9**m,
        "risk_quantile": min(1 - 0.05 ** (1 / m), 1 - at),
    }
    for id, truth in expected.items():
        measured = row(rows, id, method="estimate")
        assert value(rows, id) == pytest.approx(truth)
        assert abs(measured["value"] - truth) <= measured["high"] - measured["low"]


@pytest.mark.parametrize(("n", "m", "volume"), [(1, 5, 0.5), (2, 200, 0.5), (4, 30, 1)])
def test_the_rectangle_has_its_closed_form(n, m, volume):
    rows = rows_of(
        learner="rectangle",
        target=f"rectangle:volume={volume}",
        n=n,
        m=m,
        trials=4000,
        exact_limit=1,
    )
    found = sum(binom.pmf(k, m, volume) * ((k - 1) / (k + 1)) ** n for k in range(1, m + 1))
    measured = row(rows, "risk", method="estimate")
    assert value(rows, "risk") == pytest.approx(volume * (1 - found))
    assert abs(measured["value"] - volume * (1 - found)) <= measured["high"] - measured["low"]


@pytest.mark.parametrize(
    "chosen",
    [
        {"distribution": "box", "target": "rectangle", "n": 2},
        {"distribution": "box", "target": "halfspace:bias=0.2", "n": 2},
        {"distribution": "box", "target": "threshold:at=0.3", "n": 1},
        {"distribution": "gaussian", "target": "halfspace:bias=-0.7", "n": 3},
        {"distribution": "gaussian", "target": "halfspace", "n": 1},
    ],
    ids=str,
)
def test_exact_risks_agree_with_counting(chosen):
    problem, rng = point(learner="constant", m=1, **chosen).problem, np.random.default_rng(0)
    sample, n = problem.draw(200_000, rng), problem.n
    shapes = [Halfspace(rng.normal(size=n), bias) for bias in (0, 0.3, -0.5)]
    shapes += [Box(np.full(n, 0.1), np.full(n, 0.6))] * (chosen["distribution"] == "box")
    for shape in shapes:
        counted = np.mean(shape.predict(sample.x) != sample.y)
        assert problem.exact_risk(shape) == pytest.approx(counted, abs=4 * 0.5 / 200_000**0.5)


@pytest.mark.parametrize(("n", "m"), [(2, 10), (3, 200), (8, 60)])
def test_the_svm_agrees_with_scikit_learn(n, m):
    for learner, sample in draws(4, learner="svm", target="halfspace:bias=0.3", n=n, m=m):
        # Mirroring the points (1, x) makes scikit-learn's own intercept zero.
        x = np.column_stack([np.ones(m), sample.x])
        theirs = SVC(kernel="linear", C=1e9, tol=1e-7).fit([*x, *-x], [*sample.y, *-sample.y])
        ours = learner.fit(sample, None)
        weights = np.append(ours.bias, ours.weights)
        assert np.linalg.norm(weights - theirs.coef_[0]) < 1e-3 * np.linalg.norm(weights)


def test_the_perceptron_agrees_with_scikit_learn():
    chosen = {"distribution": "gaussian", "n": 4, "m": 300, "noise": 0.05}
    for learner, sample in draws(3, learner="perceptron:passes=7", **chosen):
        theirs = Perceptron(shuffle=False, max_iter=7, tol=None).fit(sample.x, sample.y)
        assert learner.fit(sample, None).weights == pytest.approx(theirs.coef_[0])


@pytest.mark.parametrize(
    ("chosen", "most"),
    [
        ({"learner": "threshold"}, 1),
        ({"learner": "rectangle", "n": 3}, 6),
        ({"learner": "svm", "n": 4}, 5),
        ({"learner": "svm", "distribution": "cube", "n": 5}, 6),
        ({"learner": "perceptron:passes=1e4", "n": 5}, 60),
        ({"learner": "minimax_compression:class=halfplanes"}, 12),
        ({"learner": "minimax_compression:class=ltfs"}, 16),
        ({"learner": "minimax_compression:class=parities", "n": 6}, 20),
    ],
    ids=str,
)
@pytest.mark.parametrize("m", [1, 60])
def test_the_kept_examples_alone_rebuild_a_hypothesis_that_fits_the_sample(chosen, most, m):
    for learner, sample in draws(8, m=m, **chosen):
        kept, side = learner.compress(sample)
        alone = Sample(sample.x[kept].copy(), sample.y[kept].copy(), sample.problem)
        rebuilt, fresh = (
            learner.reconstruct(alone, side),
            sample.problem.draw(500, np.random.default_rng(1)),
        )
        assert len(kept) <= most and np.array_equal(rebuilt.predict(sample.x), sample.y)
        assert np.array_equal(rebuilt.predict(fresh.x), learner.fit(sample, None).predict(fresh.x))
        if side is None and len(kept):  # Stable: the kept examples lead to themselves.
            assert np.array_equal(
                learner.fit(alone, None).predict(fresh.x), rebuilt.predict(fresh.x)
            )


def test_the_minimax_vote_wins_where_single_voters_err():
    games = [
        learner.play(s)
        for learner, s in draws(20, learner="minimax_compression:class=halfplanes", m=40)
    ]
    assert all(game.value <= 1 / 3 + 1e-9 for game in games)
    assert all((2 * game.wrong.sum(axis=0) < len(game.voters)).all() for game in games)
    assert any(game.wrong.any(axis=1).all() for game in games)


@pytest.mark.parametrize("m", [1, 3, 4, 17, 70])
def test_hannekes_subsamples_are_those_of_his_recursion(m):
    def subsamples(first, rest):
        if len(first) <= 3:
            return [first + rest]
        start, size = len(first) - 3 * (len(first) // 4), len(first) // 4
        parts = [first[start + i * size :][:size] for i in range(3)]
        pairs = itertools.combinations(parts, 2)
        return [each for a, b in pairs for each in subsamples(first[:start], a + b + rest)]

    losses = np.random.default_rng(m).random((m, 50))
    parts = np.split(losses, np.cumsum(part_sizes(m))[:-1])
    expected = [losses[each].sum(axis=0).argmin() for each in subsamples(list(range(m)), [])]
    (found,) = voters(np.array([part.sum(axis=0, keepdims=True) for part in parts]))
    assert sorted(found) == sorted(expected)


@pytest.mark.slow
def test_cnf_never_errs_on_its_sample_of_a_dnf():
    for n in (2, 7, 23):
        rows = rows_of(learner="cnf", n=n, m=50, trials=3)
        assert value(rows, "train", "estimate") == 0 and value(rows, "risk_quantile.occam")
    rows = rows_of(learner="cnf", target="parity", n=5, m=5, trials=0, exact_limit=0)
    assert "in the class" in row(rows, "risk_quantile.occam")["note"]


@pytest.mark.slow
def test_the_uniform_gap_agrees_with_brute_force():
    chosen = {
        "learner": "erm:class=intervals",
        "distribution": "grid:points=3",
        "m": 3,
        "noise": 0.2,
    }
    brute, rows = Brute(point(**chosen)), rows_of(**chosen, trials=4000)
    tables = [[1 if a <= i < b else -1 for i in range(3)] for a in range(4) for b in range(a, 4)]

    def gap(h, sample):
        risk = sum(q for (i, y), q in brute.examples.items() if h[i] != y)
        return abs(risk - np.mean([h[i] != y for i, y in sample]))

    expected = sum(p * max(gap(h, s) for h in tables) for s, p in brute.samples.items())
    assert value(rows, "uniform_gap") == pytest.approx(expected)
    assert value(rows, "uniform_gap", "estimate") == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("m", [7, 1000, 10**9])
def test_the_compression_bound_solves_its_equation(m):
    epsilon = value(rows_of(learner="rectangle", n=3, m=m, trials=0), "risk_quantile.compression")
    with mpmath.workdps(40):
        total = sum(mpmath.binomial(m, i) * (1 - mpmath.mpf(epsilon)) ** (m - i) for i in range(7))
    assert float(total) == pytest.approx(0.05)


def test_the_agnostic_and_hanneke_bounds_have_their_formulas():
    rows = rows_of(
        learner=["erm", "hanneke"], target=["majority", "dictator"], n=3, m=500, trials=0
    )
    uniform = math.sqrt(2 * math.log(2 * 501) / 500) + math.sqrt(math.log(20) / 1000)
    erm, hanneke = "erm:class=dictators", "hanneke:class=dictators"
    agnostic = value(rows, "risk_quantile.agnostic", learner=erm, target="majority")
    assert agnostic == pytest.approx(0.25 + 2 * uniform)
    optimal = value(rows, "risk_quantile.hanneke", learner=hanneke, target="dictator")
    assert optimal == pytest.approx(1800 * (1 + math.log(360)) / 501)
    assert not row(rows, "risk_quantile.hanneke", learner=hanneke, target="majority")["value"]


def test_a_cover_shrinks_as_epsilon_grows():
    rows = rows_of(learner="cover:class=thresholds", m=20, epsilon="0.05,0.1,0.9", trials=50)
    sizes = [math.exp(value(rows, "mi.class", epsilon=e)) for e in (0.05, 0.1, 0.9)]
    assert sizes == pytest.approx([17, 6, 1])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--learner svm --noise 0.1", "separable"),
        ("--learner svm --distribution cube --target parity", "not a halfspace"),
        ("--learner minimax_compression --target majority", "in the class"),
        ("--learner threshold -n 2", "n = 1"),
        ("--learner rectangle --distribution grid -n 2", "has n = 1"),
        ("--learner cover:class=conjunctions", "too large"),
    ],
)
def test_a_problem_that_does_not_suit_is_refused(line, says, cli):
    done = cli(f"run {line}")
    assert done.status == 2 and says in done.err


@pytest.mark.parametrize(("n", "m"), [(3, 60), (5, 200), (8, 40)])
def test_the_svm_finds_the_widest_margin_where_many_examples_tie(n, m):
    for learner, sample in draws(150, learner="svm", distribution="cube", n=n, m=m):
        found, points = learner.fit(sample, None), signed_points(sample)
        weights = np.append(found.bias, found.weights)
        assert (points @ weights).min() == pytest.approx(1)
        # No direction that keeps the margin shortens the weights.
        least = scipy.optimize.linprog(weights, -points, -np.ones(m), bounds=(-99, 99)).fun
        assert least == pytest.approx(weights @ weights)
