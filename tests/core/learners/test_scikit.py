"""scikit-learn's classifiers: their values as typed, and fits that they refuse."""

import json

import pytest
from helpers import row, rows_of, value

from tuiexplore import Experiment
from tuiexplore.core.learners.scikit.typed_values import as_value

KNN = "sklearn:estimator=KNeighborsClassifier:n_neighbors=14"


@pytest.mark.parametrize(
    ("keys", "values"),
    [
        ("BernoulliNB:class_prior=(0.3,0.7)", [(0.3, 0.7)]),
        ("BernoulliNB:class_prior=[0.3, 0.7],(0.5,0.5)", [(0.3, 0.7), (0.5, 0.5)]),
        ("MLPClassifier:hidden_layer_sizes=(10)", [(10,)]),
        ("SVC:class_weight={1:2.5,-1:1}", [{1: 2.5, -1: 1}]),
        ("SVC:gamma=scale,0.5", [0.5, "scale"]),
        ("SVC:C=1e2,1e30,inf", [100, 1e30, float("inf")]),
        ("BaggingClassifier:max_samples=5e-1..1", [0.5, 1.0]),
        ("SVC:random_state=12345678901234567891", [12345678901234567891]),
        ("DecisionTreeClassifier:max_features=0.5,1,1.0,none", [0.5, 1, 1.0, None]),
    ],
)
def test_a_value_arrives_as_it_was_typed(keys, values):
    experiment = Experiment(learner=f"sklearn:estimator={keys}", m=5)
    found = [as_value(point.learner.options[0][1]) for point in experiment.points]
    assert repr(found) == repr(values)
    assert Experiment(**experiment.resolved()) == experiment


def test_a_number_that_would_round_to_zero_is_refused():
    with pytest.raises(ValueError, match="rounds to 0"):
        Experiment(target="ltf:weights=1,1e-400")


def test_the_prior_that_was_typed_is_the_one_that_is_fitted():
    """With all its weight on +1, naive Bayes is that constant, whose risk on OR is 1/8."""
    learner = "sklearn:estimator=BernoulliNB:class_prior=(1e-300,0.999)"
    rows = rows_of(learner=learner, target="or", n=3, m=100, trials=5)
    assert value(rows, "risk", "estimate") == 1 / 8


def test_a_refused_fit_voids_its_point_alone(cli):
    line = f"run --learner {KNN} --target dictator -n 1 -m 10,60 --trials 9 --exact-limit 0"
    rows = cli(f"{line} --format json").rows
    assert row(rows, "risk", m=10)["value"] is None
    assert "n_neighbors" in row(rows, "risk", m=10)["note"]
    assert value(rows, "risk", "estimate", m=60) == 0


def test_the_search_for_m_goes_past_sizes_that_are_refused(cli):
    line = f"samples --learner {KNN} --target dictator -n 1 --delta 0.5 --trials 8 --format json"
    assert 14 <= row(json.loads(cli(line).out)["rows"], "measured")["value"] <= 20
