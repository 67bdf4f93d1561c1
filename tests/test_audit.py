"""Walks the registries, and holds every bound against what it bounds.

AUDIT_TRIALS=2000 pytest tests/test_audit.py looks much harder, and takes much longer.
"""

import functools
import itertools
import math
import os
from dataclasses import replace

import pytest

from tuiexplore import Experiment
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.classes import CLASSES
from tuiexplore.core.errors import InputError
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.stream import stream

TRIALS = int(os.environ.get("AUDIT_TRIALS", "15"))
HARD = TRIALS > 100
# Each is an n with its values of m.
SIZES = [(1, [1, 3]), (2, [2, 5]), (3, [1, 4, 40])] if HARD else [(1, [1]), (2, [3]), (3, [25])]
FILES = {"f.csv": "0\n1\n1\n1\n", "h.csv": "0,0,1,1\n0,1,0,1\n1,1,1,1\n"}
FILES["d.csv"] = "a,b,y\n0,1,0\n0,1,1\n1,2,1\n2,-1,1\n-3,0,0\n"

# Each name stands for itself, unless it needs parameters or has a variant with other facts.
SPECS = {
    "chow": ["chow", "chow:degree=2"],
    "lmn": ["lmn", "lmn:degree=auto", "lmn:top=2"],
    "erm": [f"erm:class={c.name}" + ":path=h.csv" * (c.name == "table") for c in CLASSES],
    "sklearn": ["sklearn:estimator=DummyClassifier"],
    "cube": ["cube", "cube:p=0.8"],
    "grid": ["grid:points=4"],
    "plane": ["plane:points=4"],
    "data": ["data:path=d.csv:label=y"],
    "halfspace": ["halfspace", "halfspace:bias=0.3"],
    "ltf": ["ltf:weights=2,1:bias=1"],
    "table": ["table:path=f.csv"],
}


def specs(component):
    return SPECS.get(component.name, [component.name])


def experiments(learner):
    """Every combination that it accepts. Any other must be refused in words."""
    for law in (each for each in DISTRIBUTIONS if each.name in LEARNERS.one(learner).distributions):
        targets = [
            spec for each in TARGETS if law.name in each.distributions for spec in specs(each)
        ]
        for *named, (n, m), noise in itertools.product(specs(law), targets, SIZES, (0, 0.2)):
            if ":p=" in named[0] and not HARD and named[1] not in ("majority", "dictator", "tree"):
                continue
            settings = dict(
                zip(("distribution", "target"), named, strict=True), n=n, m=m, noise=noise
            )
            try:
                yield Experiment(
                    learner=learner,
                    **settings,
                    delta=0.25,
                    trials=TRIALS,
                    exact_limit=3000 if HARD else 400,
                )
            except InputError as refusal:
                assert str(refusal).endswith(".") and len(str(refusal)) > 30


def faults(experiment, experiments_in_all=1):
    *_, run = stream(experiment, InProcess(), None if HARD else {"risk", "mi", "cmi", "failure"})
    # No point has more than 20 estimated quantities.
    report = run.at_level(1 - 0.001 / (20 * len(experiment.m) * experiments_in_all)).report()
    for row in report.rows:
        number, name = row.number, row.id
        if not all(math.isfinite(part) for part in number[1:4] if part is not None):
            yield f"{row} is not finite"
        if number.value is None and not number.note:
            yield f"{row} gives no reason"
        while "." in name and number.value is not None:
            name = name.rpartition(".")[0]
            for below in report.numbers(row.where, name, row.at):
                least = math.inf if below.method == "infinite" else 0.0
                least = min(map(abs, below.span)) if below.differs_from_zero else least
                if number.span[1] < least * (1 - 1e-9) - 1e-12:
                    yield f"{row} is below {name} = {below}"
    for where in report.points:
        for (id, _), numbers in report.index[where].items():
            by_method = {number.method: number for number in numbers}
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


@pytest.mark.parametrize("learner", EVERY_LEARNER)
def test_no_bound_falls_below_what_it_bounds(learner):
    accepted = list(experiments(learner))
    in_all = len(accepted) * len(EVERY_LEARNER)
    assert len(accepted) >= 4
    assert [fault for each in accepted for fault in faults(each, in_all)] == []


@pytest.mark.parametrize(
    ("id", "learner"),
    [("risk.leave_one_out", "threshold"), ("mi.massey", "lmn"), ("gap.tv_stability", "memorize")],
)
def test_a_halved_bound_is_caught(id, learner, monkeypatch):
    bound = BOUNDS[id]
    halved = functools.wraps(bound.formula)(lambda **given: bound.formula(**given) / 2)
    monkeypatch.setitem(BOUNDS, id, replace(bound, formula=halved))
    assert f"id='{id}'" in next(fault for each in experiments(learner) for fault in faults(each))
