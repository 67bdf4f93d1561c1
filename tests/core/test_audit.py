"""Walks the registries, and holds every bound against what it bounds.

AUDIT_TRIALS=400 pytest -m slow tests/core/test_audit.py looks much harder.
"""

import functools
import itertools
import math
import os
import random
import re
from dataclasses import replace

import pytest
from helpers import report_at

from tuiexplore import Experiment
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.proofs import proof_of
from tuiexplore.core.classes import CLASSES
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.stream import stream

TRIALS = int(os.environ.get("AUDIT_TRIALS", "15"))
HARD = TRIALS > 100
# Each is an n with its values of m.
SIZES = [(1, [1, 3]), (2, [2, 5]), (3, [1, 4, 40])] if HARD else [(1, [1]), (2, [3]), (3, [1, 25])]
FILES = {"f.csv": "0\n1\n1\n1\n", "h.csv": "0,0,1,1\n0,1,0,1\n1,1,1,1\n"}
FILES["d.csv"] = "a,b,y\n0,1,0\n0,1,1\n1,2,1\n2,-1,1\n-3,0,0\n"

# Each name stands for itself, unless it needs parameters or has a variant with other facts.
SPECS = {
    "chow": ["chow", "chow:degree=2"],
    "lmn": ["lmn", "lmn:degree=auto", "lmn:top=2"],
    "erm": [f"erm:class={c.name}" + ":path=h.csv" * (c.name == "table") for c in CLASSES],
    "sklearn": ["sklearn:estimator=DummyClassifier", "sklearn:estimator=DummyRegressor"],
    "ridge": ["ridge", "ridge:penalty=0.1"],
    "hermite": ["hermite", "hermite:degree=2"],
    "linear": ["linear", "linear:sd=0"],
    "mean": ["mean", "mean:scale=0.5:jitter=0.2"],
    "coin": ["coin:p=0.3"],
    "cube": ["cube", "cube:p=0.8"],
    "grid": ["grid:points=4"],
    "plane": ["plane:points=4"],
    "data": [
        "data:path=d.csv:label=y",
        "data:path=d.csv:label=b",
        "data:path=d.csv:label=b:loss=absolute",
    ],
    "halfspace": ["halfspace", "halfspace:bias=0.3"],
    "ltf": ["ltf:weights=2,1:bias=1"],
    "member": ["member:class=conjunctions:place=0.5", "member:class=intervals"],
    "signs": ["signs:values=-+++"],
    "table": ["table:path=f.csv"],
}


# Caps that bound other caps, beside their own parents.
TIGHTER = {
    "mi.massey": ["mi.massey_target"],
    "mi.massey_target": ["mi.binomial"],
    "mi.binomial": ["mi.statistic"],
    "mi.covariance": ["mi.statistic"],
    "pair_cmi": ["loss_cmi"],
    "cmi.massey": ["cmi.binomial"],
    "ismi.hermite": ["ismi.statistic"],
    "mi.privacy": ["mi.privacy_sharp"],
}
# The only grounds on which a combination may be refused.
GROUNDS = re.compile(
    r"so n cannot be|has n = |needs the distribution|columns, but|needs the uniform cube|"
    r"needs separable data|minimax_compression needs|threshold needs n = 1|labels ±1|"
    r"needs labels that are"
)
# Larger problems, and enough trials for a quantile's interval to say something.
DEEP = [
    {"learner": "chow", "n": 8, "m": [1, 30, 300], "noise": [0, 0.2]},
    {"learner": "chow", "n": 21, "m": 30, "trials": 50},
    {
        "learner": "lmn",
        "target": ["majority", "dictator"],
        "n": [1, 3],
        "m": [1, 4, 40],
        "noise": [0, 0.2],
    },
    {"learner": "rounded_lmn", "n": 1, "m": [4, 30], "noise": 0.2},
    {"learner": "hermite", "n": [1, 5], "m": [2, 1000]},
    {"learner": ["threshold", "rectangle"], "target": "threshold", "n": 1, "m": [4, 100]},
    {"learner": "gibbs:privacy=0.5,4", "n": 2, "m": [1, 3]},
    {"learner": "erm:class=parities", "n": 3, "m": [2, 3], "noise": [0, 0.2]},
    {"learner": "hanneke:class=intervals", "m": 15, "trials": 3000},
    {"learner": "erm", "target": "majority", "n": 6, "m": 40},
    {"learner": "memorize", "target": "random", "n": 12, "m": 30},
    {"learner": "mean:scale=0.5,1:jitter=0,0.1", "n": [1, 4], "m": [2, 50]},
    {"learner": "mean", "distribution": "coin:p=0.1,0.5", "m": [1, 20]},
    {"learner": "constant", "target": "majority", "n": 3, "m": [5, 50]},
    {"learner": "chow_reconstruct", "n": 5, "m": [3, 100], "noise": [0, 0.2]},
    {"learner": "ridge", "n": 8, "m": [1, 4, 8, 12, 40], "trials": 20000},
]


def specs(component):
    return SPECS.get(component.name, [component.name])


def combinations(learner):
    """Each distribution that it suits, with each target, size and noise."""
    made = LEARNERS.one(learner)
    needs = made.needs | (made.members.needs if hasattr(made, "members") else set())
    for law in (each for each in DISTRIBUTIONS if not each.class_lacks(needs)):
        targets = [
            spec for each in TARGETS if not law.class_lacks(each.needs) for spec in specs(each)
        ]
        yield from itertools.product([learner], specs(law), targets, range(len(SIZES)), (0, 0.2))


