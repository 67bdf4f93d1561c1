"""`tuiexplore explain`."""

from typing import Annotated

import typer

from tuiexplore.cli.listing import all_entries
from tuiexplore.cli.output import console
from tuiexplore.core.errors import unknown
from tuiexplore.core.specs import canonical
from tuiexplore.views.reference import rendered


def explain(name: Annotated[str, typer.Argument(help="Any name that `list` shows.")]) -> None:
    """Give the statement, assumptions, source and corrections of everything with this name."""
    wanted, everything = canonical(name.partition(":")[0]), all_entries()
    # `hermite` is a learner, a preset, and the last part of the ids of two bounds.
    named = [entry for entry in everything if canonical(entry.name) == wanted]
    endings = [e for e in everything if e.name.count(".") == 1 and e.name.endswith(f".{wanted}")]
    if not named + endings:
        raise unknown("entry", name, dict.fromkeys(entry.name for entry in everything))
    screen = console()
    for entry in named + endings:
        screen.print(rendered(entry), "")
