"""Puts the commands together, and turns errors into messages and exit statuses."""

import io
import sys
import traceback

import typer

from tuiexplore.cli.check import check
from tuiexplore.cli.classes import describe_class
from tuiexplore.cli.entropy import entropy
from tuiexplore.cli.explain import explain
from tuiexplore.cli.explore import explore
from tuiexplore.cli.fourier import fourier
from tuiexplore.cli.listing import listing
from tuiexplore.cli.present import present
from tuiexplore.cli.run import run
from tuiexplore.cli.samples import samples
from tuiexplore.cli.show import show
from tuiexplore.core.errors import InputError, WorkersFailedError
from tuiexplore.views.text import printable

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(explore)
app.command("run")(run)
app.command("samples")(samples)
app.command("check")(check)
app.command("present")(present)
app.command("show")(show)
app.command("fourier")(fourier)
app.command("class")(describe_class)
app.command("entropy")(entropy)
app.command("list")(listing)
app.command("explain")(explain)


def execute() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="tuiexplore")
    except InputError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except WorkersFailedError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(70)
    except Exception:
        traceback.print_exc()
        print("This is a fault in tuiexplore, not in your input.", file=sys.stderr)
        sys.exit(70)
