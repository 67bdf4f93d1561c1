"""Users' own keywords, posteriors, values, distributions and bounds."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import row, rows_of, value

import tuiexplore
from tuiexplore.files.plugin_files import Registered

HEAD = "import numpy as np\nimport tuiexplore\n\n"
EVERYTHING = f'''{HEAD}\
@tuiexplore.distribution(loss=lambda guess, y: abs(guess - y), loss_range=(0, 1))
def flat(m, n, rng, top: float = 1.0):
    return np.zeros((m, n)), rng.uniform(0, top, m)

@tuiexplore.learner
def echo(x, y, rng, use: int = 1):
    return lambda points: np.full(len(points), y[:use].mean()), {{"seen": y[0]}}

@tuiexplore.bound("gap")
def mine(seen, use, m):
    """Because I say so."""
    return seen * use / m
'''
QUICK = "--plugin p.py -n 1 -m 2,4 --trials 40"
EXACT = ("mi", "ismi", "tv_stability", "sibson", "leakage", "replicability", "gap", "cmi")


def soft(x, y, rng, privacy: float = 1.0):
    weights = np.exp(-privacy / 2 * (x != y[:, None]).sum(axis=0))
    members = [lambda points, i=i: points[:, i] for i in range(x.shape[1])]
    return tuiexplore.Posterior(members, weights / weights.sum())


def linear(x, y, rng):
    w, bias = y @ x, y.sum()
    return lambda points: np.where(points @ w + bias >= 0, 1, -1)


@pytest.mark.parametrize(("own", "built_in"), [(linear, "lmn"), (soft, "gibbs")])
def test_an_order_blind_learner_has_the_exact_values_of_its_built_in_twin(own, built_in):
    tuiexplore.learner(order_blind=True)(own)
    problem = {"target": "majority", "n": 2, "m": 2, "noise": 0.1, "trials": 0}
    ours, theirs = rows_of(learner=own, **problem), rows_of(learner=built_in, **problem)
    for id in (*EXACT, "prediction_cmi"):
        assert value(ours, id) == pytest.approx(value(theirs, id), rel=1e-9), id


def test_members_that_repeat_or_have_no_chance_are_counted_as_functions():
    @tuiexplore.learner(order_blind=True)
    def vote(x, y, rng):
        members = [lambda points, s=s: np.full(len(points), s) for s in (1, 1, -1)]
        return tuiexplore.Posterior(members, [0.5, 0.5, 0] if y.sum() > 0 else [0, 0, 1])

    rows = rows_of(learner=vote, target="dictator", n=1, m=1, trials=0)
    assert [value(rows, id) for id in ("mi", "cmi")] == pytest.approx(np.log(2) / np.array([1, 2]))


def test_a_false_claim_to_ignore_the_order_is_caught_even_where_only_ties_show_it():
    @tuiexplore.learner(order_blind=True)
    def nearest(x, y, rng):
        return lambda points: y[np.argmax(points @ x.T, axis=1)]

    for size in ({"n": 3, "m": 3, "trials": 0}, {"n": 8, "m": 50, "trials": 3}):
        with pytest.raises(ValueError, match=r"test_own_code.py, line \d+: nearest says order"):
            rows_of(learner=nearest, target="majority", **size)


def test_coins_that_are_hidden_in_the_learner_give_no_exact_value():
    @tuiexplore.learner(order_blind=True)
    def noisy(x, y, rng):
        w = y @ x + rng.normal(size=x.shape[1])
        return lambda points: np.where(points @ w >= 0, 1, -1)

    rows = rows_of(learner=noisy, target="majority", n=3, m=2, trials=20)
    assert "Posterior" in row(rows, "mi")["note"] and row(rows, "gap")["method"] == "estimate"


def test_a_plain_plugin_is_told_what_would_help_and_not_to_shrink_the_problem(cli):
    tuiexplore.learner(linear)
    for n in (3, 30):
        printed = " ".join(
            cli(f"run --learner linear -n {n} -m 50 --trials 5 --details").out.split()
        )
        assert "order_blind=True" in printed and "Too large to" not in printed


@pytest.mark.slow
def test_a_posterior_gives_certificates_and_a_bracket_without_enumeration():
    tuiexplore.learner(soft)
    problem = {"target": "majority", "n": 3, "m": 5}
    ours, theirs = rows_of(learner=soft, trials=400, **problem), rows_of(learner="gibbs", **problem)
    mi = row(ours, "mi")
    assert mi["reason"] == "bracket" and 0.02 < mi["low"] < value(theirs, "mi") < mi["high"] < 0.3
    for id, at in (("mi.kl", None), ("certificate", "catoni"), ("certificate", "pac_bayes_kl")):
        one, other = row(ours, id, at=at), row(theirs, id, at=at)
        assert one["low"] < other["high"] and other["low"] < one["high"]


@pytest.mark.parametrize(
    ("returned", "says"),
    [
        ("[lambda p: np.full(len(p), y[0])], [1]", "different members"),
        ("[one, one], [0.5, 0.5], [(y > 0).mean() / 2 + 0.25, (y < 0).mean() / 2 + 0.25]", "prior"),
        ("[one, one], [0.5, 0.6]", "line 7: chances must sum to 1, not 1.1"),
        ("[one, one], [1]", "2 members"),
        ("[lambda p: p[:, i] for i in range(2)], [1, 0]", "i=i"),
        ("[one, one], [0.5, 0.5], [1, 0]", "KL is infinite"),
    ],
)
def test_a_posterior_that_breaks_its_rules_is_refused(returned, says, cli):
    body = f"    one = lambda p: np.ones(len(p))\n    return tuiexplore.Posterior({returned})\n"
    Path("p.py").write_text(f"{HEAD}@tuiexplore.learner\ndef mine(x, y, rng):\n{body}")
    done = cli("run --plugin p.py -n 3 -m 4 --trials 30")
    assert done.status == 2 and says in done.err


def test_keywords_sweep_and_a_learner_at_its_defaults_keeps_its_bare_name():
    @tuiexplore.learner(vc=lambda n, K: n * K)
    def mine(x, y, rng, K: int = 3, name: str = "a", flip=False, table=(1, 2)):
        return linear(x, -y if flip else y, rng), {"length": len(name) * K}

    def names(*specs):
        return tuiexplore.Experiment(learner=specs).learner

    assert names("mine") == names("mine:k=3") == ("mine",)
    assert names("mine", "mine:k=5")[0] == "mine:k=3:name=a:flip=False"
    assert len(names("mine:k=1..3:all:name=a,bc:flip=yes,no")) == 12
    experiment = tuiexplore.Experiment(learner="mine:k=2,3:name=bc", n=3, m=20, trials=3)
    frame = tuiexplore.run(experiment).frame()
    assert frame[["k", "length", "vc"]].to_numpy().tolist() == [[2, 4, 6], [3, 6, 9]]
    with pytest.raises(ValueError, match="k must be a whole number"):
        names("mine:k=0.5")


def test_a_value_that_some_trials_lack_has_no_mean():
    @tuiexplore.learner
    def mine(x, y, rng):
        return linear(x, y, rng), {"sometimes": 1} if y[0] > 0 else {}

    assert "trials gave no" in row(rows_of(learner=mine, n=3, m=30, trials=30), "sometimes")["note"]


def test_noise_flips_the_labels_of_a_users_distribution():
    @tuiexplore.distribution
    def blobs(m, n, rng):
        y = rng.choice([-1, 1], m)
        return rng.standard_normal((m, n)) + y[:, None], y

    @tuiexplore.learner
    def first(x, y, rng):
        return lambda points: np.where(points[:, 0] >= 0, 1, -1)

    risk = row(rows_of(learner=first, distribution=blobs, n=1, m=30, noise=0.2, trials=20), "risk")
    assert risk["value"] == pytest.approx(0.2 + 0.6 * math.erfc(0.5**0.5) / 2, abs=0.002)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("abs(guess - y)", "0 * y + 1.5", "line 4: the loss was 1.5, outside its loss_range of 0"),
        ("abs(guess - y)", "abs(guess - y).mean()", "a number for each"),
        ("abs(guess - y)", "guess[99]", "line 4: IndexError"),
        ("(0, 1))", "(1, 0))", "loss_range must be"),
        ("(loss=lambda guess, y: abs(guess - y), loss_range=(0, 1))", "", "Labels are ±1"),
        ("(m, n))", "(m, 2))", "set n to 2"),
        ("rng.uniform(0, top, m)", "rng.unifrom()", "line 6: AttributeError"),
        ("(m, n, rng,", "(m, n, rng, other,", "line 4: a distribution takes (m, n, rng)"),
        ("use: int = 1", "use: int = 1, USE=2", "two keywords are both use"),
        ('"seen": y[0]', '"seen": y', "must be one number"),
        ('"seen": y[0]', '"seen": 1, "risk": 1', "the name risk is taken"),
        ('"seen": y[0]', '"seen": 1, "use": 7', "a keyword and a value"),
        ("seen * use / m", "1 / (m - 2)", "line 15: ZeroDivisionError"),
        ("seen * use / m", "'small'", "must return one number"),
        ("mine(seen", "mine(sen", "Did you mean seen"),
        ('("gap")', '("gapp")', "line 12: There is no quantity to bound called 'gapp'"),
        ('("gap")', "", "Say what it bounds"),
    ],
)
def test_a_mistake_gives_its_file_and_line(old, new, says, cli):
    Path("p.py").write_text(EVERYTHING.replace(old, new))
    done = cli(f"run {QUICK} -m 30")
    assert done.status == 2 and says in done.err and "p.py, line" in done.err


@pytest.mark.slow
def test_a_bound_reads_values_and_keywords_and_is_drawn_explained_and_searched(cli):
    Path("p.py").write_text(EVERYTHING)
    rows = cli(f"run {QUICK} --learner echo:use=2 --format json").rows
    seen, mine = row(rows, "seen", m=4), row(rows, "gap.mine", m=4)
    for end in ("value", "low", "high"):
        assert mine[end] == pytest.approx(seen[end] / 2)
    assert "your own" in mine["note"] and "Your bound gap.mine" in cli(f"run {QUICK}").out
    assert "Because I say so." in cli("explain gap.mine --plugin p.py").out
    pinned = "--plugin p.py --learner echo:use=1 -n 1 -m 1 --trials 400"
    assert cli(f"check 'gap <= gap.mine' {pinned}").status == 0
    assert cli(f"check 'gap <= seen/4' {pinned}").status == 1


def test_a_false_bound_is_flagged_and_taints_nothing_else(cli):
    line = "run --learner lmn --target majority -n 3 -m 5,200 --trials 60 --format json"
    before = cli(line).rows
    tuiexplore.bound("mi")(tiny := _named("tiny", lambda m: 1e-3))
    tuiexplore.bound("gap")(_named("half", lambda mi, m: (mi / m) ** 0.5 / 8))
    done = cli(line)
    assert [each for each in done.rows if each in before] == before
    assert value(done.rows, "gap.mi.tiny", m=5) == pytest.approx(math.sqrt(tiny(5) / 10))
    assert row(done.rows, "gap.half", m=5)["reason"] == "fails"
    assert row(done.rows, "gap.half.massey", m=200)["reason"] is None
    assert "mi.tiny is below the truth" in done.err and "gap.half is below" in done.err
    assert "TOO LOW" in cli(line.replace("5,200", "5").removesuffix("json") + "table").out
    assert tuiexplore.evaluate("gap.half", mi=4, m=1) == 0.25


def _named(name, function):
    function.__name__ = name
    return function


def test_a_saved_result_shows_the_same_without_the_code(cli):
    Path("p.py").write_text(EVERYTHING)
    before, line = Registered.now(), f"run {QUICK} --claim 'gap <= seen*use*top + gap.mine'"
    cli(f"{line} -o r.json")
    printed = cli("show r.json --plugin p.py").out
    before.restore()
    Path("p.py").unlink()
    assert cli("show r.json").out == printed
    assert json.loads(cli("show r.json --format json").out) == json.loads(
        Path("r.json").read_text()
    )
    assert not [each for each in rows_of(n=2, m=2, trials=0) if each["id"] == "gap.mine"]


@pytest.mark.slow
def test_functions_with_no_file_run_on_several_workers_and_open_in_a_new_process(tmp_path):
    code = f"""{EVERYTHING}
