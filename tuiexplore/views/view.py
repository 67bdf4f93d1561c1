"""What a view must provide. Each registers itself, in a file or folder of its own."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tuiexplore.core.analyses.claims.claim import Claim
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.certificates import CERTIFICATES
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.quantities import QUANTITIES, root
from tuiexplore.views.display import Display
from tuiexplore.views.page import Page
from tuiexplore.views.parts.grid import Grid


class View(NamedTuple):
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

    @property
    def sweeps(self) -> bool:
        """Whether it draws rows along the x axis. If not, it shows its study alone."""
        return bool(self.roots)

    @property
    def drawable(self) -> list[str]:
        return ids_under(self.roots)


VIEWS: dict[str, View] = {}
"""In the order of their keys."""


def add_view(view: View) -> None:
    for each in sorted([*VIEWS.values(), view], key=lambda each: each.key):
        VIEWS.pop(each.name, None)
        VIEWS[each.name] = each


def ids_under(roots: Iterable[str]) -> list[str]:
    return [
        id for name in roots for id in (*QUANTITIES, *BOUNDS, *CERTIFICATES) if root(id) == name
    ]


def view_of(id: str | None) -> str | None:
    return next((view.name for view in VIEWS.values() if id in view.drawable), None)


def home_of_claim(claim: Claim) -> str | None:
    """The view that has the quantity which it is about, or any certificate that it names."""
    if any(root(id) in CERTIFICATE_ROWS for id in claim.ids):
        return view_of(next(iter(CERTIFICATES)))
    return view_of(next(iter(claim.ids), None))
