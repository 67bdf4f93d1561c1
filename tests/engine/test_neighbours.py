"""What a plugin imports from its own folder is what was there when it was loaded."""

import json
import os
import py_compile
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
RULE = """import pathlib, numpy, tuiexplore
{loading}
@tuiexplore.learner
def {name}(x, y, rng):
    import helper
    return lambda points: helper.SIGN * points[:, 0]
"""
EDITING = "pathlib.Path(__file__).with_name('helper.py').write_text('SIGN = -1')"


def plugin(folder, sign, loading=""):
    folder.mkdir()
    (folder / "helper.py").write_text(f"SIGN = {sign:+}")
    (folder / "rule.py").write_text(RULE.format(name=folder.name, loading=loading))
    return ["--plugin", str(folder / "rule.py"), "--learner", folder.name]


def run(*words):
    line = "run --target dictator -n 3 -m 5 --trials 9 --only risk --format json"
    command = [sys.executable, "-m", "tuiexplore", *line.split(), *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def risks(done):
    return {row["value"] for row in json.loads(done.stdout)["rows"] if row["id"] == "risk"}


def test_two_plugins_may_share_a_helpers_name_only_if_it_is_the_same(tmp_path):
    first = plugin(tmp_path / "first", 1)
    done = run(*first, *plugin(tmp_path / "second", -1))
    assert done.returncode == 2 and "imports helper.py, but would get" in done.stderr
    assert risks(run(*first, *plugin(tmp_path / "third", 1), "--workers", "1")) == {0}


@pytest.mark.parametrize("workers", "12")
def test_a_helper_edited_during_the_run_runs_as_it_was(tmp_path, workers):
    assert risks(run(*plugin(tmp_path / "mine", 1, EDITING), "--workers", workers)) == {0}


def test_stale_bytecode_is_not_run(tmp_path):
    words, helper = plugin(tmp_path / "mine", 1), tmp_path / "mine" / "helper.py"
    py_compile.compile(helper)
    before = helper.stat()
    helper.write_text("SIGN = -1")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert risks(run(*words, "--workers", "1")) == {1}


def test_a_package_comes_before_a_file_of_its_name_in_the_cache_too(tmp_path):
    words = [*plugin(tmp_path / "mine", 1), "--workers", "1", "--cache", str(tmp_path / "draws")]
    (package := tmp_path / "mine" / "helper").mkdir()
    for sign, risk in ((1, 0), (-1, 1)):
        (package / "__init__.py").write_text(f"SIGN = {sign}")
        assert risks(run(*words)) == {risk}


def test_a_helper_in_a_bare_folder_is_run_again_after_an_edit(tmp_path):
    (tmp_path / "bare" / "deeper").mkdir(parents=True)
    (tmp_path / "rule.py").write_text(
        "import tuiexplore\nfrom bare.deeper import helper\nprint(helper.SIGN)\n"
        "@tuiexplore.learner\ndef mine(x, y, rng):\n    return lambda points: points[:, 0]\n"
    )
    script = (
        "import pathlib\nfrom tuiexplore.files.plugin_files import PluginFile\n"
        "plugin = PluginFile('rule.py')\nfor sign in (1, -1):\n"
        "    pathlib.Path('bare/deeper/helper.py').write_text(f'SIGN = {sign}')\n    plugin.load()"
    )
    said = subprocess.check_output([sys.executable, "-P", "-c", script], cwd=tmp_path, timeout=120)
    assert said.split() == [b"1", b"-1"]
