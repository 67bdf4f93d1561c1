import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

import tuiexplore
from tuiexplore.core.results.rows import FIRST_FIELDS
from tuiexplore.files.named_presets import catalogue, find_preset

FIXTURES = Path(__file__).parents[1] / "fixtures"
RESULT = FIXTURES / "result-format-1.json"


def test_a_format_1_result_opens_whole(tmp_path):
    saved = json.loads(RESULT.read_text(encoding="utf-8"))
    result = tuiexplore.load(RESULT)
    assert [{key: row[key] for key in FIRST_FIELDS} for row in result.rows] == saved.pop("rows")
    result.save(tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))
    assert {key: again[key] for key in saved} == saved and again["rows"] == result.rows


def test_a_format_1_preset_opens_whole(cli):
    file = FIXTURES / "preset-format-1.toml"
    experiment = json.loads(cli(f"run --preset {file} --format json --workers 1").out)["experiment"]
    assert experiment["learner"] == ["lmn:degree=2", "chow:degree=1"]
    assert experiment["target"] == ["ltf:weights=3,2,1:bias=1"]
    numbers = ("n", "m", "epsilon", "delta", "noise", "trials", "seed", "exact_limit", "alpha")
    assert [experiment[name] for name in numbers] == [
        [3],
        [5, 10, 20],
        [0.1, 0.2],
        [0.1],
        [0.05],
        40,
        7,
        0,
        3,
    ]
    display = {"view": "risk", "against": "m", "show": ["risk.lmn"], "unit": "nats"}
    assert find_preset(str(file)).display == display


@pytest.mark.parametrize("preset", catalogue(), ids=lambda preset: preset.name)
def test_shipped_presets_run_and_options_override_them(preset, cli):
    done = cli(f"run --preset {preset.name.upper()} --trials 3 --workers 1")
    assert done.status == 0 and "3 trials;" in done.out


def test_a_preset_from_windows_opens(tmp_path):
    (tmp_path / "p.toml").write_bytes(b"\xef\xbb\xbfFormat = 1\r\nExact-Limit = 5\r\n")
    assert find_preset(str(tmp_path / "p.toml")).settings == {"exact_limit": 5}


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"title = 'x'", "format = 1"),
        (b"format = 2", "format 2"),
        (b"format = 1\ntrails = 5", "Did you mean trials"),
        (b"format = 1\nplugin = 'x.py'", "cannot set plugin"),
        (b"format = 1\nm = 10..100", "line 2"),
        (b"format = 1\nm = {a = 1}", "m must be"),
        (b"format = 1\ndelta = 3", "delta"),
        (b"format = 1\nshow = 3", "ids"),
        (b"format = 1\ntitle = 'caf\xe9'", "line 2: this is not UTF-8"),
    ],
)
def test_a_broken_preset_is_named_with_its_fault(content, says, cli):
    Path("p.toml").write_bytes(content)
    done = cli("run --preset p.toml")
    assert done.status == 2 and "p.toml" in done.err and says in done.err


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text[:500], "line"),
        (lambda text: text.replace('"format": 1', '"format": 9'), "format 9"),
        (lambda text: text.replace('"method": "exact"', '"method": "guess"'), "method"),
        (lambda text: text.replace('"method": "infinite"', '"method": "exact"'), "cannot have"),
        (lambda text: "[]", "no JSON object"),
    ],
)
def test_a_damaged_result_is_refused(damage, says, tmp_path):
    (tmp_path / "r.json").write_text(damage(RESULT.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(ValueError, match=says):
        tuiexplore.load(tmp_path / "r.json")


def test_csv_holds_the_same_rows_as_json(tmp_path):
    result = tuiexplore.load(RESULT)
    result.save(tmp_path / "r.csv")
    with (tmp_path / "r.csv").open(encoding="utf-8", newline="") as file:
        read = list(csv.DictReader(file))
    made = {"partial": "false", "seed": "0", "command_line": read[0]["command_line"]}
    rows = [{k: "" if v is None else str(v) for k, v in r.items()} for r in result.rows]
    assert read == [each | made for each in rows]


def test_a_txt_file_gets_the_table_that_the_command_line_writes(cli):
    tuiexplore.load(RESULT).save("python.TXT")
    cli(f"show {RESULT} -o shell.txt --details")
    assert Path("python.TXT").read_bytes() == Path("shell.txt").read_bytes()


def test_a_name_that_gives_no_format_still_gets_json(tmp_path, recwarn):
    result = tuiexplore.load(RESULT)
    result.save(tmp_path / "r")
    assert not recwarn
    with pytest.warns(UserWarning, match="r.jpg names no format, so it gets JSON"):
        result.save(tmp_path / "r.jpg")
    assert [tuiexplore.load(tmp_path / name).rows for name in ("r", "r.jpg")] == [result.rows] * 2


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(self, data):
        self.write_text("half")
        raise OSError(28, "No space left on device")

    file, result = tmp_path / "r.json", tuiexplore.load(RESULT)
    file.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(ValueError, match="No space"):
        result.save(file)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("r.json", "old")]


@pytest.mark.slow
def test_a_script_without_a_main_guard_works_and_loads_no_terminal_code(tmp_path):
    (tmp_path / "script.py").write_text(
        "import sys, tuiexplore\n"
        "assert 'numpy' not in sys.modules\n"
        "assert tuiexplore.information.entropy([0.5, 0.5], base=2) == 1\n"
        "assert tuiexplore.run(tuiexplore.Experiment(m=10, trials=5)).rows\n"
        "assert not {'textual', 'plotext', 'scipy.stats'} & set(sys.modules)\n"
    )
    assert subprocess.run([sys.executable, tmp_path / "script.py"]).returncode == 0


def test_a_checkout_reads_the_presets_at_its_top():
    folder = Path(__file__).resolve().parents[2] / "presets"
    assert not folder.is_symlink()
    assert {each.path for each in catalogue()} == set(folder.glob("*.toml")) != set()
