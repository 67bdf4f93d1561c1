"""The installed program in a real pseudo-terminal, and the app under random keys."""

import fcntl
import json
import os
import pty
import random
import re
import select
import struct
import subprocess
import sysconfig
import termios
import time
from pathlib import Path

import pytest
from helpers import gone, piloted, workers
from textual.events import Key

from tuiexplore.engine.pools import Processes
from tuiexplore.files.named_presets import find_preset
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display

pytestmark = pytest.mark.slow
QUICK = "--learner lmn -n 4 -m 10..100 --trials 50 --exact-limit 0 --workers 1"
DONE = "runs at each point"


class Terminal:
    def __init__(self, line, **environment):
        self.master, slave = pty.openpty()
        self.resize(80, 24)
        plain = {k: v for k, v in os.environ.items() if k != "COLORTERM"}
        self.process = subprocess.Popen(
            [Path(sysconfig.get_path("scripts"), "tuiexplore"), *line.split()],
            **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
            env=plain | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            preexec_fn=lambda: os.login_tty(0),
        )
        os.close(slave)

    def resize(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def read(self, seconds):
        return (
            os.read(self.master, 1 << 16)
            if select.select([self.master], [], [], seconds)[0]
            else b""
        )

    def until(self, text, keys=""):
        """All that it writes up to this text. The deadline only turns a hang into a failure."""
        os.write(self.master, keys.encode())
        seen, deadline = b"", time.monotonic() + 60
        while text.encode() not in re.sub(rb"\x1b\[[\d;]*m", b"", seen):
            assert time.monotonic() < deadline, seen[-3000:]
            seen += self.read(1)
        return seen

    def quit(self):
        self.until("\x1b[?1049l", "q")
        return self.process.wait(60)


@pytest.fixture
def terminal():
    opened = []
    yield lambda *line, **environment: opened.append(Terminal(*line, **environment)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()


def test_a_hang_up_leaves_no_process_and_last_restores_the_experiment(terminal, cli):
    first = terminal("--learner lmn -n 5 --trials 1e6 --workers 2")
    first.until("The bound allows")
    first.until("6 bits", "1N")
    deadline = time.monotonic() + 60
    while len(started := workers(first.process.pid)) < 2:  # The change may have replaced them.
        assert time.monotonic() < deadline
        first.read(0.1)
    os.close(first.master)
    first.process.wait(60)
    assert gone(started)
    again = terminal("--last")
    assert b"6 bits" in re.sub(rb"\x1b\[[\d;]*m", b"", again.until("(the risk)"))
    assert again.quit() == 0
    assert json.loads(cli("run --last --trials 0 --format json").out)["experiment"]["n"] == [6]


def test_a_hang_up_in_mid_repaint_leaves_no_process(terminal):
    screen = terminal("--learner lmn -n 5 --trials 1e6 --workers 2")
    screen.until("The bound allows")
    started = workers(screen.process.pid)
    os.write(screen.master, b"x\r")
    time.sleep(0.02)
    os.close(screen.master)
    assert screen.process.wait(60) == 129 and gone(started)


@pytest.mark.parametrize("ending", ["hang-up", "SIGTERM"])
def test_leaving_does_not_wait_on_a_stalled_terminal(ending, terminal):
    screen = terminal("--learner lmn -n 5 --trials 1e6 --workers 2")
    screen.until("The bound allows")
    started = workers(screen.process.pid)
    for _ in range(60):  # Nothing reads these repaints, so they fill the terminal and the queue.
        os.write(screen.master, b"1Tz2")
        time.sleep(0.05)
    if ending == "SIGTERM":
        screen.process.terminate()
    else:
        os.close(screen.master)
    assert screen.process.wait(60) == (143 if ending == "SIGTERM" else 129) and gone(started)


def test_a_terminal_that_cannot_show_the_glyphs_gets_ascii(terminal, home):
    screen = terminal(QUICK, PYTHONUTF8="0", PYTHONIOENCODING="latin-1")
    assert (screen.until(DONE) + screen.until("Right", "?")).isascii()
    assert not (home / "explorer.json").exists()


def test_it_is_silent_when_idle_follows_a_resize_and_sends_only_changed_rows(terminal):
    screen = terminal(QUICK)
    whole = screen.until(DONE)
    deadline = time.monotonic() + 60  # One that never falls silent would reach this.
    while screen.read(1.5):
        assert time.monotonic() < deadline
    assert len(screen.until("risk, measured", "\x1b[B")) < len(whole) / 10
    screen.resize(140, 40)
    screen.until("Experiment")
    screen.resize(12, 4)
    assert screen.quit() == 0


@pytest.mark.parametrize(
    ("environment", "absent"),
    [
        ({"TERM": "xterm"}, rb"[34]8;[25];"),
        ({}, rb"[34]8;2;"),
        ({"NO_COLOR": "1"}, rb"[\[;]([34][0-8]|9[0-7]|10[0-7])[;m]"),
    ],
    ids=["16", "256", "none"],
)
def test_it_uses_no_more_colour_than_the_terminal_has(environment, absent, terminal):
    screen = terminal(QUICK, **environment)
    seen = screen.until(DONE) + screen.until("Esc closes", "l")
    codes = b"".join(re.findall(rb"\x1b\[[\d;]*m", seen))
    assert codes and not re.search(absent, codes)


def test_ascii_is_all_ascii_and_the_look_is_remembered(terminal, cli, home):
    screen = terminal(f"{QUICK} --glyphs ascii")
    seen = screen.until(DONE) + screen.until("the target", "6z" * 2) + screen.until("Esc", "T?")
    assert seen.isascii() and b"+/-" in seen
    assert json.loads((home / "explorer.json").read_text()) == {"theme": "light", "glyphs": "ascii"}
    assert cli(f"run {QUICK}").out.isascii() and "▄" in cli(f"run {QUICK} --glyphs block").out


KEYS = [action.key for action in ACTIONS if action.key not in ("q", "plus", "colon")]
KEYS += ["escape", "enter", "down", "tab"] * 4 + [*"0.,-J", "end", "pagedown", "home", "delete"]
CHARACTERS = {"space": " ", "question_mark": "?"}
CHARACTERS |= {"left_square_bracket": "[", "right_square_bracket": "]"}
SIZES = [(80, 24), (140, 40), (120, 9), (40, 12), (21, 30), (5, 3), (1, 1)]


@pytest.mark.parametrize("seed", range(2))
@piloted
async def test_thousands_of_random_keys_never_crash_it(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    preset, rng = find_preset(("notes-4", "epsilon-delta")[seed]), random.Random(seed)
    app, views = (
        Explorer(Session(State.of(preset.settings, Display())), Processes(1), preset, bool(seed)),
        set(),
    )
    dialogs, push = set(), app.push_screen

    def noting(screen, *more, **named):
        dialogs.add(type(screen).__name__)
        return push(screen, *more, **named)

    monkeypatch.setattr(app, "push_screen", noting)
    async with app.run_test(size=SIZES[0]) as pilot:
        for burst in range(125):
            for key in rng.choices(KEYS, k=8):
                character = CHARACTERS.get(key, key if len(key) == 1 else None)
                app.post_message(Key(key, character))
            await (pilot.resize_terminal(*rng.choice(SIZES)) if burst % 10 == 9 else pilot.pause(0))
            if burst % 2:
                app.post_message(Key("escape", None))
            views.add(app.session.state.display.view)
        assert app.is_running and len(views) >= 6
        assert {"Picker", "Prompt", "Reader", "Outline"} <= dialogs


def test_last_returns_to_the_lecture_and_its_step(terminal):
    first = terminal("present notes-4 --workers 1")
    first.until("step 1/")
    first.until("step 2/", " ")
    assert first.quit() == 0
    again = terminal("--last --workers 1")
    again.until("step 2/")
    assert again.quit() == 0


def test_keys_that_arrive_together_reach_the_dialog_that_the_first_opens(terminal, tmp_path):
    screen = terminal(QUICK)
    screen.until(DONE)
    screen.until("Added step 1", keys=f"w{tmp_path}/burst.toml\rquite so\r")
    assert screen.quit() == 0 and 'caption = "quite so"' in (tmp_path / "burst.toml").read_text()
