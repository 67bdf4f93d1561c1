"""Which rows a view needs, and at which points. Only those are computed for it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tuiexplore.core.bounds.registry import BOUNDS, with_sources
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.exact.enumeration import enumeration_obstacle
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.quantities import OUTCOMES, QUANTITIES, root
from tuiexplore.views.display import Display

_OF_SUPERSAMPLES = {"cmi", "prediction_cmi"}
_MEASURED_INFORMATION = {id for id, each in QUANTITIES.items() if each.kind == "information"}


class Needs(NamedTuple):
    """The ids of the rows that a view needs. The rows that they depend on need not be named."""

    along: Collection[str] = ()
    """The rows needed at every point, for the chart."""
    at_cursor: Collection[str] = ()
    """The rows needed at the chosen point, for the tables and the sentence."""


def ids_under(roots: Collection[str]) -> list[str]:
    """The ids of these quantities, each followed by the ids of its bounds."""
    return [id for name in roots for id in (*QUANTITIES, *BOUNDS) if root(id) == name]


def listed_rows(points: Sequence[Point], roots: Collection[str]) -> list[str]:
    """The rows of a table of these quantities and their bounds.

    A supersample takes 2^m fits, so someone else's code makes them only for a row that is drawn.
    """
    return _without_supersamples(ids_under(roots)) if points[0].is_external else ids_under(roots)


def default_curves(points: Sequence[Point], outcome: str, effort: Effort) -> list[str]:
    """The ids of the bounds that a chart of this outcome chooses from by default."""
    own = [id for id, bound in BOUNDS.written.items() if bound.file]
    hinted = [id for id in points[0].learner.hints.bounds if root(id) == outcome]
    if not hinted:
        # Where a loss counts mistakes, replacing one example nearly always changes some guess.
        is_telling = not points[0].loss.labels
        ids = _without_supersamples(ids_under([outcome]))
        return [*own, *(id for id in ids if is_telling or id != "gap.replace_one")]
    # A chart that has enough other bounds leaves to its table one that is only ever a bracket.
    by_formula = [id for id in hinted if not with_sources([id]) & _MEASURED_INFORMATION]
    is_ever_exact = not all(enumeration_obstacle(point, effort) for point in points)
    return [*own, *(by_formula if len(by_formula) > 1 and not is_ever_exact else hinted)]


def outcome_needs(
    experiment: Experiment, points: Sequence[Point], display: Display, *outcomes: str
) -> Needs:
    """The rows needed to chart and tabulate the first outcome, with bounds on any outcome."""
    along = [outcomes[0], *(["train"] if "risk" in outcomes else [])]
    # The median is drawn wherever an unbounded loss leaves the mean without a value.
    along += [f"{outcomes[0]}_median"] if any(point.loss.range is None for point in points) else []
    for outcome in outcomes if display.show is None else ():
        along += default_curves(points, outcome, Effort.of(experiment))
    return Needs(along, [*listed_rows(points, outcomes[:1]), *OUTCOMES])


def _without_supersamples(ids: list[str]) -> list[str]:
    return [id for id in ids if not with_sources([id]) & _OF_SUPERSAMPLES]
