"""Plans: the tasks to run at a point, and the reason for each row that will be missing."""

from collections.abc import Collection
from typing import NamedTuple

from tuiexplore.core.measure.brackets.decoding import Decoding
from tuiexplore.core.measure.brackets.pairs import Pairs
from tuiexplore.core.measure.brackets.posterior_law import PosteriorLaw
from tuiexplore.core.measure.brackets.strata import Stratum
from tuiexplore.core.measure.budget import Effort, over_fits
from tuiexplore.core.measure.exact.enumeration import Enumeration
from tuiexplore.core.measure.exact.known_law import KnownLaw
from tuiexplore.core.measure.exact.solving import Solving
from tuiexplore.core.measure.exact.supersamples import DrawnSupersamples
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.certificates import Margins
from tuiexplore.core.measure.sampled.rademacher import Rademacher
from tuiexplore.core.measure.sampled.replace_one import ReplaceOne, StabilityTest
from tuiexplore.core.measure.sampled.replicas import Replicas
from tuiexplore.core.measure.sampled.self_test import SelfTest
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.measure.tasks import Obstacle, Task
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.quantities import QUANTITIES

_PENDING = unavailable("pending", "not computed yet")
NOT_ASKED = unavailable("not_asked", "it was not asked for")
# Under a limit on fits, earlier kinds have priority. If two give a row, the earlier one's is kept.
_KINDS: tuple[type[Task], ...] = (
    *(Trials, SelfTest, StabilityTest, Solving, KnownLaw, Enumeration, Pairs, Decoding, Stratum),
    *(PosteriorLaw, Margins, Replicas, Rademacher, DrawnSupersamples, ReplaceOne),
)
_ALWAYS_ROWS = [id for id, quantity in QUANTITIES.items() if quantity.kind != "other"]


class Plan(NamedTuple):
    """The tasks to run at one point."""

    point: Point
    tasks: list[Task]
    reasons: dict[str, Number]
    """For each id that a task could give, the number to show while it has no value."""
    only: Collection[str] | None = None
    """The only rows that must be given. None means all."""

    @property
    def size(self) -> float:
        """Roughly how many numbers its tasks handle."""
        return sum(task.wanted * task.size for task in self.tasks)


def plan(point: Point, effort: Effort, wanted: Collection[str] | None = None) -> Plan:
    """Choose the tasks that give the wanted rows (all, if None), within the limit on fits."""
    offers = [offer for kind in _KINDS for offer in kind.offers(point, effort)]
    known = {*point.closed_forms}
    possible = [each for each in offers if isinstance(each, Task)]
    possible = [task for task in possible if not task.all_ids or task.all_ids - known]
    asked = [task for task in possible if wanted is None or task.serves(wanted)]
    tasks, too_many = _within_fits(asked, effort)

    # Each later line overrides the earlier ones.
    reasons = dict.fromkeys(_ALWAYS_ROWS, _PENDING)
    for obstacle in reversed([each for each in offers if isinstance(each, Obstacle)]):
        reasons |= dict.fromkeys(obstacle.ids, obstacle.reason)
    reasons |= {id: NOT_ASKED for task in possible for id in task.gives}
    # A task that makes no fits may only narrow a bracket, which another task must give.
    reasons |= {id: _PENDING for task in tasks if not task.fits for id in task.gives}
    reasons |= {id: each.reason for each in reversed(too_many) for id in each.ids}
    reasons |= {id: _PENDING for task in tasks if task.fits for id in task.gives}
    return Plan(point, tasks, reasons)


def _within_fits(tasks: list[Task], effort: Effort) -> tuple[list[Task], list[Obstacle]]:
    """Shrink each task in turn to the fits that are left.

    Returns the tasks that are kept, and an obstacle for each that cannot shrink enough.
    """
    kept, obstacles, left = [], [], effort.fits
    for task in tasks:
        smaller = task.within(left)
        if smaller.fits <= left:
            kept.append(smaller)
            left -= smaller.fits
        else:
            obstacles.append(Obstacle(task.gives, over_fits(smaller.fits, effort)))
    return kept, obstacles
