import itertools

import numpy as np
import pytest
from helpers import point, row, rows_of

from tuiexplore.core.classes import CLASSES
from tuiexplore.core.classes.base import Domain
from tuiexplore.core.problems.cube import Cube
from tuiexplore.core.problems.tally import Tally

ON_CUBE = ["dictators", "parities", "conjunctions", "ltfs"]


def shatters_some(matrix, size):
    subsets = itertools.combinations(range(matrix.shape[1]), size)
    return any(len(np.unique(matrix[:, s] @ 2 ** np.arange(size))) == 2**size for s in subsets)


@pytest.mark.parametrize("name", ON_CUBE)
@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_size_vc_dimension_and_fast_sums_match_the_truth_tables(name, n):
    members, domain = CLASSES.one(name), Domain(Cube(), n)
    matrix, vc = members.matrix(domain), members.vc(domain)
    assert len(np.unique(matrix, axis=0)) == len(matrix) == members.size(domain)
    assert shatters_some(matrix, vc) and not shatters_some(matrix, vc + 1)
    weights = np.random.default_rng(n).normal(size=(3, 2**n))
    assert members.positive_sums(weights, domain) == pytest.approx(weights @ matrix.T)


def test_threshold_functions_are_as_many_as_muroga_counts():
    sizes = [CLASSES.one("ltfs").size(Domain(Cube(), n)) for n in (1, 2, 3, 4)]
    assert sizes == [4, 14, 104, 1882]


@pytest.mark.parametrize("name", ON_CUBE)
def test_a_class_brings_a_problem_that_it_can_fit(name):
    p = point(learner=f"erm:class={name}", m=5)
    assert p.learner.facts(p.problem, 5).consistent is True


@pytest.mark.parametrize(
    ("chosen", "says"), [({"noise": 0.1}, "noise"), ({"target": "parity"}, "in the class")]
)
def test_zero_training_error_needs_a_clean_target_in_the_class(chosen, says):
    rows = rows_of(learner="erm", n=3, m=4, trials=0, **chosen)
    assert says in row(rows, "risk_quantile.mi", method="unavailable")["note"]


def test_dictators_are_learnt_on_a_large_cube():
    rows = rows_of(learner="erm", n=200, m=40, trials=5)
    assert row(rows, "risk")["value"] == 0 and row(rows, "risk_quantile.vc")["value"]


def test_gibbs_is_as_private_as_it_says():
    p = point(learner="gibbs:class=ltfs:privacy=0.7", n=2, m=3, noise=0.1)
    samples = np.array(list(itertools.product(range(8), repeat=3)))
    counts = (samples[..., None] == np.arange(8)).sum(axis=1)
    logs = p.learner.choices(Tally.of(counts, p.problem, 3)).log_chances.reshape(64, 8, -1)
    assert 0.35 < np.ptp(logs, axis=1).max() <= 0.7


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("erm:class=parity", "Did you mean parities"),
        ("erm:class=ltfs -n 5", "n = 4"),
        ("erm:class=conjunctions -n 1e6", "limit"),
        ("gibbs:class=ltfs:privcy=2", "Did you mean privacy"),
    ],
)
def test_a_bad_class_is_refused(line, says, cli):
    done = cli(f"run --learner {line}")
    assert done.status == 2 and says in done.err
