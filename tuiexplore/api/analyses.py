"""Each command's analysis, from what was typed to a report. These names are not public."""

from dataclasses import replace
from pathlib import Path

from tuiexplore.core.analyses.claims.judging.record import Judgement
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.analyses.class_dimensions import class_report
from tuiexplore.core.analyses.spectra import SPECTRUM_SETTINGS, spectra_report, spectrum_experiment
from tuiexplore.core.bounds.registry import BOUNDS, with_sources
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.claim_check import checking
from tuiexplore.engine.sample_search import searching_samples
from tuiexplore.files.tables.observations import entropies_of
from tuiexplore.files.tables.reading import read_table
from tuiexplore.views.command_line import check_line, no_command, repeating_line
from tuiexplore.views.display import Display
from tuiexplore.views.display_options import check_ids, read_display, row_ids

__all__ = [
    "SPECTRUM_SETTINGS",
    "Claim",
    "Scope",
    "checking",
    "class_report",
    "entropy_report",
    "only_these",
    "searching_samples",
    "spectra_report",
    "spectrum_experiment",
    "with_commands",
    "with_only",
]


def with_commands(report: Report) -> Report:
    """Return a check's report with its display, and a command that reproduces its finding.

    The command tries only the report's focus: the smallest counterexample, or else the worst point.
    If the constant C grows, the command repeats the whole check.
    """
    found: Judgement = report.about["check"]
    display = read_display({"claim": found.claim, "let": found.let})
    plugins = report.about.get("plugins", [])
    pinned = ["learner", "target", "n", "m", *(found.coverage.ranges if found.coverage else ())]
    if things := report.about.get("in_memory"):
        found.reproduce = no_command(things)
    elif found.constant and found.constant.trend == "power":  # No single point shows a growth.
        found.reproduce = repeating_line(report, display)
    else:
        there = found.settings_at_focus(report.experiment)
        found.reproduce = check_line(there, pinned, display, plugins)
    return replace(report, about=report.about | {"display": display.typed()})


def only_these(
    typed: object, experiment: Experiment, display: Display | None = None
) -> set[str] | None:
    """Return the ids of the rows to compute for `--only`, or None for all if it was not given.

    These are the rows that were named or are drawn, and the rows that they are computed from.
    """
    if typed is None:
        return None
    if not (ids := row_ids(typed)):
        raise InputError("Name the rows to compute, as in risk,gap.")
    check_ids(ids, experiment.own_values)
    return with_sources([*ids, *_drawn(display)])


def with_only(report: Report, typed: object, display: Display | None = None) -> Report:
    """Return the report with a record of the rows that `--only` named, and those drawn.

    The record matters because a bracket can be wider when other rows are left out.
    """
    if not typed:
        return report
    drawn, known = _drawn(display), (*QUANTITIES, *BOUNDS, *sorted(report.own_values))
    ids = dict.fromkeys([*row_ids(typed), *(id for id in known if id in drawn)])
    return replace(report, about=report.about | {"only": [*ids]})


def _drawn(display: Display | None) -> set[str]:
    """Return the ids of the rows that `--show` names, or that the drawn claims read."""
    return {*(display.show or ()), *display.reads} if display else set()


def entropy_report(
    path: Path,
    weight: str | None,
    columns: str | None,
    header: bool | None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Report:
    """Read a table, and return the entropies and mutual informations of its columns."""
    report = entropies_of(read_table(path, header, sheet, encoding), weight, columns)
    typed = {"chosen": columns, "header": header, "sheet": sheet, "encoding": encoding}
    return replace(report, experiment=report.experiment | typed)
