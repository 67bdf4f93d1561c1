"""`tuiexplore show`."""

from pathlib import Path
from typing import Annotated

import typer

from tuiexplore.cli.explore import open_explorer
from tuiexplore.cli.options import Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.display import DISPLAY_KEYS, Display, overriding
from tuiexplore.core.errors import InputError
from tuiexplore.files.results import inputs_of, read_result


@taking(*DISPLAY_KEYS, "plugin", "workers", "scheduler")
def show(
    request: Request,
    name: Annotated[str, typer.Argument(metavar="RESULT.json", help="Saved by -o or by x.")],
    explore: Annotated[bool, typer.Option("--explore", help="Open it in the explorer.")] = False,
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Show a saved result, or write it in another format, without simulating."""
    from tuiexplore.views.saved import blaming_damage, has_chart, saved_document

    path = Path(name).expanduser()
    report = read_result(path)
    display = Display.read(overriding(report.about.get("display", {}), request.display))
    if explore:
        if not report.points or report.command not in ("run", "check") or format or file:
            raise InputError(
                "--explore opens a result of run or check, and takes no -o or --format."
            )
        from tuiexplore.tui.session import Session

        open_explorer(Session.of_result(report, display), request)
        return
    if report.command == "check" and request.display.keys() - {"against", "glyphs"}:
        report = report.as_run()
    inputs = [path, *request.inputs, *inputs_of(report, path)]
    output = Output(format, file, inputs, has_chart(report), display.glyphs)
    with blaming_damage(path):
        output.write(saved_document(report, display))
