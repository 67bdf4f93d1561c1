"""The steps of a proof: as rows, in words, as bars and in exports."""

import json
import math
import re

import pytest
from pytest import approx

from tuiexplore.core.analyses.proof_steps import contenders, steps_of
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.proofs import proof_of
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import bracket, estimate, exact
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.render.terminal.waterfall import bars
from tuiexplore.views.table import Stretch

HERE = Where(n=3, m=4)
REAL = "--learner lmn --target majority -n 7 --trials 600"


def steps(numbers, id="gap.mi.massey"):
    return steps_of(Report({}, [Row(HERE, *each) for each in numbers.items()]), HERE, id)


def rows(cli, line, id):
    return [r for r in json.loads(cli(f"run {line} --format json").out)["rows"] if r["id"] == id]


def test_every_proof_ends_at_its_bound_and_names_only_rows():
    for id in BOUNDS:
        ids = [link.id for link in proof_of(id)]
        assert ids[-1] == id and {*ids} <= {*BOUNDS} and len({*ids}) == len(ids)


def test_steps_merge_around_a_row_without_a_value():
    first, second = steps({"gap": exact(-0.1), "gap.mi": exact(0.4), "gap.mi.massey": exact(0.6)})
    assert (str(first.ratio), len(first.links), first.factor) == ("gap.mi/gap", 3, exact(4))
    assert (len(second.links), second.factor.value) == (4, approx(1.5))


def test_no_step_is_called_the_worst_while_another_may_lose_more():
    def found(middle):
        return steps({"gap": exact(0.1), "gap.mi": middle, "gap.mi.massey": exact(0.9)})

    assert len(contenders(found(bracket(0.25, 0.5, 9)))) == 2
    (worst,) = contenders(found(bracket(0.31, 0.5, 9)))
    assert worst.factor.is_bracket and worst.span == approx((3.1, 5))


def test_a_gap_that_may_be_zero_still_gives_a_least_factor():
    (step,) = steps({"gap": estimate(0.001, -0.008, 0.01, 9), "gap.mi.massey": exact(0.5)})
    assert step.span == (50, math.inf) and "at least 50" in step.factor.note


def test_exact_steps_multiply_to_the_whole_factor(cli):
    line = "--learner lmn --target majority -n 3 -m 6 --trials 0"
    (gap,), (bound,) = (rows(cli, line, id) for id in ("gap", "gap.mi.massey"))
    found = rows(cli, line, "step")
    assert len(found) == 7 and {row["method"] for row in found} == {"exact"}
    assert math.prod(row["value"] for row in found) == approx(bound["value"] / gap["value"])
    assert rows(cli, line, "worst_step")[0]["value"] == max(row["value"] for row in found)


def test_another_proof_can_be_asked_for(cli):
    line = "--learner erm --target majority -n 4 -m 30 --trials 200 --proof gap.vc"
    assert [row["at"] for row in rows(cli, line, "step")] == [
        "gap.rademacher/gap",
        "gap.vc/gap.rademacher",
    ]
    assert "Massart's and Sauer's lemmas" in cli(f"run {line}").out
    assert "gap.vc" in cli("run --proof gap.vd").err


def test_the_gap_view_names_the_worst_step_and_a_tighter_bound(cli):
    out = " ".join(cli(f"run {REAL} -m 300 --details").out.split())
    assert (
        "The proof's first step loses most (--view proof shows it)." in out and "is tighter" in out
    )
    assert out.count("No value:") <= 6 and "meant for other kinds of learner" in out


def test_bars_are_solid_only_where_the_step_is_certain():
    first, second = Stretch("", (1, 1), (4, 8)), Stretch("", (4, 8), (16, 16))
    assert bars([first, second], 8) == {first: "████▒▒  ", second: "    ▒▒██"}


@pytest.mark.slow
@pytest.mark.parametrize("format", ["table", "latex", "pgfplots"])
def test_a_bracket_is_written_by_its_ends_and_never_by_its_midpoint(cli, format):
    line = f"{REAL} -m 50,100 --unit nats --show mi"
    mi = rows(cli, line, "mi")[1]
    assert mi["reason"] == "bracket" and mi["value"] == approx((mi["low"] + mi["high"]) / 2)
    out = cli(f"run {line} --format {format}").out
    assert not re.search(rf"(?<![\d.])({mi['value']:.8g}|{mi['value']:.0f} ±)", out)
    if format == "pgfplots":
        assert f"(100,{mi['low']:.8g})" in out and f"(100,{mi['high']:.8g})" in out
    else:
        assert f"to {math.ceil(mi['high'])}" in out


@pytest.mark.slow
def test_the_waterfall_is_exported(cli, tmp_path):
    line = f"run {REAL} -m 50,100 --view proof"
    assert cli(f"{line} --format pgfplots").out.count("rectangle") == 14
    assert "Pinsker" in cli(f"{line} --format latex").out
    cli(f"{line} -o {tmp_path / 'proof.svg'}")
    assert "maximum entropy" in (tmp_path / "proof.svg").read_text()


def test_a_check_does_not_promise_that_trials_will_close_a_bracket(cli):
    out = " ".join(cli(f'check "mi <= 20" {REAL} -m 100').out.split())
    assert "inconclusive" in out and "A bracket is too wide" in out and "±" not in out


def test_without_the_truth_no_step_is_called_the_worst(cli):
    out = " ".join(cli("run -m 100 --trials 0 --view proof").out.split())
    assert "first steps are unknown" in out and "Most" not in out
    assert rows(cli, "-m 100 --trials 0", "worst_step") == []


def test_a_whole_cap_is_not_named_after_its_last_step():
    assert proof_of("abs_gap.mi.massey")[-1].words == "the cap: Massey's cap"


def test_a_bound_on_the_risk_has_its_steps_too(cli):
    """Each row of the proof is at most the next, and their factors multiply to the whole."""
    options = "--learner lmn --target majority -n 3 -m 6 --trials 0 --proof risk.mi.massey"
    factors = [row["value"] for row in rows(cli, options, "step")]
    (bound,), (risk,) = (rows(cli, options, id) for id in ("risk.mi.massey", "risk"))
    assert len(factors) == 6 and min(factors) >= 1
    assert math.prod(factors) == pytest.approx(bound["value"] / risk["value"])
