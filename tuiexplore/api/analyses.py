"""Each command's analysis, from what was typed to a report. These names are not public."""

from dataclasses import replace
from pathlib import Path

from tuiexplore.core.analyses.claims.claim import Claim
from tuiexplore.core.analyses.claims.coverage import widened
from tuiexplore.core.analyses.claims.verdict import Judgement, joint_level, with_verdict
from tuiexplore.core.analyses.class_dimensions import class_report
from tuiexplore.core.analyses.spectra import SPECTRUM_SETTINGS, spectra_report, targets_alone
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.engine.sample_search import samples_report
from tuiexplore.engine.stream import Run
from tuiexplore.files.tables.observations import entropies_of
from tuiexplore.files.tables.reading import read_table
from tuiexplore.views.command_line import command_line
from tuiexplore.views.display import Display
from tuiexplore.views.display_options import read_display

__all__ = [
    "SPECTRUM_SETTINGS",
    "checked_report",
    "claim_to_check",
    "class_report",
    "entropy_report",
    "samples_report",
    "spectra_report",
    "targets_alone",
    "widened",
]


def claim_to_check(text: str) -> Claim:
    if (claim := Claim.read(text)).left is None:
        raise InputError(f'{quoted(text)} claims nothing. Write it as in "gap <= {claim.text}".')
    return claim


def checked_report(claim: Claim, run: Run) -> Report:
    """With the verdict, and the command that tries its worst point alone."""
    joint = run.at_level(joint_level(claim, len(run.experiment.points))).report()
    report, display = with_verdict(claim, run.report(), joint), Display(claim=claim)
    found: Judgement = report.about["check"]
    there = report.experiment | found.points[found.worst].point.flat()
    found.reproduce = command_line("check", there, display, run.experiment.plugins)
    shown = read_display({"claim": claim.text}).typed()
    return replace(report, about=report.about | {"display": shown})


def entropy_report(path: Path, weight: str | None) -> Report:
    return entropies_of(read_table(path), weight)
