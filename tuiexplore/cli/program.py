"""Puts the commands together, and turns errors into messages and exit statuses."""

import sys
import traceback
from collections.abc import Callable

import typer

from tuiexplore.cli.commands.check import check
from tuiexplore.cli.commands.classes import describe_class
from tuiexplore.cli.commands.entropy import entropy
from tuiexplore.cli.commands.explain import explain
from tuiexplore.cli.commands.explore import explore
from tuiexplore.cli.commands.fourier import fourier
from tuiexplore.cli.commands.listing import listing
from tuiexplore.cli.commands.present import present
from tuiexplore.cli.commands.run import run
from tuiexplore.cli.commands.samples import samples
from tuiexplore.cli.commands.show import show
from tuiexplore.cli.help_page import Command, Program
from tuiexplore.cli.streams import OutputError, open_streams, remark, results
from tuiexplore.core.specs.errors import InputError, WorkersFailedError

_COMMANDS: dict[str, Callable[..., None]] = {
    "run": run,
    "check": check,
    "present": present,
    "samples": samples,
    "show": show,
    "fourier": fourier,
    "class": describe_class,
    "entropy": entropy,
    "list": listing,
    "explain": explain,
}
app = typer.Typer(
    cls=Program,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(explore)
for name, command in _COMMANDS.items():
    app.command(name, cls=Command)(command)


def execute() -> None:
    """Run the command in `sys.argv`, and turn any error into a message and an exit status."""
    open_streams()
    try:
        try:
            app(prog_name="tuiexplore")
        finally:
            results.finish()
    except OutputError as error:
        if isinstance(error.__cause__, BrokenPipeError):
            sys.exit(141)  # What a shell reports of a program that SIGPIPE has ended.
        remark(f"Error: Cannot write to standard output: {error}.")
        sys.exit(2)
    except InputError as error:
        remark(f"Error: {error}")
        sys.exit(2)
    except WorkersFailedError as error:
        remark(f"Error: {error}")
        sys.exit(70)
    except Exception:
        remark(f"{traceback.format_exc()}This is a fault in tuiexplore, not in your input.")
        sys.exit(70)
