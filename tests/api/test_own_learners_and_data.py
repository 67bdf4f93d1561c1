"""Users' own learners and data."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import row, rows_of, value
from sklearn.datasets import load_breast_cancer

import tuiexplore
from tuiexplore.core.learners import LEARNERS

HEAD = "import numpy as np\nimport tuiexplore\n\n"
MEAN = """@tuiexplore.learner{}
def mine(x, y, rng):
    w = y @ x
    return lambda points: np.where(points @ w >= 0, 1, -1)
"""
QUICK = "--distribution gaussian -n 3 -m 5 --trials 40 --format json"


@pytest.mark.slow
def test_a_plugin_and_its_neighbour_travel_to_the_workers_and_get_the_cmi_bounds(cli):
    Path("lib").mkdir()
    Path("lib/near_by.py").write_text("def product(y, x):\n    print('hi')\n    return y @ x\n")
    text = MEAN.format("(vc=lambda n: n)").replace("y @ x", "near_by.product(y, x)")
    Path("lib/p.py").write_text(f"{HEAD}import near_by\n{text}")
    one, two = (cli(f"run --plugin lib/p.py {QUICK} --workers {w}").rows for w in (1, 2))
    built_in = rows_of(learner="hermite", n=3, m=5, trials=0, exact_limit=0)
    assert one == two and value(one, "gap.vc") == value(built_in, "gap.vc")
    assert 0 < value(one, "prediction_cmi", "estimate") < 5 * np.log(2)
    assert value(one, "gap.loss_cmi", "estimate") > value(one, "gap", "estimate")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("y @ x", "y @ x[99]", "p.py, line 6: IndexError"),
        ("points @ w", "points @ v", "p.py, line 7: NameError"),
        ("1, -1)", "1, 0)", "p.py, line 7: predict gave the label '0'"),
        ("np.where(points @ w >= 0, 1, -1)", "points @ w > -99", "label 'True'"),
        ("np.where(points @ w >= 0, 1, -1)", "1", "shape ()"),
        ("return lambda", "f = lambda", "must return a predict function"),
        ("w = y", "w = = y", "p.py, line 6: SyntaxError"),
        ("@tuiexplore.learner", "", "defines no learner"),
        (".learner", ".learner(vc=-1)", "vc must be"),
        (".learner", ".learner(VC=1)", "Did you mean vc"),
        (".learner", ".learner(consistent=True)", "erred on its own sample"),
    ],
)
def test_a_faulty_plugin_is_named_with_its_line(old, new, says, cli):
    Path("p.py").write_text(HEAD + MEAN.format("").replace(old, new))
    done = cli(f"run --plugin p.py {QUICK} --workers 1")
    assert done.status == 2 and says in done.err


def test_stated_facts_turn_on_their_bounds_and_noise_turns_off_compression():
    @tuiexplore.learner(class_size=2, compression=1, privacy=0.5)
    def first(x, y, rng):
        return lambda points: np.full(len(points), y[0])

    rows = rows_of(learner=first, n=2, m=30, noise=[0, 0.1], trials=0)
    assert value(rows, "mi.class", noise=0) == pytest.approx(np.log(2))
    assert value(rows, "gap.privacy", noise=0) == pytest.approx(np.tanh(0.125))
    assert value(rows, "cmi.compression", noise=0) == pytest.approx(np.log(61))
    assert row(rows, "cmi.compression", noise=0.1)["value"] is None


def test_a_result_opens_without_its_plugin_and_never_loads_it(cli):
    Path("p.py").write_text(HEAD + MEAN.format(""))
    cli(f"run --plugin p.py {QUICK} --workers 1 -o r.json")
    del LEARNERS.by_name["mine"]
    Path("p.py").write_text("open('ran', 'w')")
    Path("p.toml").write_text('format = 1\nplugin = "p.py"')
    assert (
        "mine learns" in cli("show r.json").out and "needs" in cli("show r.json --view sample").out
    )
    assert cli("run --preset p.toml").status == 2 and not Path("ran").exists()


@pytest.mark.slow
def test_the_risk_on_a_table_counts_repeats_and_rows_that_disagree(cli):
    Path("d.csv").write_text(",a,Label\n0,0,no\n1,0,no\n2,0,Yes\n3,1,Yes\n4,2,no\n")
    learners = "--learner bayes --learner constant --learner memorize"
    done = cli(
        f"run {learners} --distribution data:path=d.csv:label=label -m 1 --trials 500 --format json"
    )
    assert value(done.rows, "risk", learner="bayes") == pytest.approx(0.2)
    assert value(done.rows, "train", learner="bayes") == pytest.approx(0.2)
    assert value(done.rows, "risk", learner="constant") == pytest.approx(0.6)
    # One example gives all −1, or +1 at a = 0, or +1 at a = 1.
    found = row(done.rows, "risk", learner="memorize")
    assert abs(found["value"] - (0.6 * 0.4 + 0.2 * 0.6 + 0.2 * 0.2)) < found["high"] - found["low"]
    assert "'Yes' is +1" in row(done.rows, "positive_share", learner="bayes")["note"]


@pytest.mark.parametrize(
    ("text", "status", "says"),
    [
        ("a,y\n1,2\n2,10\n", 0, "'10' is +1"),
        ("a,y\n1,0\n2,1\n3,1\n4,0\n5,7\n", 2, "has 3 classes"),
        ("a,y\n1,0\n2,0\n", 2, "one value"),
        ("a,y\n1,0\nred,1\n", 2, "line 3: 'red' in 'a' is no number"),
        ("a,z\n1,0\n2,1\n", 2, "no column"),
    ],
)
def test_a_table_is_read_aloud_or_refused(text, status, says, cli):
    Path("d.csv").write_text(text)
    done = cli("run --learner constant --distribution data:path=d.csv:label=y -m 1 --trials 0")
    assert done.status == status and says in (done.err if status else done.out)


@pytest.mark.slow
def test_logistic_regression_learns_the_breast_cancer_table(cli):
    table = load_breast_cancer()
    header = ",".join([*table.feature_names, "benign"])
    np.savetxt(
        "c.csv", np.column_stack([table.data, table.target]), "%g", ",", header=header, comments=""
    )
    learner = "SKLearn:estimator=logisticregression:c=1,10:max_iter=1e2"
    line = f"run --learner {learner} --distribution data:path=c.csv:label=benign -m 200"
    done = cli(f"{line} --trials 5 --workers 1 --format json")
    spec = "sklearn:estimator=LogisticRegression:C=10:max_iter=100"
    assert json.loads(done.out)["experiment"]["learner"][1] == spec
    assert 0.02 < value(done.rows, "risk", "estimate", learner=spec) < 0.1
    assert value(done.rows, "positive_share", learner=spec) == pytest.approx(357 / 569)


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ("os.system", "no classifier"),
        ("LinearRegression", "needs labels that are real numbers"),
        ("SVC:kernal=rbf", "Did you mean kernel"),
        ("SVC:C=-1", "scikit-learn refuses"),
        ("BaggingClassifier:n_estimators=(1", "tuple"),
    ],
)
def test_only_scikit_learns_classifiers_and_their_keys_are_taken(keys, says, cli):
    done = cli(f"run --learner 'sklearn:estimator={keys}' {QUICK} --workers 1")
    assert done.status == 2 and says in done.err


def test_an_error_late_in_a_run_still_writes_what_was_gathered(cli):
    Path("p.py").write_text(
        HEAD + MEAN.format("").replace("y @ x", "y @ x + 1 // int(rng.integers(900))")
    )
    done = cli("run --plugin p.py -n 2 -m 30 --trials 1e5 --workers 1 -o r.json")
    assert done.status == 2 and "ZeroDivisionError" in done.err and "m = 30" in done.err
    assert json.loads(Path("r.json").read_text())["partial"]


def test_consistency_and_compression_are_off_on_a_table_whose_equal_rows_disagree(cli):
    Path("d.csv").write_text("a,y\n0,0\n1,1\n1,0\n2,1\n")
    Path("p.py").write_text(HEAD + MEAN.format("(class_size=4, compression=1, consistent=True)"))
    line = "run --plugin p.py --distribution data:path=d.csv:label=y -m 99 --trials 0 --format json"
    rows = cli(line).rows
    for id in ("risk_quantile.occam", "cmi.compression"):
        assert "equal rows have equal labels" in row(rows, id)["note"]
    assert row(rows, "train")["value"] is None


def test_a_false_claim_to_be_consistent_is_caught_without_trials(cli):
    Path("p.py").write_text(HEAD + MEAN.format("(class_size=4, consistent=True)"))
    done = cli("run --plugin p.py --target parity -n 3 -m 1e8 --trials 0")
    assert done.status == 2 and "erred on its own sample" in done.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weights", "warns"),
    [
        ("y @ x + 3 * np.random.randn(3)", True),
        ("SEEN.append(y @ x) or sum(SEEN)", True),
        ("y @ x + 3 * rng.normal(size=3)", False),
    ],
)
def test_state_and_global_randomness_are_warned_of(weights, warns, cli):
    Path("p.py").write_text(f"{HEAD}SEEN = []\n" + MEAN.format("").replace("y @ x", weights))
    done = cli(f"run --plugin p.py {QUICK}")
    assert ("same sample and coins gave two hypotheses" in done.err) == warns
    assert (row(done.rows, "prediction_cmi")["value"] is None) == warns
    assert ("same sample" in cli(f"samples --plugin p.py {QUICK}").err) == warns


def test_python_warns_of_a_learner_that_does_not_repeat_itself():
    noise = np.random.default_rng(0)

    @tuiexplore.learner
    def restless(x, y, rng):
        w = noise.normal(size=4)
        return lambda points: np.where(points @ w >= 0, 1, -1)

    with pytest.warns(UserWarning, match="same sample"):
        rows_of(learner=restless, n=4, m=30, trials=3)
