import itertools
import math

import numpy as np
import pytest
from brute import Brute
from helpers import point, row, rows_of, value
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom, multinomial

from tuiexplore.core.measure.exact import enumeration, supersamples
from tuiexplore.core.numerics import multisets
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.specs import limits

SIXTEENTHS = np.linspace(0, 1, 17)


def gibbs_cuts(members, m, privacy):
    """Every running total that the chances can have."""
    weights = np.exp(-privacy / 2 * np.array(list(itertools.product(range(m + 1), repeat=members))))
    return np.unique([0, *(weights.cumsum(axis=1) / weights.sum(axis=1)[:, None]).round(13).flat])


SMALL = [
    ({"learner": "lmn", "target": "majority", "n": 3, "m": 2}, (0, 1)),
    ({"learner": "lmn:degree=2", "target": "and", "n": 2, "m": 2, "noise": 0.2}, (0, 1)),
    ({"learner": "chow", "target": "or", "n": 2, "m": 3}, (0, 1)),
    ({"learner": "memorize", "target": "dictator", "n": 1, "m": 3, "noise": 0.3}, (0, 1)),
    ({"learner": "erm:class=conjunctions", "target": "parity", "n": 2, "m": 3}, (0, 1)),
    ({"learner": "erm:class=ltfs", "n": 3, "m": 2}, (0, 1)),
    ({"learner": "bayes", "n": 2, "m": 2, "noise": 0.1}, (0, 1)),
    ({"learner": "replicable:width=0.7", "target": "and", "n": 2, "m": 2}, SIXTEENTHS),
    ({"learner": "gibbs:privacy=1.5", "n": 3, "m": 1, "noise": 0.1}, gibbs_cuts(3, 1, 1.5)),
    ({"learner": "gibbs:privacy=3", "n": 2, "m": 3}, gibbs_cuts(2, 3, 3)),
]


@pytest.mark.parametrize(("chosen", "cuts"), SMALL, ids=[str(each) for each, _ in SMALL])
def test_enumeration_agrees_with_brute_force_over_ordered_samples(chosen, cuts, monkeypatch):
    monkeypatch.setattr(enumeration, "_BATCH_CELLS", 100)
    chosen = chosen | {"alpha": 3.5, "delta": 0.21}
    brute, rows = Brute(point(**chosen), cuts), rows_of(**chosen, trials=0)
    for id, expected in (brute.values() | brute.conditional()).items():
        assert value(rows, id) == pytest.approx(expected, abs=1e-10), id


