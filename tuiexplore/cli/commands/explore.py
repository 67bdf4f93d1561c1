"""`tuiexplore` with no command opens the explorer."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tuiexplore.cli.options import Options, with_all_options
from tuiexplore.cli.streams import remark, results
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS, flag
from tuiexplore.engine.pools import count_workers
from tuiexplore.files.last_experiment import read_last_lecture
from tuiexplore.files.presets import Preset, read_preset
from tuiexplore.tui.state import State
from tuiexplore.version import __version__
from tuiexplore.views.display import DISPLAY_KEYS, OPENING_VIEW
from tuiexplore.views.display_options import read_display
from tuiexplore.views.parts.charts.grid import cursor_at

if TYPE_CHECKING:
    from tuiexplore.tui.session import Session


@with_all_options
def explore(
    context: typer.Context,
    options: Options,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """How far is a generalisation bound from the truth, and which step of its proof loses most?

    With no command this opens the explorer. A SPEC is name[:key=value]..., as in lmn:degree=2.
    A LIST is a number, a list 10,20,50 or a range 10..1e4.
    """
    if version:
        print(f"tuiexplore {__version__}", file=results)
        raise typer.Exit
    if command := context.invoked_subcommand:
        if options.given:
            raise InputError(
                f"Put options after the command: tuiexplore {command} {flag(options.given[0])} ..."
            )
        return
    _, display = options.checked()
    if not (options.preset or options.display.keys() & {"view", "show", "claim", "proof"}):
        display = replace(display, view=OPENING_VIEW)
    from tuiexplore.tui.session import Session

    cursor = cursor_at(options.preset.at if options.preset else {})
    open_explorer(Session(State.of(options.settings, display, cursor)), options)


def _last_lecture(options: Options) -> tuple[Preset | None, int, bool]:
    """Return the lecture that was last open, if any, its step, and whether to present it.

    A lecture that was being presented is presented again, unless the options change the experiment
    or the display.
    """
    if not (place := read_last_lecture()):
        return None, 0, False
    try:
        preset = read_preset(Path(place.file))
    except InputError as error:
        remark(f"The last lecture cannot be opened. {error}")
        return None, 0, False
    is_changed = {*options.given} & {*SETTINGS, *DISPLAY_KEYS} - {"glyphs"}
    return preset, place.step, place.presenting and not is_changed


def open_explorer(session: "Session", options: Options, step: int | None = None) -> None:
    """Run the explorer until the user quits, and then exit with its status.

    With `step`, counted from 0, it presents the preset's lecture from that step.
    """
    count_workers(options.workers)
    if not (sys.stdin.isatty() and results.isatty()):
        raise InputError(
            "The explorer needs a terminal (over SSH, use ssh -t). "
            "`tuiexplore run` takes the same options and prints its result."
        )
    cache_warnings: list[str] = []
    cache, pool = options.cache(cache_warnings.append), options.pool(explorer=True)
    from tuiexplore.tui.app import Explorer  # After the fork: the workers need no Textual.

    for stale in ("COLUMNS", "LINES"):  # Fixed sizes would hide a resize of the terminal.
        os.environ.pop(stale, None)
    preset, presenting = options.preset, step is not None
    if "last" in options.given:
        preset, step, presenting = _last_lecture(options)
    glyphs = read_display(options.display).glyphs if "glyphs" in options.given else None
    explorer = Explorer(
        session,
        pool,
        preset,
        presenting,
        step=step or 0,
        glyphs=glyphs,
        ascii_only=not results.can_draw,
        plugins=options.plugins,
        cache=cache,
    )
    explorer.run()
    for warning in cache_warnings:
        remark(warning)
    for command in session.copied[-1:]:
        print(command, file=results)
    raise typer.Exit(70 if explorer.return_code == 1 else explorer.return_code or 0)
