"""The commands and examples that the manual shows."""

import re
from pathlib import Path

import pytest

from tuiexplore.files.presets import find_preset

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


COMMANDS = [
    line.removeprefix("tuiexplore ")
    for text in PAGES.values()
    for block in blocks("sh", text)
    for line in block.splitlines()
    if line.startswith("tuiexplore ")
]


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_run(command, cli):
    quick = " --trials 20" * (command.startswith("run") and "--trials" not in command)
    assert cli(command + quick).status == 0


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("python", PAGES["python.md"])), names)
    assert names["gaps"]


def test_the_preset_example_opens(tmp_path):
    (tmp_path / "p.toml").write_text(blocks("toml", PAGES["formats.md"])[0], encoding="utf-8")
    assert find_preset(str(tmp_path / "p.toml")).display == {"view": "risk"}


def test_ci_runs_the_readmes_test_command():
    (command,) = [block.strip() for block in blocks("sh", PAGES["README.md"]) if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
