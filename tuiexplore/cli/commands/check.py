"""`tuiexplore check`."""

from dataclasses import replace
from typing import Annotated

import typer

from tuiexplore.api import analyses
from tuiexplore.cli.computing import Reporter, computed, tell_notices
from tuiexplore.cli.options import RUNNING, Options, taking
from tuiexplore.cli.output import DetailsOption, FileOption, FormatOption, Output
from tuiexplore.core.analyses.claims.reading.symbols import read_lets
from tuiexplore.render.documents import document
from tuiexplore.render.terminal.command_printouts import short_verdict
from tuiexplore.views.display import LOOK_KEYS

_STATUS = {"holds": 0, "violated": 1, "inconclusive": 3}


@taking(*RUNNING, "let", *LOOK_KEYS)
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
    details: DetailsOption = False,
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Search for a counterexample. Exit status: 0 if it holds, 1 if violated, 3 if inconclusive.

    A claim is an inequality or a chain of them, in plain text or LaTeX. It may use n, m, epsilon,
    delta, noise, N (coefficients), d (VC dimension), any row id, a learner's parameters and a free
    constant C, with log, exp, sqrt, min, max, kl, klinv, h, binom, floor, ceil and sum. Settings
    that you give stay as given. Otherwise n and m are searched up to their limits, whatever the
    defaults below, and so are epsilon, delta and noise if the claim names them.

    A claim that names delta and risk, train or gap is read "with probability 1 - delta". P(…) is
    how often an inequality holds, and E[…] a mean over samples. --let defines your own symbols.
    """

    shown = {key: options.display[key] for key in ("let", *LOOK_KEYS) if key in options.display}
    analyses.Claim.read(text, read_lets(shown.get("let", [])))  # Report its errors first.
    experiment, display = options._replace(display=shown | {"claim": text}).checked()
    scope = analyses.Scope.of(display.claims[0], experiment, agnostic, worst)
    output = Output(format, file, options.inputs, glyphs=display.glyphs)
    tell_notices(display.claims)
    checks = analyses.checking(scope, options.pool(), options.cache())
    with computed(checks, output, Reporter(options)) as state:
        report = analyses.with_commands(state.report(whole=not output.is_drawn))
        output.write(document(report, replace(display, details=details)))
    if output.path:
        output.say(short_verdict(report, 100))
    raise typer.Exit(_STATUS[report.about["verdict"]])
