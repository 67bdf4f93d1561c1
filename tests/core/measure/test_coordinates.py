"""Several distributions, and their parameters and the targets' as axes."""

import csv
import json

import pytest
from helpers import rows_of, value

from tuiexplore import Experiment


@pytest.mark.slow
def test_each_row_names_its_distribution():
    """The constant +1 errs where the dictator is −1."""
    rows = rows_of(learner="constant", distribution="cube:p=0.3,0.8", target="dictator", n=1, m=2)
    assert value(rows, "risk", distribution="cube:p=0.3") == pytest.approx(0.7)
    assert value(rows, "risk", distribution="cube:p=0.8") == pytest.approx(0.2)


def test_each_distribution_goes_with_the_targets_and_the_n_that_suit_it():
    experiment = Experiment(learner="memorize", distribution=["grid", "plane", "cube"], m=5)
    found = {(p.where.distribution.name, p.where.target.name, p.n) for p in experiment.points}
    assert {(law, n) for law, _, n in found} == {
        ("grid", 1),
        ("plane", 2),
        ("cube", 1),
        ("cube", 2),
    }
    assert {target for law, target, _ in found if law == "cube"} == {"random_ltf"}
    assert Experiment(**experiment.resolved()) == experiment
    with pytest.raises(ValueError, match="Targets for gaussian"):
        Experiment(learner="memorize", distribution=["cube", "gaussian"], target="majority")


def test_a_single_distribution_is_still_text_and_new_columns_come_last(cli):
    line = "run --learner constant -n 1 -m 2 --trials 0"
    assert (
        json.loads(cli(f"{line} --format json").out)["experiment"]["distribution"] == "cube:p=0.5"
    )
    header = next(csv.reader(cli(f"{line} --format csv").out.splitlines()))
    assert header[14:] == ["note", "partial", "seed", "command_line", "distribution", "reason"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--learner hermite --target halfspace:bias=0,1 --against bias", "at bias = "),
        ("--distribution cube:p=0.3 --distribution cube:p=0.6", "at p = 0."),
        ("--learner svm --distribution box --distribution gaussian -m 30,40", "gaussian: gap"),
        ("--target random_ptf:degree=1,2 --against degree", "at degree = 1"),
        (
            "--learner lmn:degree=1,2 --target random_ptf:degree=1,2 --against target.degree",
            "lmn:degree=2: gap",
        ),
    ],
)
def test_a_saved_comparison_shows_as_it_was_printed(options, says, cli):
    line = f"run -n 3 -m 30 --trials 9 --exact-limit 0 {options}"
    cli(f"{line} -o r.json")
    assert says in cli(line).out == cli("show r.json").out
