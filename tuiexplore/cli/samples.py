"""`tuiexplore samples`."""

from tuiexplore.cli.options import RUNNING, Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.cli.streams import status
from tuiexplore.core.display import Display
from tuiexplore.core.settings import SETTINGS
from tuiexplore.engine.search import samples_report


@taking(*RUNNING)
def samples(request: Request, format: FormatOption = None, file: FileOption = None) -> None:
    """Give the m that each bound needs for (ε, δ), beside the m that is really needed.

    The real m is searched for by simulation. With -m, the search goes up to that m and no further.
    """
    from tuiexplore.views.documents import document

    ceiling = max(SETTINGS["m"].read(request.settings["m"])) if "m" in request.given else None
    experiment = request._replace(settings=request.settings | {"m": 1}).checked()[0]
    output = Output(format, file, request.inputs, charted=False)
    try:
        report = samples_report(experiment, request.pool(), ceiling, status)
    finally:
        status("")
    output.write(document(report, Display()))
