"""An entry of `explain`, as the terminal shows it."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tuiexplore.views.manual.reference import Entry
from tuiexplore.views.parts.words.wording import printable


def rendered(entry: Entry) -> RenderableType:
    """Lay out an entry of the manual: its name, its summary and its non-empty sections."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for title, text in entry.sections:
        if text:
            table.add_row(Text(printable(title)), Text(printable(text)))
    heading = Text.assemble((printable(entry.name), "bold cyan"), (f"  {entry.kind}", "dim"))
    return Group(heading, Text(printable(entry.summary)), Text(), table)
