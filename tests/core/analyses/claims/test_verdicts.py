"""The verdict on a claim, and how claims are drawn."""

import json

import numpy as np
import pytest
from helpers import report_at, row, value

from tuiexplore.core.analyses.claims.judging.verdict import Origin, joint_level, judge
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results import intervals
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import estimate, exact, infinite
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.spec import Spec
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.stream import stream

HERE = Where(Spec.read("l"), Spec.read("t"), 4, 100, 0.1, 0.05, 0.2)
ROWS = {
    "gap": estimate(-0.1, -0.3, 0.05, 50),
    "risk": estimate(0.3, 0.2, 0.4, 50),
    "mi": infinite("continuous"),
    "mi.class": exact(2),
    "coefficient_count": exact(5),
    "vc": exact(3),
}
REPORT = Report({"trials": 50}, [Row(HERE, id, number) for id, number in ROWS.items()])


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("risk <= 0.4", "holds"),
        ("risk <= 0.39", "inconclusive"),
        ("risk <= 0.19", "violated"),
        ("risk ≥ 0.41", "violated"),
        ("gap <= 0.29", "inconclusive"),
        ("gap <= sqrt(mi)", "inconclusive"),
        ("sqrt(mi) >= gap", "inconclusive"),
        ("mi >= log(m)", "holds"),
        ("gap - mi <= 0", "inconclusive"),
        ("gap/mi <= 1", "inconclusive"),
        ("risk <= min(mi, 0.5)", "holds"),
        ("mi <= mi/2", "inconclusive"),
        ("exp(-m) <= exp(-2m)", "violated"),
        ("mi <= 1e300", "violated"),
        ("d < 3", "inconclusive"),
        ("d < 3.001", "holds"),
        ("d > 4", "violated"),
        ("0.1 <= risk <= 0.5 < d", "holds"),
        ("0.1 <= risk <= 0.39 < d", "inconclusive"),
        ("d >= risk >= 0.39 >= 1", "violated"),
        ("gap <= cmi", "inconclusive"),
        ("gap <= 1/(m-100)", "inconclusive"),
    ],
)
def test_the_verdict_follows_the_intervals(text, verdict):
    assert judge(Claim.read(text), REPORT, Origin()).verdict == verdict


@pytest.mark.slow
def test_a_claim_that_is_just_true_is_never_called_violated():
    """The threshold learner's risk is 1/(m+1), less a term under 1e-9 here."""
    claims = [Claim.read(text) for text in ("risk <= 1/(m+1)", "risk >= 0.99999/(m+1)")]
    verdicts = set()
    for seed in range(150):
        chosen = Experiment(
            learner="threshold", m=[30, 100, 300], trials=100, seed=seed, exact_limit=0
        )
        *_, run = stream(chosen, InProcess(), {"risk"})
        report = report_at(run, joint_level(claims[0], 3))
        verdicts |= {judge(claim, report, Origin()).verdict for claim in claims}
    assert verdicts == {"inconclusive"}


@pytest.mark.slow
def test_far_tails_allow_for_skewness():
    rng = np.random.default_rng(0)
    spans = [intervals.mean(rng.exponential(0.01, 100), 0.999).span for _ in range(10_000)]
    assert sum(not low <= 0.01 <= high for low, high in spans) <= 20


def test_a_violation_gives_the_factor_the_slopes_and_a_command_that_reproduces_it(cli):
    line = 'check "risk <= 1/(2m)" --learner threshold --target threshold -n 1 -m 10..1e4'
    done = cli(f"{line} --format json")
    result = json.loads(done.out)
    assert (done.status, result["verdict"]) == (1, "violated")
    assert result["check"]["factor"] == [pytest.approx(2 * 10_000 / 10_001)] * 3
    assert value(result["rows"], "slope", at="claim_right:m") == pytest.approx(-1)
    again = cli(result["check"]["reproduce"].removeprefix("tuiexplore "))
    assert again.status == 1 and "m = 10:" in again.out and "Judged at 1 point." in again.out