def accepted(learner, distribution, target, size, noise):
    """The experiment, unless it is refused in words."""
    (n, m), limit = SIZES[size], 3000 if HARD else 400
    named = {"learner": learner, "distribution": distribution, "target": target}
    try:
        return Experiment(
            **named, n=n, m=m, noise=noise, delta=0.25, trials=TRIALS, exact_limit=limit
        )
    except InputError as refusal:
        assert GROUNDS.search(str(refusal)), refusal
    return None


def pairwise():
    """Experiments in which any two values that can go together do so at least once."""
    every = [each for learner in EVERY_LEARNER for each in combinations(learner)]
    random.Random(0).shuffle(every)
    covered = set()
    for combination in every:
        pairs = set(itertools.combinations(enumerate(combination), 2))
        if pairs - covered and (experiment := accepted(*combination)):
            covered |= pairs
            yield experiment


def audited(experiment, experiments_in_all, ids=None):
    *_, run = stream(experiment, InProcess(), ids)
    # No point has more than 20 estimated quantities.
    return report_at(run, 1 - 0.001 / (20 * len(experiment.points) * experiments_in_all))


def comparisons(report):
    """Each bound's row, with the least that something under it can be."""
    for row in (row for row in report.rows if row.number.value is not None):
        parts = row.id.split(".")
        under = [".".join(parts[:end]) for end in range(1, len(parts))] + TIGHTER.get(row.id, [])
        under += [link.id for link in proof_of(row.id)[:-1]]
        for below in (n for id in under for n in report.numbers(row.where, id, row.at)):
            least = math.inf if below.method == "infinite" else 0.0
            yield row, min(map(abs, below.span)) if below.differs_from_zero else least


def faults(report):
    for row in report.rows:
        if not all(math.isfinite(part) for part in row.number[1:4] if part is not None):
            yield f"{row} is not finite"
        if row.number.value is None and not row.number.note:
            yield f"{row} gives no reason"
        if row.number.reason == "pending":
            yield f"{row} was never computed"
        if row.id == "certificate_failure" and (row.number.low or 0) > row.where.delta:
            yield f"{row} fails too often"
        if row.id == "step" and row.number.value is not None and row.number.span[1] < 1 - 1e-6:
            yield f"{row} gains where it should lose"
    for row, least in comparisons(report):
        if row.number.span[1] < least * (1 - 1e-9) - 1e-12:
            yield f"{row} is below {least}"
    for where in report.points:
        for (id, _), numbers in report.index[where].items():
            by_method = {number.method: number for number in numbers}
            # A plug-in entropy is biased, and says so.
            if {"exact", "estimate"} <= by_method.keys() and "entropy" not in id:
                low, high = by_method["estimate"].span
                if not low - 1e-9 <= by_method["exact"].value <= high + 1e-9:
                    yield f"{id} at {where} disagrees with itself: {numbers}"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


EVERY_LEARNER = [spec for learner in LEARNERS for spec in specs(learner)]


def faults_of(experiments, in_all):
    ids = None if HARD else {"risk", "mi", "cmi", "failure", "risk_quantile"}
    return [fault for each in experiments for fault in faults(audited(each, in_all, ids))]


@pytest.mark.parametrize("half", [0, 1])
def test_no_bound_falls_below_what_it_bounds_on_any_pair_of_choices(half):
    experiments = list(pairwise())
    assert len({each.learner for each in experiments}) == len(EVERY_LEARNER)
    assert faults_of(experiments[half::2], len(experiments)) == []


@pytest.mark.slow
@pytest.mark.parametrize("learner", EVERY_LEARNER)
def test_no_bound_falls_below_what_it_bounds(learner):
    experiments = [each for given in combinations(learner) if (each := accepted(*given))]
    assert len(experiments) >= 4
    assert faults_of(experiments, len(experiments) * len(EVERY_LEARNER)) == []


def deep(settings):
    usual = {"delta": 0.25, "trials": 600, "exact_limit": 5000}
    return audited(Experiment(**usual | settings), len(DEEP))


@pytest.mark.slow
def test_on_larger_problems_every_bound_holds_and_is_held_to_something():
    reports = [deep(settings) for settings in DEEP]
    nearest = dict.fromkeys(filter(BOUNDS.is_on_rows, BOUNDS), 0.0)
    assert [fault for report in reports for fault in faults(report)] == []
    for row, least in (pair for report in reports for pair in comparisons(report)):
        if row.id in nearest and row.number.value:
            nearest[row.id] = max(nearest[row.id], least / row.number.span[1])
    written = {id: ratio for id, ratio in nearest.items() if not BOUNDS[id].cap}
    assert min(written.values()) > 1e-4
    caught_if_halved = [id for id, ratio in written.items() if ratio > 1 / 2]
    assert len(caught_if_halved) > len(written) / 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "place"),
    [
        ("mi.massey", 3),
        ("ismi.hermite", 4),
        ("risk_quantile.hermite", 4),
        ("risk.leave_one_out", 5),
    ],
)
def test_a_halved_bound_is_caught(id, place):
    bound = BOUNDS[id]

    @functools.wraps(bound.formula)
    def halved(**given):
        return value / 2 if isinstance(value := bound.formula(**given), float) else value

    BOUNDS.add(replace(bound, formula=halved))
    assert any(f"id='{id}'" in fault for fault in faults(deep(DEEP[place])))
