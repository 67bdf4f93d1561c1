"""What a view must provide. Each registers itself, in a file or folder of its own."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.numbers import ABSENT
from tuiexplore.core.results.quantities import QUANTITIES, root
from tuiexplore.core.specs.errors import InputError
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under
from tuiexplore.views.page import GOAL, Page
from tuiexplore.views.parts.charts.grid import Grid

TELLING_TRIALS = 60
USUAL_EXAMPLE = dict.fromkeys(("learner", "distribution", "target", "n", "m", "noise"))


class View(NamedTuple):
    """One tab of the explorer: how to build its page, what it needs, and where it applies."""

    name: str
    key: str
    title: str
    page: Callable[[Grid, Display], Page]
    roots: tuple[str, ...] = ()
    """The quantities that it draws along the x axis, with their bounds."""
    study: Callable[[Point, Display], Study] | None = None
    """What it needs beyond the rows. The page finds the answer in `grid.findings`."""
    draws_quantities: bool = False
    """Whether the user picks which quantities it draws, and not only which bounds."""
    shows_one_bound: bool = False
    """Whether the user picks one bound, whose proof it shows, and not several to draw."""
    hint: tuple[str, str] | None = None
    """A key that is of use here, and what it does."""
    about: str = ""
    """The question that it answers."""
    check: Callable[[Point], object] = lambda point: None
    """Raises InputError at a point where the study would raise it."""
    emptiness: Callable[[Grid], str | None] = lambda grid: None
    """Why its chart would have nothing but zeros, if it would."""
    needs: Callable[[Experiment, Sequence[Point], Display], Needs] | None = None
    """The rows that it needs at the points of one learner. None means all under its roots."""
    examples: Sequence[Mapping[str, Any]] = ()
    """Changes of settings that may make it apply, smallest first. None resets a setting."""
    reads: tuple[str, ...] = ()
    """Which of ε and δ affect the view, whatever the learner and the curves."""
    suits: Callable[[Point], bool] = lambda point: True
    """Whether the view suits an example's point, as far as can be told before computing."""

    @property
    def sweeps(self) -> bool:
        """Whether it draws rows along the x axis. If not, it shows its study alone."""
        return bool(self.roots)

    def would_apply(self, point: Point) -> bool:
        """Whether the view suits this point and does not refuse it."""
        return self.suits(point) and not self.refusal(point)

    def obstacle(self, grid: Grid, point: Point | None) -> str | None:
        """Why the view would show nothing useful here, or None.

        A saved result may have no point.
        """
        return (point and self.refusal(point)) or self.emptiness(grid)

    def refusal(self, point: Point) -> str | None:
        """The message with which `check` refuses this point, or None if it accepts it."""
        try:
            self.check(point)
        except InputError as error:
            return str(error)
        return None

    @property
    def drawable(self) -> list[str]:
        """The built-in rows that it can draw."""
        return ids_under(self.roots)

    def draws(self, id: str) -> bool:
        """Whether it can draw this row. A learner's own value goes beside the risk or the gap."""
        if id == GOAL:
            return self.name == "risk"
        if id in QUANTITIES or id in BOUNDS:
            return root(id) in self.roots
        return self.roots[:1] in (("risk",), ("gap",))


VIEWS: dict[str, View] = {}
"""The views by name, in the order of their keys."""


def add_view(view: View) -> None:
    """Register a view, keeping `VIEWS` in the order of the keys."""
    for each in sorted([*VIEWS.values(), view], key=lambda each: each.key):
        VIEWS.pop(each.name, None)
        VIEWS[each.name] = each


def is_empty(grid: Grid, ids: Iterable[str], but: int = 0) -> bool:
    """Whether these rows are 0 or have no value at all `but` so many points, and will stay so."""
    filled = set()
    for id, where in itertools.product(ids, grid.report.points):
        number = grid.report.number(where, id)
        is_rough = number.method == "estimate" and (number.trials or 0) < TELLING_TRIALS
        is_coming = grid.report.partial and (is_rough or number.reason in ("pending", "few_trials"))
        if number.value or is_coming or (number.reason == "not_asked" and number != ABSENT):
            filled.add(where)
        if len(filled) > but:
            return False
    return True


def view_of(id: str | None) -> str | None:
    """The name of the first view that can draw this row, or None."""
    return next((view.name for view in VIEWS.values() if id and view.draws(id)), None)


def home_of_claim(claim: Claim) -> str | None:
    """The name of the view that has the claim's first quantity, or any certificate in it."""
    if any(root(id) in CERTIFICATE_ROWS for id in claim.ids):
        return view_of(next(iter(BOUNDS.certificates)))
    return view_of(next(iter(claim.ids), None))
