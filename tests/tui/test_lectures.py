"""The real presenter."""

import pytest
from helpers import finished, piloted, screen_text, until

from tuiexplore.engine.pools import InProcess, Processes
from tuiexplore.engine.stream import Run
from tuiexplore.files.named_presets import catalogue, find_preset
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display
from tuiexplore.views.parts.words.captions import plain_caption

# What a caption leans on must be on the screen too.
SEEN = {
    ("epsilon-delta", 2): "0.1216",
    ("notes-2", 7): "patterns, at m = 4 14",
    ("notes-3", 5): "dual VC dimension 3",
    ("mi-cmi-ismi", 3): "MI: ∞",
    ("hermite", 3): "MI: ∞",
    ("lmn", 4): "at degree = 3",
}


def _few_trials(step):
    return {"trials": min(int(float(step.settings.get("trials", 40))), 40)}


def presenter(name):
    """With few trials. The captions' numbers are tested at their full size, without a screen."""
    preset = find_preset(name)
    steps = [step._replace(settings=step.settings | _few_trials(step)) for step in preset.steps]
    preset = preset._replace(steps=tuple(steps))
    return Explorer(
        Session(State.of(preset.settings, Display())), InProcess(), preset, present=True
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in catalogue()])
@piloted
async def test_each_step_shows_its_whole_caption(name):
    app, steps = presenter(name), find_preset(name).steps
    async with app.run_test(size=(80, 24)) as pilot:
        for number, step in enumerate(steps, 1):
            await finished(pilot)
            if step.answer:
                await pilot.press("space")
                await finished(pilot)
            text = " ".join(screen_text(app).split())
            assert f"step {number}/{len(steps)}" in text
            for words in (step.caption, step.answer, step.text):
                assert " ".join(plain_caption(words or "").split()) in text
            assert "┌" in text or step.table or step.text
            assert SEEN.get((name, number), "") in text
            await pilot.press("space")
        assert "last step" in screen_text(app)


@pytest.mark.slow
@piloted
async def test_the_next_step_is_ready_ahead_and_undoes_a_students_question():
    app = presenter("memorising")
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("space")
        ahead = app.author.lecture.ahead
        later = Run(ahead.experiment, app._engine._scheduler, ahead.wanted)
        await until(pilot, lambda: later._counted().finished)
        await pilot.press("n", "E", "3")
        await until(pilot, lambda: "changed" in screen_text(app))
        await pilot.press("space")
        await finished(pilot)
        assert (app.session.state.experiment.n, app.session.state.display.view) == ((13,), "risk")
        assert "changed" not in screen_text(app) and app.look == ("light", "block")
        await pilot.press("backspace", "P")
        await until(pilot, lambda: "1 Risk" in screen_text(app) and app.look.theme == "dark")


@pytest.mark.slow
@piloted
async def test_the_picker_has_the_users_own_presets_and_names_a_misspelt_key(home):
    (home / "presets").mkdir(parents=True)
    (home / "presets/mine.toml").write_text('format = 1\ntitle = "[b]Own"\nn = 2\ntrials = 0')
    (home / "presets/typo.toml").write_text('format = 1\n[[step]]\n[[step]]\ncaptoin = "x"')
    app = Explorer(Session(State.of({"trials": 0, "m": 50}, Display())), Processes(1))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("p", "end")
        assert "Yours" in screen_text(app) and "[b]Own" in screen_text(app)
        await pilot.press("enter")
        await until(pilot, lambda: "In step 2" in screen_text(app))
        assert "'captoin'. Did you mean caption?" in " ".join(screen_text(app).split())
        await pilot.press("p", "end", "up", "enter")
        await until(pilot, lambda: app.session.state.experiment.n == (2,))