def test_an_open_claim_names_trials_that_settle_it(cli):
    line = (
        'check "risk <= 1.2/m" --learner threshold --target threshold -n 1 -m 100 --exact-limit 0'
    )
    needed = json.loads(cli(f"{line} --trials 100 --format json").out)["check"]["trials_to_settle"]
    done = cli(f"{line} --trials {10 * needed}")
    assert needed > 100 and done.status == 0 and "only the points tried" in done.out


@pytest.mark.parametrize(
    ("settings", "n", "targets"),
    [
        ({}, (3, 7, 10), "random_ltf majority dictator or and"),
        ({"learner": "hermite"}, (2, 10, 50), "halfspace"),
        ({"learner": "erm:class=ltfs", "target": "or"}, (2, 3, 4), "or"),
        ({"learner": "erm:class=parities", "n": 5}, (5,), "parity dictator"),
        ({"learner": "rectangle"}, (1, 2, 5), "rectangle threshold"),
        ({"target": "ltf:weights=1,2"}, (2,), "ltf"),
    ],
)
def test_unless_given_three_dimensions_and_each_suitable_target_are_tried(settings, n, targets):
    found = Scope.of(Claim.read("gap <= 1"), Experiment(**settings)).grid
    assert (found.n, [t.partition(":")[0] for t in found.target]) == (n, targets.split())


def test_run_draws_a_claim_only_against_its_own_quantity(cli):
    line = 'run --learner lmn -n 3 -m 10,100 --trials 0 --exact-limit 0 --claim "risk <= N/m"'
    assert row(cli(f"{line} --format json").rows, "claim_right", m=10)["value"] == 0.4
    assert "your N/m" in cli(line).out and "your N/m" not in cli(f"{line} --view gap").out


def test_a_chance_that_quadrature_rounds_to_zero_decides_nothing(cli):
    for claim in ("failure >= exp(-m/10)", "failure <= exp(-m/10)"):
        line = f'check "{claim}" --learner hermite -n 3 -m 1000 --epsilon 0.1 --trials 0'
        assert cli(line).status == 3


def test_each_curve_gets_its_own_line_of_a_claim(cli):
    out = cli(
        'run --learner lmn -n 2,3 -m 30,99 --trials 0 --exact-limit 0 --claim "gap <= N/m"'
    ).out
    assert "N/m, n = 2" in out and "N/m, n = 3" in out


def test_an_infinite_right_side_is_called_vacuous_and_confirms_nothing(cli):
    line = 'check "gap <= 0.1 + mi" --learner hermite -m 100 --trials 0 --details'
    done = cli(f"{line} -n 5")
    assert done.status == 3 and "1 vacuous" in done.out and "confirmed" not in done.out
    done = cli(f"{line} -n 1,5")  # At n = 1 the gap and the MI are 0.
    assert done.status == 0 and "1 confirmed, 1 vacuous" in done.out


def test_a_verdict_on_the_prediction_cmi_says_that_it_is_given_the_coins(cli):
    done = cli(
        'check "prediction_cmi <= cmi" --learner gibbs --target dictator -n 2 -m 2 --trials 0'
    )
    assert done.status == 1 and "given the learner's coins" in done.out


def test_a_chain_is_drawn_as_a_proof_whose_steps_multiply_to_the_whole(cli):
    line = "run --learner threshold -m 9 --trials 0 --claim '4/m >= 2/(m+1) >= 1/(m+1)'"
    out = cli(line).out
    assert out.index("×2.00") < out.index("×2.22") and "lost at ‘4/m >= 2/(m+1)’" in out
    assert "\\addplot" in (drawn := cli(f"{line} --format pgfplots").out) or "\\fill" in drawn
    assert "‘2/m <= 1/m’ fails" in cli("run -n 2 -m 9 --trials 0 --claim 'gap <= 2/m <= 1/m'").out


def test_several_claims_are_drawn_and_c_is_fitted(cli):
    line = "run --learner threshold -m 99,999 --trials 0"
    done = cli(f"{line} --claim 'risk <= C/m' --claim '$risk \\ge \\frac{{1}}{{2m}}$' -o r.json")
    out = " ".join(cli("show r.json").out.split())
    assert done.status == 0 and "your C/m at C ≈ 0.999" in out and "your 1/(2*m)" in out
