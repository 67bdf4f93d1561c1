"""A lecture's questions: on the screen, in handouts, and made in the outline."""

import html
import re
from pathlib import Path

import pytest
from helpers import finished, piloted, screen_text, until

from tuiexplore.engine.pools import InProcess
from tuiexplore.files.presets import read_preset
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display

LECTURE = """\
format = 1
learner = "threshold"
m = "5..50:all"
trials = 0

[[step]]
caption = "How many examples?"  # Ask the room.
view = "pac"
at = 20
light = "failure"
answer = "Twenty-nine."

[[step]]
caption = "Which step loses most?"
learner = "lmn"
target = "majority"
n = 3
m = 4
view = "proof"
answer = "The first."

[[step]]
caption = "What is H(X)?"
table = "X\\n0\\n1\\n1\\n1"
answer = "Under a bit."
"""
# For each step, what gives its answer away. 0.9^20 = 0.1216, and h(1/4) = 0.8113.
SECRETS = [
    ("Twenty-nine", "it takes m", "0.1216"),
    ("The first.", "×1.71"),
    ("Under a bit", "0.8113"),
]


@pytest.fixture
def lecture(tmp_path):
    (path := tmp_path / "quiz.toml").write_text(LECTURE)
    return path


def presenter(path):
    preset = read_preset(path)
    return Explorer(Session(State.of(preset.settings, Display())), InProcess(), preset, True)


@pytest.mark.slow
@piloted
async def test_a_question_hides_its_sentence_numbers_and_answer_until_space(lecture):
    app = presenter(lecture)
    async with app.run_test(size=(100, 30)) as pilot:
        for number, secrets in enumerate(SECRETS, 1):
            await finished(pilot)
            assert f"step {number}/3" in screen_text(app)
            assert not any(secret in screen_text(app) for secret in secrets)
            await pilot.press("z")
            assert not any(secret in screen_text(app) for secret in secrets)
            await pilot.press("space")
            await finished(pilot)
            assert all(secret in screen_text(app) for secret in secrets)
            await pilot.press("space")
        await pilot.press("backspace")
        assert "step 3/3" in screen_text(app) and "Under a bit" not in screen_text(app)
        await pilot.press("backspace")
        await until(pilot, lambda: "The first." in screen_text(app))


@pytest.mark.slow
def test_only_the_handout_with_answers_has_them(cli, lecture):
    pages = []
    for options in ("-o sheet.html", "-o key.html --answers"):
        assert cli(f"present {lecture} {options}").status == 0
        text = Path(options.split()[1]).read_text(encoding="utf-8")
        pages.append(html.unescape(re.sub('src="[^"]*"', "", text)))
    for secret in (secret for secrets in SECRETS for secret in secrets):
        assert secret not in pages[0] and secret in pages[1]
    assert "tuiexplore run" not in pages[0] and "tuiexplore run" in pages[1]
    assert pages[0].count("Your answer") == 3 and "Your answer" not in pages[1]
    assert re.search('<tr class="lit"><td>chance of failure', pages[1])
    assert "Name its file" in cli(f"present {lecture} --answers").err


@pytest.fixture
def lecture_with_hidden_chart(lecture):
    lecture.write_text(LECTURE.replace("at = 20", "at = 20\nhide_chart = true"))
    return lecture


@pytest.mark.slow
@piloted
async def test_a_hidden_chart_comes_with_the_answer(lecture_with_hidden_chart):
    app = presenter(lecture_with_hidden_chart)
    async with app.run_test(size=(80, 24)) as pilot:
        await finished(pilot)
        assert "The chart comes with the answer." in screen_text(app)
        assert "┤" not in screen_text(app)
        await pilot.press("space")
        await until(pilot, lambda: "┤" in screen_text(app))
        await pilot.press("o", "r")
    assert read_preset(lecture_with_hidden_chart).steps[0].hide_chart


@pytest.mark.slow
def test_a_hidden_chart_is_only_in_the_handout_with_answers(cli, lecture_with_hidden_chart):
    for options, has_chart in (("", False), ("--answers", True)):
        assert cli(f"present {lecture_with_hidden_chart} -o sheet.html {options}").status == 0
        page = Path("sheet.html").read_text(encoding="utf-8")
        assert "How many examples?" in page and ("The chart of step 1" in page) == has_chart


def test_a_file_name_in_place_of_a_table_is_explained(cli):
    Path("quiz.toml").write_text('format = 1\n[[step]]\ntable = "xy.csv"\n')
    done = cli("present quiz.toml -o sheet.html")
    assert done.status == 2 and "not a file's name" in " ".join(done.err.split())


@pytest.mark.slow
@piloted
async def test_the_outline_edits_the_answer_the_sentence_and_the_screen(lecture):
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("o", "a", "ctrl+j", *"Yes", "enter", "s")
        first = read_preset(lecture).steps[0]
        assert (first.answer, first.sentence) == ("Twenty-nine.\nYes", False)
        await pilot.press("escape", "1", "E", "o", "r")
        first = read_preset(lecture).steps[0]
        assert (first.shown.view, float(first.settings["epsilon"])) == ("risk", 0.2)
        assert (first.caption, first.answer) == ("How many examples?", "Twenty-nine.\nYes")
        assert "# Ask the room." in lecture.read_text() and not first.sentence
        await pilot.press("a", *["backspace"] * 16, "enter")
        assert not read_preset(lecture).steps[0].answer


@pytest.mark.slow
@piloted
async def test_the_outline_writes_both_handouts(lecture, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("o", "h", *"a.html", "enter")
        await until(pilot, lambda: "Wrote a.html and a-answers.html" in screen_text(app))
    assert "Twenty-nine" not in Path("a.html").read_text(encoding="utf-8")
    assert "Twenty-nine" in Path("a-answers.html").read_text(encoding="utf-8")


@pytest.mark.slow
@piloted
async def test_editing_a_caption_keeps_the_screen_that_was_prepared(lecture):
    async with presenter(lecture).run_test(size=(80, 24)) as pilot:
        await pilot.press("1", "E", "o", "e", "!", "enter", "r")
    first = read_preset(lecture).steps[0]
    assert (first.shown.view, float(first.settings["epsilon"])) == ("risk", 0.2)
    assert first.caption.endswith("!")
