"""`tuiexplore present`."""

from typing import Annotated

import typer

from tuiexplore.cli.explore import open_explorer
from tuiexplore.cli.options import Request, taking
from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError
from tuiexplore.files.catalogue import catalogue, find_preset


@taking("plugin", "workers", "scheduler", "glyphs")
def present(
    request: Request,
    name: Annotated[str | None, typer.Argument(metavar="PRESET", help="A name or a file.")] = None,
) -> None:
    """Step through a lecture with Space and Backspace. `list presets` describes them."""
    from tuiexplore.tui.session import Session

    if name is None:
        raise InputError(f"Name a preset: {', '.join(each.name for each in catalogue())}.")
    preset = find_preset(name)
    session = Session(preset.settings, Display.read(preset.display | request.display))
    open_explorer(session, request._replace(preset=preset), present=True)
