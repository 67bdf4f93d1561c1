"""Writing a lecture in the explorer, editing its file, and its handout."""

import html
import re
from pathlib import Path

import pytest
from helpers import explorer, finished, piloted, screen_text, until

from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.pools import InProcess
from tuiexplore.files.last_experiment import read_last_lecture
from tuiexplore.files.lecture_files import Script
from tuiexplore.files.presets import read_preset
from tuiexplore.tui import changes
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display
from tuiexplore.views.parts.words.captions import pieces, plain_caption

BY_HAND = """\
# For week 3.
format = 1
title = "Rates"  # A working title.
learner = "hermite"
m = "10..1000"
trials = 0

# Ask first.
[[step]]
caption = "one"
show = []  # No bounds yet.

# Then reveal.
[[step]]
caption = "two"
show = ["gap.vc"]
"""


@pytest.fixture
def lecture(tmp_path):
    (path := tmp_path / "rates.toml").write_text(BY_HAND)
    return path


def presenter(path):
    preset = read_preset(path)
    return Explorer(Session(State.of(preset.settings, Display())), InProcess(), preset, True)


def captions(path):
    return [step.caption or step.text for step in read_preset(path).steps]


def test_an_edit_keeps_every_comment_with_its_step(lecture):
    Script.of(read_preset(lecture)).save(lecture)
    assert lecture.read_text() == BY_HAND
    Script.of(read_preset(lecture)).moved(0, 1).edited(1, {"caption": 'a "b" \\c\nd'}).titled(
        "New"
    ).save(lecture)
    text = lecture.read_text()
    assert sorted(re.findall("#.*", text)) == sorted(re.findall("#.*", BY_HAND))
    assert '# Then reveal.\n[[step]]\ncaption = "two"' in text
    assert captions(lecture) == ["two", 'a "b" \\c\nd']


def test_comments_that_belong_to_no_step_stay_where_they_are(lecture):
    parts = BY_HAND.replace("# Then", "# == Part two ==\n\n# Then")
    lecture.write_text(text := parts + "# at = 50\n\n# Homework.\n")
    Script.of(read_preset(lecture)).save(lecture)
    assert lecture.read_text() == text
    Script.of(read_preset(lecture)).without(1).added(1, {"caption": "new"}).save(lecture)
    ending = '[[step]]\ncaption = "new"\n\n# == Part two ==\n\n# Homework.\n'
    assert lecture.read_text().endswith(ending)


def test_an_edit_that_would_break_the_lecture_writes_nothing(lecture):
    with pytest.raises(InputError, match="step 1"):
        Script.of(read_preset(lecture)).added(0, {"n": -1}).save(lecture)
    assert lecture.read_text() == BY_HAND


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"$\sqrt{n/m} \le \frac{1}{2}$", "√(n/m) ≤ 1/2"),
        (r"$\frac{n}{2m}$ and $x_1^2$", "n/(2m) and x₁²"),
        ("$5 and $10, 2**n and [b]x[/b]", "$5 and $10, 2**n and [b]x[/b]"),
        (r"$D(P\|Q) \le \log_2 m$, $1/\frac{a}{b}$", "D(P‖Q) ≤ log₂ m, 1/(a/b)"),
        (r"$\Pr(\widehat{R}) = \widetilde{O}(\bar x)$", "Pr(R̂) = Õ(x̄)"),
        *((typed, typed) for typed in (r"$\sqrt[3]{x}$ $\hat{ab}$", r"$\underline{R}$ $a\not=b$")),
        (r"$\nosuch{x}$ $\frac$", r"$\nosuch{x}$ $\frac$"),
    ],
)
def test_a_captions_mathematics_is_shown_in_signs_or_as_typed(typed, shown):
    assert plain_caption(typed) == shown
    assert pieces(f"**{typed}** so")[0] == (shown, True)


