"""--cache, and what a long run says."""

import json
import pickle
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from helpers import point

from tuiexplore.core.measure.exact.enumeration import Enumeration
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.specs import limits
from tuiexplore.engine import cache, forecast, jobs
from tuiexplore.engine.forecast import Forecast, RecentForecasts
from tuiexplore.engine.store import Store
from tuiexplore.views.parts.words.long_runs import long_run_warning

SMALL = "run --learner lmn -n 4 -m 5,30 --trials 60 --exact-limit 0 --format json"
LONG = "run --learner hermite -m 2000 --trials 1e5 --only gap --workers 1 --format json"
FILE = Path("kept", cache._FILE)
PLUGIN = """import numpy, tuiexplore
@tuiexplore.learner
def mine(x, y, rng):
    return lambda points: numpy.full(len(points), {})
"""


@pytest.fixture
def drawn(monkeypatch):
    """The blocks that were computed."""
    blocks, block = [], jobs._block
    monkeypatch.setattr(jobs, "_block", lambda job, i: blocks.append(i) or block(job, i))
    return blocks


def query(text, *values):
    with closing(sqlite3.connect(FILE, timeout=30)) as database, database:
        return database.execute(text, values).fetchall()


def started(line, **options):
    command = [sys.executable, "-m", "tuiexplore", *line.split()]
    return subprocess.Popen(command, stdout=subprocess.PIPE, **options)


def wait_for_saved_work():
    for _ in range(1200):
        is_ready = FILE.exists() and query("SELECT 1 FROM sqlite_master WHERE name = 'blocks'")
        if is_ready and query("SELECT max(stop) FROM blocks")[0][0]:
            return
        time.sleep(0.05)
    pytest.fail("nothing was saved")


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        SMALL,
        "check gap<=n/m --learner hermite -n 5 -m 30 --trials 200 --format json",
        "samples --learner threshold --trials 100 --format json",
    ],
)
def test_a_finished_run_is_not_computed_again(line, cli, drawn):
    plain = cli(line).rows
    assert cli(f"{line} --cache kept").rows == plain and drawn
    drawn.clear()
    assert cli(f"{line} --cache kept").rows == plain and not drawn


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    ["--seed 1", "--noise 0.1", "--target majority", "--epsilon 0.3", "--delta 0.2", "--alpha 3"],
)
def test_a_run_with_other_settings_gets_its_own_rows(change, cli):
    line = "run --learner cover --learner gibbs -n 3 -m 3,40 --trials 60 --format json"
    cli(f"{line} --cache kept")
    assert cli(f"{line} {change} --cache kept").rows == cli(f"{line} {change}").rows


@pytest.mark.slow
def test_more_trials_go_on_from_those_kept(cli):
    cli(f"{SMALL} --cache kept")
    more = SMALL.replace("60", "700")
    assert cli(f"{more} --cache kept").rows == cli(more).rows


@pytest.mark.parametrize(
    ("file", "texts", "options"),
    [
        ("p.py", [PLUGIN.format(1), PLUGIN.format(-1)], "--plugin p.py --target or -n 3"),
        (
            "t.csv",
            ["a,y\n1,0\n2,1\n3,1\n", "a,y\n1,1\n2,0\n3,1\n"],
            "--learner perceptron --distribution data:path=t.csv:label=y",
        ),
    ],
)
def test_an_edited_plugin_or_table_is_computed_afresh(file, texts, options, cli):
    line, results = f"run {options} -m 30 --trials 9 --format json", []
    for text in texts:
        Path(file).write_text(text)
        results.append(cli(f"{line} --cache kept").rows)
    assert results[0] != results[1] == cli(line).rows


def test_another_release_uses_nothing(cli, drawn, monkeypatch):
    cli(f"{SMALL} --cache kept")
    first = len(drawn)
    monkeypatch.setattr(cache, "_release", lambda: "another")
    cli(f"{SMALL} --cache kept")
    assert len(drawn) == 2 * first


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        lambda: query("UPDATE blocks SET arrays = substr(arrays, 9) WHERE rowid % 2"),
        lambda: query("UPDATE blocks SET stop = stop + 100, start = 'x' WHERE rowid % 2"),
        lambda: query("DELETE FROM blocks WHERE start = 0"),
        lambda: FILE.write_bytes(FILE.read_bytes()[:9000]),
        lambda: FILE.write_text("no database"),
    ],
)
def test_what_is_damaged_is_computed_again_and_kept(damage, cli, drawn):
    rows = cli(f"{SMALL} --cache kept").rows
    damage()
    assert cli(f"{SMALL} --cache kept").rows == rows
    drawn.clear()
    assert cli(f"{SMALL} --cache kept").rows == rows and not drawn


