"""The real app."""

import re

import pytest
from helpers import explorer, finished, of_the_gap, piloted, rows_of, screen_text, until, workers

from tuiexplore.engine.pools import Processes
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.changes import Change

SMALL, WIDE = (80, 24), (140, 40)


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, WIDE])
@piloted
async def test_it_opens_computing_with_three_bounds_drawn(size):
    async with explorer(trials=200, m="10..200").run_test(size=size) as pilot:
        await finished(pilot)
        text = screen_text(pilot.app)
        for part in ("at m = 100", "● gap, measured", "A information bound", "0.4082"):
            assert part in text
        for part in ("B conditional", "C VC dim", "(Tan's Theorem 14) is ≈", "200 runs at each"):
            assert part in text
        for part in ("chow learns a random", "true error minus", "u distribution", "more rows (z)"):
            assert part in text


@pytest.mark.slow
@piloted
async def test_changing_n_during_a_run_shows_no_stale_point():
    app = explorer(pool=Processes(2), learner="lmn", n=12, m="10,100,1000", trials=50_000)
    async with app.run_test(size=SMALL) as pilot:
        session, board = app.session, app.main.board
        await until(pilot, lambda: session.progress and session.progress.trials)
        assert not session.progress.finished
        await pilot.press(
            "n", "n", "f", *["down"] * 6, "5", "enter", *["down"] * 5, *"900", "enter"
        )

        def done_without_stale_rows():
            assert not session.report or {r.where.n for r in session.report.rows} == {5}
            return session.progress and session.progress.finished

        await until(pilot, done_without_stale_rows)
        expected = rows_of(learner="lmn", n=5, m="10,100,1000", trials=900, exact_limit=2000)
        assert of_the_gap(row.flat() for row in session.report.rows) == of_the_gap(expected)
        gaps = [r["value"] for r in expected if (r["id"], r["method"]) == ("gap", "estimate")]
        assert [number.value for _, number in board.page.chart.series[0].points] == gaps


@pytest.mark.slow
@piloted
async def test_quitting_during_a_run_leaves_no_process():
    app = explorer(pool=Processes(2), trials=10**6)
    async with app.run_test(size=SMALL) as pilot:
        await until(pilot, lambda: app.session.progress and app.session.progress.trials)
        started = workers()
        await pilot.press("q")
    assert len(started) == 2 and not any(worker.is_running() for worker in started)


