"""Figures, LaTeX, reopened results, and runs that are cut short."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import explorer, finished, piloted, screen_text, until

import tuiexplore
from tuiexplore.core.learners import LEARNERS
from tuiexplore.engine.pools import InProcess
from tuiexplore.files.named_presets import find_preset
from tuiexplore.files.result_files import read_result
from tuiexplore.render.latex.escaping import escaped, needs_t1
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display
from tuiexplore.views.display_options import read_display

RUN = "run --learner lmn -n 3 -m 2,5,500 --seed 7 --trials 80 --exact-limit 100 --workers 1"
AWKWARD = "[a]_$%&#{}~^\\é数"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["r.json", "r.csv", "r.tex", "r.tikz", "r.pdf", "r.svg", "r.png"])
def test_every_export_records_a_command_that_gives_it_again(name, cli):
    assert cli(f"{RUN} -o {name}").status == 0
    first = Path(name).read_bytes()
    command = json.loads(cli(f"{RUN} --format json").out)["command_line"]
    assert "--seed 7" in command and command.encode() in first
    cli(f"{command.removeprefix('tuiexplore ')} --workers 1 -o {name}")
    assert Path(name).read_bytes() == first


@pytest.mark.slow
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


@pytest.mark.slow
def test_users_text_is_escaped_in_latex(cli):
    for text in latex_parts(cli):
        body = "".join(line for line in text.splitlines() if not line.startswith("%"))
        assert body.startswith(r"\begin") and body.isascii() and "_$%" not in body


def compiled(*parts):
    """pdflatex's log for a document with just the packages that the parts ask for."""
    if not (shutil.which("pdflatex") or os.environ.get("CI")):
        pytest.skip("needs pdflatex")
    packages = dict.fromkeys(re.findall(r"% It needs (\S+\})", "\n".join(parts)))
    head = rf"\documentclass{{article}}\usepackage{{lmodern}}{''.join(packages)}\begin{{document}}"
    Path("a.tex").write_text("\n\n".join([head, *parts, r"\end{document}"]), "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a"], capture_output=True)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-2000:]
    return log


@pytest.mark.slow
def test_the_latex_compiles(cli):
    assert "Overfull \\vbox" not in compiled(*latex_parts(cli))


@pytest.mark.slow
def test_a_typeset_claim_compiles_at_a_columns_width(cli):
    claim = "gap <= floor(|n - 1e20|)^0 * klinv(0.1, log2(m)/m) + binom(n, 2)*epsilon/gap.mi.massey"
    line = f"run -n 3 -m 2..50 --trials 0 --claim '{claim}' --width 8cm --format pgfplots"
    text = cli(line).out
    assert "\\lfloor" in text and "Overfull" not in compiled(text)


@pytest.mark.slow
def test_a_wide_and_long_table_stays_on_the_page_and_names_the_fonts_that_it_needs(cli):
    names = "pierwszą_kolumna,þriðji_dálkur,THIRD_COLUMN,"
    names += "FOURTH_MEASUREMENT,FIFTH_WIDE_COLUMN,sixth_column"
    Path("t.csv").write_text(f"{names}\n0,0,0,1,1,1\n1,0,1,0,1,0\n1,1,0,0,0,0\n", "utf-8")
    ladder = cli("run --learner lmn --target majority -n 3 -m 8 --trials 0 --format latex").out
    table = cli("entropy t.csv --format latex").out
    assert "step" in ladder and "fontenc" in table and "fontenc" not in ladder
    assert table.count("I(") == 15 + 60 and "Overfull" not in compiled(ladder, table)


@pytest.mark.slow
@pytest.mark.parametrize("t1", [False, True])
def test_every_character_compiles_with_the_packages_that_are_named(t1, cli):
    spelt = [escaped(f"a{chr(code)}b") for code in range(0x2800)]
    kept = [text for text in spelt if needs_t1(text) == t1 and "U+" not in text]
    compiled(*[r"% It needs \usepackage[T1]{fontenc}"] * t1, *kept)
    assert len(kept) > 10


def test_a_saved_spectrum_has_no_chart_and_says_so(cli):
    cli("fourier -n 3 -o f.json")
    with pytest.raises(ValueError, match="no chart"):
        tuiexplore.load("f.json").save("f.tikz")


def test_python_saves_the_sample_view_as_the_command_line_does(cli):
    line = "run --learner svm -n 2 -m 9 --trials 0 --view sample"
    cli(f"{line} -o r.json")
    for name, format in (("r.tex", "latex"), ("r.tikz", "pgfplots")):
        tuiexplore.load("r.json").save(name)
        assert Path(name).read_text() == cli(f"{line} --format {format}").out != ""


@pytest.mark.slow
@pytest.mark.parametrize("number", ["NaN", "Infinity", "1e999"])
def test_a_number_that_is_not_finite_in_a_saved_experiment_is_refused(number, cli):
    cli(f"{RUN} -o r.json")
    Path("r.json").write_text(
        Path("r.json").read_text().replace('"alpha": 2.0', f'"alpha": {number}')
    )
    done = cli("show r.json")
    assert done.status == 2 and f"holds {number}" in done.err


