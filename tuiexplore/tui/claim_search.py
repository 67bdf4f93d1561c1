"""The explorer's search for a counterexample to the claim that is drawn."""

from dataclasses import dataclass
from typing import Any

from tuiexplore.api.analyses import with_commands
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.background import Searching
from tuiexplore.tui.state import State

_SEARCHED = ("n", "m", "epsilon", "delta")


@dataclass
class ClaimSearch:
    """The progress and the result of a search for a counterexample.

    It varies n, m, ε and δ, since on screen these are only where the user happens to be looking.
    """

    scope: Scope
    doing: str = "waiting for the curves"
    report: Report | None = None

    @classmethod
    def of(cls, state: State) -> "ClaimSearch":
        """Set up a search on the state's first inequality, or raise InputError."""
        if state.saved:
            raise InputError("A search needs to compute. Press s to run this result again first.")
        if not (claim := _claim(state)):
            raise InputError("There is no claim to search on. Press c, and type an inequality.")
        return cls(Scope.of(claim, Experiment(**_given(state))))

    def is_for(self, state: State) -> bool:
        """Whether the state still has this search's claim and fixed settings."""
        return (self.scope.claim, self.scope.given) == (_claim(state), _given(state))

    def receive(self, event: Searching) -> str:
        """Record progress. Return a notice for the user once the search has ended, else ""."""
        self.doing = str(event.progress)
        if isinstance(event.ended, Report):
            self.report = with_commands(event.ended)
            return f"The search has ended: {self.verdict}. Press C to read why."
        return ""

    @property
    def verdict(self) -> str:
        """The search's verdict in words, or "" until it has ended."""
        words = {"holds": "your claim holds", "violated": "your claim is violated"}
        return words.get(self.report.about["verdict"], "it is inconclusive") if self.report else ""


def _claim(state: State) -> Claim | None:
    return next((claim for claim in state.display.claims if claim.relations), None)


def _given(state: State) -> dict[str, Any]:
    return {k: v for k, v in state.experiment.given.items() if k not in _SEARCHED}
