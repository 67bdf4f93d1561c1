"""`tuiexplore list`."""

from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from tuiexplore.cli.options import Options, taking
from tuiexplore.cli.output import console
from tuiexplore.core.specs.errors import unknown
from tuiexplore.core.specs.spec import canonical
from tuiexplore.files.named_presets import catalogue
from tuiexplore.views.manual.reference import Entry, entries
from tuiexplore.views.parts.words.wording import printable

_KINDS = {
    "learners": "learner",
    "distributions": "distribution",
    "targets": "target",
    "classes": "class",
    "terms": "term",
    "quantities": "quantity",
    "bounds": "bound",
    "certificates": "certificate",
    "sources": "source",
    "presets": "preset",
}


def all_entries() -> list[Entry]:
    """Return the manual's entries, followed by one for each preset."""
    presets = [
        Entry("preset", p.name, p.title, (("Summary", p.summary), ("Run", f"present {p.name}")))
        for p in catalogue()
    ]
    return [*entries(), *presets]


@taking("plugin")
def listing(
    options: Options,
    kind: Annotated[str | None, typer.Argument(help=f"One of: {', '.join(_KINDS)}.")] = None,
) -> None:
    """List the learners, bounds, presets and all else that has a name."""
    titles = [t for t, one in _KINDS.items() if kind is None or canonical(kind) in (t, one)]
    if not titles:
        raise unknown("kind", kind or "", _KINDS)
    screen, everything = console(), all_entries()
    for title in titles:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", overflow="fold", no_wrap=title == "sources")
        for entry in everything:
            if entry.kind == _KINDS[title]:
                summary = Text(printable(entry.summary))
                if more := dict(entry.sections).get("Summary"):
                    summary.append(printable(f"\n{more}"), "dim")
                table.add_row(Text(printable(f"  {entry.usage or entry.name}")), summary)
        screen.print(Text(title.capitalize(), "bold"), table, "")
    screen.print(Text("`tuiexplore explain NAME` says more of each.", "dim"))
