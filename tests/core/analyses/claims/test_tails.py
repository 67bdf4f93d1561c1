"""Claims about each sample. The constant's mistakes on one bit are Bin(m, ½)."""

import ast
import json
import math
import shlex
from dataclasses import replace

import numpy as np
import pytest
from helpers import row, rows_of
from scipy.stats import binom

import tuiexplore
from tuiexplore import Experiment
from tuiexplore.core.analyses.claims.judging.constant import need_at
from tuiexplore.core.analyses.claims.judging.tails import spread_of
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.analyses.claims.reading.syntax import parse
from tuiexplore.core.analyses.claims.reading.trees import replaced
from tuiexplore.core.analyses.claims.reading.trial_spans import evaluated
from tuiexplore.core.results.numbers import exact
from tuiexplore.core.results.rows import Report, Row

COIN = {"learner": "constant", "target": "dictator", "n": 1}
MISTAKES = np.arange(21)
CHANCES = binom.pmf(MISTAKES, 20, 0.5)


def report_of(**settings):
    return tuiexplore.run(Experiment(**settings))._report


def side(text, report, place=0):
    return Claim.read(text).links[0].formulas[place].number(report, report.points[0])


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        ("P(gap > 0.1)", CHANCES[:8].sum()),
        ("P(gap >= 0.1)", CHANCES[:9].sum()),
        ("P(|gap| < 0.15)", CHANCES[8:13].sum()),
        ("P(0 <= gap <= 0.05)", CHANCES[9:11].sum()),
        ("P(train = risk)", CHANCES[10]),
        ("P(train > E[train] + abs_gap)", CHANCES[12:].sum()),
        ("E[gap^2]", 1 / 80),
        ("E[max(gap, 0)]", CHANCES[:10] @ (0.5 - MISTAKES[:10] / 20)),
        ("E[exp(3 gap)]", math.cosh(3 / 40) ** 20),
    ],
)
def test_a_chance_or_a_mean_is_exact_from_a_law_and_covered_by_trials(formula, truth):
    known = side(formula, report_of(**COIN, m=20, trials=0))
    assert known.method == "exact" and known.value == pytest.approx(truth, rel=1e-11)
    # The nine intervals hold together at 99%.
    drawn = side(formula, replace(report_of(**COIN, m=20, trials=4000, exact_limit=0), level=0.999))
    assert drawn.trials == 4000 and drawn.low <= truth <= drawn.high < truth + 0.05


def test_enumeration_gives_the_law_of_a_learner_that_reads_its_sample():
    settings = {"learner": "erm", "target": "majority", "n": 3, "m": 5, "epsilon": 0.3}
    report = report_of(**settings, trials=0)
    for formula, id in (("P(risk > epsilon)", "failure"), ("E[sqrt(gap^2)]", "abs_gap")):
        assert side(formula, report) == pytest.approx(report.number(report.points[0], id))


@pytest.mark.parametrize("m", [1, 20, 10**5])
def test_a_continuous_law_gives_an_exact_chance_far_into_its_tail(m):
    report = report_of(learner="threshold", m=m, trials=0)
    for low, high in ((0.3 / m, 0.4 / m), (min(100 / m, 0.45), 1)):
        truth = (1 - low) ** m - (high < 1) * (1 - high) ** m
        found = side(f"P({low} < risk <= {high})", report)
        assert found.method == "exact" and found.value == pytest.approx(truth, rel=1e-9)


def test_the_closed_form_of_a_fixed_output_holds_at_a_large_m():
    found = side("P(gap > 0.01)", report_of(**COIN | {"n": 12}, m=10**5, trials=0))
    assert found.value == pytest.approx(binom.cdf(48_999, 10**5, 0.5), rel=1e-9)


@pytest.mark.parametrize(
    "text",
    [
        *("a + b", "a - b", "a*b", "a/(b - 0.5)", "(a - b)^2", "(a - b)^3", "a^b", "(a - b)^-2"),
        *("log(a)", "log2(a)", "sqrt(b)", "exp(-a)", "|a - b|", "h(a)", "kl(a, b)", "klinv(a, b)"),
        *("min(a, b, 0.4)", "max(a, b)", "floor(10a)", "ceil(10a)", "binom(10a + 3, 2)"),
    ],
)
def test_arithmetic_on_trials_agrees_with_that_on_rows_and_its_limits_hold(text):
    rng, names = np.random.default_rng(0), {"a": "risk", "b": "train"}
    tree = parse(text)
    low = rng.uniform(0.01, 0.8, (2, 40))
    high = low + rng.uniform(0, 0.19, (2, 40))
    inside = rng.uniform(low, high)
    claim = Claim.read(text, (("a", "risk"), ("b", "train")))

    def on_trials(lows, highs):
        values = {
            n: (lo, lo if lows is highs else hi)
            for n, lo, hi in zip("ab", lows, highs, strict=True)
        }

        def named(node):
            if not isinstance(node, ast.Constant):
                return None
            values[name := f"_{len(values)}"] = (number := np.array(float(node.value))), number
            return ast.Name(name)

        return evaluated(replaced(tree, named), values)

    found, (least, most) = on_trials(inside, inside)[0], on_trials(low, high)
    assert (least <= found + 1e-12).all() and (found <= most + 1e-12).all()
    where = report_of(**COIN, m=1, trials=0).points[0]
    for trial, value in enumerate(found):
        rows = [
            Row(where, id, exact(x)) for id, x in zip(names.values(), inside[:, trial], strict=True)
        ]
        assert value == pytest.approx(
            claim.formulas[0].span(Report({}, rows), where).value, rel=1e-7
        )


