"""Certificates: their values, and their exact chance of failing."""

import itertools
import math

import numpy as np
import pytest
import scipy
from helpers import compute, point, row, rows_of

from tuiexplore import Experiment
from tuiexplore.core.bounds.certificates import log_xi, posterior_scales
from tuiexplore.core.bounds.evaluation import arguments
from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.measure.sampled.certificates import smoothed_errors
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.numerics.special_functions import kl_inverse, kl_inverses
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.losses import ZERO_ONE, Loss
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Run

CLASSIC = {"vc", "occam", "mcallester", "pac_bayes_kl", "catoni", "halfspace"}
PUBLISHED = {"mcallester": 0.178, "catoni": 0.162, "pac_bayes_kl": 0.152}


def certified(bound, settings, facts, columns):
    fixed = arguments(bound, {"catoni_lambda": 1} | settings, facts, ()).fixed
    return bound.formula(**fixed, **{name: columns[name] for name in bound.columns})


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_posteriors_certificates_have_their_reference_values_in_any_range(name):
    for least, width in ((0, 1), (2, 3)):
        facts = Facts(posterior=True).with_loss(Loss(ZERO_ONE.of, (least, least + width)))
        columns = {"train": np.array([least + 0.1 * width]), "posterior_kl": np.array([5.0])}
        settings = {"m": 1000, "delta": 0.05}
        (found,) = certified(BOUNDS[f"certificate.{name}"], settings, facts, columns)
        assert (found - least) / width == pytest.approx(PUBLISHED[name], abs=5e-4)


@pytest.mark.parametrize("m", [1, 2, 10, 500])
def test_xi_is_its_defining_sum(m):
    terms = (scipy.stats.binom.pmf(k, m, k / m) for k in range(m + 1))
    assert math.exp(log_xi(m)) == pytest.approx(sum(terms), rel=1e-10)


def test_newtons_inverse_of_kl_agrees_with_bisection():
    cases = list(itertools.product([0, 1e-9, 0.1, 0.5, 0.999], [1e-9, 1e-3, 0.3, 5, 900]))
    found = kl_inverses(*np.array(cases).T)
    assert found == pytest.approx([kl_inverse(*case) for case in cases], rel=1e-7)


@pytest.mark.parametrize("m", [300, 100_000])
def test_grouping_the_margins_hardly_moves_the_smoothed_errors(m):
    rng = np.random.default_rng(0)
    for margins in (rng.normal(0.2, 0.2, m), rng.choice([-0.01, 0, 0.3], m, p=[0.01, 0.02, 0.97])):
        plain = scipy.special.ndtr(-np.outer(posterior_scales(m), margins)).mean(axis=1)
        assert smoothed_errors(margins) == pytest.approx(plain, abs=3e-5)


def every_sample(at):
    """Each multiset of examples with its chance, built from the definitions alone."""
    problem, m = at.problem, at.m
    x = np.vstack([problem.domain.points] * 2)
    y = np.concatenate([problem.labels, -problem.labels]).astype(float)
    chances = np.outer([1 - problem.noise, problem.noise], problem.chances).ravel()
    for picked in map(list, itertools.combinations_with_replacement(range(len(y)), m)):
        chance = scipy.stats.multinomial.pmf(np.bincount(picked, minlength=len(y)), m, chances)
        yield Sample(x[picked], y[picked], problem), chance, (x, y, chances)


def outcomes(at):
    """Each sample's columns, and its chance. A Gibbs learner's errors are averaged over Q."""
    found = []
    for sample, chance, (x, y, chances) in every_sample(at):
        if at.facts.posterior is True:
            errors = (sample.x != sample.y[:, None]).mean(axis=0)
            q = scipy.special.softmax(-at.learner.privacy * at.m * errors / 2)
            columns = {"train": q @ errors, "risk": q @ (chances @ (x != y[:, None]))}
            columns["posterior_kl"] = scipy.special.rel_entr(q, 1 / at.n).sum()
        else:
            hypothesis = at.learner.fit(sample, generator(0, ""))
            risk = chances @ (hypothesis.predict(x) != y)
            columns = {"train": sample.losses(hypothesis).mean(), "risk": risk}
            if at.facts.halfspace is True:
                columns["smoothed_errors"] = smoothed_errors(
                    sample.y * hypothesis.cosines(sample.x)
                )
        found.append(columns | {"chance": chance})
    return {name: np.array([each[name] for each in found]) for name in found[0]}


