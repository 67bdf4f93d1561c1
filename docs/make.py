"""Remakes the pages that come from the registries: python docs/make.py"""

from collections.abc import Iterable
from pathlib import Path

from tuiexplore.core.citations import CITATIONS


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


PAGES = {"sources.md": sources}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")
