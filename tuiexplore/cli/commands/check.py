"""`tuiexplore check`."""

from typing import Annotated

import typer

from tuiexplore.api import analyses
from tuiexplore.cli.computing import computed
from tuiexplore.cli.options import RUNNING, Options, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.render.documents import document
from tuiexplore.render.terminal.command_printouts import verdict_summary
from tuiexplore.render.terminal.printout import heading

_STATUS = {"holds": 0, "violated": 1, "inconclusive": 3}


@taking(*RUNNING, "against", "glyphs")
def check(
    options: Options,
    text: Annotated[str, typer.Argument(metavar="CLAIM", help='Such as "gap <= sqrt(n/m)/2".')],
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Try to refute a claim. The exit status is 0 if it holds, 1 if violated, 3 if inconclusive.

    Each side is a formula in n, m, epsilon, delta, noise, N (coefficients), d (VC dimension), pi,
    e and any row id, with log or ln, log2, exp, sqrt, abs, min and max. Unless they are given,
    three values of n are tried, and each target that the learner is meant for.
    """

    claim = analyses.claim_to_check(text)
    shown = {key: options.display[key] for key in ("against", "glyphs") if key in options.display}
    experiment, display = options._replace(display=shown | {"claim": text}).checked(
        analyses.widened
    )
    output = Output(format, file, options.inputs, glyphs=display.glyphs)
    with computed(experiment, options.pool(), output, claim.reads) as state:
        report = analyses.checked_report(claim, state)
        output.write(document(report, display))
    if output.path:
        output.say([*heading(report), *verdict_summary(report, 100)])
    raise typer.Exit(_STATUS[report.about["verdict"]])
