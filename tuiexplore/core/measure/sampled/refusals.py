"""Trials whose fit was refused, as scikit-learn refuses a sample with too few of one class.

The other trials are then a biased selection of the samples. Their means are given, with a note, but
no theorem applies to them.
"""

import numpy as np

from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.specs.errors import RefusedFitError

REFUSAL = "refusal"
"""The name of a column of bytes: why a trial was refused, or nothing if it ran."""
_FIRST_FEW = 24
"""If fewer than half of all fits are refused, this many in a row have a chance below 1e-7."""


def refused_trial(error: RefusedFitError) -> Columns:
    """Return the columns of one refused trial, which hold only the error's message."""
    return {REFUSAL: np.array([str(error).encode(errors="replace")])}


def most_refused(columns: Columns, wanted: int) -> str | None:
    """Return the cause if the first few trials, or most of those wanted, were refused.

    Otherwise return None.
    """
    if REFUSAL not in columns:
        return None
    causes = columns[REFUSAL][:wanted]
    refused = causes != b""
    if len(causes) >= min(_FIRST_FEW, wanted) and refused[:_FIRST_FEW].all():
        return str(causes[0].decode())
    if len(causes) == wanted and 2 * (count := int(refused.sum())) > wanted:
        return f"{_share(count, wanted)}, which is most; {causes[refused][0].decode()}"
    return None


def without_refused(columns: Columns) -> Columns:
    """Drop the refused trials. If there were any, the column `REFUSAL` holds a note on them."""
    if REFUSAL not in columns:
        return columns
    causes = columns[REFUSAL]
    ran = causes == b""
    if not (count := int(ran.sum())):
        return {}
    kept = {name: column[ran] for name, column in columns.items() if name != REFUSAL}
    if count == len(ran):
        return kept
    note = f"{_share(len(ran) - count, len(ran))}, and left out; {causes[~ran][0].decode()}"
    return kept | {REFUSAL: np.broadcast_to(np.array(note.encode()), count)}


def refusal_note(columns: Columns) -> str:
    """Return the note that `without_refused` left, or an empty string if every trial ran."""
    return str(columns[REFUSAL][0].decode()) if REFUSAL in columns else ""


def _share(refused: int, trials: int) -> str:
    return f"{refused:,} of {trials:,} fits ({100 * refused / trials:.3g}%) were refused"
