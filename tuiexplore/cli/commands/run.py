"""`tuiexplore run`."""

from dataclasses import replace
from typing import Annotated

import typer

from tuiexplore.api.analyses import only_these, with_only
from tuiexplore.cli.computing import Reporter, computed, tell_notices
from tuiexplore.cli.options import Options, with_all_options
from tuiexplore.cli.output import DetailsOption, FileOption, FormatOption, Output
from tuiexplore.cli.streams import remark
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range
from tuiexplore.engine.stream import Wanted, stream
from tuiexplore.files.presets import read_place
from tuiexplore.render.documents import document
from tuiexplore.views.pages import finder, tabled_points, wanted_rows
from tuiexplore.views.parts.charts.grid import cursor_at
from tuiexplore.views.view import VIEWS

_ONLY = (
    "Skip the work that these rows do not need, as in risk,gap. "
    "[default: the rows shown; all for JSON and CSV]"
)
OnlyOption = Annotated[list[str] | None, typer.Option(metavar="ID,...", help=_ONLY)]
_AT = (
    "The point that the tables and a proof are at, as in m=50. Repeat it for more. [default: m=100]"
)
AtOption = Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help=_AT)]
DrawOption = Annotated[
    str, typer.Option(metavar="NUMBER", help="Which sample the view sample shows.")
]


@with_all_options
def run(
    options: Options,
    only: OnlyOption = None,
    at: AtOption = None,
    draw: DrawOption = "1",
    details: DetailsOption = False,
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Run an experiment and print its chart and tables.

    A SPEC is name[:key=value]..., as in lmn:degree=2. A LIST is a number, a list 10,20,50, or a
    range: 10..1e4 takes the 1, 2, 5 steps, 10..1e4:20 takes 20 log-spaced points, and 1..12:all
    every whole number.
    """

    experiment, display = options.checked()
    display = replace(display, draw=int(Range("draw", 1, 10**9, whole=True).one(draw)) - 1)
    display = replace(display, details=details or bool(only))
    pairs = (each.partition("=")[::2] if "=" in each else ("m", each) for each in at or ())
    cursor = cursor_at(read_place(dict(pairs), experiment))
    output = Output(format, file, options.inputs, glyphs=display.glyphs, has_trials=True)
    named, view = only and ",".join(only), VIEWS[display.view]
    ids = only_these(named, experiment, display)
    lacks_rows = ids and view.sweeps and (view.shows_one_bound or view.roots[0] not in ids)
    if lacks_rows and output.is_drawn:
        remark(f"The view {display.view} has only the rows that --only and --show name.")
    wanted: Wanted = ids
    if output.is_of_trials:
        if not experiment.trials:
            raise InputError("--format trials needs trials, and --trials is 0.")
        wanted = {"risk"}
    elif ids is None and output.is_drawn:
        tabled = tabled_points(experiment, display, cursor) if output.has_tables else []
        wanted = wanted_rows(experiment, display, tabled)
    tell_notices(display.claims)
    runs = stream(experiment, options.pool(), wanted, display.reads, options.cache())
    with computed(runs, output, Reporter(options, takes_only=ids is None)) as state:
        report = with_only(state.report(), named, display)
        output.write(document(report, display, finder(experiment, display), cursor))
