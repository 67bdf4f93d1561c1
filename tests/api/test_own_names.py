"""A user's name wins over a built-in one, so that a new built-in breaks no plugin."""

import math
from pathlib import Path

import pytest
from helpers import row, rows_of, value

import tuiexplore
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.learners.plugin.outputs import TAKEN
from tuiexplore.files.plugin_files import PluginFile

PLUGIN = """
import numpy as np
import tuiexplore

@tuiexplore.distribution
def coin(m, n, rng):
    return np.zeros((m, n)), np.ones(m)

@tuiexplore.learner
def mean(x, y, rng):
    return lambda points: -np.ones(len(points))

@tuiexplore.bound("gap")
def vc(m):
    return 7 / m
"""
MEASURED = ["gap.rademacher", "mi.statistic", "mi.kl", "gap.mi", "mi.binomial", "tv_stability.mi"]


def test_a_learner_a_distribution_and_a_bound_replace_the_built_in_ones(cli):
    Path("p.py").write_text(PLUGIN)
    rows = cli("run --plugin p.py -n 1 -m 2 --trials 5 --format json").rows
    assert value(rows, "risk", "estimate") == 1 and value(rows, "gap.vc") == 3.5
    assert "vc " in cli("run --plugin p.py -n 1 -m 2,4 --trials 5").out


def test_a_built_in_comes_back_when_the_plugin_gives_up_its_name(tmp_path):
    built_in, file = (LEARNERS.by_name["mean"], BOUNDS["gap.vc"]), tmp_path / "p.py"
    file.write_text(PLUGIN)
    plugin = PluginFile(str(file))
    plugin.load()
    assert LEARNERS.by_name["mean"] is not built_in[0]
    file.write_text(PLUGIN.replace("def mean", "def mine").replace("def vc", "def mine"))
    plugin.load()
    assert (LEARNERS.by_name["mean"], BOUNDS["gap.vc"]) == built_in


@pytest.mark.slow
@pytest.mark.parametrize("id", MEASURED)
@pytest.mark.parametrize("learner", ["gibbs", "lmn"])
def test_a_users_bound_has_its_own_value_and_is_no_step_of_a_built_in_proof(id, learner, cli):
    quantity, name = id.split(".")
    source = f"import tuiexplore\n@tuiexplore.bound('{quantity}')\ndef {name}(m): return 7"
    Path("p.py").write_text(source)
    line = f"run --plugin p.py --learner {learner} --target majority -n 2 -m 3 --trials 20"
    rows = cli(f"{line} --format json").rows
    assert row(rows, id)["value"] == 7
    assert not [r for r in rows if r["id"] == "step" and id in r["at"].split("/")]
    for view in ("gap", "risk", "entropy", "stability", "proof", "pac"):
        assert cli(f"{line} --view {view}").status == 0, view


def test_a_bound_that_reads_two_quantities_is_fed_every_cap_of_each():
    @tuiexplore.bound("gap")
    def both(mi, cmi):
        return mi + 100 * cmi

    rows = rows_of(learner="lmn", target="majority", n=2, m=2, trials=0)
    mi, cmi, on_mi, on_cmi = (value(rows, id) for id in ("mi", "cmi", "mi.massey", "cmi.massey"))
    assert math.isclose(value(rows, "gap.both.mi_massey"), on_mi + 100 * cmi)
    assert math.isclose(value(rows, "gap.both.massey"), mi + 100 * on_cmi)


def test_no_name_that_a_learner_could_give_a_value_has_since_been_reserved():
    """A new quantity must give way to a user's value of its name, as `mistakes` does."""
    reserved = (Path(__file__).parent / "reserved_names.txt").read_text(encoding="utf-8").split()
    assert {name for name in TAKEN if "." not in name} - {*reserved} == set()