def test_a_risk_on_fresh_points_counts_only_beyond_its_error():
    """The true risk is ½ in every trial, and half of the measured ones are above that."""
    report = report_of(learner="constant", target="majority", n=21, m=2, trials=60, exact_limit=0)
    unsure, clear = side("P(risk > 0.5)", report), side("P(risk > 0.6)", report)
    assert unsure.is_bracket and unsure.span == (0, 1) and clear.value == 0


@pytest.mark.slow
def test_a_claim_on_the_divergence_reads_errors_averaged_over_the_posterior(cli):
    """With privacy 0 the posterior is uniform on two members, whose risks are 0 and ½."""
    report = report_of(learner="gibbs:privacy=0", n=2, m=6, trials=200)
    assert side("P(|risk - 0.25| < 1e-9 + posterior_kl)", report).value == 1
    assert side("P(|risk - 0.25| < 1e-9)", report).value == 0
    done = cli("check 'risk <= train + posterior_kl + delta' --learner gibbs -n 2 -m 6 --delta 0.1")
    assert "averaged over the posterior" in done.out


@pytest.mark.parametrize("right", ["C/sqrt(m)", "sqrt(C/m)", "1/(C sqrt(m))"])
def test_the_least_c_is_the_quantile_of_the_trials_own(right):
    quantile = (0.5 - binom.ppf(0.05, 20, 0.5) / 20) * math.sqrt(20)
    truth = quantile**2 if right.startswith("sqrt") else quantile
    link = Claim.read(f"with probability 1 - delta, gap <= {right}").links[0]

    def need(**settings):
        report = report_of(**COIN, m=20, **settings)
        return need_at(link, report, report.points[0], right[0] != "1", lambda id, n: n)

    assert need(trials=0) == pytest.approx(Span.of(truth), rel=1e-6)
    drawn = need(trials=2000, exact_limit=0)
    assert drawn.low * 0.999 <= truth <= drawn.high * 1.001 < 2 * truth


def check(cli, claim, settings):
    done = cli(f"check {shlex.quote(claim)} {settings}")
    return done.status, " ".join(done.out.split())


def test_a_claim_that_holds_on_average_fails_too_often_and_says_how_often(cli):
    settings = "--learner erm --target majority -n 3 -m 100 --delta 0.01"
    right = "0.25 sqrt(log(|H|/delta)/m)"
    status, said = check(cli, f"risk <= train + {right}", settings)
    assert status == 1 and "with probability 1 - delta" in said
    assert " of 2,000 runs" in said and "against δ = 0.01" in said
    assert check(cli, f"E[risk] <= E[train] + {right}", settings)[0] == 0


def test_a_delta_too_small_for_the_trials_can_refute_and_never_confirm(cli):
    settings = "--learner lmn -n 5 -m 30 --target majority --delta 1e-6 --trials 300"
    status, said = check(cli, "risk <= 1 + delta", settings)
    assert status == 3 and "trials might settle it" in said
    assert check(cli, "risk <= delta", settings)[0] == 1


def test_the_links_of_a_chain_must_also_hold_together():
    """Each side fails with chance 0.058, which δ allows, and one of the two with twice that."""
    experiment = Experiment(**COIN, m=20, delta=0.1, trials=0)
    found = tuiexplore.check("-0.16 <= gap <= 0.16 + 0 delta", experiment)._report.about["check"]
    assert [link.verdict for link in found.links] == ["holds", "holds", "violated"]
    assert found.focus.left.value == pytest.approx(2 * CHANCES[:7].sum())


def test_an_equality_in_a_chain_is_checked_both_ways():
    experiment = Experiment(learner="hermite", n=3, m=30, trials=0)
    assert tuiexplore.check("gap <= 2/(2 sqrt(m)) = 1/sqrt(m)", experiment).verdict == "holds"
    assert tuiexplore.check("gap <= 1/sqrt(m) = 2/sqrt(m)", experiment).verdict == "violated"


