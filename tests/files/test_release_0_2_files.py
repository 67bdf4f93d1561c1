"""Files that release 0.2 saved, and a plugin written for it. They must never be edited."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import is_kept

import tuiexplore
from tuiexplore.files.named_presets import find_preset

SAVED = Path(__file__).parents[1] / "fixtures" / "release-0.2"
RESULTS = sorted(file.stem for file in SAVED.glob("*.json"))
PLACE = ("learner", "distribution", "target", "n", "m", "epsilon", "delta", "noise", "id", "at")


def saved(name):
    return json.loads((SAVED / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_opens_whole(name, cli):
    file, old = SAVED / f"{name}.json", saved(name)
    assert is_kept(old["rows"], tuiexplore.load(file).rows)
    assert cli(f"show {file}").status == 0
    again = json.loads(cli(f"show {file} --format json").out)
    assert [key for key in old if not is_kept(old[key], again[key])] == []
    assert cli(f"show {file} -o r.tex").status == cli(f"show {file} -o r.csv").status == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["brackets", "certificates", "losses", "only", "plugin", "table"])
def test_a_recorded_command_gives_every_row_again_and_the_same_exact_values(name, cli):
    for file in ("mine.py", "flowers.csv"):
        shutil.copy(SAVED / file, file)
    old = saved(name)
    line = old["command_line"].removeprefix("tuiexplore ")
    new = json.loads(cli(f"{line} --format json").out)["rows"]

    def values(rows, method):
        # Which steps, slopes and inequalities can be told depends on the draws.
        rows = [r for r in rows if r["id"] not in ("step", "worst_step", "slope", "inequality")]
        return {tuple(r[key] for key in PLACE): r["value"] for r in rows if r["method"] == method}

    before, after = values(old["rows"], "exact"), values(new, "exact")
    assert {place: after[place] for place in before} == pytest.approx(before, rel=1e-12)
    assert values(old["rows"], "estimate").keys() <= values(new, "estimate").keys() | after.keys()


def test_a_lecture_opens_with_every_key_that_the_release_added():
    slide, proof, sample, mean = find_preset(str(SAVED / "lecture.toml")).steps
    assert slide.text == "Two lines\nof text."
    assert slide.display == {
        "claim": ["gap <= n/m", "gap <= gap.mi <= 1"],
        "proof": "gap.cmi.massey",
        "scale": "linear",
        "label": ["gap.vc=VC"],
        "width": "8.5cm",
    }
    assert proof.at == {"distribution": "cube:p=0.3", "m": 3}
    assert (sample.draw, sample.display["label"]) == (2, [])
    assert mean.settings["distribution"] == "location:sd=0.5"


def test_a_preset_that_the_explorer_saved_runs(cli):
    made = json.loads(cli(f"run --preset {SAVED / 'saved.toml'} --format json").out)
    assert made["experiment"]["distribution"] == ["cube:p=0.5", "cube:p=0.3"]
    assert made["display"]["proof"] == "gap.cmi.massey"
