"""`tuiexplore check`."""

from dataclasses import replace
from typing import Annotated

import typer

from tuiexplore.cli.computing import computed
from tuiexplore.cli.options import RUNNING, Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.claims import Claim
from tuiexplore.core.claims.grid import widened
from tuiexplore.core.claims.verdict import Judgement, joint_level, judge
from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError, quoted
from tuiexplore.core.rows import Report
from tuiexplore.core.slopes import slope_rows
from tuiexplore.engine.stream import Run
from tuiexplore.views.commands import command_line

_STATUS = {"holds": 0, "violated": 1, "inconclusive": 3}


@taking(*RUNNING, "against", "glyphs")
def check(
    request: Request,
    text: Annotated[str, typer.Argument(metavar="CLAIM", help='Such as "gap <= sqrt(n/m)/2".')],
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Try to refute a claim. The exit status is 0 if it holds, 1 if violated, 3 if inconclusive.

    Each side is a formula in n, m, epsilon, delta, noise, N (coefficients), d (VC dimension), pi,
    e and any row id, with log or ln, log2, exp, sqrt, abs, min and max. Unless they are given,
    three values of n are tried, and each target that the learner is meant for.
    """
    from tuiexplore.views.documents import document
    from tuiexplore.views.printout import heading
    from tuiexplore.views.verdict import verdict_summary

    claim = Claim.read(text)
    if claim.left is None:
        raise InputError(f'{quoted(text)} claims nothing. Write it as in "gap <= {claim.text}".')
    shown = {key: request.display[key] for key in ("against", "glyphs") if key in request.display}
    experiment, display = request._replace(display=shown | {"claim": text}).checked(widened)
    output = Output(format, file, request.inputs, glyphs=display.glyphs)
    with computed(experiment, request.pool(), output, claim.reads) as state:
        report, found = _judged(state, claim)
        output.write(document(report, display))
    if output.path:
        output.say([*heading(report), *verdict_summary(report, 100)])
    raise typer.Exit(_STATUS[found.verdict])


def _judged(state: Run, claim: Claim) -> tuple[Report, Judgement]:
    """The rows keep their usual 95% intervals. The verdict rests on wider ones."""
    report = state.report()
    found = judge(claim, state.at_level(joint_level(claim, len(report.points))).report())
    there = report.experiment | found.points[found.worst].point
    plugins = report.about.get("plugins", [])
    found.reproduce = command_line("check", there, Display(claim=claim), plugins)
    sides = list(claim.rows(report))
    about = report.about | {"verdict": found.verdict, "check": found.model_dump()}
    rows = [*report.rows, *sides, *slope_rows(sides)]
    return replace(report, rows=rows, command="check", about=about), found
