import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import gone, workers

import tuiexplore
from tuiexplore.cli.commands.explain import matches
from tuiexplore.cli.commands.listing import all_entries

QUICK = "--trials 80 --workers 1 --exact-limit 100"


def test_version(cli):
    assert cli("--version").out == f"tuiexplore {tuiexplore.__version__}\n"


def test_the_table_has_a_chart_a_sentence_and_a_ladder(cli):
    done = cli(f"run --learner hermite {QUICK}")
    assert "m, training examples" in done.out and "Theorem 25) is" in done.out
    assert "A one-example information bound" in done.out and "0.1678" in done.out
    assert done.err == "" and "\x1b" not in done.out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("-n 3,5,7 -m 50", "n, coordinates of a point"),
        ("-n 3,5 -m 10,50 --against n", "at n = 5, m = 50"),
        ("-n 4 -m 50 --noise 0,0.1,0.2 --view risk", "noise, the share of labels flipped"),
        ("--learner lmn:degree=1,2,3 -n 4 -m 50", "  degree\n"),
        ("--learner lmn --learner chow -n 4 -m 10,50", "◆ chow: gap, measured"),
        ("-n 4 -m 10,50 --show abs_gap.vc", "○ absolute gap, measured"),
        ("--learner lmn -n 3 --target majority -m 8 --view entropy --unit nats", "7.144"),
        ("--learner lmn -n 3 --target majority -m 8 --view entropy", "10.31"),
        ("--learner lmn -n 3 --target dictator", "▽"),
        ("-n 8 -m 5 --details", "vacuous"),
    ],
)
def test_display_options(options, says, cli):
    assert says in cli(f"run {options} {QUICK}").out


def test_the_extension_chooses_the_format(cli):
    for name in ("r.json", "r.CSV", "r.txt"):
        assert cli(f"run -n 3 -m 10 -o {name} {QUICK}") == (0, "", "")
    assert json.loads(Path("r.json").read_text(encoding="utf-8"))["partial"] is False
    assert Path("r.CSV").read_text(encoding="utf-8").startswith("learner,target,n,m,")
    assert "gap, measured" in Path("r.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", "tuiexplore run"),
        ("-n 5 run", "after the command"),
        ("run --view gpa", "Did you mean gap"),
        ("run --show gap.vcc", "Did you mean gap.vc"),
        ("run --view gap --show risk.lmn", "risk view"),
        ("run --against size", "noise"),
        ("run --format xml", "json"),
        ("run -o out.xyz", "--format"),
        ("run -o missing/out.json", "missing/out.json"),
        ("run --workers 0", "workers"),
        ("run --seed 1 --seed 2", "one value"),
        ("run --preset hermit", "Did you mean hermite"),
        ("run --learner '\x1b[2J'", "\\x1b"),
        ("list lerners", "Did you mean learners"),
        ("explain gap.mi.masey", "Did you mean gap.mi.massey"),
    ],
)
def test_bad_input_is_one_message_and_status_2(line, says, cli):
    done = cli(line)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert says in done.err


@pytest.mark.slow
def test_everything_listed_can_be_explained(cli):
    listed = " ".join(cli("list").out.split())
    for entry in (everything := all_entries()):
        assert entry.name in listed and entry in matches(entry.name, everything)
    for entry in {entry.kind: entry for entry in everything}.values():
        assert f"{entry.name}  {entry.kind}" in cli(f'explain "{entry.name}"').out


def test_explain_gives_every_match_with_its_corrections(cli):
    out = cli("explain Hermite").out
    assert all(part in out for part in ("hermite  learner", "ismi.hermite  bound", "wrong sign"))


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_during_a_run_leaves_no_worker(number):
    command = [sys.executable, "-m", "tuiexplore", "run", "--trials", "1e6", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        while len(started := workers(process.pid)) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        time.sleep(0.5)
        process.send_signal(number)
        said = process.communicate(timeout=60)[1]
    if number == signal.SIGINT:
        assert process.returncode == 130
        lines = [line for line in said.splitlines() if not line.startswith(b"This will take")]
        assert lines == [b"Stopped. The output has what was gathered."]
    assert gone(started)


def test_a_clash_with_a_preset_says_where_the_value_came_from(cli):
    done = cli("run --preset lmn --target ltf:weights=3,2,1")
    assert done.status == 2 and "comes from the preset: override it with -n" in done.err


def test_the_line_for_missing_rows_blames_only_the_information_that_is_missing(cli):
    assert (
        "Too large to compute the information exactly."
        in cli("run -m 100 --trials 0 --details").out
    )
    assert (
        "compute the CMI exactly." in cli("run --learner lmn -n 2 -m 30 --trials 0 --details").out
    )


@pytest.mark.parametrize("command", ["", "run", "check", "samples"])
def test_help_groups_the_options_and_leads_with_the_most_used(command, cli):
    text = cli(f"{command} --help").out
    assert text.index("Most used:\n  --learner") < text.index("The experiment:")
    assert text.index("Where it is computed:") < text.index("  --workers")
    assert text.count("  --trials ") == 1
