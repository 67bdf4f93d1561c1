"""`tuiexplore` with no command opens the explorer."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tuiexplore.cli.options import Options, with_all_options
from tuiexplore.cli.streams import results
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import flag
from tuiexplore.engine.pools import count_workers
from tuiexplore.tui.state import State, cursor_at
from tuiexplore.version import __version__
from tuiexplore.views.display_options import read_display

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
    from tuiexplore.tui.session import Session

    cursor = cursor_at(options.preset.at if options.preset else {})
    open_explorer(Session(State.of(options.settings, display, cursor)), options)


def open_explorer(session: "Session", options: Options, step: int | None = None) -> None:
    """With `step`, it presents from there."""
    count_workers(options.workers)
    if not (sys.stdin.isatty() and results.isatty()):
        raise InputError(
            "The explorer needs a terminal (over SSH, use ssh -t). "
            "`tuiexplore run` takes the same options and prints its result."
        )
    from tuiexplore.tui.app import Explorer

    pool = options.pool(explorer=True)
    for stale in ("COLUMNS", "LINES"):  # They would hide a resize.
        os.environ.pop(stale, None)
    preset = None if "last" in options.given else options.preset
    glyphs = read_display(options.display).glyphs if "glyphs" in options.given else None
    explorer = Explorer(
        session,
        pool,
        preset,
        step is not None,
        step=step or 0,
        glyphs=glyphs,
        ascii_only=not results.can_draw,
        plugins=options.plugins,
    )
    explorer.run()
    for command in session.copied[-1:]:
        print(command, file=results)
    raise typer.Exit(70 if explorer.return_code == 1 else explorer.return_code or 0)
