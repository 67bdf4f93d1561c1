"""Reading claims, and the verdict on them."""

import json
import math
import shlex

import numpy as np
import pytest
from helpers import row, value

from tuiexplore.core.analyses.claims.claim import Claim
from tuiexplore.core.analyses.claims.coverage import widened
from tuiexplore.core.analyses.claims.verdict import joint_level, judge
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.numerics import intervals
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


def number(text):
    return Claim.read(text).right.number(REPORT, HERE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sqrt(n/m)/2", 0.1),
        ("-n^2 + 2^-1 + 2**3**0", -13.5),
        ("2n log(m) / (3m)", 8 * math.log(100) / 300),
        ("√(N·ln(e²)/m) × π", math.sqrt(0.1) * math.pi),
        ("min(ε, δ, noise) + max(d, 1e1) − LOG2(8)", 7.05),
        ("exp(-m^2) + Mi.Class (n+1)", 10),
        ("min(mi, 1)", 1),
        ("n²m⁻¹ + √n + n^2 log_2(n) + n^2/2 + 2¹⁰", 0.16 + 2 + 32 + 8 + 1024),
    ],
)
def test_formulas_mean_what_a_mathematician_means(text, expected):
    assert number(text)[:2] == ("exact", pytest.approx(expected))


@pytest.mark.parametrize(
    "text",
    ["gap", "risk - 2 gap", "(risk - 0.25)^2", "sqrt(gap)/risk", "risk^gap", "-max(risk, gap)"],
)
def test_an_interval_holds_every_value_that_its_inputs_allow(text):
    low, high = number(text).span
    for gap in np.linspace(-0.3, 0.05, 15):
        for risk in np.linspace(0.2, 0.4, 9):
            rows = [Row(HERE, "gap", exact(gap)), Row(HERE, "risk", exact(risk))]
            found = Claim.read(text).right.number(Report({}, rows), HERE).value
            assert low - 1e-12 <= found <= high + 1e-12


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("gap <= n/2m", "two ways"),
        ("gap <= n^2m", "two ways"),
        ("gap <= m^-1/2", "two ways"),
        ("gap <= n/--2m", "two ways"),
        ("gap <= 1/n^2 m", "two ways"),
        ("gap <= min(1,000, m)", "two ways"),
        ("gap <= ln(em/d)", "e*m"),
        ("gap <= C/m", "Leave the constant out"),
        ("gap < 1", "Write <="),
        ("gap <= log m", "brackets"),
        ("gap <= 0,5", "decimals take a point"),
        ("gap <= M", "Did you mean m"),
        ("gap <= (n", "Cannot read"),
        ("gap <= n, m", "Cannot read"),
        ("gap <= min(*n)", "Cannot read"),
        ("gap <= min(n)", "two or more"),
        ("|gap| <= 1", "abs(x)"),
        ("gap = 1", "<= or >="),
        ("0 <= gap <= 1", "<= or >="),
        ("gap <= 2^m", "overflows at n"),
        ("gap * 10^400 <= 1", "overflows"),
        ("gap <= 1e999", "too large"),
        ("gap <= " + "-" * 500 + "1", "400 characters"),
        ("n/m", "claims nothing"),
    ],
)
def test_a_bad_claim_is_refused_before_any_work(text, says, cli):
    done = cli(f"check {shlex.quote(text)} --trials 1e5")
    assert done.status == 2 and says in done.err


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
        ("gap <= cmi", "inconclusive"),
        ("gap <= 1/(m-100)", "inconclusive"),
    ],
)
def test_the_verdict_follows_the_intervals(text, verdict):
    assert judge(Claim.read(text), REPORT).verdict == verdict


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
        report = run.at_level(joint_level(claims[0], 3)).report()
        verdicts |= {judge(claim, report).verdict for claim in claims}
    assert verdicts == {"inconclusive"}


def test_far_tails_allow_for_skewness():
    rng = np.random.default_rng(0)
    spans = [intervals.mean(rng.exponential(0.01, 100), 0.999).span for _ in range(10_000)]
    assert sum(not low <= 0.01 <= high for low, high in spans) <= 20


def test_a_violation_gives_the_factor_the_slopes_and_a_command_that_reproduces_it(cli):
    done = cli('check "risk <= 1/(2m)" --learner threshold --target threshold -n 1 --format json')
    result = json.loads(done.out)
    assert (done.status, result["verdict"]) == (1, "violated")
    assert result["check"]["factor"] == [pytest.approx(2 * 10_000 / 10_001)] * 3
    assert value(result["rows"], "slope", at="claim_right:m") == pytest.approx(-1)
    again = cli(result["check"]["reproduce"].removeprefix("tuiexplore "))
    assert again.status == 1 and "m = 10000" in again.out and "1 refuted" in again.out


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
    found = widened(**settings)
    assert (found.n, [t.partition(":")[0] for t in found.target]) == (n, targets.split())


def test_run_draws_a_claim_only_against_its_own_quantity(cli):
    line = 'run --learner lmn -n 3 -m 10,100 --trials 0 --exact-limit 0 --claim "risk <= N/m"'
    assert row(cli(f"{line} --format json").rows, "claim_right", m=10)["value"] == 0.4
    assert "your N/m" in cli(line).out and "your N/m" not in cli(f"{line} --view gap").out


def test_a_chance_that_quadrature_rounds_to_zero_decides_nothing(cli):
    for claim in ("failure >= exp(-m/10)", "failure <= exp(-m/10)"):
        line = f'check "{claim}" --learner hermite -n 3 -m 1000 --trials 0 --workers 1'
        assert cli(line).status == 3


def test_each_curve_gets_its_own_line_of_a_claim(cli):
    out = cli(
        'run --learner lmn -n 2,3 -m 30,99 --trials 0 --exact-limit 0 --claim "gap <= N/m"'
    ).out
    assert "N/m, n = 2" in out and "N/m, n = 3" in out


def test_an_infinite_right_side_is_called_vacuous_and_confirms_nothing(cli):
    line = 'check "gap <= 0.1 + mi" --learner hermite -m 100 --trials 0'
    done = cli(f"{line} -n 5")
    assert done.status == 3 and "1 vacuous" in done.out and "confirmed" not in done.out
    done = cli(f"{line} -n 1,5")  # At n = 1 the gap and the MI are 0.
    assert done.status == 0 and "1 confirmed, 1 vacuous" in done.out


def test_a_verdict_on_the_prediction_cmi_says_that_it_is_given_the_coins(cli):
    done = cli(
        'check "prediction_cmi <= cmi" --learner gibbs --target dictator -n 2 -m 2 --trials 0'
    )
    assert done.status == 1 and "given the learner's coins" in done.out
