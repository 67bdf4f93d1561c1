"""How the screens should present a learner. No computed value depends on these hints."""

from typing import NamedTuple


class Hints(NamedTuple):
    """A learner's advice to the views and to the explorer. All of it is optional."""

    bounds: tuple[str, ...] = ()
    """The bounds drawn by default: for each outcome, the headline bound and at most three more."""
    headline: str = ""
    """The name that the learner's source gives the first of `bounds`, which bounds the gap."""
    headline_above_degree_one: str = ""
    """The name to use in place of `headline` above degree 1, if it differs."""
    showcase: str = ""
    """Settings under which the learner visibly and quickly learns, as in "n=2 m=1..50"."""
    first_choice: str = ""
    """The SPEC used when the learner is picked in the explorer, if its defaults show little."""