@pytest.mark.slow
@piloted
async def test_a_bad_value_marks_its_field_and_keeps_the_result():
    app = explorer(n=4, trials=50, exact_limit=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        report = app.session.report
        await pilot.press("tab", "tab", "tab", *"gaussian", "enter")
        assert "Distribution✗" in screen_text(app) and "needs the distribution" in screen_text(app)
        await pilot.press("tab", "tab", "tab", *"[/]", "enter")
        assert "n✗" in screen_text(app) and "'[/]'" in screen_text(app)
        await pilot.press("escape")
        assert app.session.report is report and "✗" not in screen_text(app)


@piloted
async def test_choosing_a_learner_moves_the_problem_and_says_so():
    app = explorer(distribution="cube", target="majority", m="100,200", trials=50)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("f", *"hermite", "enter", "escape")
        await until(pilot, lambda: "Moved Distribution to gaussian" in screen_text(app))
        await finished(pilot)
        await pilot.press("z")
        assert "∞, as the output is continuous" in screen_text(app)
        await pilot.press("u", "home", "enter")
        assert app.session.state.experiment.distribution.startswith("cube")


@pytest.mark.slow
@piloted
async def test_stop_keeps_the_rows_and_resume_finishes_them():
    app = explorer(learner="hermite", m="100,200", trials=200, exact_limit=0)
    app.session.stopped = True
    async with app.run_test(size=SMALL) as pilot:
        await until(pilot, lambda: "stopped" in screen_text(app))
        assert app.session.report.partial
        await pilot.press("s")
        await finished(pilot)
        assert not app.session.report.partial
        await pilot.press("s", "plus")  # A change starts it again.
        await finished(pilot)
        await pilot.press("s")
        assert app.session.stopped and app.session.progress.trials == 400


@pytest.mark.slow
@piloted
async def test_keys_and_mouse_move_explain_and_choose():
    app = explorer(learner="hermite", trials=100, exact_limit=0)
    async with app.run_test(size=WIDE) as pilot:
        await finished(pilot)
        board = app.main.board
        await pilot.press("right", "down", "enter")
        assert "gap.ismi.hermite" in screen_text(app) and "m = 200" in screen_text(app)
        await pilot.press("escape")
        await pilot.click(board.chart, offset=(7, 5))
        assert "at m = 10 " in screen_text(app)
        await pilot.press("b", "down", "space", "enter")
        assert [series.id for series in board.page.chart.series] == ["gap", "gap.vc"]
        await pilot.click("#tabs", offset=(2, 0))
        assert "error on new points" in screen_text(app)
        await pilot.press("a", "down", "enter")
        await finished(pilot)
        assert "n, coordinates of a point" in screen_text(
            app
        ) and app.session.state.experiment.m == (10,)
        await pilot.press("E", "d", "plus")
        experiment = app.session.state.experiment
        assert (experiment.epsilon, experiment.delta, experiment.trials) == ((0.2,), (0.02,), 200)


@pytest.mark.slow
@piloted
async def test_help_and_palette_hold_every_action():
    app = explorer(n=3, trials=0, exact_limit=0)
    async with app.run_test(size=WIDE) as pilot:
        await pilot.press("question_mark")
        assert all(action.title in screen_text(app) for action in ACTIONS)
        await pilot.press("escape", "colon", *"Entropy view")
        await until(pilot, lambda: "key 3" in screen_text(app))
        await pilot.press("enter")
        await until(pilot, lambda: "S = {1}" in screen_text(app))


@pytest.mark.slow
@piloted
async def test_i_goes_to_a_problem_with_true_information_and_back():
    app = explorer(
        learner="lmn",
        target="ltf:weights=3,2,2,1,1,1,1,1,1,1",
        noise=0.1,
        trials=20,
        m="50,100",
        exact_limit=200_000,
    )
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        before = app.session.state.experiment
        assert "small version, all exact" in screen_text(app)
        await pilot.press("i", "3")
        await finished(pilot)
        assert (app.session.state.experiment.n, app.session.state.experiment.m[-1]) == ((3,), 6)
        assert "The output reveals" in screen_text(app) and "bracketed" not in screen_text(app)
        await pilot.press("5")
        assert "All 12 inequalities agree" in app.main.board.page.sentence
        await pilot.press("i")
        assert app.session.state.experiment == before


@pytest.mark.slow
@piloted
async def test_sweeping_privacy_shows_the_trade():
    app = explorer("risk", learner="gibbs", n=3, m=4, trials=0)
    async with app.run_test(size=WIDE) as pilot:
        await finished(pilot)
        await pilot.press("a", "end", "up", "enter")
        await finished(pilot)
        assert "privacy 0.01 → 10: risk 0.33" in screen_text(app)
        await pilot.press("z")
        assert "MI, bits" in screen_text(app)


@pytest.mark.slow
@piloted
async def test_epsilon_moves_the_pac_table_without_simulating():
    app = explorer("pac", learner="erm:class=parities", n=6, m="5..100", trials=100, exact_limit=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        assert "asks for 72" in app.main.board.page.sentence
        await pilot.press("E", "s")
        await finished(pilot)
        assert app.session.stopped and "asks for 36" in app.main.board.page.sentence


@pytest.mark.slow
@piloted
async def test_the_class_and_sample_views_show_the_game_and_draw_again():
    app = explorer("class", learner="minimax_compression:class=halfplanes", m=30, trials=0)
    async with app.run_test(size=WIDE) as pilot:
        await finished(pilot)
        assert "VC dimension 3; shattered: {" in screen_text(app)
        await pilot.press("8")
        await finished(pilot)
        first = app.session.findings.found.selector.tolist()
        assert all(part in screen_text(app) for part in ("game's value", "voter 1", "selector"))
        await pilot.press("r")
        await finished(pilot)
        assert (
            "In sample 2" in screen_text(app)
            and app.session.findings.found.selector.tolist() != first
        )
        await pilot.press("f", *"svm", "enter", "escape", "7")
        await finished(pilot)
        assert "needs a finite class" in screen_text(app)


@pytest.mark.slow
@piloted
async def test_a_parameter_of_the_distribution_goes_on_the_x_axis_and_back():
    app = explorer("risk", learner="constant", target="dictator", n=1, m="5,9", trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        before = app.session.state
        await pilot.press("a", "end", "enter")
        await finished(pilot)
        (exact,) = [each for each in app.main.board.page.chart.series if each.id == "risk"]
        assert app.main.board.page.chart.x_label == "p" and app.session.state.experiment.m == (9,)
        assert [number.value for _, number in exact.points] == pytest.approx(
            [0.9, 0.7, 0.5, 0.3, 0.1]
        )
        app.session.apply(Change(before))
        assert app.session.state.experiment.m == (5, 9) and before.display.against is None


@pytest.mark.slow
@piloted
async def test_a_search_on_the_drawn_claim_leaves_the_keys_free_and_leads_to_its_counterexample():
    app = explorer(learner="threshold", target="threshold", noise=0, trials=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await finished(pilot)
        await pilot.press("C")
        await until(pilot, lambda: "no claim to search on" in screen_text(app))
        await pilot.press("c", *"risk<=0.2", "enter", "C", "right", "3", "left")
        await until(pilot, lambda: "your claim is violated" in screen_text(app).lower())
        await pilot.press("C")
        await until(pilot, lambda: "smallest counterexample" in screen_text(app))
        await pilot.press("enter")
        await until(pilot, lambda: app.session.state.point.m == 1)


@pytest.mark.slow
@piloted
async def test_a_dimmed_tab_loads_an_example_and_undo_comes_back():
    app = explorer("class", learner="hermite", m=20, trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        before = app.session.state.experiment
        assert "Press j" in screen_text(app)
        await pilot.press("j")
        assert "Moved Learner to erm" in screen_text(app)
        example = app.session.state.experiment
        await pilot.press("left_square_bracket", "2")
        await finished(pilot)
        assert app.session.state.experiment == before and "7·Class" in screen_text(app)
        await pilot.press("left_square_bracket", "right_square_bracket", "right_square_bracket")
        assert app.session.state.experiment == before != example
        assert "nothing to redo" in screen_text(app)


def y_labels(app):
    return [line.partition("┤")[0] for line in screen_text(app).split("\n") if "┤" in line]


@pytest.mark.slow
@piloted
async def test_a_pin_keeps_its_curves_and_holds_the_axes_still():
    app = explorer(learner="hermite", m="10..1000", trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await finished(pilot)
        board = app.main.board
        gaps = board.page.chart.series[0].points
        await pilot.press("k")
        held = y_labels(app)
        await pilot.press(*"NNNNN")
        await finished(pilot)
        assert re.search("pinned: .*; n 10", screen_text(app)) and y_labels(app) == held
        assert gaps in [each.points for each in board.page.chart.series if each.faint]
        assert gaps != board.page.chart.series[0].points
        await pilot.press("K", "y")
        assert board.page.chart.linear and not any(s.faint for s in board.page.chart.series)


@pytest.mark.slow
@piloted
async def test_the_form_steps_and_lists_and_a_picker_filters():
    app = explorer(learner="erm", n=3, m=4, trials=0)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("f", "down")
        assert "The class that it picks from" in screen_text(app)
        await pilot.press("enter", *"pari", "enter")
        await until(pilot, lambda: "class=parities" in app.session.state.text("learner"))
        await pilot.press(*["down"] * 4, "right", "escape", "l", *"erm")
        assert "hanneke" in screen_text(app) and "hermite" not in screen_text(app)
        await pilot.press("enter")
        assert app.session.state.experiment.n == (4,)
        assert "class=parities" in app.session.state.text("learner")


@pytest.mark.slow
@piloted
async def test_a_chosen_row_lights_its_curve_and_terms_on_the_screen_come_first():
    app = explorer(learner="hermite", m="10..1000", trials=0)
    async with app.run_test(size=WIDE) as pilot:
        await finished(pilot)
        chart = app.main.board.chart
        assert chart.page.chart.lit is None and "│ A one-example information" in screen_text(app)
        await pilot.press("down")
        assert chart.page.chart.lit[0] == "A"
        await pilot.press("h", "enter")
        assert "Explanation" in screen_text(app) and "training" in screen_text(app)
        await pilot.press("escape", "b")
        assert "[x] " in screen_text(app) and "[ ] " in screen_text(app)
