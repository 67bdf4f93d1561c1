"""Files that release 0.1.0 saved. They must always open, and must never be edited."""

import json
from pathlib import Path

import pytest
from helpers import is_kept

import tuiexplore
from tuiexplore.files.named_presets import find_preset

SAVED = Path(__file__).parents[1] / "fixtures" / "format-1"
SHOWS = {
    "run": "gap, measured",
    "sample": "30 examples",
    "check": "violated",
    "samples": "29",
    "fourier": "1.500",
    "class": "VC dimension 3",
    "entropy": "I(X;Y|Z)",
}


@pytest.mark.parametrize("name", SHOWS)
def test_a_result_of_each_command_opens_whole(name, cli):
    file = SAVED / f"{name}.json"
    saved = json.loads(file.read_text(encoding="utf-8"))
    rows = tuiexplore.load(file).rows
    assert len(rows) == len(saved["rows"])
    assert all(old.items() <= new.items() for old, new in zip(saved["rows"], rows, strict=True))
    assert SHOWS[name] in cli(f"show {file}").out
    again = json.loads(cli(f"show {file} --format json").out)
    for judged in saved.get("check", {}).get("points", []):
        judged["point"]["distribution"] = saved["experiment"]["distribution"]
    assert all(is_kept(saved[key], again[key]) for key in saved.keys() - {"rows"})
    assert cli(f"show {file} -o r.tex").status == cli(f"show {file} -o r.csv").status == 0


@pytest.mark.parametrize("name", ["run", "sample", "check", "samples", "fourier", "class"])
def test_an_old_row_gets_the_reason_and_distribution_that_a_new_one_has(name, cli):
    def by_place(rows):
        keys = ("learner", "distribution", "m", "id", "at", "method")
        return {tuple(row[key] for key in keys): row["reason"] for row in rows}

    file = SAVED / f"{name}.json"
    line = json.loads(file.read_text(encoding="utf-8"))["command_line"].removeprefix("tuiexplore ")
    old = by_place(tuiexplore.load(file).rows)
    new = by_place(json.loads(cli(f"{line} --format json").out)["rows"])
    # Which slopes can be fitted depends on the draws, and 0.1 did not note what is given the coins.
    places = [place for place in old if "slope" not in place and new.get(place) != "given_coins"]
    # What 0.1 could not enumerate may now be bracketed, if a claim asks for it.
    places = [p for p in places if (old[p], new.get(p)) != ("not_enumerable", "not_asked")]
    assert {place: new[place] for place in places} == {place: old[place] for place in places}


def test_a_lecture_opens_with_every_key_of_its_steps():
    preset = find_preset(str(SAVED / "lecture.toml"))
    first, of_class, of_table, empty = preset.steps
    assert (preset.title, preset.at) == ("Every key of a step", {"m": 10})
    assert first.settings["learner"] == ["lmn:degree=1", "lmn:degree=2"]
    assert (first.rows, first.plain) == (("train",), True)
    assert first.at == {"learner": "lmn:degree=2", "m": 20}
    shown = {"view": "risk", "against": "m", "show": ["risk.lmn"], "unit": "nats"}
    assert first.display == shown | {"claim": "risk <= N/m", "glyphs": "block"}
    assert of_class.settings["learner"] == "erm:class=ltfs" and of_class.display["view"] == "class"
    assert of_table.table[1].experiment["observations"] == 4
    assert empty.settings == preset.settings


def test_a_preset_that_the_explorer_saved_runs(cli):
    made = json.loads(cli(f"run --preset {SAVED / 'saved.toml'} --exact-limit 9 --format json").out)
    assert made["experiment"]["m"] == [2, 5, 10, 20] and made["display"]["against"] == "privacy"