SMALL = [(1, 20, 0.45), (2, 5, 0.2)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("learner", "names"),
    [
        ("gibbs:privacy=2", ["mcallester", "pac_bayes_kl", "catoni"]),
        ("erm", ["vc", "occam"]),
        ("lmn", ["halfspace"]),
    ],
)
def test_a_certificate_fails_at_most_delta_and_would_not_without_its_delta_term(learner, names):
    points = [point(learner=learner, target="dictator", n=n, m=m, noise=z) for n, m, z in SMALL]
    laws = [(at, outcomes(at)) for at in points]
    assert [columns["chance"].sum() for _, columns in laws] == pytest.approx([1, 1])

    def failure(name, at, columns, delta):
        settings = at.settings | {"delta": delta}
        values = certified(BOUNDS[f"certificate.{name}"], settings, at.facts, columns)
        return columns["chance"] @ (columns["risk"] > values + 1e-12)

    for name in names:
        deltas = (0.5, 0.05, 1e-3, 1e-13)
        assert all(failure(name, *law, delta) <= delta for law in laws for delta in deltas)
        assert failure(name, *laws[0], 1 - 1e-15) > min(deltas), name


def test_the_rows_agree_with_enumeration_and_kl_is_mi_plus_the_mismatch():
    settings = {"learner": "gibbs:privacy=2", "target": "dictator", "n": 2, "m": 5, "noise": 0.2}
    rows, at = rows_of(**settings, delta=0.5), point(**settings, delta=0.5)
    columns = outcomes(at)
    values = certified(BOUNDS["certificate.catoni"], at.settings, at.facts, columns)
    mean = columns["chance"] @ values
    truths = {
        ("mi.kl", None): columns["chance"] @ columns["posterior_kl"],
        ("certificate", "catoni"): mean,
        ("certificate_spread", "catoni"): math.sqrt(columns["chance"] @ (values - mean) ** 2),
        ("certificate_failure", "catoni"): columns["chance"] @ (columns["risk"] > values),
    }
    for (id, name), truth in truths.items():
        found = row(rows, id, at=name)
        assert abs(found["value"] - truth) <= found["high"] - found["low"], id
    mismatch = math.log(2) - row(rows, "output_entropy", method="exact")["value"]
    assert truths["mi.kl", None] == pytest.approx(row(rows, "mi")["value"] + mismatch)


@pytest.mark.slow
def test_the_mean_divergence_is_covered_where_the_posterior_has_nearly_settled():
    """The reference is a double binomial sum."""
    at = point(learner="gibbs:privacy=4", target="dictator", n=3, m=30)
    task, misses = Trials(at, 300), 0
    for seed in range(200):
        low, high = task.numbers(task.draw(300, Streams.of(seed, "")), 0.95)["mi.kl"].span
        misses += not low <= 1.0986116090 <= high
    assert misses <= 10


def test_a_learner_gets_those_that_its_facts_allow():
    def allowed(learner):
        rows = rows_of(learner=learner, n=2, m=6, trials=3, exact_limit=0)
        return CLASSIC & {r["at"] for r in rows if r["id"] == "certificate" and r["value"]}

    assert allowed("gibbs") == CLASSIC - {"halfspace"}
    assert all(allowed(each) == {"vc", "halfspace"} for each in ("chow", "hermite", "svm"))
    assert allowed("mean") == allowed("memorize") - {"occam", "vc"} == set()


@pytest.mark.parametrize("learner", ["gibbs", "hermite"])
def test_changing_delta_simulates_nothing_again(learner):
    scheduler = Scheduler(InProcess())
    first, second = (
        Run(Experiment(learner=learner, n=3, m=30, trials=40, delta=delta), scheduler)
        for delta in (0.05, 0.01)
    )
    compute(scheduler, first.tasks)
    assert all(scheduler.store.count(t) == t.wanted for t in second.tasks if t.kind != "solution")
    name = "certificate.catoni" if learner == "gibbs" else "certificate.halfspace"
    before, after = (r.report().number(r.experiment.points[0].where, name) for r in (first, second))
    assert before.value < after.value


@pytest.mark.slow
def test_views_claims_and_explain_know_them(cli):
    given = "--learner gibbs --target majority -n 3 -m 20,200 --trials 100 --exact-limit 0"
    out = " ".join(cli(f"run {given} --view pac").out.split())
    assert "certificate, Catoni" in out and "0 of 100" in out and "Best certificate" in out
    assert "2 sd" in cli(f"run {given} --show certificate.catoni --format pgfplots").out
    claim = "certificate(pac_bayes_kl) <= certificate.mcallester"
    assert cli(f"check 'risk <= certificate.catoni' {given} --delta 0.05 --noise 0").status == 0
    assert "certificate.pac_bayes_kl <=" in cli(f"run {given} --claim '{claim}'").out
    assert "prior's mismatch" in " ".join(cli("explain pac-bayes").out.split())
    assert "Catoni (2007)" in cli("explain catoni").out
