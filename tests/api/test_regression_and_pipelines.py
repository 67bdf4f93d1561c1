import json

import numpy as np
import pandas as pd
import pytest
from helpers import row, rows_of, value
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import tuiexplore

RNG = np.random.default_rng(0)
X = RNG.standard_normal((400, 2))
Y = 3 * X[:, 0] + RNG.standard_normal(400)
ALWAYS_ONE = DummyRegressor(strategy="constant", constant=1)


def errors(**settings):
    return tuiexplore.run(tuiexplore.Experiment(**settings), only=["risk", "train"]).rows


@pytest.fixture
def table(tmp_path):
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": Y}).to_csv(tmp_path / "t.csv", index=False)
    return f"data:path={tmp_path / 't.csv'}:label=y"


@pytest.mark.parametrize(("loss", "power"), [(None, 2), ("squared", 2), ("absolute", 1)])
def test_a_regressors_risk_is_its_mean_loss_on_the_rows(loss, power, table):
    for given in ((X, Y), table):
        rows = errors(learner=ALWAYS_ONE, distribution=given, loss=loss, m=5, trials=30)
        assert value(rows, "risk", "estimate") == approx(np.mean(np.abs(Y - 1) ** power))


def test_ridge_learns_a_table_and_the_result_opens_again(table, cli):
    line = f"run --learner ridge --distribution {table}:loss=squared -m 100 --trials 100"
    assert cli(f"{line} -o r.json").status == 0
    least = np.linalg.lstsq(X, Y)[1][0] / len(Y)
    assert least < row(tuiexplore.load("r.json").rows, "risk_median")["value"] < 1.05 * least
    assert "'y' is a number, under the squared loss" in " ".join(cli("show r.json").out.split())


@pytest.mark.parametrize("learner", ["ridge", "svm", "sklearn:estimator=Ridge"])
@pytest.mark.parametrize("digits", [0, 6])
def test_a_real_label_without_a_loss_is_offered_one(learner, digits, cli):
    pd.DataFrame({"a": X[:, 0], "y": Y.round(digits)}).to_csv("t.csv", index=False)
    done = cli(f"run --learner {learner} --distribution data:path=t.csv:label=y")
    assert done.status == 2 and "loss=squared" in done.err


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"loss": "cubic"}, "squared"),
        ({"loss": "squared", "distribution": "linear"}, "for a table or arrays"),
        ({"distribution": (X, np.where(Y > 0, Y, np.nan))}, "of y is missing"),
        ({"distribution": (X, Y), "noise": 0.1}, "Noise flips"),
        ({"learner": DecisionTreeClassifier(), "distribution": (X, Y)}, "use a regressor"),
        ({"learner": "svm", "distribution": (X, Y), "loss": "squared"}, "Leave out loss="),
    ],
)
def test_a_loss_that_does_not_suit_is_refused(settings, says):
    with pytest.raises(ValueError, match=says):
        tuiexplore.Experiment(**{"learner": "ridge"} | settings)


def birds(words=("north", "south")):
    """The label is the island, or else a missing weight."""
    frame = pd.DataFrame({"weight": np.where(X[:, 0] > 1, np.nan, X[:, 1])}, index=range(9, 409))
    frame["island"] = pd.Categorical(np.where(X[:, 1] > 0, *words))
    return frame, (X[:, 1] > 0) | (X[:, 0] > 1)


def bird_model():
    columns = make_column_transformer(
        (SimpleImputer(strategy="constant", fill_value=99), ["weight"]),
        (OneHotEncoder(categories=[["north"]], handle_unknown="ignore"), ["island"]),
    )
    return make_pipeline(columns, DecisionTreeClassifier())


def test_a_pipeline_gets_a_frame_with_its_names_words_and_missing_cells():
    rows = errors(learner=bird_model(), distribution=birds(), m=200, trials=3)
    assert value(rows, "risk", "estimate") < 0.02


def test_frames_that_differ_only_in_their_words_are_told_apart():
    first, second = (
        tuiexplore.Experiment(learner=bird_model(), distribution=birds(words)).points[0].problem
        for words in (("north", "south"), ("east", "west"))
    )
    assert first.distribution.revision != second.distribution.revision


