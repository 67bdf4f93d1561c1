import numpy as np
import pytest

from tuiexplore import Experiment


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1e4", (10_000,)),
        (1e3, (1000,)),
        (" 50, 10,20 ,10", (10, 20, 50)),
        ("10..1e3", (10, 20, 50, 100, 200, 500, 1000)),
        ("3..15", (3, 5, 10, 15)),
        ("10..1e4:4", (10, 100, 1000, 10_000)),
        ("1..3:50", (1, 2, 3)),
        ("1,7..7", (1, 7)),
        (range(2, 5), (2, 3, 4)),
        (np.array([8, 4]), (4, 8)),
    ],
)
def test_numbers_lists_and_ranges(typed, values):
    assert Experiment(m=typed).m == values


def test_a_range_of_fractions_takes_round_steps():
    assert Experiment(epsilon="0.01..0.3").epsilon == (0.01, 0.02, 0.05, 0.1, 0.2, 0.3)


def test_specs_ignore_case_and_spell_out_every_parameter():
    experiment = Experiment(learner="LMN:Degree=2,1", target=["Random-LTF", "ltf:weights=3,2.5,1"])
    assert experiment.learner == ("lmn:degree=1", "lmn:degree=2")
    assert experiment.target == ("random_ltf", "ltf:weights=3,2.5,1:bias=0")
    assert experiment.n == (3,)
    assert Experiment(**experiment.resolved()) == experiment


def test_defaults_suit_the_first_learner():
    experiment = Experiment(learner="hermite")
    assert (experiment.distribution, experiment.n) == ("gaussian", (10,))
    assert experiment.target[0].startswith("halfspace")


def test_targets_of_different_lengths_each_keep_their_own_n():
    points = Experiment(target=["ltf:weights=1,2", "ltf:weights=1,2,4"], m=5).points
    assert [point.n for point in points] == [2, 3]


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"m": "1e9,2e9"}, "'2e9'"),
        ({"m": "2.5"}, "whole number"),
        ({"m": "1e999999999"}, "whole number"),
        ({"m": True}, "whole number"),
        ({"m": []}, "whole number"),
        ({"m": "100..10"}, "LOW ≤ HIGH"),
        ({"m": "1..1e9:1e6"}, "count"),
        ({"m": range(1, 10**9)}, "more than 1000"),
        ({"noise": "0..0.4"}, "use a list"),
        ({"delta": 0}, "above 0"),
        ({"epsilon": "inf"}, "epsilon"),
        ({"alpha": 1}, "above 1"),
        ({"seed": -1}, "seed"),
        ({"trials": "1,2"}, "trials"),
        ({"learner": 5}, "text"),
        ({"learner": []}, "at least one"),
        ({"learner": "lmn:2"}, "key=value"),
        ({"learner": "lmn:degre=2"}, "Did you mean degree"),
        ({"learner": "lmn:degree=-1"}, "'-1'"),
        ({"learner": "lmn:degree=1:degree=2"}, "twice"),
        ({"learner": "constant:degree=2"}, "no parameters"),
        ({"learner": ["chow", "hermite"]}, "hermite needs the distribution gaussian"),
        ({"learner": "hermite", "target": "majority"}, "halfspace"),
        ({"target": "ltf"}, "ltf:weights=3,2,1"),
        ({"target": "ltf:weights=1,nan"}, "nan"),
        ({"target": "ltf:weights=1,2", "n": 3}, "n cannot be 3"),
        ({"learner": "lmn:degree=500000", "n": 10**6}, "coefficients"),
        ({"n": 5000}, "coefficients"),
        ({"n": 200, "m": 1e9}, "MB"),
        ({"learner": "hermite", "m": 1e9}, "trials to 0"),
        ({"m": "1..1e6:200", "n": "1,2,3,4,5,6,7"}, "grid"),
        ({"trials": 1e7}, "in all"),
    ],
    ids=str,
)
def test_bad_input_names_the_value_or_the_remedy(settings, says):
    with pytest.raises(ValueError) as refusal:
        Experiment(**settings)
    assert says in str(refusal.value)
    assert refusal.value.setting