@pytest.mark.slow
@piloted
async def test_each_added_step_opens_as_the_screen_that_it_was(home):
    app, screens = explorer(learner="hermite", m="10..1000", trials=0), []
    async with app.run_test(size=(80, 24)) as pilot:
        for keys in (["w", "enter"], [*"N1y", "right", "w"], [*"c", *"risk<=n/m", "enter", "w"]):
            await finished(pilot)
            await pilot.press(*keys)
            screens.append(app.session.state)
            await pilot.press(str(len(screens)), "enter")
        path = home / "presets/my-lecture.toml"
        for step, then in zip(read_preset(path).steps, screens, strict=True):
            now = changes.open_step(then, step).state
            assert (now.point.where, now.experiment) == (then.point.where, then.experiment)
            assert now.display.typed() == then.display.typed()
        await pilot.press("o", "home", "J", "n", *"End", "enter")
        assert captions(path) == ["2", "1", "End", "3"]
        await pilot.press("end", "x", "home", "e", *"Two", "enter")
        assert captions(path) == ["2Two", "1", "End"]
        await pilot.press("left_square_bracket", "end", "enter")
        await until(pilot, lambda: "step 3/3" in screen_text(app))
        assert captions(path) == ["2", "1", "End"] and "┌" not in screen_text(app)
        assert read_last_lecture() == (str(path), 2, True)


@pytest.mark.slow
@piloted
async def test_reveals_hold_still_and_an_edit_to_the_file_shows_while_presenting(lecture):
    app = presenter(lecture)

    def axis():
        return [line.partition("┤")[0] for line in screen_text(app).split("\n") if "┤" in line]

    async with app.run_test(size=(100, 30)) as pilot:
        await finished(pilot)
        first = axis()
        await pilot.press("space")
        await finished(pilot)
        assert first and axis() == first
        await pilot.press("N")
        await finished(pilot)
        assert "changed; R resets" in screen_text(app) and "│ B " not in screen_text(app)
        await pilot.press("R")
        assert app.session.state.experiment.n == (10,)
        lecture.write_text(BY_HAND.replace('"two"', '"edited"'))
        await until(pilot, lambda: "edited" in screen_text(app))
        lecture.write_text(BY_HAND + "n =")
        await until(pilot, lambda: "last good result" in screen_text(app))
        assert "edited" in screen_text(app)


@pytest.mark.slow
@piloted
async def test_a_caption_outlives_a_broken_file_and_a_screen_can_go_to_a_new_lecture(lecture, home):
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("w", *"kept")
        lecture.write_text(BY_HAND + "oops = [")
        await until(pilot, lambda: app.session.fault)
        await pilot.press("enter")
        assert "not valid TOML" in screen_text(app)
        lecture.write_text(BY_HAND)
        await until(pilot, lambda: not app.session.fault)
        await pilot.press("enter", "W", *"chow", "enter")
        assert captions(lecture) == ["one", "kept", "two"] and "would hide" in screen_text(app)
        await pilot.press("2", "enter", "x", "enter")
        assert captions(home / "presets/chow2.toml") == ["x"]


SHIFTED = BY_HAND.replace("# Ask first.", '[[step]]\ncaption = "zero"\n\n# Ask first.')
MISTYPED = SHIFTED.replace('caption = "zero"', 'captoin = "zero"')


async def edit_elsewhere(pilot, path, text):
    """Write the file, and wait until the explorer has noticed."""
    path.write_text(text)
    app = pilot.app
    await until(pilot, lambda: app.session.fault or app.author.lecture.preset.text == text)


