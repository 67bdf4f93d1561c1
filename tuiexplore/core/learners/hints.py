"""What the screens make of a learner. No row depends on any of it."""

from typing import NamedTuple


class Hints(NamedTuple):
    """A learner's advice to the views and to the explorer. All of it is optional."""

    bounds: tuple[str, ...] = ()
    """The bounds to draw unasked: for each outcome, the headline bound and at most three more."""
    headline: str = ""
    """What its source calls the headline bound on the gap."""
    headline_above_degree_one: str = ""
    """What the source calls it at a higher degree, where that differs."""
    showcase: str = ""
    """Settings under which it visibly and quickly learns, as in "n=2 m=1..50"."""
    first_choice: str = ""
    """The SPEC that the explorer's list gives, where the defaults would show little."""
