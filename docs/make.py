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


def listed(items: Iterable[tuple[str, str]]) -> str:
    return "".join(f"- {name}: {text}\n" for name, text in items)


def code(*names: str) -> str:
    return ", ".join(f"`{name}`" for name in names if name)


def sources() -> str:
    text = (
        "# Index of the sources\n\n"
        "These are the results and exercises that the program shows. "
        '`tuiexplore explain "thm 14"` gives one\nwith its credit and a command. '
        "`tuiexplore list sources` adds the other results, every section and\ndefinition, and the "
        "equations that we cite. `docs/make.py` writes this page.\n"
    )
    for source in dict.fromkeys(each.source for each in CITATIONS):
        shown = (
            e for e in CITATIONS if e.source == source and e.ids and e.label.startswith(RESULTS)
        )
        text += f"\n## {source}\n\n" + listed((each.place, code(*each.ids)) for each in shown)
    return text


def catalogue_page() -> str:
    keys = ((code(action.cap), action.title) for action in ACTIONS if not action.cap.isdigit())
    presets = (each.name for each in catalogue() if not each.is_own)
    views = "\n`1` to `9` open the [views](explorer.md#views).\n"
    parts = {"Keys": listed(keys) + views, "Presets": f"In teaching order: {code(*presets)}.\n"}
    for kind, title in KINDS.items():
        parts[title] = listed((code(e.usage), e.summary) for e in entries() if e.kind == kind)
    parts["Quantities"] = f"{code(*QUANTITIES, *PROPERTIES)}.\n"
    parts["Caps and theorems"] = (
        "`tuiexplore explain ID` states each. A theorem that reads an information quantity is "
        "also fed\neach of its caps, as in `gap.mi.massey`.\n\n"
        f"{code(*filter(BOUNDS.is_on_rows, BOUNDS.written))}.\n"
    )
    certificates = ((code(id), each.statement) for id, each in BOUNDS.certificates.items())
    parts["Certificates"] = "Each holds with probability 1 − δ.\n\n" + listed(certificates)
    reasons = ((code(name), meaning) for name, meaning in REASONS.items())
    parts["Reasons"] = "The codes in a row's field `reason`.\n\n" + listed(reasons)
    head = (
        "# Catalogue\n\n`tuiexplore explain NAME` defines each, with its assumptions and source. "
    )
    head += "`docs/make.py` writes this page.\n"
    return head + "".join(f"\n## {title}\n\n{text}" for title, text in parts.items())


def glossary() -> str:
    rows = ((f"**{term}**", f"{name}. {meaning}") for term, (name, meaning) in GLOSSARY.items())
    head = "# Glossary\n\n`tuiexplore explain TERM` gives the same. "
    head += "`docs/make.py` writes this page.\n\n"
    return head + listed(rows)


def differences() -> str:
    text = (
        "# Where we differ from the sources\n\n"
        "`tuiexplore explain` gives each of these with its entry. Numbers are those of Tan (2023), "
        "unless\nthe notes are named. `docs/make.py` writes this page.\n"
    )
    headings = ("Errors in the sources", "Sharpenings", "Our choices")
    for kind, heading in zip(get_args(Kind), headings, strict=True):
        rows = ((code(*each.about), each.text) for each in DIFFERENCES if each.kind == kind)
        text += f"\n## {heading}\n\n" + listed(rows)
    return text


PAGES = {
    "reference/sources.md": sources,
    "reference/catalogue.md": catalogue_page,
    "reference/glossary.md": glossary,
    "methods/differences.md": differences,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (Path(__file__).parent / name).write_text(page(), encoding="utf-8")
