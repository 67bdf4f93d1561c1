"""The commands and examples that the manual shows."""

import re
import runpy
from pathlib import Path

import pytest
from helpers import value

from tuiexplore import information
from tuiexplore.core.bounds.sources.citation import NOTES, TAN
from tuiexplore.core.bounds.sources.differences import DIFFERENCES
from tuiexplore.core.bounds.sources.lookup import CITATIONS, cited
from tuiexplore.files.named_presets import find_preset
from tuiexplore.views.manual.reference import entries
from tuiexplore.views.view import VIEWS

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


def commands(text):
    lines = (line for block in blocks("sh", text) for line in block.splitlines())
    return [line.removeprefix("tuiexplore ") for line in lines if line.startswith("tuiexplore ")]


COMMANDS = {name: commands(text) for name, text in PAGES.items() if commands(text)}
COMMANDS["sources.md"] = sorted({each.command for each in CITATIONS if each.command})


@pytest.mark.slow
@pytest.mark.parametrize("page", COMMANDS)
def test_each_pages_commands_run_in_order(page, cli):
    for line in COMMANDS[page]:
        command, _, status = line.partition("  # exit status ")
        if command.startswith("run"):
            command = re.sub(r" --(trials|exact-limit) \S+", "", command)
            command += " --trials 5 --exact-limit 500 --workers 1"
        assert cli(command).status == int(status or 0), line


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("python", PAGES["python.md"])), names)
    assert names["gaps"]


def test_the_plugin_examples_run(cli):
    Path("mine.py").write_text("\n".join(blocks("python", PAGES["plugins.md"])), encoding="utf-8")
    line = "run --plugin mine.py -n 2 -m 2 --trials 5 --format json --distribution"
    assert value(cli(f"{line} slope").rows, "length", "estimate") > 0
    assert value(cli(f"{line} cube --learner soft").rows, "gap.mine", m=2) > 0


def test_the_preset_example_opens(tmp_path):
    (tmp_path / "p.toml").write_text(blocks("toml", PAGES["formats.md"])[0], encoding="utf-8")
    assert find_preset(str(tmp_path / "p.toml")).display == {"view": "risk"}
    (tmp_path / "p.toml").write_text(blocks("toml", PAGES["lectures.md"])[0], encoding="utf-8")
    assert len(find_preset(str(tmp_path / "p.toml")).steps) == 3


def test_every_link_and_picture_leads_somewhere():
    for name, text in PAGES.items():
        for path, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", text):
            target = (ROOT if name == "README.md" else ROOT / "docs") / (path or name)
            assert target.exists(), (name, path)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target.name, ""), flags=re.MULTILINE)
            assert not anchor or anchor in [h.lower().replace(" ", "-") for h in headings], anchor


def test_ci_runs_the_readmes_test_command():
    (command,) = [block.strip() for block in blocks("sh", PAGES["README.md"]) if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_generated_pages_are_up_to_date():
    for name, page in runpy.run_path(ROOT / "docs" / "make.py")["PAGES"].items():
        assert PAGES[name] == page(), f"run python docs/make.py for {name}"


def test_every_numbered_result_is_mapped_to_ids_that_exist():
    names = {entry.name for entry in entries()} | {f"information.{n}" for n in dir(information)}
    assert {id for each in CITATIONS for id in each.ids} <= names
    thesis = {f"Theorem {i}" for i in range(1, 38)} | {f"Lemma {i}" for i in range(1, 14)}
    thesis |= {"Algorithm 1", *(f"Definition {number}" for number in range(1, 25))}
    assert thesis <= {each.label for each in CITATIONS if each.source == TAN}
    of_notes = [each for each in CITATIONS if each.source == NOTES]
    results = [e for e in of_notes if e.label.startswith(("Theorem", "Lemma"))]
    assert [int(each.label.split()[1]) for each in results] == [*range(1, 13)]
    exercises = [(e.chapter, e.label) for e in of_notes if e.label.startswith("Exercise")]
    counts = {2: 4, 3: 5, 4: 12}
    assert exercises == [(c, f"Exercise {k + 1}") for c in counts for k in range(counts[c])]
    assert {name for each in DIFFERENCES for name in each.about} <= names | thesis


def test_every_equation_and_section_that_is_cited_is_in_the_index():
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / "tuiexplore").rglob("*.py")]
    pattern = r"(?i)\b(?:eqs?\.|equations?|sections?) \(?\d\.[\d.]*\d"
    places = {found for text in [*texts, *PAGES.values()] for found in re.findall(pattern, text)}
    assert (
        places and [place for place in places if not cited(re.sub(r"s(?=[. ])", "", place))] == []
    )


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ('"thm 14"', "gap.mi.massey"),
        ("Theorem 19", "stand in for it"),
        ('"notes lemma 11"', "ISMI"),
        ("alg1", "Linial"),
    ],
)
def test_a_result_is_found_by_its_number(name, says, cli):
    assert says in " ".join(cli(f"explain {name}").out.split())
    assert cli("explain thm 38").status == 2


def test_the_audit_page_names_tests_that_exist():
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    names = re.findall(r"`(test_\w+)`", PAGES["audit.md"])
    assert names and [name for name in names if f"def {name}(" not in source] == []


def test_one_new_file_each_adds_what_the_guide_says(cli, monkeypatch):
    for name in [*VIEWS, "training"]:  # So that they are as they were afterwards.
        monkeypatch.setitem(VIEWS, name, VIEWS.get(name, VIEWS["gap"]))
    for example in blocks("python", PAGES["developing.md"]):
        exec(example, {"__name__": "example"})
    line = "run --learner first_label --distribution laplace -n 2 -m 50,100 --trials 9"
    assert value(cli(f"{line} --format json").rows, "gap.union", m=50) == pytest.approx(0.0832555)
    assert "─ training error ─" in cli(f"{line} --view training").out
    assert cli(f"check 'gap.union <= 1' {line.removeprefix('run')}").status == 0
    assert "Laplace" in cli("explain laplace").out
    assert cli(f"{line} --view sample").status == 0
    rows = cli("run --learner soft_bit -n 3 -m 50 --trials 20 --format json").rows
    for name in ("catoni", "hoeffding"):
        assert 0 < value(rows, "certificate", "estimate", at=name) < 1


def test_the_bibliography_has_every_work_that_is_cited():
    sources = {text for entry in entries() for title, text in entry.sections if title == "Source"}
    works = {found for text in sources for found in re.findall(r"\w+\.? \(\d{4}\)", text)}
    assert (
        len(works) > 30 and [work for work in works if work not in PAGES["bibliography.md"]] == []
    )


def test_an_abbreviation_is_spelt_out_before_its_definition(cli):
    assert cli("explain ismi").out.split("\n")[1].startswith("individual-sample mutual information")
