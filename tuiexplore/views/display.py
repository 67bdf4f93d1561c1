"""Display choices: how a result is shown. They never change its rows."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.symbols import Lets
from tuiexplore.core.specs.errors import InputError, quoted

DEFAULT_VIEW = "gap"
"""Of `run` and of presets."""
OPENING_VIEW = "risk"
"""Of the explorer."""
UNITS = ("bits", "nats")
MOST_CLAIMS = 4
SCALES = ("log", "linear")
_IN_AN_INCH = {"cm": 2.54, "mm": 25.4, "in": 1, "pt": 72.27}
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
    scale: str | None = None
    """Of the y axis. None means the view's own."""
    label: tuple[str, ...] = ()
    """New names for curves, each as ID=TEXT."""
    width: str | None = None
    """Of a figure, with its unit."""
    let: Lets = ()
    """The user's own symbols, for the claims."""
    details: bool = False
    """Whether a printout says all that it can."""
    medium: Literal["explorer", "shell", "slide"] = "slide"
    """Where it is read, which says whether the reader has keys, options or neither."""
    can_shrink: bool = False
    """Whether the explorer has a small version of the experiment, with exact information."""

    @property
    def small_version(self) -> str:
        """A further sentence that offers that, or nothing."""
        return " Press i for a small version, where it is exact." if self.can_shrink else ""

    def offer(self, key: str, option: str = "") -> str:
        """Choose between words that name a key of the explorer, and words that name an option."""
        return {"explorer": key, "shell": option}.get(self.medium, "")

    @property
    def inches(self) -> float | None:
        return inches(self.width) if self.width else None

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
        values["let"] = [f"{symbol}={formula}" for symbol, formula in self.let] or None
        values["label"] = list(self.label) or None
        return {key: value for key, value in values.items() if value is not None}


LOOK_KEYS = ("against", "glyphs", "scale", "label", "width")
"""Those that suit the chart of any command."""
DISPLAY_KEYS: tuple[str, ...] = (
    "view",
    "against",
    "show",
    "unit",
    "claim",
    "let",
    "glyphs",
    "proof",
)
DISPLAY_KEYS += LOOK_KEYS[2:]


def inches(width: str) -> float:
    """A point is TeX's, as in what \\the\\columnwidth prints."""
    found = re.fullmatch(r"(\d{1,4}(?:[.,]\d*)?) *(cm|mm|in|pt)", width.strip().lower())
    length = float(found[1].replace(",", ".")) / _IN_AN_INCH[found[2]] if found else 0
    if not 1.5 <= length <= 40:
        raise InputError(
            f"width must be from 4cm to 100cm, in cm, in or pt, such as 8.5cm, not {quoted(width)}."
        )
    return length
