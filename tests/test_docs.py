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
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


def commands(text):
    lines = (line for block in blocks("sh", text) for line in block.splitlines())
    return [line.removeprefix("tuiexplore ") for line in lines if line.startswith("tuiexplore ")]


COMMANDS = {name: commands(text) for name, text in PAGES.items() if commands(text)}
COMMANDS["docs/reference/sources.md"] = sorted({each.command for each in CITATIONS if each.command})


@pytest.mark.slow
@pytest.mark.parametrize("page", COMMANDS)
def test_each_pages_commands_run_in_order(page, cli):
    for line in COMMANDS[page]:
        command, _, status = line.partition("  # exit status ")
        if command.startswith("run"):
            command = re.sub(r" --(trials|exact-limit) \S+", "", command)
            command += " --trials 5 --exact-limit 500 --workers 1"
        assert cli(command).status == int(status or 0), line


@pytest.mark.slow
def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("python", PAGES["docs/reference/python.md"])), names)
    assert names["gaps"]


def test_the_plugin_examples_run(cli):
    examples = blocks("python", PAGES["docs/how-to/your-own-code.md"])
    Path("mine.py").write_text("\n".join(examples), encoding="utf-8")
    line = "run --plugin mine.py -n 2 -m 2 --trials 5 --format json --distribution"
    assert value(cli(f"{line} slope").rows, "length", "estimate") > 0
    assert value(cli(f"{line} cube --learner soft").rows, "gap.mine", m=2) > 0


def example_preset(page, folder):
    (folder / "p.toml").write_text(blocks("toml", PAGES[page])[0], encoding="utf-8")
    return find_preset(str(folder / "p.toml"))


def test_the_preset_examples_open(tmp_path):
    assert example_preset("docs/reference/formats.md", tmp_path).display == {"view": "risk"}
    assert example_preset("docs/how-to/give-a-lecture.md", tmp_path).steps[0].answer == "29."


def links(name):
    """Each link of a page, as the file that it leads to and the anchor there."""
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", PAGES[name]):
        yield ((ROOT / name).parent / path).resolve() if path else ROOT / name, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_picture_leads_somewhere(name):
    for target, anchor in links(name):
        assert target.exists() and (not anchor or anchor in anchors(target)), (target, anchor)


def test_the_index_leads_to_every_page():
    linked = {target.relative_to(ROOT).as_posix() for target, _ in links("docs/index.md")}
    assert set(PAGES) - linked == {"README.md", "docs/index.md"}


def test_ci_runs_the_readmes_test_command():
    (command,) = [block.strip() for block in blocks("sh", PAGES["README.md"]) if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_generated_pages_are_up_to_date():
    for name, page in runpy.run_path(ROOT / "docs" / "make.py")["PAGES"].items():
        assert PAGES[f"docs/{name}"] == page(), f"run python docs/make.py for {name}"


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
        ('"lemma 10"', "O'Donnell (2021)"),
        ('"eq 4.93"', "Diakonikolas and Kane"),
        ('"population risk"', "The mean loss on a new example"),
        ('"dual VC dimension"', "roles of points and hypotheses"),
        ('"section: Overfitting"', "abs_gap.mi"),
        ('"Chow\'s theorem"', "Theorem 13"),
    ],
)
def test_a_result_is_found_by_its_number(name, says, cli):
    assert says in " ".join(cli(f"explain {name}").out.split())
    assert cli("explain thm 38").status == 2


def test_one_new_file_each_adds_what_the_guide_says(cli, monkeypatch):
    for name in [*VIEWS, "training"]:  # So that they are as they were afterwards.
        monkeypatch.setitem(VIEWS, name, VIEWS.get(name, VIEWS["gap"]))
    for example in blocks("python", PAGES["docs/developing.md"]):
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
    assert "Raginsky (2017)" in works
    assert [work for work in works if work not in PAGES["docs/reference/bibliography.md"]] == []


def test_an_abbreviation_is_spelt_out_before_its_definition(cli):
    assert cli("explain ismi").out.split("\n")[1].startswith("individual-sample mutual information")
