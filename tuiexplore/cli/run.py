"""`tuiexplore run`."""

from contextlib import closing

from tuiexplore.cli.options import Request, with_request
from tuiexplore.cli.output import FileOption, FormatOption, Output, status
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.rows import Report
from tuiexplore.engine.pools import choose_pool
from tuiexplore.engine.stream import stream


@with_request
def run(request: Request, format: FormatOption = None, file: FileOption = None) -> None:
    """Run an experiment and print its chart and tables.

    A SPEC is name[:key=value]..., as in lmn:degree=2. A LIST is a number, a list 10,20,50, or a
    range: 10..1e4 takes the 1, 2, 5 steps, and 10..1e4:20 takes 20 log-spaced points.
    """
    from tuiexplore.views.pages import finder
    from tuiexplore.views.printout import printout

    experiment, display = request.checked()
    output = Output(format, file)
    report = compute(experiment, request.workers)
    output.write(
        report, lambda width: printout(report, display, finder(experiment, display), width)
    )


def compute(experiment: Experiment, workers: str | None) -> Report:
    """Run to the end, showing progress if standard error is a terminal."""
    try:
        with closing(stream(experiment, choose_pool(workers))) as runs:
            for state in runs:
                status(str(state.progress()))
        return state.report()
    finally:
        status("")