@pytest.mark.parametrize(
    "line",
    [
        "run --preset in/p.toml --format csv -o in/p.toml",
        "run --preset in/p.toml --distribution cube --target or -o in/d.csv",
        "run --preset in/p.toml -o link.csv",
        "show r.json -o in/d.csv",
        "show in/e.json -o in/d.csv",
        "show e.json -o in/d.csv",
    ],
)
def test_no_output_replaces_an_input(line, cli):
    Path("in").mkdir()
    Path("in/d.csv").write_text("a,y\n0,0\n1,1\n")
    Path("link.csv").hardlink_to("in/d.csv")
    Path("in/p.toml").write_text(
        'format = 1\nlearner = "bayes"\ndistribution = "data:path=d.csv:label=y"\ntrials = 0\nm = 1'
    )
    cli("run --preset in/p.toml -o r.json")
    Path("in/e.json").write_text(cli("entropy in/d.csv --format json").out.replace("in/", ""))
    shutil.copy("in/e.json", "e.json")
    before = [Path(name).read_bytes() for name in ("in/d.csv", "in/p.toml")]
    assert "is also the input" in cli(line).err
    with pytest.raises(ValueError, match="is also the input"):
        tuiexplore.load("r.json").save("in/d.csv")
    assert [Path(name).read_bytes() for name in ("in/d.csv", "in/p.toml")] == before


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "workers"), [(signal.SIGINT, 1), (signal.SIGTERM, 2), (signal.SIGHUP, 1)]
)
def test_a_signal_leaves_what_was_gathered_marked_partial_and_replaces_nothing(
    number, workers, tmp_path
):
    (tmp_path / "p.py").write_text(SLOW)
    earlier = ["r.csv", "r.partial.csv"] if workers > 1 else []
    for name in earlier:
        (tmp_path / name).write_text("complete")
    line = (
        f"run --plugin p.py --distribution box -n 1 -m 30 --trials 1e6 --workers {workers} -o r.csv"
    )
    process = subprocess.Popen([sys.executable, "-m", "tuiexplore", *line.split()], cwd=tmp_path)
    fits = tmp_path / "fits"
    while process.poll() is None and not (fits.exists() and fits.stat().st_size > 300):
        time.sleep(0.02)
    process.send_signal(number)
    assert process.wait() == 128 + number
    assert all((tmp_path / name).read_text() == "complete" for name in earlier)
    with (tmp_path / ("r.partial-2.csv" if earlier else "r.csv")).open(encoding="utf-8") as file:
        (risk,) = [each for each in csv.DictReader(file) if each["id"] == "risk"]
    assert risk["partial"] == "true" and 0 < int(risk["trials"]) < 10**6


@pytest.mark.slow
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
    assert tuiexplore.Experiment(**preset.settings) == app.session.state.experiment
    assert read_display(preset.display) == app.session.state.display


@pytest.mark.slow
@piloted
async def test_a_preset_is_not_saved_over_a_lecture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("preset.toml").write_text(lecture := 'format = 1\n[[step]]\ncaption = "Mine."')
    app = explorer(n=2, m=30, trials=0, exact_limit=0)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("x", "end", "up", "enter", "enter")
        await until(pilot, lambda: "would erase its steps" in screen_text(app))
    assert Path("preset.toml").read_text() == lecture


@pytest.mark.slow
@piloted
async def test_the_explorer_opens_a_result_whose_learner_is_gone(tmp_path, monkeypatch):
    tuiexplore.run(tuiexplore.Experiment(learner="cnf", n=3, m=[5, 9], trials=20)).save(
        tmp_path / "r"
    )
    del LEARNERS.by_name["cnf"]
    app = Explorer(Session(State.of_result(read_result(tmp_path / "r"), Display())), InProcess())
    async with app.run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "gap, measured" in screen_text(app))
        await pilot.press("8")
        assert "needs to run again" in screen_text(app)
        await pilot.press(*"134567s")
        assert "cannot be run again" in screen_text(app) and app.session.state.saved


def test_a_sheet_that_opens_with_a_question_is_written_as_pdf(cli):
    step = 'caption = "How large?"\nanswer = "Small."\nlearner = "hermite"\ntrials = 0\nm = [9, 99]'
    Path("sheet.toml").write_text(f"format = 1\n[[step]]\n{step}\n", encoding="utf-8")
    assert cli("present sheet.toml -o sheet.pdf").status == 0
    assert Path("sheet.pdf").read_bytes().startswith(b"%PDF")


def test_writing_a_file_still_says_how_the_table_was_read(cli):
    Path("t.csv").write_text("a,y\n1,0\n2,1\n,1\n2,0\n1,1\n", encoding="utf-8")
    done = cli("run --learner memorize --distribution data:path=t.csv:label=y -m 2 -o r.json")
    assert "left out for a missing cell" in done.err


@pytest.mark.parametrize(("sizes", "warns"), [("2,8", False), ("2,8,9,50", True)])
def test_writing_a_file_says_from_which_m_a_table_flatters_the_risk(sizes, warns, cli):
    """Of 40 rows, 8 draws hold 18% on average, and 9 hold 20.4%."""
    Path("t.csv").write_text("x,y\n" + "".join(f"{i / 7},{i % 2}\n" for i in range(40)))
    line = "run --learner memorize --distribution data:path=t.csv:label=y --trials 5 --only risk"
    done = cli(f"{line} --exact-limit 0 -m {sizes} -o r.csv")
    assert done.status == 0 and ("flatters" in done.err) == warns
    assert ("From m = 9," in done.err) == warns
