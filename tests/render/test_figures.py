"""Figures for a paper."""

import ast
import re
from pathlib import Path

import pytest
from matplotlib.mathtext import MathTextParser
from PIL import Image

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS
from tuiexplore.render.latex.typeset import typeset

RUN = "run --learner lmn --target majority -n 3 -m 1..12:all --trials 0 --exact-limit 100"


def legend(done):
    assert done.status == 0, done.err
    return re.findall(r"addlegendentry\{(.*)\}", done.out)


@pytest.mark.parametrize(("width", "inches"), [("8.5cm", 8.5 / 2.54), ("3in", 3), ("289.08pt", 4)])
def test_a_figure_has_exactly_the_width_asked_for(width, inches, cli):
    assert cli(f"{RUN} --width {width} -o f.png").status == 0
    assert Image.open("f.png").width == pytest.approx(300 * inches, abs=1)


@pytest.mark.parametrize(
    "options", ["--width 8", "--width 1cm", "--scale big", "--label gapp=x", "--label gap"]
)
def test_a_wrong_look_is_refused_before_the_run(options, cli):
    assert cli(f"{RUN} {options} -o f.png").status == 2 and not Path("f.png").exists()


def test_labels_stay_text_and_a_shared_bound_says_so(cli):
    line = f"{RUN} --learner chow --show gap.vc,gap.mi --format pgfplots"
    labels = legend(cli(f"{line} --label 'gap=$5 & \\x=1' --label lmn:degree=1=LMN"))
    assert r"LMN: \$5 \& {\textbackslash}x=1" in labels and "VC dimension bound, shared" in labels


def test_a_short_axis_has_several_ticks_and_every_whole_number_is_there(cli):
    text = cli(f"{RUN} --scale linear --format pgfplots").out
    assert "xticklabels={1,2,5,10,12}" in text and "ymode=log" not in text and "1..12:all" in text
    assert {r["m"] for r in cli(f"{RUN} --format json").rows} - {None} == {*range(1, 13)}


def test_a_wholly_vacuous_bound_gives_way_to_a_tighter_one(cli):
    line = "run --learner lmn --target majority -n 3 -m 1..5:all --trials 0 --format pgfplots"
    assert "VC dimension bound" not in legend(cli(line)) and "information bound, true MI" in legend(
        cli(line)
    )
    assert "VC dimension bound" in legend(cli(f"{line} --show gap.vc"))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sqrt(n/(2m))", r"\sqrt{n/\left(2\,m\right)}"),
        ("n/m*delta", r"\left(n/m\right)\,\delta "),
        ("n-(m-1)", r"n-\left(m-1\right)"),
        ("(n^2)^m*2", r"\left(n^{2}\right)^{m}\cdot 2"),
        ("loss_cmi/1e-9", r"\mathrm{loss\_cmi}/\left(10^{-9}\right)"),
    ],
)
def test_a_typeset_formula_keeps_its_meaning(typed, expected):
    assert typeset(Claim.read(typed).formulas[0].tree) == expected


def test_matplotlib_can_set_every_function(cli):
    for name in FUNCTIONS:
        MathTextParser("path").parse(f"${typeset(ast.parse(f'{name}(n, m)', mode='eval').body)}$")
    assert r"$\sqrt{n/m}$" in legend(cli(f"{RUN} --claim 'gap <= sqrt(n/m)' --format pgfplots"))
