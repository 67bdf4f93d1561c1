"""Display choices: how a result is shown. They never change its rows."""

from dataclasses import dataclass
from typing import Any

from tuiexplore.core.analyses.claims.claim import Claim

DEFAULT_VIEW = "gap"
UNITS = ("bits", "nats")
MOST_CLAIMS = 4
GLYPHS = ("braille", "block", "ascii")


@dataclass(frozen=True)
class Display:
    view: str = DEFAULT_VIEW
    against: str | None = None
    """The x axis. None means whichever setting is swept."""
    show: tuple[str, ...] | None = None
    """The ids to draw. None means the learner's own choice."""
    unit: str = "bits"
    claims: tuple[Claim, ...] = ()
    glyphs: str | None = None
    """None means those that the user last chose."""
    draw: int = 0
    """Which sample the Sample view shows."""
    proof: str | None = None
    """The bound whose steps the Proof view shows. None means the learner's headline bound."""

    @property
    def reads(self) -> frozenset[str]:
        """The ids of the rows that its claims read."""
        return frozenset(id for claim in self.claims for id in claim.reads)

    def typed(self) -> dict[str, Any]:
        """What `read_display` would take to give this, on any terminal."""
        texts = [claim.text for claim in self.claims]
        values = {key: getattr(self, key, None) for key in DISPLAY_KEYS if key != "glyphs"}
        values["claim"] = texts if len(texts) > 1 else next(iter(texts), None)
        values["show"] = self.show and list(self.show)
        return {key: value for key, value in values.items() if value is not None}


DISPLAY_KEYS = ("view", "against", "show", "unit", "claim", "glyphs", "proof")
