"""`tuiexplore check`."""

from typing import Annotated

import typer

from tuiexplore.api import analyses
from tuiexplore.cli.computing import Reporter, computed
from tuiexplore.cli.options import RUNNING, Options, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.render.documents import document
from tuiexplore.render.terminal.command_printouts import verdict_summary
from tuiexplore.views.display import LOOK_KEYS

_STATUS = {"holds": 0, "violated": 1, "inconclusive": 3}


@taking(*RUNNING, *LOOK_KEYS)
def check(
    options: Options,
    text: Annotated[str, typer.Argument(metavar="CLAIM", help='Such as "gap <= sqrt(n/m)/2".')],
    agnostic: Annotated[
        bool, typer.Option("--agnostic", help="Cover label noise and every target too.")
    ] = False,
    worst: Annotated[
        str | None,
        typer.Option(
            metavar="ltf|any",
            help="Search threshold functions, or all functions on the cube, for the worst target.",
        ),
    ] = None,
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Search for a counterexample. Exit status: 0 if it holds, 1 if violated, 3 if inconclusive.

    A claim is an inequality or a chain of them, in plain text or LaTeX. It may use n, m, epsilon,
    delta, noise, N (coefficients), d (VC dimension), any row id, a learner's parameters and a free
    constant C, with log, exp, sqrt, min, max, kl, klinv, h, binom, floor, ceil and sum. Settings
    that you give stay as given, and the others are searched.
    """

    claim = analyses.Claim.read(text)
    shown = {key: options.display[key] for key in LOOK_KEYS if key in options.display}
    experiment, display = options._replace(display=shown | {"claim": text}).checked()
    scope = analyses.Scope.of(claim, experiment, agnostic, worst)
    output = Output(format, file, options.inputs, glyphs=display.glyphs)
    checks = analyses.checking(scope, options.pool(), options.cache())
    with computed(checks, output, Reporter(options)) as state:
        report = analyses.with_commands(state.report())
        output.write(document(report, display))
    if output.path:
        output.say(verdict_summary(report, 100))
    raise typer.Exit(_STATUS[report.about["verdict"]])