def test_a_pickle_with_a_right_checksum_is_never_opened(cli):
    class Trap:
        def __reduce__(self):
            return Path.touch, (Path("opened"),)

    rows, data = cli(f"{SMALL} --cache kept").rows, pickle.dumps(Trap())
    for rowid, *entry in query("SELECT rowid, key, start, stop FROM blocks"):
        checksum = cache._checksum(*entry, data)
        query("UPDATE blocks SET arrays = ?, checksum = ? WHERE rowid = ?", data, checksum, rowid)
    assert cli(f"{SMALL} --cache kept").rows == rows and not Path("opened").exists()


@pytest.mark.slow
def test_past_its_limit_it_drops_what_was_used_longest_ago(cli, drawn, monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 400_000)
    line = "run --learner hermite -m 9 --trials 3000 --only gap --cache kept --seed"
    for seed in range(12):
        cli(f"{line} {seed}")
    drawn.clear()
    assert FILE.stat().st_size < 600_000 and cli(f"{line} 11").status == 0 and not drawn
    assert cli(f"{line} 0").status == 0 and drawn


def test_a_cache_needs_a_folder(cli):
    Path("file").write_text("mine")
    assert "it is a file" in cli(f"{SMALL} --cache file").err and Path("file").read_text() == "mine"


@pytest.mark.slow
def test_two_runs_go_on_together_from_one_that_was_killed(cli, drawn):
    killed = started(f"{LONG} --cache kept")
    wait_for_saved_work()
    killed.kill()
    assert killed.communicate()[0] == b""
    both = [started(f"{LONG} --cache kept") for _ in range(2)]
    first, second = (json.loads(each.communicate()[0])["rows"] for each in both)
    assert first == second == cli(f"{LONG} --cache kept").rows and not drawn
    assert first == cli(LONG).rows


@pytest.mark.slow
def test_a_long_run_warns_and_ctrl_c_prints_what_was_gathered(cli):
    running = started(f"{LONG.replace('1e5', '1e7')} --cache kept", stderr=subprocess.PIPE)
    assert b"This will take about" in running.stderr.readline()
    wait_for_saved_work()
    running.send_signal(signal.SIGINT)
    result = json.loads(running.communicate()[0])
    assert running.returncode == 130 and result["partial"]
    assert any(row["id"] == "gap" and row["value"] for row in result["rows"])


def test_the_cache_opens_where_sqlite_takes_its_options_only_by_keyword(cli, monkeypatch):
    """As it does from Python 3.15."""
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, **options: connect(path, **options))
    assert cli(f"{SMALL} --cache kept").rows == cli(SMALL).rows and FILE.is_file()


@pytest.mark.parametrize(
    ("days", "is_measured", "says"),
    [
        (0.25, False, "about 6.0 hours"),
        (3, True, "about 3 days"),
        (3, False, None),
        (447_631, True, None),
        (float("inf"), True, None),
    ],
)
def test_a_time_is_given_only_if_it_is_believable(days, is_measured, says):
    found = Forecast([(Trials(point(m=9), 9), 1.0)], days * 86400, is_measured, is_steady=True)
    assert str(found) == (f"{says} left" if says else "time left unknown, perhaps very long")
    warning = long_run_warning(found, has_cache=True, takes_only=False)
    assert warning.startswith(f"This will take {says}." if says else "This may take very long.")


def test_the_warning_names_what_costs_most():
    left = [(Trials(point(learner="hermite", m=m), 9), m / 10) for m in (10, 100, 9890)]
    said = long_run_warning(Forecast(left, 1000, True), has_cache=False, takes_only=True)
    assert "17 min" in said and "m = 9,890, which is 99%" in said and "--cache" in said
    assert "--only" not in said


