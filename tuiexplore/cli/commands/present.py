"""`tuiexplore present`."""

from pathlib import Path
from typing import Annotated

import typer

from tuiexplore.cli.commands.explore import open_explorer
from tuiexplore.cli.handout import write_handout
from tuiexplore.cli.options import Options, taking
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range
from tuiexplore.files.named_presets import catalogue, find_preset
from tuiexplore.tui.state import State
from tuiexplore.views.display_options import read_display


@taking("plugin", "workers", "scheduler", "cache", "glyphs")
def present(
    options: Options,
    name: Annotated[str | None, typer.Argument(metavar="PRESET", help="A name or a file.")] = None,
    step: Annotated[str, typer.Option(metavar="NUMBER", help="Where to begin.")] = "1",
    file: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write a handout: .html or .pdf."),
    ] = None,
    answers: Annotated[
        bool, typer.Option("--answers", help="Put the questions' answers in the handout.")
    ] = False,
) -> None:
    """Step through a lecture with Space and Backspace. `list presets` describes them."""
    if name is None:
        raise InputError(f"Name a preset: {', '.join(each.name for each in catalogue())}.")
    preset = find_preset(name)
    first = Range("step", 1, max(len(preset.steps), 1), whole=True).one(step)
    if file is not None:
        write_handout(preset, Path(file).expanduser(), options, answers)
        return
    if answers:
        raise InputError("--answers is for a handout. Name its file too, as in -o solutions.pdf.")
    from tuiexplore.tui.session import Session

    display = read_display(preset.display | options.display)
    open_explorer(
        Session(State.of(preset.settings, display)), options._replace(preset=preset), int(first) - 1
    )