@pytest.mark.parametrize(("m", "kinds"), [(1, 5), (3, 6), (4, 4), (9, 3), (7, 1), (40, 2)])
def test_each_count_vector_comes_once_with_its_multinomial_chance(m, kinds):
    chances = np.arange(1, kinds + 1) / (kinds * (kinds + 1) / 2)
    counts, logs = map(np.concatenate, zip(*multisets.as_counts(m, chances, 7), strict=True))
    assert len({*map(tuple, counts)}) == len(counts) == math.comb(m + kinds - 1, m)
    assert logs == pytest.approx(multinomial.logpmf(counts, m, chances), abs=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize(
    "chosen",
    [
        {"learner": "chow", "target": "majority", "n": 3, "m": 9},
        {"learner": "gibbs:class=parities", "n": 2, "m": 7, "noise": 0.15},
        {"learner": "replicable:width=0.5", "target": "majority", "n": 3, "m": 6},
        {"learner": "memorize", "target": "or", "n": 2, "m": 5, "noise": 0.2},
    ],
    ids=str,
)
def test_simulation_agrees_with_enumeration(chosen):
    rows = rows_of(**chosen, trials=5000)
    both = [r for r in rows if r["method"] == "estimate" and "cmi" not in r["id"]]
    both = [r for r in both if r["id"] not in ("gap.rademacher", "step", "worst_step")]
    both = [r for r in both if not (r["id"].startswith("certificate") or r["id"].endswith(".kl"))]
    both = [
        r for r in both if "replace_one" not in f"{r['id']} {r['at']}" and r["id"] != "chow_error"
    ]
    assert {"gap", "replicability", "min_entropy", "output_entropy"} <= {r["id"] for r in both}
    for r in both:
        truth, slack = value(rows, r["id"]), (r["high"] - r["low"]) / 2
        assert r["low"] - slack <= truth <= r["high"] + slack, r


@pytest.mark.parametrize("learner", ["lmn", "gibbs:class=parities:privacy=2"])
def test_drawn_supersamples_are_unbiased_by_counts_and_by_fitting(learner):
    chosen = {"learner": learner, "target": "or", "n": 2, "m": 3, "noise": 0.1}
    rows, p = rows_of(**chosen, trials=0), point(**chosen)
    counted = supersamples.DrawnSupersamples(p, 1).draw(3000, Streams.of(0, "counts"))
    streams = Streams.of(0, "fits")
    fitted = np.transpose([supersamples._by_fitting(p, streams) for _ in range(300)])
    found = [*counted.items(), ("prediction_cmi", fitted[1])]
    for id, draws in found + [("cmi", fitted[0])] * (learner == "lmn"):
        assert abs(draws.mean() - value(rows, id)) < 4 * draws.std() / math.sqrt(len(draws))


@pytest.mark.slow
def test_cmi_works_on_continuous_data():
    # Memorising shows a pair's selector unless both of its points are negative.
    rows = rows_of(learner="memorize", distribution="gaussian", n=2, m=3, trials=400)
    for id in ("cmi", "prediction_cmi"):
        found = row(rows, id, method="estimate")
        assert found["value"] == pytest.approx(3 * 0.75 * math.log(2), abs=0.1)
    assert row(rows, "mi")["method"] == "infinite"


def test_rare_outputs_count_in_sibsons_information_and_in_leakage():
    # The one positive point is missed with a chance of 2^-5000, far below the least float.
    rows = rows_of(learner="memorize", target="or", n=1, m=5000, trials=0, alpha=1e4)
    expected = 1e4 / 9999 * math.log(1 + 0.5**0.5)
    assert value(rows, "sibson") == pytest.approx(expected, rel=1e-9)
    assert value(rows, "leakage") == pytest.approx(math.log(2))


def test_a_tiny_risk_keeps_its_digits():
    rows = rows_of(learner="erm", n=2, target="ltf:weights=0,1", m=60, trials=0)
    assert value(rows, "risk") == pytest.approx(0.5**61, rel=1e-9, abs=0)
    assert value(rows, "mi") == pytest.approx(0.5**60 * (60 * math.log(2) + 1), rel=1e-9, abs=0)


def test_a_learner_without_information_has_exactly_none():
    rows = rows_of(learner="gibbs:class=parities:privacy=0", n=2, m=3, noise=0.1, trials=0)
    for id in ("gap", "mi", "ismi", "cmi", "sibson", "leakage", "tv_stability", "loss_cmi"):
        assert value(rows, id) == 0, id


def test_the_joint_entropy_of_one_sum_is_binomial():
    rows = rows_of(learner="lmn:degree=0", target="and", n=2, m=30, trials=0)
    assert value(rows, "mi.statistic") == pytest.approx(binom.entropy(30, 0.25))


def test_the_limit_counts_vectors_and_says_how_many_there_are():
    chosen = {"learner": "lmn", "target": "majority", "n": 3, "m": 12, "trials": 0}
    assert row(rows_of(**chosen, exact_limit=50_388), "mi")["method"] == "exact"
    assert "50,388 cases" in row(rows_of(**chosen, exact_limit=50_387), "mi")["note"]


def test_too_many_outputs_are_given_up_with_a_reason(monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATION_BYTES", 10**5)
    assert "distinct outputs" in row(rows_of(learner="memorize", n=6, m=2, trials=0), "mi")["note"]


def test_a_plug_in_entropy_states_its_coverage_and_feeds_no_theorem():
    rows = rows_of(learner="lmn", target="majority", n="3,9", m=30, trials=1000)
    assert "coverage" in row(rows, "output_entropy", n=3, method="estimate")["note"]
    assert "under 95%" in row(rows, "output_entropy", n=9, method="unavailable")["note"]
    assert row(rows, "gap.mi", n=3)["reason"] == "bracket"


@pytest.mark.slow
@settings(max_examples=60)
@given(
    learner=st.sampled_from(
        [
            *("lmn", "lmn:degree=0", "lmn:degree=2", "chow", "replicable:width=0.6", "memorize"),
            *("constant", "bayes", "erm", "erm:class=ltfs", "erm:class=conjunctions"),
            *("gibbs:privacy=0.2", "gibbs:class=parities:privacy=6", "gibbs:class=ltfs"),
        ]
    ),
    target=st.sampled_from(["random_ltf", "majority", "parity", "and", "dictator"]),
    n=st.integers(1, 3),
    m=st.integers(1, 4),
    noise=st.sampled_from([0, 0, 0.03, 0.3]),
    delta=st.floats(0.001, 0.9),
    alpha=st.floats(1.01, 3000),
    seed=st.integers(0, 9),
)
def test_every_ladder_inequality_holds_on_small_problems(**chosen):
    rows = rows_of(**chosen, trials=0, exact_limit=20_000)
    known = {r["id"]: r["value"] for r in rows if r["method"] == "exact" and r["at"] is None}
    known["sum"], known["gap"] = chosen["m"] * known["ismi"], abs(known["gap"])
    chains = [
        ["loss_cmi", "ismi"],
        ["sum", "mi", "sibson", "leakage"],
        ["cmi", "mi", "output_entropy"],
        ["min_entropy", "collision_entropy", "output_entropy"],
        ["mi", "mi.statistic", "mi.binomial", "mi.massey_target", "mi.massey"],
        ["gap", "abs_gap"],
        *([".".join(id.split(".")[:k]) for k in (1, 2, 3)] for id in known if "." in id),
    ]
    for chain in chains:
        values = [known[id] for id in chain if id in known]
        assert all(a <= b + 1e-10 for a, b in itertools.pairwise(values)), chain
    assert math.exp(-known["collision_entropy"]) <= known["replicability"] + 1e-10


@pytest.mark.slow
def test_the_cmi_interval_allows_for_rare_supersamples():
    chosen = {"learner": "gibbs:privacy=10", "n": 2, "m": 7}
    truth = value(rows_of(**chosen, trials=0, exact_limit=2e6), "cmi")
    task = supersamples.DrawnSupersamples(point(**chosen), 16)
    found = [task.numbers(task.draw(16, Streams.of(s, "")), 0.95)["cmi"] for s in range(60)]
    assert sum(number.low <= truth <= number.high for number in found) >= 55


def test_a_tiny_distance_still_bounds_a_tiny_gap():
    rows = rows_of(learner="memorize", target="or", n=1, m=100, trials=0)
    assert value(rows, "gap.tv_stability") >= value(rows, "gap") * (1 - 1e-9) > 0
