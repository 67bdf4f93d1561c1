"""True tail bounds are never called violated, and errors that are planted in them are found."""

import numpy as np
import pytest
from helpers import compute

import tuiexplore
from tuiexplore import Experiment
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.quantities import root
from tuiexplore.engine.claim_check import Check
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler

pytestmark = pytest.mark.slow

COIN = {"learner": "constant", "target": "dictator", "n": 1}
# Every parity is as good as any other on a random target, so a union bound is needed.
MANY = {"learner": "erm:class=parities", "target": "random", "noise": 0.3}
REALISABLE = {"learner": "erm:class=parities", "target": "parity"}
GIBBS = {"learner": "gibbs:class=parities:privacy=3", "target": "random", "noise": 0.3}
LINE = {"learner": "threshold", "target": "threshold"}
BOX = {"learner": "rectangle", "target": "rectangle"}
LIKELY = "with probability 1 - delta, "
TUNED = "(1 - exp(-{0} train - log(1/delta)/m))/(1 - exp(-{0}))"

TRUE = {
    "Hoeffding": (COIN, "gap <= sqrt(log(1/delta)/(2m))"),
    "Hoeffding, two sides": (COIN, "|gap| <= sqrt(log(2/delta)/(2m))"),
    "Hoeffding, as a chance": (COIN, "P(|gap| > epsilon) <= 2 exp(-2 m epsilon^2)"),
    "Chernoff": (COIN, "kl(train, risk) <= log(2/delta)/m"),
    "Catoni, for one hypothesis": (COIN, f"risk <= {TUNED.format(2)}"),
    "union": (MANY, "risk <= train + sqrt(log(|H|/delta)/(2m))"),
    "uniform": (MANY, "uniform_gap <= sqrt(log(2|H|/delta)/(2m))"),
    "agnostic ERM": (MANY, "excess_risk <= sqrt(2 log(2|H|/delta)/m)"),
    "Occam": (REALISABLE, "risk <= log(|H|/delta)/m"),
    "Seeger": (GIBBS, "kl(train, risk) <= (posterior_kl + log(2 sqrt(m)/delta))/m"),
    "threshold": (LINE, "risk <= log(1/delta)/m"),
    "threshold, as a chance": (LINE, "P(risk > epsilon) <= (1 - epsilon)^m"),
    "rectangle": (BOX, "risk <= 2n log(2n/delta)/m"),
}
PLANTED = {
    "no log(1/δ): Hoeffding": (COIN, LIKELY + "gap <= sqrt(1/(2m))"),
    "no log(1/δ): union": (MANY, LIKELY + "risk <= train + sqrt(log(|H|)/(2m))"),
    "no log(1/δ): Occam": (REALISABLE, LIKELY + "risk <= log(|H|)/m"),
    "no log(1/δ): PAC-Bayes": (GIBBS, LIKELY + "kl(train, risk) <= (posterior_kl + 1)/m"),
    "no log(1/δ): rectangle": (BOX, LIKELY + "risk <= 2n log(2n)/m"),
    "a root of log(1/δ)": (LINE, "risk <= sqrt(log(1/delta))/m"),
    "no union: Hoeffding": (MANY, "risk <= train + sqrt(log(1/delta)/(2m))"),
    "no union: Occam": (REALISABLE, "risk <= log(1/delta)/m"),
    "no union: uniform": (MANY, "uniform_gap <= sqrt(log(2/delta)/(2m))"),
    "no union: sides of a box": (BOX, "risk <= log(1/delta)/m"),
    "no union: excess risk": (MANY, "excess_risk <= sqrt(log(1/delta)/(2m))"),
    "no KL": (GIBBS, "kl(train, risk) <= 0 posterior_kl + log(2 sqrt(m)/delta)/m"),
    "one side for two: Hoeffding": (COIN, "|gap| <= sqrt(log(1/delta)/(2m))"),
    "one side for two: as a chance": (COIN, "P(|gap| > epsilon) <= exp(-2 m epsilon^2)"),
    "one side for two: Chernoff": (COIN, "kl(train, risk) <= log(1/delta)/m"),
    "λ tuned on the sample: a fixed λ's bound at the best λ": (
        GIBBS,
        "kl(train, risk) <= (posterior_kl + log(1/delta))/m",
    ),
    "λ tuned on the sample: the variance is the sample's": (
        COIN,
        "risk <= train + sqrt(2 train (1 - train) log(1/delta)/m)",
    ),
    "a constant: Hoeffding": (COIN, "P(|gap| > epsilon) <= 2 exp(-8 m epsilon^2)"),
    "a fast rate with noise": (MANY, "risk <= train + log(|H|/delta)/m"),
    "ε for ε²": (COIN, "P(gap > epsilon) <= exp(-2 m epsilon)"),
}
# docs/methods/audit.md counts these.
MISSED = {"no union: excess risk", "λ tuned on the sample: a fixed λ's bound at the best λ"}


