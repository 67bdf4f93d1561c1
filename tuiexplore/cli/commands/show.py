"""`tuiexplore show`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tuiexplore.cli.commands.explore import open_explorer
from tuiexplore.cli.options import Options, taking
from tuiexplore.cli.output import DetailsOption, FileOption, FormatOption, Output
from tuiexplore.core.analyses.own_code import saved_bounds_context
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.result_files import check_spares_sources, read_result
from tuiexplore.render.saved_documents import blaming_damage, has_chart, saved_document
from tuiexplore.views.display import DISPLAY_KEYS, LOOK_KEYS
from tuiexplore.views.display_options import check_shown, overriding, read_display
from tuiexplore.views.parts.overlays.styling import check_labels


@taking(*DISPLAY_KEYS, "plugin", "workers", "scheduler")
def show(
    options: Options,
    name: Annotated[str, typer.Argument(metavar="RESULT.json", help="Saved by -o or by x.")],
    explore: Annotated[bool, typer.Option("--explore", help="Open it in the explorer.")] = False,
    details: DetailsOption = False,
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Show or convert a saved result, without simulating."""

    path = Path(name).expanduser()
    report = read_result(path)
    with saved_bounds_context(report):
        _show(report, path, options, explore, details, format, file)


def _show(
    report: Report,
    path: Path,
    options: Options,
    explore: bool,
    details: bool,
    format: str | None,
    file: str | None,
) -> None:
    display = read_display(overriding(report.about.get("display", {}), options.display))
    if "show" in options.given:
        check_shown(display, report.own_values)
    for claim in display.claims if "claim" in options.given else ():
        claim.check(report.as_run().points, report.own_values)
    if "label" in options.given:
        check_labels(display.label, report.points, report.own_values)
    if explore:
        if not report.points or report.command not in ("run", "check") or format or file:
            raise InputError(
                "--explore opens a result of run or check, and takes no -o or --format."
            )
        from tuiexplore.tui.session import Session
        from tuiexplore.tui.state import State

        open_explorer(Session(State.of_result(report, display)), options)
        return
    if report.command == "check" and options.display.keys() - {*LOOK_KEYS}:
        report = report.as_run()
    output = Output(format, file, [path, *options.inputs], has_chart(report), display.glyphs)
    if output.path:
        check_spares_sources(output.path, report)
    with blaming_damage(path):
        output.write(saved_document(report, replace(display, details=details)))
