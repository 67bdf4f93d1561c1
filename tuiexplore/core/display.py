"""Display choices: how a result is shown. They never change its rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.claims import Claim
from tuiexplore.core.errors import InputError, quoted, unknown
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.quantities import ENTROPIES, QUANTITIES, root
from tuiexplore.core.specs import canonical

AXES = ("m", "n", "noise", "epsilon", "delta")
UNITS = ("bits", "nats")
GLYPHS = ("braille", "block", "ascii")

# The ids that each view can draw are those with these roots.
VIEW_ROOTS = {
    "risk": ("risk", "train"),
    "gap": ("gap", "abs_gap", "gap_quantile", "uniform_gap"),
    "entropy": (
        "mi",
        "cmi",
        "prediction_cmi",
        "ismi",
        "loss_cmi",
        "sibson",
        "leakage",
        "output_entropy",
    ),
    "pac": ("risk_quantile", "failure"),
    "stability": ("replicability", "tv_stability", *ENTROPIES),
    "fourier": (),
    "class": (),
    "sample": (),
}


def drawable(view: str) -> list[str]:
    return [id for name in VIEW_ROOTS[view] for id in (*QUANTITIES, *BOUNDS) if root(id) == name]


def view_of(id: str | None) -> str | None:
    return next((view for view in VIEW_ROOTS if id in drawable(view)), None)


def axes(experiment: Experiment) -> list[str]:
    """What can go on the x axis: the numeric settings, and the learners' numeric parameters."""
    parameters = (key for point in experiment.points for key in point.learner.sweeps())
    return list(dict.fromkeys([*AXES, *parameters]))


@dataclass(frozen=True)
class Display:
    view: str = "gap"
    against: str | None = None
    """The x axis. None means whichever setting is swept."""
    show: tuple[str, ...] | None = None
    """The ids to draw. None means the learner's own choice."""
    unit: str = "bits"
    claim: Claim | None = None
    glyphs: str | None = None
    """None means those that the user last chose."""
    draw: int = 0
    """Which sample the Sample view shows."""

    @classmethod
    def read(cls, typed: Mapping[str, Any]) -> "Display":
        """From options or a preset. Curves named without a view choose the view that has them."""
        show = row_ids(typed["show"]) if "show" in typed else None
        claim = Claim.read(typed["claim"]) if "claim" in typed else None
        home = view_of(next(iter(show or (claim.ids if claim else ())), None))
        view = _choice("view", typed.get("view", home or "gap"), VIEW_ROOTS)
        for id in show or ():
            if id not in drawable(view):
                others = [other for other in VIEW_ROOTS if id in drawable(other)]
                remedy = f"It is in the {others[0]} view." if others else "JSON and CSV hold it."
                raise InputError(f"The {view} view cannot draw {id}. {remedy}")
        against = canonical(str(typed["against"])) if "against" in typed else None
        unit = _choice("unit", typed.get("unit", "bits"), UNITS)
        glyphs = _choice("set of glyphs", typed["glyphs"], GLYPHS) if "glyphs" in typed else None
        return cls(view, against, show, unit, claim, glyphs)

    def typed(self) -> dict[str, Any]:
        """What `read` would take to give this, on any terminal."""
        values = {key: getattr(self, key) for key in DISPLAY_KEYS if key != "glyphs"}
        values |= {"claim": self.claim and self.claim.text, "show": self.show and list(self.show)}
        return {key: value for key, value in values.items() if value is not None}

    def check(self, experiment: Experiment) -> None:
        if self.against is not None:
            _choice("axis", self.against, axes(experiment))
        if self.claim:
            self.claim.check(point.where for point in experiment.points)


DISPLAY_KEYS = ("view", "against", "show", "unit", "claim", "glyphs")


def _choice(kind: str, typed: object, allowed: Iterable[str]) -> str:
    if canonical(str(typed)) not in allowed:
        raise unknown(kind, str(typed), allowed)
    return canonical(str(typed))


def row_ids(typed: object, more: Iterable[str] = ()) -> tuple[str, ...]:
    parts = typed.split(",") if isinstance(typed, str) else typed
    if not isinstance(parts, list | tuple):
        raise InputError(f"A list of ids, such as gap.vc, is needed, not {quoted(typed)}.")
    known = [*QUANTITIES, *BOUNDS, *more]
    return tuple(dict.fromkeys(_choice("id", part, known) for part in parts if str(part).strip()))


def overriding(saved: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """Display choices. Saved curves and their view belong together."""
    dropped = {"show"} if "view" in given else {"view"} if given.get("show") else set()
    dropped |= {"view", "show"} if "claim" in given else set()
    return {key: value for key, value in saved.items() if key not in dropped} | given
