import math

import pytest
from helpers import rows_of

import tuiexplore
from tuiexplore import Experiment, check, evaluate
from tuiexplore.core.results.reasons import REASONS


@pytest.mark.slow
def test_check_gives_the_verdict_and_the_result_of_the_command(cli):
    experiment = Experiment(learner="hermite", m=100, trials=0)
    result = check("gap <= n/(4m)", experiment)
    assert (result.verdict, check("gap <= n/m", experiment).verdict) == ("violated", "holds")
    assert {row["n"] for row in result.rows} > {2, 10, 50, None}
    result.save("r.json")
    line = 'check "gap <= n/(4m)" --learner hermite -m 100 --trials 0'
    assert cli("show r.json").out == cli(line).out
    assert tuiexplore.load("r.json").verdict == "violated"
    assert tuiexplore.run(experiment).verdict is None


@pytest.mark.parametrize(
    ("id", "numbers", "expected"),
    [
        ("gap.mi", {"mi": 2, "m": 100}, 0.1),
        ("gap.mi", {"mi": math.inf, "m": 100}, math.inf),
        (
            "gap.mi.massey",
            {"N": 11, "m": 100},
            math.sqrt(11 * math.log(2 * math.pi * math.e * 301 / 12) / 400),
        ),
        ("mi.binomial", {"spectrum": [0, 1], "m": 1}, math.log(2)),
        ("risk.mi", {"mi": 5, "train": 0, "m": 10}, 1 - math.exp(-0.5)),
        (
            "risk_quantile.occam",
            {"log_class_size": 3, "m": 10, "delta": 0.5},
            (3 + math.log(2)) / 10,
        ),
    ],
)
def test_evaluate_gives_one_bound(id, numbers, expected):
    assert evaluate(id, **numbers) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("id", "numbers", "says"),
    [
        ("gap.im", {}, "Did you mean gap.mi"),
        ("gap.mi", {"m": 100}, "needs mi"),
        ("gap.mi.massey", {"m": 100}, "needs counts"),
        ("gap.mi", {"mi": -1, "m": 100}, "mi must be"),
        ("gap.mi", {"mi": 1, "m": 0.5}, "m must be"),
        ("gap.mi", {"mi": 1, "m": 9, "im": 2}, "Did you mean mi"),
        ("ismi.hermite", {"n": 3, "m": 1}, "needs m ≥ 2"),
    ],
)
def test_evaluate_names_what_is_wrong(id, numbers, says):
    with pytest.raises(ValueError, match=says):
        evaluate(id, **numbers)


@pytest.mark.parametrize("learner", ["chow", "hermite", "rectangle", "gibbs"])
def test_every_row_without_a_value_has_a_reason(learner):
    rows = rows_of(learner=learner, m="1,30,100", trials=3, exact_limit=99)
    assert {row["reason"] for row in rows if row["value"] is None} <= REASONS.keys() - {"other"}
