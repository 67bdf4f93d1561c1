"""Brackets, held against the truth wherever enumeration or brute force can find it."""

import functools
import itertools
import math
import random

import numpy as np
import pytest
import scipy
from helpers import point
from pytest import approx

from tuiexplore import Experiment
from tuiexplore.core.learners.hermite.quadrature import least_information
from tuiexplore.core.measure.brackets.pairs import Pairs
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.problems.tally import Tally, example_chances
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.stream import stream

IDS = ("tv_stability", "ismi", "mi", "ismi.statistic", "mi.statistic")
LEARNERS = ("lmn", "lmn:degree=2", "chow", "rounded_lmn", "replicable", "erm", "gibbs:privacy=2")


def numbers(ids, **settings):
    *_, run = stream(Experiment(**settings), InProcess(), set(ids))
    report = run.report()
    return functools.partial(report.number, report.points[0])


def brackets_and_truths(problems):
    """(id, low, high, truth) on random small problems, with noise and tilt."""
    rng, found = random.Random(0), []
    for seed in range(problems):
        n, noise = rng.choice([1, 2, 2, 3]), rng.choice([0, 0.1, 0.3])
        kinds = 2**n * (2 if noise else 1)
        settings = {
            "learner": rng.choice(LEARNERS),
            "distribution": f"cube:p={rng.choice([0.5, 0.5, 0.7, 0.9])}",
            "target": rng.choice(["majority", "random", "random_ltf"]),
            "m": rng.randint(1, {2: 60, 4: 25, 8: 8, 16: 4}[kinds]),
        } | {"n": n, "noise": noise, "seed": seed}
        truth = numbers(IDS, **settings, trials=0)
        bracketed = numbers(IDS, **settings, trials=600, exact_limit=0)
        found += [
            (id, *bracketed(id).span, truth(id).value) for id in IDS if bracketed(id).is_bracket
        ]
    return found


def covers(found, id):
    """Whether the misses are as few as a level of 95% allows."""
    missed = [not low - 1e-9 <= truth <= high + 1e-9 for i, low, high, truth in found if i == id]
    assert len(missed) >= 25
    return scipy.stats.binom.sf(sum(missed) - 1, len(missed), 0.05) > 0.01


@pytest.mark.slow
def test_brackets_cover_the_truth_and_would_not_with_an_end_a_fifth_further_in():
    found = brackets_and_truths(400)
    assert all(covers(found, id) for id in IDS)
    raised = [(id, 1.2 * low, high, truth) for id, low, high, truth in found]
    lowered = [(id, low, 0.8 * high, truth) for id, low, high, truth in found]
    assert [id for id in IDS if covers(raised, id)] == []
    # The upper end of TV stability passes through Pinsker's inequality, and is seldom tight.
    assert [id for id in IDS[1:] if covers(lowered, id)] == []


def pair_cmi_by_brute_force(point):
    problem, m, learner = point.problem, point.m, point.learner
    chances, total = example_chances(problem), 0.0
    selectors = np.array(list(itertools.product((0, 1), repeat=m)))
    for flat in itertools.product(range(len(chances)), repeat=2 * m):
        pairs = np.reshape(flat, (m, 2))
        counts = [np.bincount(pairs[range(m), u], minlength=len(chances)) for u in selectors]
        choices = learner.choices(Tally.of(np.array(counts), problem, m))
        first, second = np.moveaxis(choices.tables[..., pairs[0] % len(problem.labels)], 2, 0)
        cells, weights, picks = np.broadcast_arrays(
            2 * first + second, np.exp(choices.log_chances), selectors[:, :1]
        )
        joint = np.bincount((2 * cells + picks).ravel(), weights.ravel(), 8).reshape(4, 2) / 2**m
        information = scipy.special.rel_entr(joint, joint.mean(axis=1, keepdims=True)).sum()
        total += chances[pairs].prod() * information
    return total


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"learner": "lmn", "n": 2, "m": 2, "distribution": "cube:p=0.7"},
        {"learner": "erm", "n": 2, "m": 1, "noise": 0.2},
        {"learner": "gibbs:privacy=4", "n": 2, "m": 2},
    ],
)
def test_the_pair_cmi_is_bracketed_closely(settings):
    settings = settings | {"target": "majority"}
    truth = pair_cmi_by_brute_force(Experiment(**settings).points[0])
    low, high = numbers(["pair_cmi"], **settings)("pair_cmi").span
    assert low <= truth <= high < low + math.log(2) / 4


@pytest.mark.slow
def test_a_black_box_gets_a_bound_that_is_not_made_of_its_own_errors():
    tree = "sklearn:estimator=DecisionTreeClassifier"
    number = numbers(["pair_cmi", "gap"], learner=tree, n=3, m=30, trials=48)
    assert number("gap").value < number("gap.pair_cmi").high < 1
    assert number("gap.pair_cmi").is_bracket


