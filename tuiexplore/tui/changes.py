"""Every way from one state of the explorer to the next. One that cannot be raises InputError."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.notices import notices
from tuiexplore.core.analyses.claims.reading.symbols import Lets, read_lets, split_outside_brackets
from tuiexplore.core.analyses.small_problem import smaller_problem
from tuiexplore.core.learners.learner import hints_of
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.coordinates import PARTS, Coordinate, Where
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import round_steps, written
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.files.presets import Step
from tuiexplore.tui.state import Pin, State
from tuiexplore.views.display import DEFAULT_VIEW
from tuiexplore.views.display_options import home_of, read_claims
from tuiexplore.views.page import Chart
from tuiexplore.views.parts.charts.grid import Grid, cursor_at
from tuiexplore.views.parts.words.wording import brief, symbol
from tuiexplore.views.view import VIEWS

_SWEEPS = {
    "m": SETTINGS["m"].default,
    "noise": "0,0.05,0.1,0.2,0.3,0.4",
    "epsilon": "0.01..0.5",
    "delta": "0.01..0.5",
}


class Change(NamedTuple):
    """A new state, and a notice to show the user."""

    state: State
    notice: str = ""


def set_display(state: State, **choices: Any) -> Change:
    """Replace these display choices."""
    return Change(replace(state, display=replace(state.display, **choices)))


def move_cursor(state: State, cursor: Where) -> Change:
    """Choose another point."""
    return Change(replace(state, cursor=cursor))


def switch_view(state: State, view: str) -> Change:
    """Switch to a view, restoring the curves that it last showed."""
    shown = {**state.shown, state.display.view: state.display.show}
    return set_display(
        replace(state, shown=shown, table=None, words=None), view=view, show=shown.get(view)
    )


def show_proof(state: State, bound: str | None) -> Change:
    """Switch to the Proof view, of the bound that the present view speaks of."""
    after = switch_view(state, "proof").state
    if bound is None or any(claim.is_chain for claim in state.display.claims):
        return Change(after)
    usual = hints_of(state.point.where).bounds[:1]
    return set_display(after, proof=None if bound in usual and root(bound) == "gap" else bound)


def typed_claims(text: str) -> tuple[tuple[Claim, ...], Lets]:
    """Parse claims separated by semicolons, and any `--let NAME=FORMULA` after them all."""
    text, *typed = re.split(r"(?:^|\s)--let\b", text)
    lets = read_lets([each.strip().strip("'\"") for each in typed])
    parts = split_outside_brackets(re.compile(r"(?<!\\);"), text)[::2]
    return read_claims([*filter(None, parts)], lets), lets


def set_claims(state: State, text: str) -> Change:
    """Draw the claims in this text, and switch to the view that can draw the first."""
    claims, lets = typed_claims(text)
    for claim in claims:
        claim.check(state.experiment.places, _own_values(state))
    if claims:
        swept = state.display.view if VIEWS[state.display.view].sweeps else DEFAULT_VIEW
        state = switch_view(state, home_of(claims) or swept).state
    if any(claim.is_chain for claim in claims) and state.display.view == "proof":
        state = set_display(state, proof=None, show=None).state
    read = "; ".join(claim.reading for claim in claims)
    notice = f"Read as {read}. C searches for a counterexample." if claims else ""
    notice = next((each for claim in claims for each in notices(claim)), notice)
    return Change(set_display(state, claims=claims, let=lets).state, notice)


def _own_values(state: State) -> Collection[str] | None:
    """The ids of the learners' own values, or None if finding them needs a possibly slow fit."""
    if state.saved:
        return state.saved.own_values
    return None if any(point.learner.file for point in state.experiment.points) else ()


def go_to_point(state: State, settings: dict[str, Any]) -> Change:
    """Switch to one point's settings, adding its m to the current sweep."""
    m, sweep = settings["m"], state.experiment.m
    kept = {k: v for k, v in settings.items() if v is not None and k in Where._fields}
    cursor = cursor_at(kept)
    if not settings["trials"] and m > max(sweep):
        kept["trials"] = 0
    return move_cursor(set_settings(state, **kept | {"m": sorted({*sweep, m})}).state, cursor)


def open_step(state: State, step: Step) -> Change:
    """Switch to the settings, display and point of a lecture's step."""
    fresh = State.of(step.settings, step.shown, cursor_at(step.at))
    return Change(replace(fresh, sweeps=state.sweeps, table=step.table, words=step.text))