from sklearn.tree import DecisionTreeClassifier
own = tuiexplore.Experiment(learner=echo, distribution=flat, n=1, m=4, trials=30)
table = np.arange(20), np.arange(20) % 3
tree = DecisionTreeClassifier()
objects = tuiexplore.Experiment(learner=tree, distribution=table, m=30, trials=3)
for experiment in (objects, own):
    assert (result := tuiexplore.run(experiment, workers=2)).rows == tuiexplore.run(experiment).rows
result.save("r.json", claim="seen*use")
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    show = [sys.executable, "-m", "tuiexplore", "show", "r.json"]
    assert "mine " in subprocess.check_output(show, cwd=tmp_path, text=True)


def test_a_learner_that_only_reads_the_same_backwards_is_not_blind_to_order():
    @tuiexplore.learner(order_blind=True)
    def halves(x, y, rng):
        w = sum(np.sign(y[half] @ x[half]) for half in (slice(3), slice(3, 6)))
        return lambda points: np.where(points @ w >= 0, 1, -1)

    with pytest.raises(ValueError, match="another order"):
        rows_of(learner=halves, target="majority", n=3, m=6, trials=0)


def test_a_function_means_itself_though_a_later_one_has_its_name():
    def made(sign):
        return tuiexplore.learner(_named("same", lambda x, y, rng: lambda z: sign * z[:, 0]))

    right, wrong = made(1), made(-1)
    experiment = tuiexplore.Experiment(learner=right, target="dictator", n=2, m=30, trials=40)
    assert tuiexplore.check("risk <= 0.5", experiment).verdict == "holds"
    with pytest.raises(ValueError, match="one name"):
        tuiexplore.Experiment(learner=[right, wrong])


def test_a_cap_is_drawn_through_a_theorem_and_may_not_be_negative(cli):
    tuiexplore.bound("mi")(_named("mine", lambda N, m: N * math.log(m / 5)))
    line = "run --learner lmn -n 3 -m 2,50 --trials 0"
    rows = cli(f"{line} --format json").rows
    assert value(rows, "mi.mine", m=50) == pytest.approx(4 * math.log(10))
    assert "negative" in row(rows, "gap.mi.mine", m=2)["note"]
    assert "mine " in cli(f"{line} --format pgfplots").out


def test_a_value_can_be_drawn(cli):
    Path("p.py").write_text(EVERYTHING)
    assert "entry{seen}" in cli(f"run {QUICK} --show seen --format pgfplots").out


def test_stability_bounds_the_gap_only_once_scaled_by_the_width_of_the_loss():
    rows = rows_of(learner="mean:scale=3", distribution="coin", m=1, trials=0)
    margin = 9 * value(rows, "tv_stability") - value(rows, "gap")
    assert value(rows, "inequality", at="gap<=tv_stability") == pytest.approx(margin)
    assert value(rows, "gap") > value(rows, "tv_stability")
