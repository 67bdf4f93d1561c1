import pytest

from tuiexplore.render.traces import Trace, _with_looks

LINE = "run --learner hermite -m 10,100 --trials 0 --show gap.ismi.hermite"


@pytest.mark.parametrize(
    ("typed", "in_latex"),
    [
        (r"$\sqrt{n/m}$ & 5%", r"$\sqrt{n/m}$ \& 5\%"),
        (r"$\overline{gen}$", r"$\overline{gen}$"),
        ("from $5 to $10", r"from \$5 to \$10"),
        (r"$\input{x}$", r"\${\textbackslash}input\{x\}\$"),
        ("$a^b^c$", r"\$a{\textasciicircum}b{\textasciicircum}c\$"),
        ("${a$", r"\$\{a\$"),
    ],
)
def test_only_sound_mathematics_in_a_label_is_set_as_such(typed, in_latex, cli):
    line = f"{LINE} --label 'gap.ismi.hermite={typed}'"
    for format in ("pgfplots", "latex"):
        assert in_latex in cli(f"{line} --format {format}").out
    assert cli(f"{line} -o f.svg").status == 0


def test_a_figure_sets_it_and_a_terminal_shows_its_signs(cli, tmp_path):
    line = rf"{LINE} --label 'gap.ismi.hermite=$\lambda \le 1$'"
    assert "λ ≤ 1" in cli(line).out
    cli(f"{line} -o f.svg")
    assert r"<!-- $\lambda \leq 1$ -->" in (tmp_path / "f.svg").read_text(encoding="utf-8")


def test_no_two_curves_share_both_colour_and_style():
    traces = _with_looks(Trace("", 1 + k % 6, "line", [], []) for k in range(40))
    assert len({(each.colour, each.look) for each in traces}) == 40


@pytest.mark.parametrize("learner", ["chow", "hermite", "lmn:degree=1,2"])
def test_a_default_latex_table_is_not_split(learner, cli):
    latex = cli(f"run --learner {learner} -n 4 -m 10..100 --trials 60 --format latex").out
    assert latex.count(r"\toprule") == 1
