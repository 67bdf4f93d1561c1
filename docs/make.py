"""Remakes the pages that come from the registries: python docs/make.py"""

from collections.abc import Iterable
from pathlib import Path

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.citations import CITATIONS
from tuiexplore.core.measures import MEASURES
from tuiexplore.core.quantities import QUANTITIES
from tuiexplore.files.catalogue import catalogue
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.views.reference import entries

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
        '`tuiexplore explain "thm 14"` gives any of these entries. A result marked background is '
        "used in\nproofs and not computed. `docs/make.py` writes this page.\n"
    )
    for source in dict.fromkeys(each.source for each in CITATIONS):
        rows = (
            (
                each.label,
                f"{each.subject}. {each.remark}" if each.remark else each.subject,
                code(*each.ids) or "background",
                code(each.command),
            )
            for each in CITATIONS
            if each.source == source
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
    quantities = ((code(id), each.statement) for id, each in (QUANTITIES | MEASURES).items())
    parts["Quantities"] = table(("id", "definition"), quantities)
    bounds = ((code(id), b.statement, b.source) for id, b in BOUNDS.items() if not b.cap)
    parts["Caps and theorems"] = (
        "A theorem that reads an information quantity is also fed each of its caps, as in "
        "`gap.mi.massey`.\n\n" + table(("id", "statement", "source"), bounds)
    )
    head = "# Reference\n\n`tuiexplore explain NAME` says more of each. "
    head += "`docs/make.py` writes this page.\n"
    return head + "".join(f"\n## {title}\n\n{text}" for title, text in parts.items())


PAGES = {"sources.md": sources, "reference.md": reference}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")
