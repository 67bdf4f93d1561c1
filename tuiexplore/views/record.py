"""What a result records of how it was made and shown."""

from dataclasses import replace

from tuiexplore.core.analyses.own_code import OwnCode
from tuiexplore.core.analyses.reports import with_proof_and_claims
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.views.command_line import command_line, no_command, place_options, repeating_line
from tuiexplore.views.display import Display
from tuiexplore.views.parts.charts.grid import START


def recorded(report: Report, display: Display, cursor: Where = START) -> Report:
    """Return the report as the display asks for it, with the command that reproduces it."""
    about = dict(report.about)
    if report.command == "check":
        about["command_line"] = repeating_line(report, display)
    elif report.command == "run":
        about["command_line"] = command_line("run", report.experiment, display, about)
        about["command_line"] += place_options(report, display, cursor)
        report = with_proof_and_claims(report, display.proof, display.claims)
    else:
        about["command_line"] = command_line(report.command, report.experiment, None, about)
    if things := report.about.get("in_memory"):
        about["command_line"] = no_command(things)
    if report.command in ("run", "check"):
        about["display"] = display.typed()
    if "own" not in about:
        named = [*(name for claim in display.claims for name in claim.names), *(display.show or ())]
        own = OwnCode.of(report, named).model_dump(exclude_defaults=True)
        about |= {"own": own} if own else {}
    return replace(report, about=about)