def set_settings(state: State, **changes: Any) -> Change:
    """Change these settings and rebuild the experiment. None returns a setting to its default."""
    settings = {k: v for k, v in {**state.settings, **changes}.items() if v is not None}
    try:
        experiment = Experiment(**settings)
    except InputError:
        if state.obstacle and settings.get("learner") == state.settings["learner"]:
            raise InputError(state.obstacle) from None
        raise
    # A claim on a parameter that is gone says that it has no value.
    for claim in state.display.claims:
        claim.check_size(point.where for point in experiment.points)
    automatic = state.automatic - changes.keys()
    state = replace(state, settings=settings, table=None, words=None, automatic=automatic)
    if experiment == state.experiment and not state.obstacle:
        return Change(state)
    if _learner_names(experiment) != _learner_names(state.experiment):
        state = set_display(replace(state, shown={}), show=None, proof=None).state
    # An axis that is no longer swept gives way to one that is.
    if experiment.coordinates.named(state.display.against) not in experiment.coordinates.swept:
        state = set_display(state, against=None).state
    return Change(replace(state, experiment=experiment, saved=None, obstacle=None))


def _learner_names(experiment: Experiment) -> set[str]:
    return {point.learner.name for point in experiment.points}


def differences(old: State, new: State) -> dict[str, str]:
    """Each setting that differs, with its new value."""
    before, after = old.resolved, new.resolved
    changed = (key for key in SETTINGS if before.get(key) != after.get(key))
    return {key: brief(after.get(key, SETTINGS[key].default)) for key in changed}


def toggle_scale(state: State, chart: Chart | None) -> Change:
    """Switch the y axis between linear and logarithmic."""
    if chart is None or chart.has_bars:
        raise InputError("This view has no curves, and so only one scale.")
    scale = "log" if chart.linear else "linear"
    return Change(set_display(state, scale=scale).state, f"The y axis is {scale}.")


def pin(state: State, report: Report | None) -> Change:
    """Keep the current curves, to draw behind those of later settings."""
    if report is None or not VIEWS[state.display.view].sweeps:
        raise InputError("There are no curves to pin here.")
    rough = " They are as rough as they are now." if report.partial else ""
    kept = replace(state, pin=Pin(replace(state, pin=None), report))
    return Change(kept, f"Pinned. Change a setting to compare; K drops the pin.{rough}")


def drop_pin(state: State) -> Change:
    """Remove the pinned curves."""
    return Change(replace(state, pin=None), "" if state.pin else "Nothing is pinned. k pins.")


def nudge(state: State, name: str, direction: int) -> Change:
    """Raise or lower n, m, ε or δ. Where it is a list, move along the list instead."""
    values, where = getattr(state.experiment, name), state.point.where
    now = getattr(where, name)
    if len(values) > 1:
        index = min(max(values.index(now) + direction, 0), len(values) - 1)
        return move_cursor(state, where._replace(**{name: values[index]}))
    if name == "n" and now + direction <= 20:
        return set_settings(state, n=now + direction)
    step = round_steps(now, now * 11)[0] if direction > 0 else round_steps(now / 11, now)[-1]
    return set_settings(state, **{name: written(step)})


def toggle_smaller(state: State) -> Change:
    """Switch to a problem small enough for exact information, or back. Other changes are kept."""
    if state.larger:
        replaced, cursor = state.larger
        after = set_settings(state, **replaced).state
        return Change(replace(after, larger=None, cursor=cursor), "Back on the larger problem.")
    only_sizes = {*state.experiment.coordinates.swept} <= {Coordinate("m"), Coordinate("n")}
    before = dict(state.settings)
    wanted = smaller_problem(before, state.experiment, None if only_sizes else state.point.m)
    replaced = {key: before.get(key) for key in wanted if wanted[key] != before.get(key)}
    after = replace(set_settings(state, **wanted).state, larger=(replaced, state.cursor))
    sizes = f"n = {brief(after.experiment.n)}, m = {brief(after.experiment.m)}"
    return Change(after, f"A small problem: {sizes}. Press i to go back.")


def put_on_axis(state: State, grid: Grid, axis: Coordinate) -> Change:
    """Sweep `axis` if it is not swept, holding the old axis at the chosen point."""
    swept, old = grid.report.coordinates.swept, grid.coordinate
    changes: dict[str, Any] = {}
    specs = {part: [getattr(p.where, part) for p in state.experiment.points] for part in PARTS}

    def give(coordinate: Coordinate, text: str) -> None:
        key, part = coordinate
        if part:
            specs[part] = [s.changed(key, text) if key in s.keys else s for s in specs[part]]
        changes[part or key] = [spec.text for spec in dict.fromkeys(specs[part])] if part else text

    if axis not in swept:
        if old in swept:
            if not old.part:
                state = replace(state, sweeps={**state.sweeps, old.key: state.text(old.key)})
            give(old, written(grid.x))
        give(axis, _sweep(state, axis))
        state = replace(set_settings(state, **changes).state, cursor=grid.where)
    said = "; ".join(f"{symbol(key)} to {state.text(key)}" for key in changes)
    shown = set_display(state, against=state.experiment.coordinates.name(axis))
    return Change(shown.state, f"Set {said}." if changes else "")


def _sweep(state: State, axis: Coordinate) -> str:
    if axis.part is None:
        return {**_SWEEPS, **state.sweeps}.get(
            axis.key, state.point.problem.distribution.dimensions
        )
    point = next(p for p in state.experiment.points if axis.of(p.where) is not None)
    return point.part(axis.part).sweep(axis.key)
