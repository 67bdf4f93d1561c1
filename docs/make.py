"""Remakes the pages that come from the registries: python docs/make.py"""

from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.sources.differences import DIFFERENCES, Kind
from tuiexplore.core.bounds.sources.lookup import CITATIONS
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.reasons import REASONS
from tuiexplore.files.named_presets import catalogue
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.views.manual.glossary import GLOSSARY
from tuiexplore.views.manual.reference import entries

RESULTS = ("Theorem", "Lemma", "Algorithm", "Exercise")
KINDS = {
    "learner": "Learners",
    "distribution": "Distributions",
    "target": "Targets",
    "class": "Classes",
}


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [list(header), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    lines.insert(1, ["---"] * len(lines[0]))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def code(*names: str) -> str:
    return ", ".join(f"`{name}`" for name in names if name)


def sources() -> str:
    text = (
        "# The sources, result by result\n\n"
        "These are the results and exercises that the program shows. "
        '`tuiexplore explain "thm 14"` gives\none with its credit. `tuiexplore list sources` adds '
        "the other results, every section and definition,\nand the equations that we cite. "
        "`docs/make.py` writes this page.\n"
    )
    for source in dict.fromkeys(each.source for each in CITATIONS):
        rows = (
            (
                each.place,
                each.subject,
                code(*each.ids),
                code(each.command),
            )
            for each in CITATIONS
            if each.source == source and each.ids and each.label.split()[0] in RESULTS
        )
        text += f"\n## {source}\n\n" + table(("result", "subject", "here", "command"), rows)
    return text


def reference() -> str:
    keys = ((code(action.cap), action.title) for action in ACTIONS)
    shipped = (each for each in catalogue() if not each.title.startswith("yours"))
    presets = (
        (code(each.name), f"{each.title}. {each.summary}".replace("?.", "?")) for each in shipped
    )
    parts = {"Keys": table(("key", "action"), keys), "Presets": table(("name", "shows"), presets)}
    for kind, title in KINDS.items():
        rows = ((code(each.usage), each.summary) for each in entries() if each.kind == kind)
        parts[title] = table(("SPEC", "is"), rows)
    quantities = ((code(id), each.statement) for id, each in (QUANTITIES | PROPERTIES).items())
    parts["Quantities"] = table(("id", "definition"), quantities)
    bounds = (
        (code(id), b.statement, b.source)
        for id, b in BOUNDS.items()
        if BOUNDS.is_on_rows(id) and not b.cap
    )
    parts["Caps and theorems"] = (
        "A theorem that reads an information quantity is also fed each of its caps, as in "
        "`gap.mi.massey`.\n\n" + table(("id", "statement", "source"), bounds)
    )
    certificates = (
        (code(id), each.statement, each.source) for id, each in BOUNDS.certificates.items()
    )
    parts["Certificates"] = table(("name", "with probability 1 − δ", "source"), certificates)
    parts["Reasons"] = "The codes in a row's field `reason`.\n\n" + table(
        ("reason", "means that"), ((code(name), meaning) for name, meaning in REASONS.items())
    )
    head = "# Reference\n\n`tuiexplore explain NAME` says more of each. "
    head += "`docs/make.py` writes this page.\n"
    return head + "".join(f"\n## {title}\n\n{text}" for title, text in parts.items())


def glossary() -> str:
    rows = ((f"**{term}**", name, meaning) for term, (name, meaning) in GLOSSARY.items())
    head = "# Glossary\n\n`tuiexplore explain TERM` gives the same. "
    head += "`docs/make.py` writes this page.\n\n"
    return head + table(("term", "in full", "meaning"), rows)


def corrections() -> str:
    text = (
        "# Where we differ from the sources\n\n"
        "`tuiexplore explain` gives each of these with its entry. Numbers are those of Tan (2023), "
        "unless\nthe notes are named. `docs/make.py` writes this page.\n"
    )
    headings = ("Errors in the sources", "Sharpenings", "Our choices")
    for kind, heading in zip(get_args(Kind), headings, strict=True):
        rows = ((code(*each.about), each.text) for each in DIFFERENCES if each.kind == kind)
        text += f"\n## {heading}\n\n" + table(("entry", "what"), rows)
    return text


PAGES = {
    "sources.md": sources,
    "reference.md": reference,
    "glossary.md": glossary,
    "corrections.md": corrections,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")
