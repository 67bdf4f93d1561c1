"""Remakes every screenshot from the real app: python screenshots/make.py [NAME ...]"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import resvg_py

from tuiexplore.engine.pools import Processes
from tuiexplore.files.named_presets import find_preset
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import OPENING_VIEW, Display

WIDE, SMALL = (140, 40), (80, 24)
CELL = 12.2

# Name: terminal size, settings, keys to press.
SHOTS: dict[str, tuple[tuple[int, int], dict[str, object], list[str]]] = {
    "proof": (WIDE, {}, ["2", "9"]),
    "proof-80x24": (SMALL, {"learner": "hermite"}, ["2", "9"]),
    "opening": (WIDE, {}, []),
    "opening-80x24": (SMALL, {}, []),
    "gap": (WIDE, {}, ["2"]),
    "entropy": (WIDE, {"learner": "lmn", "target": "majority"}, ["i", "3", "left", "left"]),
    "stability": (WIDE, {"learner": "replicable:width=0.5", "target": "majority"}, ["i", "5"]),
    "pac": (WIDE, {"learner": "rectangle", "n": 2}, ["4"]),
    "pac-80x24": (SMALL, {"learner": "threshold"}, ["4"]),
    "certificates": (WIDE, {"learner": "gibbs:privacy=0.5", "target": "majority", "n": 6}, ["4"]),
    "fourier": (WIDE, {"target": "tribes", "n": 12, "trials": 0}, ["6"]),
    "hermite": (WIDE, {"learner": "hermite", "trials": 0}, ["6"]),
    "class": (WIDE, {"learner": "erm:class=ltfs", "trials": 0}, ["7"]),
    "sample": (WIDE, {"learner": "svm", "n": 2, "m": 40, "trials": 0}, ["8"]),
    "present": ((100, 30), {"present": "is-it-tight"}, ["space"]),
    "present-80x24": (SMALL, {"present": "notes-3"}, []),
    "ascii-80x24": (SMALL, {"learner": "hermite"}, ["G", "G"]),
    "privacy": (SMALL, {"learner": "gibbs:privacy=0.1..10", "n": 3, "m": 6, "noise": 0.1}, ["3"]),
}


def _in_cells(text: re.Match[str]) -> str:
    places = (float(text[1]) + CELL * i for i in range(round(float(text[3]) / CELL)))
    return f'x="{" ".join(f"{x:.1f}" for x in places)}"{text[2]}'


async def shoot(size: tuple[int, int], settings: dict[str, object], keys: list[str]) -> bytes:
    preset = find_preset(str(settings["present"])) if "present" in settings else None
    app = Explorer(
        Session(State.of({} if preset else settings, Display(OPENING_VIEW))),
        Processes(2),
        preset,
        bool(preset),
    )
    async with app.run_test(size=size) as pilot:
        for key in [*keys, None]:
            while not app.session.settled:
                await pilot.pause(0.1)
            await (pilot.press(key) if key else pilot.pause(0.3))
        svg = app.export_screenshot()
    # The SVG asks for a web font. DejaVu Sans Mono is common, and renders the same offline.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    # Braille comes from another font, so each character is given its own cell.
    svg = re.sub(r'x="([\d.]+)"( y="[\d.]+") textLength="([\d.]+)"', _in_cells, svg)
    return bytes(resvg_py.svg_to_bytes(svg_string=svg.replace("Fira Code", "DejaVu Sans Mono")))


if __name__ == "__main__":
    for name in sys.argv[1:] or [*SHOTS, "figure"]:
        if name == "figure":
            line = ["run", "--learner", "hermite", "--claim", "gap <= n/(2m)", "-o", "figure.png"]
            subprocess.run([sys.executable, "-m", "tuiexplore", *line], cwd=Path(__file__).parent)
            continue
        with tempfile.TemporaryDirectory() as home:  # Not the look that you last chose.
            os.environ.update(XDG_CONFIG_HOME=home, XDG_STATE_HOME=home, COLORTERM="truecolor")
            Path(__file__).with_name(f"{name}.png").write_bytes(asyncio.run(shoot(*SHOTS[name])))
