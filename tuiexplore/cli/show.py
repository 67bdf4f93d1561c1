"""`tuiexplore show`."""

from pathlib import Path
from typing import Annotated

import typer

from tuiexplore.cli.explore import open_explorer
from tuiexplore.cli.options import Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.display import DISPLAY_KEYS, Display, overriding
from tuiexplore.core.errors import InputError
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.facts import NotApplicable
from tuiexplore.core.rows import Report
from tuiexplore.core.settings import SETTINGS
from tuiexplore.files.results import read_result


@taking(*DISPLAY_KEYS, "plugin", "workers", "scheduler")
def show(
    request: Request,
    name: Annotated[str, typer.Argument(metavar="RESULT.json", help="Saved by -o or by x.")],
    explore: Annotated[bool, typer.Option("--explore", help="Open it in the explorer.")] = False,
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Show a saved result, or write it in another format, without simulating."""
    from tuiexplore.views.documents import CHARTED, document
    from tuiexplore.views.pages import VIEWS, finder

    path = Path(name).expanduser()
    report = read_result(path)
    display = Display.read(overriding(report.about.get("display", {}), request.display))
    if explore:
        if not report.points or report.command not in ("run", "check") or format or file:
            raise InputError(
                "--explore opens a result of run or check, and takes no -o or --format."
            )
        from tuiexplore.tui.session import Session

        return open_explorer(Session.of_result(report, display), request)
    if report.command == "check" and request.display.keys() - {"against", "glyphs"}:
        report = report.as_run()
    charted = report.command in CHARTED and report.command != "fourier"
    output = Output(format, file, [path], charted, display.glyphs)
    experiment = _experiment(report) if VIEWS[display.view].study else None
    gone = NotApplicable(
        "This view needs the learner and its files. Give --plugin, or run it again."
    )
    try:
        output.write(
            document(report, display, finder(experiment, display) if experiment else lambda _: gone)
        )
    except (KeyError, TypeError, IndexError, AttributeError) as error:
        raise InputError(f"{path} is not a whole result: {error!r}.") from None


def _experiment(report: Report) -> Experiment | None:
    settings = {key: value for key, value in report.experiment.items() if key in SETTINGS}
    try:
        return Experiment(**settings)
    except InputError:
        return None
