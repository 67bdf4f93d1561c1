import itertools
from pathlib import Path

import numpy as np
import pytest
from helpers import point, row, rows_of, value

from tuiexplore.core.classes import CLASSES, covers, shattering
from tuiexplore.core.problems import DISTRIBUTIONS, Domain
from tuiexplore.core.problems.distributions.cube import Cube
from tuiexplore.core.problems.tally import Tally

ON_CUBE = ["dictators", "parities", "conjunctions", "ltfs"]


def shatters_some(matrix, size):
    subsets = itertools.combinations(range(matrix.shape[1]), size)
    return any(len(np.unique(matrix[:, s] @ 2 ** np.arange(size))) == 2**size for s in subsets)


@pytest.mark.parametrize("name", [*ON_CUBE, "thresholds", "intervals", "halfplanes"])
@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_size_vc_dimension_and_fast_sums_match_the_truth_tables(name, n):
    members, domain = CLASSES.one(name), Domain(Cube(), n)
    if name not in ON_CUBE:
        law = DISTRIBUTIONS.one(f"{members.default_distribution}:points={[1, 2, 4, 13][n - 1]}")
        domain = Domain(law, law.dimension)
    matrix, vc = members.matrix(domain), members.vc(domain)
    assert len(np.unique(matrix, axis=0)) == len(matrix) == members.size(domain)
    assert shatters_some(matrix, vc) and not shatters_some(matrix, vc + 1)
    weights = np.random.default_rng(n).normal(size=(3, domain.size))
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


@pytest.mark.parametrize("seed", range(12))
def test_the_searches_agree_with_brute_force_on_random_matrices(seed):
    rng = np.random.default_rng(seed)
    matrix = np.unique(rng.random((rng.integers(1, 13), 6)) < rng.uniform(0.2, 0.5), axis=0)
    found, chances = shattering.shattering(matrix), np.full(6, 1 / 6)
    assert found.most == len(found.points) and not shatters_some(matrix, found.most + 1)
    assert len(np.unique(matrix[:, found.points], axis=0)) == 2**found.most
    for m, least, most in shattering.growth(matrix, found):
        subsets = itertools.combinations(range(6), m)
        assert least == most == max(len(np.unique(matrix[:, s], axis=0)) for s in subsets)
    near = (matrix[:, None] != matrix).sum(axis=2) < 3
    assert np.array_equal(covers.neighbours(matrix, chances, 0.5), near)
    tried = (s for k in range(13) for s in itertools.combinations(range(len(matrix)), k))
    fewest = len(next(s for s in tried if near[list(s)].any(axis=0).all()))
    assert covers.cover_number(near) == (fewest, fewest)
    tried = (s for k in range(1, 7) for s in itertools.combinations_with_replacement(range(6), k))
    close = (s for s in tried if np.abs(matrix[:, s].mean(1) - matrix.mean(1)).max() < 0.1 - 1e-9)
    assert covers.approximation(matrix, chances) == (len(next(close)),) * 2


def test_a_search_that_runs_out_is_one_sided(cli, monkeypatch):
    monkeypatch.setattr(shattering, "_SEARCH_CELLS", 2e5)
    monkeypatch.setattr(shattering, "_GROWTH_CELLS", 0)
    np.savetxt("h.csv", np.random.default_rng(0).random((200, 30)) < 0.2, "%d", ",")
    rows = cli("class table:path=h.csv --epsilon 0.3 --format json").rows
    for found in (row(rows, "vc"), row(rows, "growth", at="9"), row(rows, "cover")):
        assert "one-sided" in found["note"] and found["low"] < found["high"]


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0\n1,0,0\n1,1,0\n1,1,1\n",
        "-1;-1;-1\r\n+1;-1;-1\r\n1;1;-1\r\n1;1;1\r\n1;1;1\r\n",
        "My class\n\na,b,c\n0,0,0\n1,0,0\n1,1,0\n1,1,1\n",
        ",a,b,c\nh1,0,0,0\nh2,1,0,0\nh3,1,1,0\nh4,1,1,1\n",
        ",0,1,2\n0,0,0,0\n1,1,0,0\n2,1,1,0\n3,1,1,1\n",
        "0,1,2\nFalse,False,False\nTrue,False,False\nTrue,True,False\nTrue,True,True\n",
        "id,1,2,3\n1,–1,–1,–1\n2,1.000,–1,–1\n3,1,1,–1\n4,1,1,1\n",
        "000\n100\n110\n111\n",
        "h1,0,0,0\nh2,1,0,0\nh3,1,1,0\nh4,1,1,1\n",
        "0 0 0\n1 0 0\n1 1 0\n1 1 1\n",
    ],
)
def test_a_users_matrix_is_read_however_it_is_written(text, cli):
    Path("h.csv").write_text(text)
    rows = cli("class table:path=h.csv --format json").rows
    assert [value(rows, "size"), value(rows, "vc"), value(rows, "growth", at="3")] == [4, 1, 4]


def test_a_preset_finds_its_matrix_beside_it_and_a_changed_file_is_read_again(cli):
    Path("talk").mkdir()
    Path("talk/p.toml").write_text('format = 1\nlearner = "erm:class=table:path=h.csv"\nm = 2')
    for text, risk in (("0,1\n1,1\n", 0), ("1,0\n1,0\n", 1)):
        Path("talk/h.csv").write_text(text)
        rows = cli("run --preset talk/p.toml --trials 0 --workers 1 --format json").rows
        assert value(rows, "risk") == risk


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("class parities -n 30", "limit"),
        ("class conjunctions -n 9", "too large"),
        ("class intervals --distribution cube", "needs the distribution grid"),
        ("class table:path=none.csv", "none.csv"),
        ("class table:path=mixed.csv", "line 2: '-1'"),
        ("class table:path=mixed.csv:size=3", "size"),
    ],
)
def test_a_class_that_cannot_be_described_is_refused(line, says, cli):
    Path("mixed.csv").write_text("0,1\n-1,1\n")
    done = cli(line)
    assert done.status == 2 and says in done.err


@pytest.mark.parametrize(
    "first", ["0,1,NaN", "0,O,1", "1", "1,,", "[1,0,0]", "h,0,1\nh1,1,1\nh2,0,0"]
)
def test_a_faulty_first_row_is_never_taken_for_a_header_or_a_title(first, cli):
    Path("h.csv").write_text(f"{first}\n" + "1,0,0\n1,1,0\n1,1,1\n" * ("h" not in first))
    done = cli("class table:path=h.csv")
    assert done.status == 2 and "line 1" in done.err
