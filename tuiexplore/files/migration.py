"""Fills in what release 0.1 did not save of a row: its reason code and its distribution."""

import re

from tuiexplore.core.results.reasons import Reason
from tuiexplore.core.results.rows import Row
from tuiexplore.core.specs.spec import Spec

# The first of these patterns that matches a row's note gives its reason.
_ABSENT: dict[Reason, str] = {
    "continuous": "output is continuous|whole of μ̂|reads an infinite row",
    "overflow": "floating-point|above 1e300",
    "too_large": "smaller problem|distinct outputs pass|too many outcomes|computed only up to|"
    "sample space that can|below the error",
    "not_enumerable": "cannot be enumerated|enumeration needs|told apart|simulation or enum",
    "pending": "not computed yet",
    "not_asked": "does not read it",
    "no_trials": "needs trials",
    "few_trials": r"at least \S+ trials|no pair of|too rarely|Good–Turing|seems to be about",
    "no_error": "seen to make no error",
    "no_power_law": "fewer than two points",
    "not_reached": "is still|no m is enough|it is above|no polynomial",
    "undefined": "has no value|^it (div|takes|comb)|has no end",
    "foreign": "needs (a learner|outputs in|compression|exact ERM|Hanneke|a p-diff|a training|the "
    "sign of|estimates rounded|the halfspace along|a finite class|a class whose)",
    "assumption": "needs ",
}
_CAVEATS: dict[Reason, str] = {
    "quadrature": "is given as 0",
    "fresh_points": "fresh points",
    "random_target": "its own random target",
    "one_sided": "^one-sided",
    "plug_in": "^a plug-in",
}


def migrated(row: Row, distribution: Spec | None) -> Row:
    """Return a row of release 0.1 with its distribution, and a reason inferred from its note.

    `distribution` is the experiment's. In that release an experiment had only one.
    """
    number = row.number
    patterns = _ABSENT if number.value is None else _CAVEATS
    found = (reason for reason, words in patterns.items() if re.search(words, number.note or ""))
    otherwise: Reason | None = "other" if number.value is None else None
    number = number._replace(reason=next(found, otherwise))
    return Row(row.where._replace(distribution=distribution), row.id, number, row.at)
