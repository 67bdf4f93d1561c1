"""`tuiexplore run`."""

from typing import Annotated

import typer

from tuiexplore.api.analyses import only_these
from tuiexplore.cli.computing import Reporter, computed
from tuiexplore.cli.options import Options, with_all_options
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.engine.stream import stream
from tuiexplore.render.documents import document
from tuiexplore.views.pages import finder

_ONLY = "Skip the work that these rows do not need, as in risk,gap. [default: compute all]"
OnlyOption = Annotated[list[str] | None, typer.Option(metavar="ID,...", help=_ONLY)]


@with_all_options
def run(
    options: Options, only: OnlyOption = None, format: FormatOption = None, file: FileOption = None
) -> None:
    """Run an experiment and print its chart and tables.

    A SPEC is name[:key=value]..., as in lmn:degree=2. A LIST is a number, a list 10,20,50, or a
    range: 10..1e4 takes the 1, 2, 5 steps, 10..1e4:20 takes 20 log-spaced points, and 1..12:all
    every whole number.
    """

    experiment, display = options.checked()
    output = Output(format, file, options.inputs, glyphs=display.glyphs)
    ids = only_these(only and ",".join(only), display)
    runs = stream(experiment, options.pool(), ids, display.reads, options.cache())
    with computed(runs, output, Reporter(options, takes_only=ids is None)) as state:
        output.write(document(state.report(), display, finder(experiment, display)))
