"""`tuiexplore present`."""

from typing import Annotated

import typer

from tuiexplore.cli.explore import open_explorer
from tuiexplore.cli.options import Request, taking
from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError
from tuiexplore.core.numbers import Range
from tuiexplore.files.catalogue import catalogue, find_preset


@taking("plugin", "workers", "scheduler", "glyphs")
def present(
    request: Request,
    name: Annotated[str | None, typer.Argument(metavar="PRESET", help="A name or a file.")] = None,
    step: Annotated[str, typer.Option(metavar="NUMBER", help="Where to begin.")] = "1",
) -> None:
    """Step through a lecture with Space and Backspace. `list presets` describes them."""
    from tuiexplore.tui.session import Session

    if name is None:
        raise InputError(f"Name a preset: {', '.join(each.name for each in catalogue())}.")
    preset = find_preset(name)
    first = Range("step", 1, max(len(preset.steps), 1), whole=True).one(step)
    display = Display.read(preset.display | request.display)
    open_explorer(
        Session(preset.settings, display), request._replace(preset=preset), int(first) - 1
    )
