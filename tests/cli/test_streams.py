"""Standard output, standard error and the exit status, in real processes."""

import json
import os
import pty
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
CHECK = "check gap<=n/m --learner hermite -n 5 -m 100 --trials 0 --workers 1"
PLUGIN = """import ctypes, os, numpy, tuiexplore
{loading}
@tuiexplore.learner
def mine(x, y, rng):
    {fitting}
    return lambda points: numpy.ones(len(points))
"""
NOISY = "print('python'); os.write(1, b'descriptor'); ctypes.CDLL(None).printf(b'libc')"


@pytest.fixture
def program(tmp_path):
    def call(line, stdout=subprocess.PIPE, **environment):
        return subprocess.run(
            [sys.executable, "-m", "tuiexplore", *line.split()],
            stdout=stdout,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            env={k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"} | environment,
        )

    return call


@pytest.mark.parametrize("line", [CHECK, f"{CHECK} --format json", "--help"])
def test_a_closed_pipe_is_status_141_in_silence(line, program):
    reader, writer = os.pipe()
    os.close(reader)
    done = program(line, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux")  # noqa: PTH110
@pytest.mark.parametrize("line", [CHECK, f"{CHECK} --format csv", "--version", "--help"])
def test_a_full_disk_is_one_message(line, program):
    full = os.open("/dev/full", os.O_WRONLY)
    done = program(line, stdout=full)
    os.close(full)
    assert done.returncode == 2
    assert done.stderr == b"Error: Cannot write to standard output: No space left on device.\n"


@pytest.mark.parametrize("options", ["--workers 1", "--workers 2 -o /dev/stdout"])
def test_what_a_plugin_prints_goes_to_standard_error(options, program, tmp_path):
    (tmp_path / "p.py").write_text(PLUGIN.format(loading="os.write(1, b'load')", fitting=NOISY))
    done = program(f"run --plugin p.py -n 2 -m 30 --trials 3 --format json {options}")
    assert json.loads(done.stdout)["rows"]
    assert all(word in done.stderr for word in (b"load", b"python", b"descriptor", b"libc"))


@pytest.mark.parametrize(
    ("loading", "fitting", "status", "says"),
    [
        ("os._exit(0)", "pass", 2, b"p.py, line 2: SystemExit"),
        ("", "ctypes.CDLL(None).exit(0)", 70, b"a plugin may end them"),
    ],
)
def test_a_plugin_that_exits_is_an_error(loading, fitting, status, says, program, tmp_path):
    (tmp_path / "p.py").write_text(PLUGIN.format(loading=loading, fitting=fitting))
    done = program("run --plugin p.py -n 2 -m 30 --trials 3 --workers 1")
    assert done.returncode == status and says in done.stderr


@pytest.mark.parametrize("line", ["run --learner hermite --trials 0 --workers 1", "explain gap.mi"])
def test_an_encoding_without_the_glyphs_gets_ascii_ones(line, program):
    out = program(line, PYTHONIOENCODING="latin-1").stdout
    assert b"?" not in out and (b"eps 0.1" in out or b"R_hat" in out)


def test_csv_is_utf8_in_a_pipe_and_has_no_control_characters_on_a_terminal(program, tmp_path):
    (tmp_path / "t.csv").write_text("ε\x1b[2J,b\n0,1\n1,1\n", encoding="utf-8")
    line = "entropy t.csv --format csv"
    assert "ε\x1b[2J".encode() in program(line, PYTHONIOENCODING="latin-1").stdout
    master, slave = pty.openpty()
    program(line, stdout=slave)
    shown = os.read(master, 1 << 16)
    os.close(master), os.close(slave)
    assert b"[2J" in shown and b"\x1b" not in shown
