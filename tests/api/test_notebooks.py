"""Frames, plots, estimators and arrays; and the examples."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import row
from matplotlib.figure import Figure
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import tuiexplore
from tuiexplore.api import progress_bar

X = np.random.default_rng(0).normal(size=(30, 2))
Y = np.where(X[:, 0] > 0, "yes", "no")
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))


@pytest.fixture(scope="module")
def result():
    experiment = tuiexplore.Experiment(learner="lmn", target="majority", n=3, m=[3, 50], trials=60)
    return tuiexplore.run(experiment)


def test_a_frame_prefers_exact_values_and_gives_no_midpoint(result):
    values, lows, methods = (result.frame(field) for field in ("value", "low", "method"))
    assert values["m"].tolist() == [3, 50] and methods["gap"].tolist() == ["exact", "estimate"]
    assert values["gap"][0] == lows["gap"][0] == row(result.rows, "gap", method="exact")["value"]
    assert np.isnan(values["mi"][1]) and lows["mi"][1] == row(result.rows, "mi", m=50)["low"]
    assert "certificate.vc" in values and "gap.privacy" not in values


def test_a_plot_goes_on_the_users_axes_with_the_rows_numbers(result):
    axes = Figure().subplots()
    assert result.plot(show="gap.vc", ax=axes, label={"gap.vc": "VC"}, scale="linear") is axes
    (line,) = [each for each in axes.lines if each.get_label() == "VC"]
    assert list(line.get_ydata()) == result.frame()["gap.vc"].tolist()
    assert axes.get_yscale() == "linear"
    with pytest.raises(ValueError, match="cannot draw"):
        result.plot(view="risk", show=["gap.vc"])


@pytest.mark.parametrize("view", ["gap", "proof"])
def test_the_users_own_labels_can_still_hold_mathematics(result, view):
    axes = result.plot(view, ax=Figure().subplots())
    labels = axes.set_xlabel("$m$"), axes.set_ylabel("$G$"), axes.set_title("$n$", loc="right")
    assert all(label.get_parse_math() for label in labels)


def test_a_notebook_gets_a_chart_and_a_saved_view_is_kept(result, tmp_path):
    assert result._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    result.save(tmp_path / "r.json", view="risk")
    assert tuiexplore.load(tmp_path / "r.json").plot(ax=Figure().subplots()).get_ylabel() == "risk"


def test_a_progress_bar_is_shown_only_where_someone_watches(monkeypatch, capsys):
    monkeypatch.setattr(progress_bar, "_DELAY_SECONDS", 0)
    experiment = tuiexplore.Experiment(n=2, m=2, trials=2)
    tuiexplore.run(experiment)
    assert not capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    tuiexplore.run(experiment)
    assert "%" in capsys.readouterr().err


def test_arrays_and_an_estimator_give_the_numbers_of_their_file(cli):
    Path("t.csv").write_text(
        "a,b,y\n" + "".join(f"{a},{b},{y}\n" for (a, b), y in zip(X, Y, strict=True))
    )
    runs = [
        tuiexplore.run(
            tuiexplore.Experiment(learner="perceptron", distribution=law, m=20, trials=5)
        )
        for law in ((X, Y), "data:path=t.csv:label=y")
    ]
    assert runs[0].frame()["risk"].equals(runs[1].frame()["risk"])


def test_pipelines_are_named_by_what_sets_them_apart_and_are_left_unfitted():
    trees = [DecisionTreeClassifier(max_depth=depth) for depth in (1, 2, 2)]
    models = [make_pipeline(StandardScaler(), tree) for tree in trees]
    experiment = tuiexplore.Experiment(learner=models, distribution=(X, Y), m=20, trials=3)
    assert experiment.learner[2] == "standardscaler+decisiontreeclassifier:max_depth=2:copy=2"
    frame = tuiexplore.run(experiment).frame()
    assert frame["max_depth"].tolist() == [1, 2, 2] and (frame["train"] == 0).all()
    assert not hasattr(trees[0], "tree_")
    assert tuiexplore.check("max_depth <= 2", experiment).verdict == "holds"


def test_check_runs_the_very_pipeline_that_it_was_given():
    def experiment(sign):
        keep = FunctionTransformer(lambda x: x * [sign, 1])
        model = make_pipeline(keep, DecisionTreeClassifier(max_depth=1))
        return tuiexplore.Experiment(learner=model, distribution=(X, Y), m=40, trials=30)

    blind, _ = experiment(0), experiment(1)
    assert tuiexplore.check("risk <= 0.1", blind).verdict == "violated"


@pytest.mark.parametrize(
    ("learner", "table", "says"),
    [
        (LinearRegression(), (X, Y), "needs numbers in y"),
        (StandardScaler(), (X, Y), "a classifier or a regressor"),
        (DecisionTreeClassifier, (X, Y), "not its class"),
        ("bayes", (X, Y[1:]), "a row for each label"),
        ("bayes", (X * np.nan, Y), "Row 0"),
        ("bayes", (Y, Y), "only numbers"),
        ("bayes", (X, np.where(X[:, 0] > 0, 1, np.nan)), "missing"),
    ],
)
def test_what_cannot_be_learnt_is_refused(learner, table, says):
    with pytest.raises(ValueError, match=says):
        tuiexplore.Experiment(learner=learner, distribution=table)


@pytest.mark.slow
@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_each_example_makes_its_figure_and_shows_overfitting_fade(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gaps = runpy.run_path(str(file))["main"](trials=30).frame()["gap"]
    assert gaps.iloc[0] > 2 * abs(gaps.iloc[-1])
    assert Path(f"{file.stem}.pdf").read_bytes().startswith(b"%PDF")
