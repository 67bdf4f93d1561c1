"""The names that users' code adds to those that a claim or a bound may read."""

from dataclasses import dataclass


@dataclass
class OwnNames:
    values: frozenset[str] = frozenset()
    """Those that a learner may give for each trial. Only a fit shows which it does give."""
    parameters: frozenset[str] = frozenset()
    """The numeric keywords of learners and distributions."""


OWN_NAMES = OwnNames()
