"""Figures, LaTeX, reopened results, and runs that are cut short."""

import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import explorer, finished, piloted, screen_text, until

import tuiexplore
from tuiexplore.core.display import Display
from tuiexplore.core.learners import LEARNERS
from tuiexplore.engine.pools import Processes
from tuiexplore.files.catalogue import find_preset
from tuiexplore.files.results import read_result
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session

RUN = "run --learner lmn -n 3 -m 2,5,500 --seed 7 --trials 80 --exact-limit 100 --workers 1"
AWKWARD = "[a]_$%&#{}~^\\é数"


@pytest.mark.parametrize("name", ["r.json", "r.csv", "r.tex", "r.tikz", "r.pdf", "r.svg", "r.png"])
def test_every_export_records_a_command_that_gives_it_again(name, cli):
    assert cli(f"{RUN} -o {name}").status == 0
    first = Path(name).read_bytes()
    command = json.loads(cli(f"{RUN} --format json").out)["command_line"]
    assert "--seed 7" in command and command.encode() in first
    cli(f"{command.removeprefix('tuiexplore ')} --workers 1 -o {name}")
    assert Path(name).read_bytes() == first


@pytest.mark.parametrize(
    "line",
    [
        f"{RUN} --view risk --claim 'risk <= 1/m'",
        "check 'gap <= n/m' --learner hermite -m 10,100 --trials 0",
        "samples --learner threshold --trials 0",
        "class ltfs -n 2",
    ],
)
def test_a_saved_result_shows_as_it_was_printed(line, cli):
    printed = cli(line).out
    cli(f"{line} -o r.json")
    assert cli("show r.json").out == printed and cli("show r.json -o r.tex").status == 0


def test_a_result_that_is_not_whole_or_is_newer_is_refused(cli):
    cli(f"{RUN} -o r.json")
    saved = json.loads(Path("r.json").read_text())
    for change, says in (({"format": 2}, "format 2"), ({"experiment": {}}, "not a whole")):
        Path("r.json").write_text(json.dumps(saved | change))
        assert says in cli("show r.json").err


def latex_parts(cli):
    Path(f"{AWKWARD}.csv").write_text(f"{AWKWARD},y\n1,=no\n2,{AWKWARD}\n", encoding="utf-8")
    Path(f"{AWKWARD}.txt").write_text("0\n1\n1\n1\n")
    targets = f"--target 'table:path={AWKWARD}.txt' --target or -n 2"
    lines = [
        f"entropy '{AWKWARD}.csv' --format latex",
        f"run --learner bayes --distribution 'data:path={AWKWARD}.csv:label=y' --format latex",
        f"run {targets} -m 1,99,1e5 --trials 20 --exact-limit 9 --format latex",
        f"run {targets} -m 1,99,1e5 --trials 20 --exact-limit 9 --format pgfplots",
        "fourier -n 3 --format pgfplots",
        "fourier -n 3 --format latex",
    ]
    return [cli(line).out for line in lines]


def test_users_text_is_escaped_in_latex(cli):
    for text in latex_parts(cli):
        body = "".join(line for line in text.splitlines() if not line.startswith("%"))
        assert body.startswith(r"\begin") and body.isascii() and "_$%" not in body


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(cli):
    head = r"\documentclass{article}\usepackage{booktabs,pgfplots}\begin{document}"
    Path("a.tex").write_text("\n\n".join([head, *latex_parts(cli), r"\end{document}"]), "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a"], capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("run --trials 1e6 -o no/such/r.pdf", "Cannot write"),
        ("run --trials 1e6 --format pdf", "needs a file"),
        ("samples --trials 1e6 -o r.pdf", "no chart"),
    ],
)
def test_what_cannot_be_written_is_refused_before_the_run(line, says, cli):
    assert says in cli(line).err


SLOW = """import pathlib, time, numpy, tuiexplore
@tuiexplore.learner
def slow(x, y, rng):
    with open("fits", "a") as file:
        file.write(".")
    time.sleep(0.002)
    return lambda points: numpy.ones(len(points))
"""


@pytest.mark.parametrize(
    ("number", "workers"), [(signal.SIGINT, 1), (signal.SIGTERM, 2), (signal.SIGHUP, 1)]
)
def test_a_signal_leaves_what_was_gathered_marked_partial(number, workers, tmp_path):
    (tmp_path / "p.py").write_text(SLOW)
    line = (
        f"run --plugin p.py --distribution box -n 1 -m 30 --trials 1e6 --workers {workers} -o r.csv"
    )
    process = subprocess.Popen([sys.executable, "-m", "tuiexplore", *line.split()], cwd=tmp_path)
    fits = tmp_path / "fits"
    while process.poll() is None and not (fits.exists() and fits.stat().st_size > 300):
        time.sleep(0.02)
    process.send_signal(number)
    assert process.wait() == 128 + number
    with (tmp_path / "r.csv").open(encoding="utf-8") as file:
        (risk,) = [each for each in csv.DictReader(file) if each["id"] == "risk"]
    assert risk["partial"] == "true" and 0 < int(risk["trials"]) < 10**6


@piloted
async def test_the_explorer_draws_a_claim_saves_a_preset_and_asks_before_replacing(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("preset.toml").write_text("mine")
    app = explorer(learner="lmn", n=4, m="10..100", trials=50, exact_limit=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await finished(pilot)
        await pilot.press("c", *"risk<=N/mx", "enter")
        assert "no name 'mx'" in screen_text(app)
        await pilot.press("backspace", "enter")
        await until(pilot, lambda: "* your N/m" in screen_text(app))
        await pilot.press("x", "end", "up", "enter", "enter")
        await until(pilot, lambda: "exists" in screen_text(app))
        await pilot.press("enter")
        assert Path("preset.toml").read_text() == "mine"
        await pilot.press("enter", "down", "enter")
        await until(pilot, lambda: "Wrote preset.toml" in screen_text(app))
        await pilot.press("x", "end", "enter")
        await until(pilot, lambda: "--claim" in screen_text(app))
    preset = find_preset("preset.toml")
    assert tuiexplore.Experiment(**preset.settings) == app.session.experiment
    assert Display.read(preset.display) == app.session.display


@piloted
async def test_the_explorer_opens_a_result_whose_learner_is_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(LEARNERS, "by_name", dict(LEARNERS.by_name))
    tuiexplore.run(tuiexplore.Experiment(learner="cnf", n=3, m=[5, 9], trials=20)).save(
        tmp_path / "r"
    )
    del LEARNERS.by_name["cnf"]
    app = Explorer(Session.of_result(read_result(tmp_path / "r"), Display()), Processes(1))
    async with app.run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "gap, measured" in screen_text(app))
        await pilot.press("8")
        assert "needs to run again" in screen_text(app)
        await pilot.press(*"134567s")
        assert "cannot be run again" in screen_text(app) and app.session.saved
