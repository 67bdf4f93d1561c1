"""How soon the explorer starts and answers, against a bare Textual app and against itself idle."""

import compileall
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import mean, median

from terminal import Terminal

import tuiexplore

BARE = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("ready")
Bare().run()
"""
RUN = """
import sys
from tuiexplore import Experiment, run
from tuiexplore.core.specs import limits
limits.BRACKET_TRIALS = float(sys.argv[1])
run(Experiment())
"""
EXPLORER = ("-m", "tuiexplore")
ROUNDS = 5


def bare_start():
    with Terminal("-c", BARE) as screen:
        return screen.until("ready")


def starts():
    """The first frame, and the first chart with a measured mark at all ten points."""
    with Terminal(*EXPLORER) as screen:
        # The progress line counts the trials at the average point, and every point gets its
        # first 127 before any gets more. So from 127 on, the curve is whole.
        return screen.until("Entropy"), screen.until(
            r"(12[7-9]|1[3-9]\d|[2-9]\d\d|\d,\d{3}) of 2,000|exact values and|runs at each point"
        )


def brackets():
    """Until the first step alone is named the worst, which needs the brackets at the cursor."""
    with Terminal(*EXPLORER, "--view", "proof") as screen:
        return screen.until("Most is lost in step 1,")


def default_run(*more):
    began = time.perf_counter()
    subprocess.run([sys.executable, *more], check=True, capture_output=True)
    return time.perf_counter() - began


def key_to_repaint(trials, ready):
    times = []
    with Terminal(*EXPLORER, "--trials", trials) as screen:
        screen.until(ready)
        for step in range(40):
            screen.rest(0.13)
            screen.press(("\x1b[C", "\x1b[D")[step % 2])
            times.append(screen.until(("at m = 200", "at m = 100")[step % 2]))
    return times


def stopping(*options):
    """From q until the process has gone."""
    with Terminal(*EXPLORER, *options) as screen:
        screen.until(r"[1-9][\d,]* of")
        screen.rest(3)
        screen.press("q")
        while screen.process.poll() is None:
            with suppress(OSError):  # The terminal closes before the process ends.
                screen.rest(0.005)
        return time.perf_counter() - screen.began


if __name__ == "__main__":
    # An installed package has its bytecode, as Textual does. A checkout may not.
    compileall.compile_dir(Path(tuiexplore.__file__).parent, quiet=1)
    bare = median(bare_start() for _ in range(ROUNDS))
    frame, curve = map(median, zip(*(starts() for _ in range(ROUNDS)), strict=True))
    print(f"first frame: {frame / bare:.1f}× a bare app's {bare:.2f} s")
    print(f"first whole curve: {curve / bare:.1f}×")
    print(f"brackets at the cursor: {median(brackets() for _ in range(ROUNDS)) / bare:.1f}×")
    whole, plain = (default_run("-c", RUN, trials) for trials in ("48", "1e9"))
    print(f"a default run: {whole / plain:.1f}× one without brackets, {plain:.1f} s")
    idle, busy = key_to_repaint("2000", "runs at each point"), key_to_repaint("1e6", r"\d,\d{3} of")
    print(
        f"key to repaint under full load: median {median(busy) / median(idle):.1f}× and mean "
        f"{mean(busy) / mean(idle):.1f}× that when idle, {1000 * median(idle):.0f} ms"
    )
    usual = stopping()
    for options in ("--learner hermite -m 1e6 --trials 1e5", "-m 1000 --trials 1e6"):
        print(
            f"quitting {options}: {stopping(*options.split()) / usual:.1f}× the usual {usual:.2f} s"
        )
