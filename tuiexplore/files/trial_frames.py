"""The trials of a run as a pandas table, with a row for each."""

from typing import Any

import numpy as np

from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.results.rows import Report
from tuiexplore.core.results.trial_table import TrialTable
from tuiexplore.core.specs.errors import InputError

NO_TRIALS_KEPT = (
    "Only `run` gives single trials, and a saved result does not hold them. Run the experiment "
    "again: the same seed gives the same trials."
)
_PLACE = (*PARTS, "n", "m", "epsilon", "delta", "noise")


def trials_frame(report: Report) -> Any:
    """Return a run's trials as a pandas table, or raise InputError if the report has none.

    Each row has the point's settings, the trial's number from 1, and its per-trial values.
    """
    import pandas

    if report.trials is None or report.command != "run":
        raise InputError(NO_TRIALS_KEPT)
    tables = {where: table for where in report.points if (table := report.simulated(where))}
    if not tables:
        raise InputError("This run made no trials. Give it some, as with --trials 2000.")
    frames = [pandas.DataFrame(_columns(where, table)) for where, table in tables.items()]
    return pandas.concat(frames, ignore_index=True)


def _columns(where: Where, table: TrialTable) -> dict[str, Any]:
    place = where.flat()
    columns = {name: place[name] for name in _PLACE} | {"trial": np.arange(1, table.size + 1)}
    values = {name: column.values for name, column in table.columns.items()}
    columns |= values | {"risk_method": _method(table)}
    if averaged := table.over_posterior:
        columns["posterior_kl"] = averaged.columns["posterior_kl"].values
        columns |= {f"posterior_{id}": averaged.columns[id].values for id in ("risk", "train")}
        columns["posterior_method"] = _method(averaged)
    return columns | values  # A user's value keeps its name, whatever that is.


def _method(table: TrialTable) -> Any:
    return "estimate" if table.columns["risk"].is_measured else "exact"
