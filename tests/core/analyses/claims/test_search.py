"""The search for a counterexample."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from helpers import compute

import tuiexplore
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.engine.claim_check import Check
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler

THRESHOLD = "--learner threshold --target threshold --noise 0 --trials 0"


def checked(cli, line):
    done = cli(f"check {line} --format json")
    assert done.status in (0, 1, 3), done.err
    return json.loads(done.out)["check"]


def smallest(found):
    return found["points"][found["smallest"]]["point"]


@pytest.mark.slow
def test_a_counterexample_off_the_grid_is_the_smallest_and_its_command_repeats_it(cli):
    """The quantile is 1 − δ^(1/m), or 1/2 if that is less."""
    found = checked(cli, f"'risk <= 0.2' {THRESHOLD}")
    assert smallest(found)["m"] == 1
    found = checked(cli, f"'risk_quantile <= sqrt(log(1/delta))*2/m' {THRESHOLD}")
    m, delta = smallest(found)["m"], smallest(found)["delta"]
    assert min(1 - delta ** (1 / m), 0.5) > 2 * np.sqrt(-np.log(delta)) / m and m <= 15
    again = cli(found["reproduce"].removeprefix("tuiexplore "))
    assert again.status == 1 and "Judged at 1 point." in again.out
    assert again.out.startswith("risk_quantile <= sqrt(log(1/delta))*2/m: violated.\nThe smallest")


def test_given_settings_stay_and_the_recorded_command_repeats_the_search(cli):
    line = f"check 'risk_quantile <= 3/m' {THRESHOLD} --delta 0.05 --format json"
    first = json.loads(cli(line).out)
    assert first["verdict"] == "holds" and {r["delta"] for r in first["rows"]} == {0.05}
    again = cli(first["command_line"].removeprefix("tuiexplore ") + " --format json")
    assert json.loads(again.out) == first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "verdict", "constant", "powers"),
    [
        ("risk <= C/m", "holds", 1, {}),
        ("risk >= C/m", "holds", 0.375, {}),
        ("risk <= 1 - exp(-C^2/m)", "holds", 1, {}),
        ("risk <= C/m^1.25", "violated", None, {"m": 0.25}),
        ("risk >= C/sqrt(m)", "violated", None, {"m": 0.5}),
        ("risk <= C/(m*log(m+1))", "inconclusive", None, {}),
        ("risk_quantile <= C log(1/δ)/m", "holds", 1, {}),
        ("risk_quantile <= C/m", "inconclusive", None, {}),
        ("risk_quantile <= C δ^0.5 log(1/δ)/m", "violated", None, {"1/δ": 0.5}),
    ],
)
def test_c_settles_or_its_power_is_named(claim, verdict, constant, powers, cli):
    """The risk is (1 − 2^−(m+1))/(m+1)."""
    found = checked(cli, f"'{claim}' {THRESHOLD}")
    named = {name: power[0] for name, power in found["constant"]["powers"].items()}
    assert (found["verdict"], named) == (verdict, pytest.approx(powers, abs=0.01))
    if constant:
        assert found["constant"]["needed"][0] == pytest.approx(constant, rel=1e-3)


def test_growth_that_ends_once_m_passes_a_given_n_is_no_violation(cli):
    line = "'gap <= C n/m' --learner hermite --target halfspace --noise 0 --trials 0"
    assert checked(cli, f"{line} -n 1e5 -m 10,100,1000,1e4")["verdict"] == "inconclusive"


def test_growth_in_the_noise_at_a_given_m_is_no_violation(cli):
    line = "'gap <= C/sqrt(m)' --learner hermite --target halfspace -n 2 -m 1e9 --trials 0"
    assert checked(cli, f"{line} --noise 0,0.4,0.49,0.499")["verdict"] == "inconclusive"


def test_no_c_mends_a_claim_against_an_exact_zero(cli):
    assert checked(cli, f"'train >= C/m' {THRESHOLD}")["verdict"] == "violated"


@pytest.mark.slow
def test_noise_that_cannot_be_computed_is_not_said_to_be_covered(cli):
    line = "check 'risk <= 1/m' --learner threshold --target threshold --trials 0"
    assert "Nothing could be compared with label noise" in cli(f"{line} --details").out
    assert cli(f"{line} --agnostic").status == 3


def test_a_search_that_ends_at_what_can_be_computed_says_so(cli):
    line = "check 'total_influence <= 4' --learner erm --target majority -m 1 --noise 0 --trials 0"
    assert "as far out in n as could be computed" in " ".join(cli(line).out.split())


def test_a_parameter_is_searched_only_if_the_claim_reads_it_and_the_user_left_it_out():
    def free(claim, learner):
        scope = Scope.of(Claim.read(claim), Experiment(learner=learner, n=3, m=4))
        return [axis.name for axis in scope.axes if axis.free]

    assert free("gap <= privacy/4", "gibbs") == free("gap <= gap.privacy", "gibbs") == ["privacy"]
    assert free("gap <= privacy/4", "gibbs:privacy=1") == free("gap <= 0.1", "gibbs") == []
    assert free("failure <= noise + N", "lmn") == ["epsilon", "noise", "degree"]
    assert free("risk <= 1", "lmn:degree=auto") == ["epsilon"]


def test_noise_is_left_out_of_the_verdict_unless_agnostic_but_is_remarked_on(cli):
    line = "check 'train <= 0' --learner erm --target dictator -n 2 -m 4 --trials 0"
    done = cli(line)
    assert done.status == 0 and "With label noise it seems to fail" in done.out
    assert cli(f"{line} --agnostic").status == 1
    assert cli(f"{line} --agnostic --noise 0").status == 0


@pytest.mark.slow
def test_the_worst_function_on_three_bits_is_the_one_that_brute_force_finds(cli):
    settings = {"learner": "lmn", "n": 3, "m": 2, "trials": 0, "noise": 0}
    tables = [f"signs:values={''.join(signs)}" for signs in itertools.product("+-", repeat=8)]
    scope = Scope.of(Claim.read("risk <= 0"), Experiment(**settings, target=tables))
    worst = max(point.left[0] for point in judged(scope, Scheduler(InProcess())).points)
    result = tuiexplore.check(f"risk <= {worst - 1e-6}", Experiment(**settings), worst="any")
    assert result.verdict == "violated"


@pytest.mark.slow
def test_the_worst_threshold_function_is_named_by_a_spec_that_repeats_it(cli):
    found = checked(cli, "'risk <= 0.08' --learner lmn -n 5 -m 1e5 --worst ltf --trials 100")
    assert smallest(found)["target"].startswith("ltf:weights=")
    again = checked(cli, found["reproduce"].removeprefix("tuiexplore check "))
    assert again["points"][0]["left"][0] == found["points"][found["smallest"]]["left"][0]


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ("--worst ltf --target or", "Keep one"),
        ("--worst ltf --learner hermite", "on the cube"),
        ("--worst any -n 13", "up to n = 12"),
        ("--worst all", "ltf, any"),
    ],
)
def test_a_family_that_cannot_be_searched_is_refused(given, says, cli):
    done = cli(f"check 'gap <= 1' {given}")
    assert done.status == 2 and says in done.err


@pytest.mark.slow
def test_a_users_learner_may_fail_where_only_the_search_sends_it(cli):
    Path("mine.py").write_text(
        "import tuiexplore\n@tuiexplore.learner\n"
        "def fifth(x, y, rng):\n    label = y[4]\n    return lambda x: label + 0 * x[:, 0]\n"
    )
    line = "check 'gap <= 2/sqrt(m)' --plugin mine.py -n 2 --target dictator --noise 0 --trials 40"
    done = cli(line)
    assert done.status == 0 and "after a search of m" in done.out


def judged(scope, scheduler):
    check = Check(scope, scheduler)
    for tasks in check.batches():
        compute(scheduler, tasks)
    return check.report().about["check"]


# Each with the logarithm in it, if it has one.
TRUE_BOUNDS = [
    ("hermite", "halfspace", "gap.ismi.hermite", None),
    ("hermite", "halfspace", "risk_quantile.hermite", "1/δ"),
    ("rectangle", "rectangle", "risk.leave_one_out", None),
    ("rectangle", "rectangle", "risk_quantile.stable_compression", "1/δ"),
    ("threshold", "threshold", "risk_quantile.compression", "m/δ"),
    ("lmn", "parity", "gap.mi.massey", "m"),
    ("lmn", "majority", "mi.massey", "m"),
    ("lmn", "majority", "risk.lmn", None),
    ("erm", "parity", "gap.mi.class", "n"),
    ("erm:class=parities", "parity", "risk_quantile.occam", "1/δ"),
    ("erm", "parity", "gap_quantile.vc", "m/δ"),
    ("gibbs", "parity", "gap.privacy", None),
]
# docs/methods/audit.md counts these.
MISSED = {("risk_quantile.stable_compression", "δ")}


@pytest.mark.slow
@pytest.mark.parametrize(("learner", "target", "id", "logged"), TRUE_BOUNDS)
def test_planted_errors_are_caught_and_no_true_bound_is_called_violated(
    learner, target, id, logged
):
    experiment = Experiment(learner=learner, target=target, noise=0, trials=400, exact_limit=500)
    scheduler = Scheduler(InProcess())

    def verdict(bound):
        claim = Claim.read(f"{id.partition('.')[0]} <= {bound}")
        return judged(Scope.of(claim, experiment), scheduler).verdict

    errors = {"constant": f"{id}/3", "m": f"{id}/m^0.25"}
    if learner != "threshold":
        errors["n"] = f"{id}/n^0.5"
    if "quantile" in id:
        errors["δ"] = f"{id}*δ^0.25"
    if logged:
        errors["logarithm"] = f"{id}/log(e*{logged})"
    assert verdict(id) == "holds" and verdict(f"C*{id}") != "violated"
    missed = {(id, kind) for kind, bound in errors.items() if verdict(bound) != "violated"}
    assert missed == {each for each in MISSED if each[0] == id}