def test_lmn_on_majority_at_real_size_agrees_with_a_far_dearer_method():
    number = numbers(IDS, learner="lmn", target="majority", n=10, m=100)
    assert 18 < number("mi").low < 30.78 and 31.09 < number("mi").high < 32.8
    assert 32.2 < number("mi.statistic").low < 32.76
    assert number("mi.covariance").value == approx(32.78516598)
    assert 0.045 < number("ismi").low < number("ismi").high < 0.09


@pytest.mark.parametrize(("learner", "truth"), [("erm", 2.29759), ("gibbs", 1.17216)])
def test_finite_classes_are_bracketed_within_a_tenth(learner, truth):
    low, high = numbers(["mi"], learner=learner, target="majority", n=10, m=100)("mi").span
    assert 0.9 * truth < low <= truth <= high < 1.1 * truth


def test_the_gibbs_identity_is_the_symmetrised_divergence():
    """With one example and two members, both divergences are sums of a few terms."""
    settings = {"learner": "gibbs:privacy=3", "target": "majority", "n": 2, "m": 1, "noise": 0.1}
    (point,) = Experiment(**settings).points
    chances = example_chances(point.problem)
    tally = Tally.of(np.eye(len(chances), dtype=int), point.problem, 1)
    posteriors = np.exp(point.learner.log_posterior(tally))
    law = chances @ posteriors
    both = chances @ ((posteriors - law) * np.log(posteriors / law)).sum(axis=1)
    assert numbers(["gap"], **settings, trials=0)("mi.gibbs").value == approx(both)


def test_the_rademacher_complexity_of_dictators_agrees_with_binomials():
    """On the uniform cube the n sums are independent."""
    n, m = 6, 40
    below = scipy.stats.binom.cdf(np.arange(-1, m + 1), m, 0.5) ** n
    truth = np.diff(below) @ (2 * np.arange(m + 1) - m) / m
    found = numbers(["gap.rademacher"], learner="erm", n=n, m=m)("gap.rademacher")
    assert abs(found.value - truth) < 2 * (found.high - found.value) < 0.1 * truth


@pytest.mark.parametrize(("n", "m", "noise"), [(2, 2, 0), (5, 20, 0.2)])
def test_the_gaussian_lower_ends_agree_with_simulation(n, m, noise):
    rng, count = np.random.default_rng(0), 20_000
    examples = rng.normal(size=(count, m, n))
    examples[..., 0] = np.abs(examples[..., 0]) * np.where(rng.random((count, m)) < noise, -1, 1)
    sums = examples.sum(axis=1)
    across = (sums / np.linalg.norm(sums, axis=1, keepdims=True))[:, 1:]
    along = np.einsum("tij,tj->ti", examples[..., 1:], across)
    lengths = np.linalg.norm(across, axis=1)
    scale = along.mean() / np.mean(lengths**2)
    seen = (along > scale * lengths[:, None] ** 2 / 2).mean()
    fresh = scipy.special.ndtr(-scale * lengths / 2).mean()
    simulated = [scale * along.mean() / 2, seen - fresh]
    assert least_information(n, m, noise) == approx(simulated, rel=0.04)


def test_a_point_is_bracketed_the_same_alone_and_in_a_sweep():
    settings = {"learner": "lmn", "n": 6, "trials": 100}
    alone = numbers(IDS, **settings, m=20)
    in_sweep = numbers(IDS, **settings, m=[20, 300])
    assert all(alone(id) == in_sweep(id) and math.isfinite(alone(id).high) for id in IDS)


def test_rounding_is_no_evidence_of_information():
    """Ties go to the first coordinate, which is the target, so the output never changes."""
    number = numbers([*IDS, "pair_cmi"], learner="erm", target="dictator", n=10, m=100, trials=200)
    assert [number(id).low for id in ("tv_stability", "ismi", "mi", "pair_cmi")] == [0] * 4


@pytest.mark.slow
def test_a_lower_end_allows_for_examples_too_rare_to_have_been_drawn():
    rare = {"learner": "gibbs", "distribution": "cube:p=0.999", "target": "parity", "n": 2, "m": 1}
    truth = numbers(IDS, **rare, trials=0)("tv_stability").value
    drawn = (numbers(IDS, **rare, trials=500, exact_limit=0, seed=seed) for seed in range(40))
    assert sum(number("tv_stability").low > truth for number in drawn) <= 1


@pytest.mark.parametrize(("learner", "is_refused"), [("hermite", True), ("lmn", False)])
def test_a_huge_supersample_is_drawn_only_for_a_learner_that_works_on_counts(learner, is_refused):
    (offer,) = Pairs.offers(point(learner=learner, n=10, m=10**6), Effort(100, 0, ()))
    assert offer.reason.reason == "too_large" if is_refused else isinstance(offer, Pairs)