@pytest.mark.slow
@pytest.mark.parametrize("right", ["0.3 sqrt(log(1/delta)/m)", "C sqrt(log(1/delta)/m)"])
@pytest.mark.parametrize("command", ["run --claim", "check"])
def test_a_saved_result_shows_its_own_claim_without_its_trials(command, right, cli, tmp_path):
    line = f"{command} 'risk <= train + {right}' --learner lmn -n 5 -m 20,40,80 --target majority"
    line += " --delta 0.1 --trials 300"
    details = "--details" * (command == "check")
    cli(f"{line} -o saved.json")
    cli("show saved.json -o again.json")
    first, again = (json.loads((tmp_path / f).read_text()) for f in ("saved.json", "again.json"))
    assert (
        first["rows"] == again["rows"] and row(first["rows"], "claim_left", m=20)["trials"] == 300
    )
    assert "what 90% of runs need" in cli(f"show saved.json {details}").out
    other = cli("show saved.json --claim 'P(risk > 0.2) <= 1'").out
    assert "a saved result does not hold" in " ".join(other.split())


def test_a_tail_claim_is_drawn_so_that_its_lines_cross_where_it_fails():
    claim = Claim.read("risk <= train + 0.45 sqrt(log(1/delta)/m)")
    report = report_of(learner="erm", target="majority", n=3, m="1..8:all", delta=0.2, trials=0)
    spread, seen = spread_of(claim), set()
    for where in report.points:
        fails = claim.links[0].formulas[0].number(report, where).value > 0.2
        edge, limit = (
            each.number(report, where).value for each in (spread.edge, spread.mean_limit)
        )
        assert (edge > limit) == fails
        seen.add(fails)
    assert seen == {True, False}


@pytest.mark.slow
def test_check_prints_at_most_15_lines_unless_asked_for_details(cli):
    claim = "kl(train, risk) <= ismi <= mi/m <= 0.01 sqrt(log(2 sqrt(m) + n + N + d)/(2m + 1))"
    line = f"check '{claim}' --learner lmn --target majority -n 3 -m 2..5"
    assert len(cli(line).out.splitlines()) <= 15 < len(cli(f"{line} --details").out.splitlines())


@pytest.mark.slow
def test_a_checked_result_shows_its_verdict_and_has_its_counterexample():
    claim = "P(|gap| > epsilon) <= 2 exp(-8 m epsilon^2)"
    result = tuiexplore.check(claim, Experiment(**COIN))
    assert "violated" in repr(result) and "counterexample" in repr(result)
    there = result.counterexample
    (m, epsilon), sizes = (there["m"], there["epsilon"]), np.arange(there["m"] + 1)
    chance = binom.pmf(sizes, m, 0.5) @ (np.abs(sizes / m - 0.5) > epsilon + 1e-12)
    assert chance > 2 * math.exp(-8 * m * epsilon**2)
    assert tuiexplore.check(claim, Experiment(**there)).verdict == "violated"
    assert tuiexplore.check("gap <= 1", Experiment(**COIN, m=3)).counterexample is None


def test_a_users_value_wins_over_a_new_built_in_name():
    @tuiexplore.learner
    def named(x, y, rng):
        values = {"gen": 7, "posterior_kl": 8, "excess_risk": 9, "risk_median": 10}
        return (lambda points: np.ones(len(points))), values

    report = report_of(learner=named, n=2, m=3, trials=40)
    for name, value in (("gen", 7), ("posterior_kl", 8), ("excess_risk", 9), ("risk_median", 10)):
        assert side(name, report).value == value == side(f"E[{name} + 0 train]", report).value
    assert row(rows_of(learner=named, n=2, m=3, trials=40), "risk_median")["value"] == 10


def test_a_mean_over_the_posterior_is_within_one_trial():
    claim = (
        r"\mathbb{E}_{h \sim Q}[risk] \le \mathbb{E}_{h \sim Q}[train] + 0.2 \sqrt{\ln(1/\delta)/m}"
    )
    settings = {"target": "majority", "n": 3, "m": 100, "delta": 0.01, "trials": 300}
    assert tuiexplore.check(claim, Experiment(learner="gibbs", **settings)).verdict == "violated"
    assert tuiexplore.check(claim, Experiment(learner="erm", **settings)).verdict == "inconclusive"


@pytest.mark.slow
def test_a_constant_that_only_rounding_allows_is_none():
    experiment = Experiment(**COIN, m="10..1000", trials=0)
    assert tuiexplore.check("risk <= 1/2 - Omega(1/m)", experiment).verdict == "violated"