@pytest.mark.slow
@pytest.mark.parametrize("text", [SHIFTED, MISTYPED], ids=["shifted", "mistyped"])
@pytest.mark.parametrize("key", [*"xeJKnt", "left_square_bracket"])
@piloted
async def test_the_outline_edits_no_file_but_the_one_that_it_shows(lecture, key, text):
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("o", "J", "K")
        await edit_elsewhere(pilot, lecture, text)
        await pilot.press(key)
        assert lecture.read_text() == text and "Nothing was changed" in screen_text(app)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "again", "expected"),
    [
        (["o", "e"], ["o", "down", "e"], ["zero", "onenew", "two"]),
        (["o", "n"], ["o", "down", "n"], ["zero", "one", "new", "two"]),
        (["w"], ["space", "w"], ["zero", "one", "new", "two"]),
    ],
)
@piloted
async def test_text_typed_while_the_file_changes_is_kept_for_the_next_try(
    lecture, before, again, expected
):
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*before, *"new")
        await edit_elsewhere(pilot, lecture, SHIFTED)
        await pilot.press("enter", "enter")
        assert lecture.read_text() == SHIFTED and "Nothing was changed" in screen_text(app)
        await pilot.press("escape", *again, "enter")
        assert captions(lecture) == expected


@pytest.mark.slow
@piloted
async def test_text_that_was_kept_is_not_offered_for_another_step(lecture):
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("o", "e", *"new")
        await edit_elsewhere(pilot, lecture, SHIFTED)
        await pilot.press("enter", "escape", "o", "e", "enter")
        assert captions(lecture) == ["zero", "one", "two"]
        await pilot.press("down", "e", "enter")
        assert captions(lecture) == ["zero", "onenew", "two"]


@pytest.mark.slow
@piloted
async def test_a_refused_undo_still_works_once_the_file_is_as_it_was(lecture):
    app = presenter(lecture)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("o", "x", "escape")
        shorter = lecture.read_text()
        await edit_elsewhere(pilot, lecture, shorter + "# More.\n")
        await pilot.press("o", "left_square_bracket")
        assert "cannot be undone" in screen_text(app) and captions(lecture) == ["two"]
        await edit_elsewhere(pilot, lecture, shorter)
        await pilot.press("o", "left_square_bracket")
        assert lecture.read_text() == BY_HAND


@pytest.mark.slow
def test_a_handouts_command_gives_the_steps_own_point_and_draw(cli, lecture):
    steps = '[[step]]\nat = 50\n[[step]]\nview = "sample"\nn = 2\ndraw = 3\ncaption = "日本"'
    lecture.write_text(BY_HAND + steps, encoding="utf-8")
    cli(f"present {lecture} -o notes.html")
    page = html.unescape(Path("notes.html").read_text(encoding="utf-8"))
    at, draw = re.findall("<pre>tuiexplore (.*)</pre>", page)[2:]
    assert "at m = 50" in cli(at).out and re.findall("<p>([^<]*In sample 3.*)</p>", page)[
        0
    ] in " ".join(cli(draw).out.split())
    assert "lacks 日 本" in cli(f"present {lecture} -o notes.pdf").err
    assert "not among 10, 20" in cli("run --at m=15").err


@pytest.mark.slow
def test_a_handout_has_each_steps_caption_chart_numbers_and_command(cli, lecture):
    caption = r"<script>x</script> & \input{a} 100%"
    lecture.write_text(BY_HAND.replace('"two"', f"'{caption}'") + '[[step]]\ntext = "**End**"')
    assert cli(f"present {lecture} -o notes.html").status == 0
    page = Path("notes.html").read_text(encoding="utf-8")
    assert html.escape(caption) in page and "<script" not in page and "<b>End</b>" in page
    assert re.findall(r'src="(\w+):', page) == ["data", "data"] and "0.03695" in page
    command = html.unescape(re.findall("<pre>tuiexplore (.*)</pre>", page)[-1])
    assert "0.7823" in page and "0.7823" in cli(f"{command} --format table").out
    assert cli(f"present {lecture} -o notes.pdf").status == 0
    assert Path("notes.pdf").read_bytes().count(b"/Subtype /Image") >= 2
    assert "ends in .html or .pdf" in cli(f"present {lecture} -o notes.txt").err
