"""No field of the explorer loses a line of what is pasted into it."""

import pytest
from helpers import explorer, piloted, screen_text, until
from textual.events import Paste
from textual.widgets import TextArea

from tuiexplore.files.presets import read_preset


async def paste(pilot, text):
    pilot.app.post_message(Paste(text))
    field = pilot.app.focused
    await until(
        pilot,
        lambda: text.split()[0] in (field.text if isinstance(field, TextArea) else field.value),
    )


@pytest.mark.slow
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
@piloted
async def test_a_claim_keeps_its_second_line(line_break):
    app = explorer(learner="hermite", m=10, trials=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("c")
        await paste(pilot, f"{line_break}gap <= n/m{line_break}\t+ 1/m{line_break}")
        await pilot.press("enter")
        assert [claim.text for claim in app.session.state.display.claims] == ["gap <= n/m + 1/m"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pasted", "claims"),
    [
        ("gap <= 2\nrisk <= 1", ["gap <= 2", "risk <= 1"]),
        ("gap <= risk\n<= 1", ["gap <= risk <= 1"]),
        ("gap <= risk\n- train <= 1", ["gap <= risk - train <= 1"]),
    ],
)
@piloted
async def test_whole_inequalities_on_their_own_lines_are_separate_claims(pasted, claims):
    app = explorer(learner="hermite", m=10, trials=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("c")
        await paste(pilot, pasted)
        await pilot.press("enter")
        assert [claim.text for claim in app.session.state.display.claims] == claims


@pytest.mark.slow
@piloted
async def test_a_field_of_the_form_keeps_every_line_and_never_runs_two_numbers_together():
    app = explorer(learner="hermite", m=10, trials=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await app.main.action_form("m")
        await pilot.pause()
        await paste(pilot, "20,\n30")
        await pilot.press("enter")
        assert app.session.state.experiment.m == (20, 30)
        await pilot.press("ctrl+u")
        await paste(pilot, "40\n50")
        await pilot.press("enter")
        assert app.session.state.experiment.m == (20, 30) and "✗" in screen_text(app)


@pytest.mark.slow
@piloted
async def test_a_caption_keeps_its_line_breaks(home):
    app = explorer(learner="hermite", m=10, trials=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("w", "enter")
        await paste(pilot, "One.\n\nTwo.\n")
        await pilot.press("enter")
        assert read_preset(home / "presets/my-lecture.toml").steps[0].caption == "One.\n\nTwo."
