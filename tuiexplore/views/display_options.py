"""Display choices, as options and presets give them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.symbols import Lets, read_lets
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import Coordinates, Where
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.core.specs.spec import canonical
from tuiexplore.views.display import (
    DEFAULT_VIEW,
    GLYPHS,
    MOST_CLAIMS,
    SCALES,
    UNITS,
    Display,
    inches,
)
from tuiexplore.views.page import GOAL
from tuiexplore.views.parts.overlays.styling import check_labels, read_labels
from tuiexplore.views.view import VIEWS, home_of_claim, view_of

_UNSETTABLE = ("against", "proof", "scale", "width")


def read_display(typed: Mapping[str, Any]) -> Display:
    """Build a `Display` from options or a preset, or raise InputError.

    If curves are named without a view, the view that has them is chosen. An empty text unsets a
    choice.
    """
    typed = {key: value for key, value in typed.items() if value != "" or key not in _UNSETTABLE}
    show = row_ids(typed["show"]) if "show" in typed else None
    lets = read_lets(typed.get("let", []))
    claims = read_claims(typed.get("claim", []), lets)
    home = view_of(show[0]) if show else home_of(claims)
    proof = (
        _choice("bound", typed["proof"], [*filter(BOUNDS.is_on_rows, BOUNDS)])
        if "proof" in typed
        else None
    )
    home = "proof" if proof else home
    view = _choice("view", typed.get("view", home or DEFAULT_VIEW), VIEWS)
    for id in filter(_is_built_in, show or ()):
        _check_drawable(id, view)
    against = canonical(str(typed["against"])) if "against" in typed else None
    unit = _choice("unit", typed.get("unit", "bits"), UNITS)
    glyphs = _choice("set of glyphs", typed["glyphs"], GLYPHS) if "glyphs" in typed else None
    scale = _choice("scale", typed["scale"], SCALES) if "scale" in typed else None
    if (width := str(typed["width"]) if "width" in typed else None) is not None:
        inches(width)
    label = read_labels(typed.get("label", []))
    return Display(view, against, show, unit, claims, glyphs, 0, proof, scale, label, width, lets)


def check_display(display: Display, points: Sequence[Where], values: Collection[str]) -> None:
    """Raise InputError if the display names an axis, row or curve that these points lack.

    `values` are the ids of the learners' own values.
    """
    if display.against is not None and not (found := Coordinates(points)).named(display.against):
        raise unknown("axis", display.against, found.names)
    check_shown(display, values)
    check_labels(display.label, points, values)
    for claim in display.claims:
        claim.check(points, values)


def check_shown(display: Display, values: Collection[str]) -> None:
    """Raise InputError if a row chosen for drawing is unknown, or the view cannot draw it."""
    check_ids(display.show or (), values)
    for id in display.show or ():
        _check_drawable(id, display.view)


def _check_drawable(id: str, view: str) -> None:
    if not VIEWS[view].draws(id):
        remedy = f"It is in the {view_of(id)} view." if view_of(id) else "JSON and CSV hold it."
        raise InputError(f"The {view} view cannot draw {id}. {remedy}")


def read_claims(typed: object, lets: Lets = ()) -> tuple[Claim, ...]:
    """Parse one claim or a list of claims, dropping duplicates."""
    texts = typed if isinstance(typed, list) else [typed]
    if len(texts) > MOST_CLAIMS:
        raise InputError(f"At most {MOST_CLAIMS} claims can be drawn, not {len(texts)}.")
    return tuple(dict.fromkeys(Claim.read(text, lets) for text in texts))


def home_of(claims: Sequence[Claim]) -> str | None:
    """The name of the view that draws the first drawable claim, or None."""
    if claims and claims[0].is_chain:
        return "proof"
    return next(filter(None, map(home_of_claim, claims)), None)


def _choice(kind: str, typed: object, allowed: Iterable[str]) -> str:
    if canonical(str(typed)) not in allowed:
        raise unknown(kind, str(typed), allowed)
    return canonical(str(typed))


def _is_built_in(id: str) -> bool:
    return id in QUANTITIES or id in BOUNDS


def check_ids(ids: Iterable[str], values: Collection[str]) -> None:
    """Raise InputError for an id that is neither built in nor one of the learners' own values."""
    for id in ids:
        if not (_is_built_in(id) or id in values or id == GOAL):
            raise unknown("id", id, [*QUANTITIES, *BOUNDS, *values])


def row_ids(typed: object) -> tuple[str, ...]:
    """Read row ids from a list or comma-separated text. `check_ids` tests that they exist."""
    parts = typed.split(",") if isinstance(typed, str) else typed
    if not isinstance(parts, list | tuple | set | frozenset):
        raise InputError(f"A list of ids, such as gap.vc, is needed, not {quoted(typed)}.")
    return tuple(dict.fromkeys(canonical(str(part)) for part in parts if str(part).strip()))


def overriding(saved: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """Merge the given display choices over the saved ones.

    Saved curves and their view belong together, so overriding one drops the other.
    """
    dropped = {"show"} if "view" in given else {"view"} if given.get("show") else set()
    dropped |= {"view", "show"} if "claim" in given else set()
    dropped |= {"view", "show"} if "proof" in given else set()
    return {key: value for key, value in saved.items() if key not in dropped} | given