def test_cells_that_are_equal_only_as_numbers_stay_apart():
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier())
    table = pd.DataFrame({"code": ["01", "1"] * 20}), [0, 1] * 20
    assert value(errors(learner=model, distribution=table, m=30, trials=3), "risk", "estimate") == 0


def test_a_pipeline_that_wants_an_array_still_gets_one_from_a_frame_of_numbers():
    model = make_pipeline(FunctionTransformer(lambda x: x[:, :1]), DecisionTreeClassifier())
    rows = errors(learner=model, distribution=(pd.DataFrame(X), X[:, 0] > 0), m=99, trials=3)
    assert value(rows, "risk", "estimate") < 0.05


def test_a_learner_that_needs_numbers_is_not_given_codes():
    with pytest.raises(ValueError, match="only numbers"):
        tuiexplore.Experiment(learner=[bird_model(), "svm"], distribution=birds())


def test_an_export_from_arrays_says_that_no_command_makes_it(tmp_path):
    experiment = tuiexplore.Experiment(learner="ridge", distribution=(X, Y), m=50, trials=30)
    tuiexplore.run(experiment).save(tmp_path / "r.json")
    tuiexplore.load(tmp_path / "r.json").save(tmp_path / "r.tex")
    assert "% No command makes this again" in (tmp_path / "r.tex").read_text(encoding="utf-8")
    assert "arrays" in json.loads((tmp_path / "r.json").read_text())["command_line"]


def rare_class(m, trials=200):
    """QDA is refused if the class of 5% has one example, or two, which lie on a line."""
    table = X, np.arange(400) < 20
    return {
        "learner": QuadraticDiscriminantAnalysis(),
        "distribution": table,
        "m": m,
        "trials": trials,
    }


def test_the_fits_that_ran_give_a_mean_and_no_bound_is_held_against_it():
    @tuiexplore.bound("gap")
    def zero(m):
        return 0.0

    rows = rows_of(**rare_class(90), fits=200)
    risk = row(rows, "risk")
    assert 150 < risk["trials"] < 200 and risk["reason"] == "some_refused"
    assert f"{200 - risk['trials']} of 200 fits" in risk["note"]
    assert [each["id"] for each in rows if "." in each["id"] and each["value"] is not None] == []


@pytest.mark.parametrize("claim", ["risk <= 0", "P(risk > 0) <= 0.01"])
def test_no_claim_is_judged_where_fits_were_refused(claim):
    experiment = tuiexplore.Experiment(**rare_class(90, 100), fits=100)
    assert tuiexplore.check(claim, experiment).verdict not in ("holds", "violated")


@pytest.mark.slow
def test_a_point_where_most_fits_are_refused_has_no_value():
    rows = errors(**rare_class([30, 300], 300))
    assert row(rows, "risk", m=30)["value"] is None and "most" in row(rows, "risk", m=30)["note"]
    assert row(rows, "risk", m=300)["note"] is None


def test_refused_trials_are_the_same_from_a_cache(tmp_path):
    experiment = tuiexplore.Experiment(**rare_class(90, 60))
    first, second = (tuiexplore.run(experiment, only="risk", cache=tmp_path) for _ in range(2))
    assert (
        first.rows == second.rows and len(first.trials()) == row(first.rows, "risk")["trials"] < 60
    )


@pytest.mark.slow
def test_samples_counts_a_refused_fit_as_a_failure(cli):
    """With 5% of one class, a sample has 1 or 2 of it with a chance of 0.05 at m = 123."""
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": np.arange(400) < 20}).to_csv(
        "t.csv", index=False
    )
    line = "--learner sklearn:estimator=QuadraticDiscriminantAnalysis"
    line += " --distribution data:path=t.csv:label=y"
    found = row(cli(f"samples {line} --epsilon 0.5 --trials 100 --format json").rows, "measured")
    assert found["low"] <= 123 <= found["high"] and "refused" in found["note"]
    assert "refused fits left out" in cli(f"run {line} -m 90,300 --trials 40 --format latex").out