def verdict(settings, claim, trials=400):
    experiment = Experiment(**settings, trials=trials, exact_limit=500)
    check = Check(Scope.of(Claim.read(claim), experiment), scheduler := Scheduler(InProcess()))
    for tasks in check.batches():
        compute(scheduler, tasks)
    return check.report(whole=False).about["verdict"]


@pytest.mark.parametrize("name", TRUE)
def test_a_true_tail_bound_is_not_called_violated(name):
    assert verdict(*TRUE[name]) == "holds"


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_error_is_found(name):
    assert (verdict(*PLANTED[name]) != "violated") == (name in MISSED)


IN_EACH_SAMPLE = {"risk_quantile": "risk", "gap_quantile": "|gap|", "certificate": "risk"}
PROBLEMS = [
    *(MANY | {"n": 3}, REALISABLE | {"n": 3}, GIBBS | {"n": 2}, LINE, BOX | {"n": 2}),
    {"learner": "lmn", "target": "majority", "n": 3},
    {"learner": "lmn", "target": "majority", "n": 3, "m": 5, "exact_limit": 5000},
    {"learner": "rounded_lmn", "n": 3},
    {"learner": "hermite", "n": 3},
    {"learner": "hanneke", "n": 3},
    {"learner": "svm", "n": 2},
    {"learner": "gibbs:privacy=0.01", "n": 2},
]


def stable_problem():
    """The mean of labels in [0, 1] moves by at most 1/m, and so does its absolute loss."""

    @tuiexplore.distribution(loss=lambda guess, y: abs(guess - y), loss_range=(0, 1))
    def unit(m, n, rng):
        return rng.random((m, n)), rng.random(m)

    @tuiexplore.learner(stability=lambda m: 1 / m)
    def average(x, y, rng):
        return lambda points: np.full(len(points), y.mean())

    return {"learner": average, "distribution": unit, "n": 1, "m": [6, 60], "trials": 200}


def test_no_tail_bound_or_certificate_in_the_registry_fails_more_often_than_delta():
    ids = [id for id in BOUNDS if root(id) in IN_EACH_SAMPLE]
    claims = {id: Claim.read(f"{LIKELY}{IN_EACH_SAMPLE[root(id)]} <= {id}") for id in ids}
    compared = set()
    for problem in [*PROBLEMS, stable_problem()]:
        given = {"m": [2, 6, 60, 600], "delta": [0.5, 0.05, 0.001], "trials": 500} | problem
        experiment, scheduler = Experiment(**{"exact_limit": 500} | given), Scheduler(InProcess())
        rows = tuiexplore.run(experiment).frame("high")
        for id in (id for id in ids if id in rows):
            check = Check(Scope.of(claims[id], experiment), scheduler)
            for tasks in check.batches():
                compute(scheduler, tasks)
            found = check.report(whole=False).about["check"]
            assert found.verdict != "violated", (id, found.focus)
            compared |= {id for each in found.points if each.status == "confirmed"}
    assert {BOUNDS[id].theorem.id for id in ids} == {BOUNDS[id].theorem.id for id in compared}
