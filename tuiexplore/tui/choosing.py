"""The dialogs that change a session: each is a screen, and what to do with its answer."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from textual.screen import Screen

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.display import axes, drawable
from tuiexplore.core.errors import InputError
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.sources import FromFile
from tuiexplore.files.catalogue import catalogue
from tuiexplore.files.presets import Preset, read_preset
from tuiexplore.tui.axis import put_on_axis
from tuiexplore.tui.checklist import Checklist
from tuiexplore.tui.picker import Choice, Picked, Picker
from tuiexplore.tui.prompt import Prompt
from tuiexplore.tui.session import Session
from tuiexplore.views.derived import numbers_of
from tuiexplore.views.grid import Grid
from tuiexplore.views.page import Page
from tuiexplore.views.reference import REGISTRIES, component_entry
from tuiexplore.views.text import full_words, shown

# What may be moved to make a choice work.
_MOVABLE = {
    "learner": ("distribution", "target", "n", "noise", "m"),
    "distribution": ("learner", "target", "n"),
    "target": ("learner", "distribution", "n"),
}


class Question(NamedTuple):
    screen: Screen[Any]
    apply: Callable[[Any], str | None]
    """Changes the session, and returns what to tell the user."""


def typed_setting(session: Session, name: str, text: str) -> str | None:
    """A field of the form. An empty one returns to its default."""
    if name == "distribution" and text:
        return session.choose(name, text, movable=("target", "n"))
    if name not in ("learner", "target") or not text:
        session.change(**{name: text or None})
        return None
    # Commas also separate weights, so a new SPEC starts only where a known name does.
    names = "|".join(REGISTRIES[name].by_name).replace("_", "[-_]")
    listed = re.split(rf"[,;\s]+(?=(?:{names})(?:[:,;\s]|$))", text.strip(",; "), flags=re.I)
    return session.choose(name, listed, movable=_MOVABLE[name] if name == "learner" else ("n",))


def component(session: Session, kind: str) -> Question:
    components = list(REGISTRIES[kind])
    entries = [component_entry(kind, each) for each in components]
    choices = [
        Choice(e.name, e.summary, f"{e.usage}  {e.summary} {dict(e.sections)['Details']}")
        for e in entries
    ]
    point = session.point
    now = point.learner if kind == "learner" else getattr(point.problem, kind)

    def apply(picked: Picked) -> str:
        chosen = components[picked.place]
        spec = chosen.example or chosen.name
        if issubclass(chosen, FromFile):
            raise InputError(f"{chosen.name} reads a file. Press f, and type it as in {spec}.")
        if picked.beside:
            return session.choose(kind, [*getattr(session.experiment, kind), spec], movable=())
        moved = session.choose(kind, spec, movable=_MOVABLE[kind])
        return f"{moved} Press f to edit {spec}.".strip() if chosen.example else moved

    return Question(Picker(kind.capitalize(), choices, now.name, SETTINGS[kind].several), apply)


def preset(now: str, opened: Callable[[Preset], str | None]) -> Question:
    listed = catalogue()
    picker = Picker(
        "Presets", [Choice(each.name, each.title, each.summary) for each in listed], now
    )
    return Question(picker, lambda picked: opened(read_preset(listed[picked.place].path)))


def axis(session: Session, grid: Grid) -> Question:
    names = axes(session.experiment)
    choices = [
        Choice(
            name,
            SETTINGS[name].help if name in SETTINGS else "A parameter of the learner.",
            "" if name in grid.swept else "It has one value now, so choosing it starts a sweep.",
        )
        for name in names
    ]
    return Question(
        Picker("x axis", choices, grid.axis), lambda p: put_on_axis(session, names[p.place])
    )


def bounds(session: Session, grid: Grid, page: Page) -> Question:
    view, unit = session.display.view, session.display.unit
    labels = {}
    for id in drawable(view):
        known = any(grid.report.number(at, id).value is not None for at in grid.report.index)
        if known and (id in BOUNDS or view in ("entropy", "stability")):
            here = numbers_of(grid.report, grid.where, id, unit)[-1]
            labels[id] = f"{full_words(id):44} {shown(here)}"

    def apply(ticked: tuple[str, ...]) -> None:
        session.display = replace(session.display, show=ticked)

    drawn = dict.fromkeys(series.id for series in (page.chart.series if page.chart else ()))
    return Question(Checklist(labels, drawn), apply)


def claim(session: Session) -> Question:
    advice = (
        "Such as gap <= sqrt(n/m)/2, or a formula alone. It takes n, m, epsilon, delta, noise, "
        "N, d, row ids, log, log2, exp, sqrt, min and max. Information is in nats. "
        "An empty line removes it."
    )
    now = session.display.claim
    return Question(
        Prompt("Your claim", now.text if now else "", advice, session.set_claim), lambda _: None
    )