def test_the_time_left_follows_the_timed_jobs(cli):
    store, task = Store(), Trials(point(learner="hermite", m=10), 1000)
    assert not forecast.forecast([task], store, 1).is_measured
    store.entry(task).timings += [(3.0, 1), (1.0, 10)]
    assert str(forecast.forecast([task], store, 1)._replace(is_steady=True)) == "about 2 min left"


def test_only_makes_one_fit_a_trial_and_gives_the_same_rows(cli, drawn):
    line = "run --learner perceptron -n 4 -m 30 --trials 63 --format json"
    asked = cli(f"{line} --only risk,gap.loss_cmi").rows
    assert sum(2**index for index in drawn) == 63
    whole = cli(line).rows
    for id in ("risk", "gap.loss_cmi"):
        assert [r for r in asked if r["id"] == id] == [r for r in whole if r["id"] == id] != []
    assert {r["reason"] for r in asked if r["id"] == "mi"} == {"not_asked"}


def test_only_is_in_the_recorded_command_and_survives_saving(cli):
    cli("run --learner lmn -n 4 -m 30 --trials 60 --only risk --only gap.mi -o first.json")
    cli("show first.json -o again.json")
    saved = json.loads(Path("again.json").read_text())
    assert "--only risk,gap.mi" in saved["command_line"]
    line = saved["command_line"].removeprefix("tuiexplore ")
    assert cli(f"{line} --format json").rows == saved["rows"]


def test_only_records_what_was_drawn_too_so_another_display_loses_no_row(cli):
    line = "run --learner lmn -n 4 -m 8 --trials 60 --only risk --show gap.cmi"
    cli(f"{line} --claim 'gap <= sqrt(mi)' -o first.json")
    cli("show first.json --show gap --claim 'gap <= 1' -o again.json")
    saved = json.loads(Path("again.json").read_text())
    line = saved["command_line"].removeprefix("tuiexplore ")
    assert cli(f"{line} --format json").rows == saved["rows"]


@pytest.mark.parametrize(
    ("view", "is_told"),
    [
        ("gap", False),
        ("class", False),
        ("proof", True),
        ("entropy", True),
        ("pac -o r.csv", False),
    ],
)
def test_a_view_that_only_starves_says_so(view, is_told, cli):
    done = cli(f"run --learner erm -n 2 -m 30 --trials 9 --only risk,gap --view {view}")
    assert done.status == 0 and ("has only the rows" in done.err) == is_told


def test_the_time_left_allows_for_first_blocks_being_slow():
    store, task = Store(), Trials(point(learner="perceptron", m=10_000), 2000)
    store.entry(task).timings += [(0.04, 1), (0.08, 2)]
    assert not forecast.forecast([task], store, 1).is_long
    store.entry(task).timings += [(0.04 * 256, 256)]
    assert forecast.forecast([task], store, 1).seconds == pytest.approx(80)


def test_a_long_enumeration_is_warned_of_before_it_is_timed():
    store, small = Store(), point(learner="lmn", n=3, m=50)
    trials = Trials(small, 10)
    store.entry(trials).timings += [(2e-6, 10)] * 2
    tasks = [trials, Enumeration(small, 1)]
    # There are 264,385,836 count vectors, each two thirds of the size of a trial.
    found = forecast.forecast(tasks, store, 1)
    assert found.seconds == pytest.approx(2e-7 * 264_385_836 * 12 / 18, rel=1e-3)
    store.entry(trials).timings = [(2e-5, 10)] * 2
    assert forecast.forecast(tasks, store, 1).is_long


def test_untimed_tasks_are_taken_to_go_at_the_pace_of_timed_ones():
    store = Store()
    timed, untimed = (Trials(point(learner="memorize", m=m), 100) for m in (10, 11))
    store.entry(timed).timings += [(100.0, 100)] * 2
    assert forecast.forecast([timed, untimed], store, 1).seconds == pytest.approx(200, rel=0.1)


def test_a_time_is_shown_only_once_it_is_steady():
    recent = RecentForecasts()
    seconds = {0: 300, 1: 90, 2: 40, 3: 39, 4: 38, 5: 200}
    shown = [str(recent.judged(Forecast((), left, True), now)) for now, left in seconds.items()]
    assert shown == [
        *["estimating the time left"] * 4,
        "about 40 s left",
        "estimating the time left",
    ]
