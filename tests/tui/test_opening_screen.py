"""The screen that the explorer opens on, and the keys and sliders for n, m, ε and δ."""

import math

import pytest
from helpers import explorer, finished, piloted, screen_text

from tuiexplore.tui.widgets.form import FormLine

SMALL, WIDE = (80, 24), (140, 40)
# A threshold on a line fails with chance (1 − ε)^m, and its risk's quantile is 1 − δ^(1/m).
THRESHOLD = {"learner": "threshold", "m": "5..60:all", "trials": 0}


def series(app, id):
    return next(each for each in app.main.board.page.chart.series if each.id == id)


@piloted
async def test_epsilon_moves_the_line_and_delta_moves_the_band():
    app = explorer("risk", **THRESHOLD)
    async with app.run_test(size=SMALL) as pilot:
        for keys, epsilon, delta in (("", 0.1, 0.05), ("E", 0.2, 0.05), ("dd", 0.2, 0.01)):
            await pilot.press(*keys)
            await finished(pilot)
            enough = math.ceil(math.log(delta) / math.log(1 - epsilon))
            said = f"With {enough} examples, all but δ = {delta:.0%} of runs err on at most"
            assert f"{said} ε = {epsilon:.0%}." in screen_text(app)
            assert {number.value for _, number in series(app, "epsilon").points} == {epsilon}
            assert series(app, "risk_quantile").band[-1][1] == pytest.approx(1 - delta ** (1 / 60))
            assert f"ε {epsilon}  δ {delta}" in screen_text(app) and "░" in screen_text(app)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "has_tables"), [(SMALL, False), (WIDE, True)])
@piloted
async def test_risk_and_information_are_on_one_screen(size, has_tables):
    app = explorer("risk", learner="lmn", target="majority", n=3, m="1..4:all", trials=0)
    async with app.run_test(size=size) as pilot:
        await finished(pilot)
        text = screen_text(app)
        assert "With 4 examples lmn errs on 24.1% of new points. The bound allows 81.3%." in text
        assert all(part in text for part in ("of its sample", "4.50", "m, training examples"))
        assert ("entropy of each coefficient" in text and "maximum entropy" in text) == has_tables
        await pilot.press("9")
        assert app.session.state.display.proof == "risk.mi.massey"


@piloted
async def test_the_table_lists_what_is_drawn_and_z_unfolds_the_rest():
    app = explorer("gap", learner="lmn", target="majority", n=3, m="1..4:all", trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        (table,) = app.main.board.scene.shown.tables
        assert [line.key for line in table.lines] == ["=", "A", "B", "C"]
        assert "binomial entropies" not in screen_text(app) and "more rows (z)" in screen_text(app)
        await pilot.press("z")
        assert "binomial entropies" in screen_text(app)


@pytest.mark.slow
@piloted
async def test_m_moves_along_the_sweep_and_an_idle_setting_says_so():
    app = explorer("gap", learner="hermite", m="10..1000", trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        await pilot.press("M", "M", "m")
        assert app.session.state.point.m == 200
        await pilot.press("d")
        await finished(pilot)
        assert "δ = 0.02 changes nothing here" in screen_text(app)
        await pilot.press("4", "d")
        await finished(pilot)
        assert "changes nothing" not in screen_text(app)


@piloted
async def test_a_learner_that_reads_epsilon_is_not_said_to_ignore_it():
    app = explorer("gap", learner="lmn:degree=auto", target="majority", n=3, m="2,3", trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        await pilot.press("E")
        await finished(pilot)
        assert "changes nothing" not in screen_text(app)


@pytest.mark.slow
@piloted
async def test_sliders_take_clicks_and_drags_and_the_arrow_opens_its_list():
    app = explorer("risk", **THRESHOLD | {"m": "10..1000"})
    async with app.run_test(size=WIDE) as pilot:
        await finished(pilot)
        gauges = {line.row.label: line.gauge for line in app.main.query(FormLine)}
        await pilot.click(gauges["ε"], offset=(3, 0))
        assert app.session.state.experiment.epsilon == (0.01,)
        await pilot.mouse_down(gauges["m"], offset=(6, 0))
        await pilot.hover(gauges["m"], offset=(5, 0))
        assert max(app.session.state.experiment.m) == 1000
        await pilot.mouse_up(gauges["m"], offset=(5, 0))
        assert app.session.state.experiment.m == (10, 20, 50, 100, 200, 500)
        await pilot.click(gauges["Learner"], offset=(0, 0))
        assert "perceptron" in screen_text(app) or "rectangle" in screen_text(app)


def test_several_curves_are_compared(cli):
    options = "--target majority -n 3 -m 3,4 --trials 0 --view risk"
    out = " ".join(cli(f"run --learner constant --learner lmn {options}").out.split())
    assert "At m = 4, lmn errs least: on 24.1% of new points, against 50% for constant." in out


def test_run_prints_the_rest_only_with_details(cli):
    line = "run --learner lmn --target majority -n 3 -m 3,4 --trials 0"
    plain, whole = cli(line).out, cli(f"{line} --details").out
    for part in ("No value:", "binomial entropies", "training error  "):
        assert part in whole and part not in plain
    assert "0.8541" in plain and "--details adds" in plain
