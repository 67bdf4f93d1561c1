"""Display choices: how a result is shown. They never change its rows."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.symbols import Lets
from tuiexplore.core.specs.errors import InputError, quoted

DEFAULT_VIEW = "gap"
"""The view that `run` and presets show by default."""
OPENING_VIEW = "risk"
"""The view that the explorer opens on."""
UNITS = ("bits", "nats")
MOST_CLAIMS = 4
SCALES = ("log", "linear")
_IN_AN_INCH = {"cm": 2.54, "mm": 25.4, "in": 1, "pt": 72.27}
GLYPHS = ("braille", "block", "ascii")


@dataclass(frozen=True)
class Display:
    """The choices of how to show a result, such as its view, axis, curves and unit."""

    view: str = DEFAULT_VIEW
    against: str | None = None
    """The x axis. None means whichever setting is swept."""
    show: tuple[str, ...] | None = None
    """The ids to draw. None means the learner's own choice."""
    unit: str = "bits"
    claims: tuple[Claim, ...] = ()
    glyphs: str | None = None
    """The set of characters to draw with. None means the set that the user last chose."""
    draw: int = 0
    """Which sample the Sample view shows."""
    proof: str | None = None
    """The bound whose steps the Proof view shows. None means the learner's headline bound."""
    scale: str | None = None
    """The scale of the y axis. None means the view's default."""
    label: tuple[str, ...] = ()
    """New names for curves, each as ID=TEXT."""
    width: str | None = None
    """The width of a figure, with its unit."""
    let: Lets = ()
    """The user's own symbols, for the claims."""
    details: bool = False
    """Whether a printout gives full details."""
    medium: Literal["explorer", "shell", "slide"] = "slide"
    """Where the page is read, which decides whether hints name keys, options or neither."""
    can_shrink: bool = False
    """Whether the explorer has a small version of the experiment, with exact information."""

    @property
    def small_version(self) -> str:
        """A sentence that offers the experiment's small version, or "" if there is none."""
        return " Press i for a small version, where it is exact." if self.can_shrink else ""

    def offer(self, key: str, option: str = "") -> str:
        """Choose between words that name a key of the explorer, and words that name an option."""
        return {"explorer": key, "shell": option}.get(self.medium, "")

    @property
    def inches(self) -> float | None:
        """The figure's width in inches, or None if none was given."""
        return inches(self.width) if self.width else None

    @property
    def reads(self) -> frozenset[str]:
        """The ids of the rows that its claims read."""
        return frozenset(id for claim in self.claims for id in claim.reads)

    def typed(self) -> dict[str, Any]:
        """Return these choices as `read_display` takes them, without the terminal's glyphs."""
        texts = [claim.text for claim in self.claims]
        values = {key: getattr(self, key, None) for key in DISPLAY_KEYS if key != "glyphs"}
        values["claim"] = texts if len(texts) > 1 else next(iter(texts), None)
        values["show"] = self.show and list(self.show)
        values["let"] = [f"{symbol}={formula}" for symbol, formula in self.let] or None
        values["label"] = list(self.label) or None
        return {key: value for key, value in values.items() if value is not None}


LOOK_KEYS = ("against", "glyphs", "scale", "label", "width")
"""The display choices that apply to the chart of any command."""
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
    """Convert a width such as "8.5cm" to inches, or raise InputError.

    The unit pt is TeX's point, as in what \\the\\columnwidth prints.
    """
    found = re.fullmatch(r"(\d{1,4}(?:[.,]\d*)?) *(cm|mm|in|pt)", width.strip().lower())
    length = float(found[1].replace(",", ".")) / _IN_AN_INCH[found[2]] if found else 0
    if not 1.5 <= length <= 40:
        raise InputError(
            f"width must be from 4cm to 100cm, in cm, in or pt, such as 8.5cm, not {quoted(width)}."
        )
    return length
