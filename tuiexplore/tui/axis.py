"""Puts a setting or a learner's parameter on the x axis."""

from dataclasses import replace
from typing import Any

from tuiexplore.core import specs
from tuiexplore.core.display import AXES
from tuiexplore.core.numbers import written
from tuiexplore.core.settings import SETTINGS
from tuiexplore.tui.session import Session
from tuiexplore.views.grid import coordinates
from tuiexplore.views.text import symbol

_SWEEPS = {
    "m": SETTINGS["m"].default,
    "noise": "0,0.05,0.1,0.2,0.3,0.4",
    "epsilon": "0.01..0.5",
    "delta": "0.01..0.5",
}


def put_on_axis(session: Session, axis: str) -> str:
    """Sweep `axis` if it is not swept, holding the old axis at the chosen point."""
    grid = session.grid()
    changes: dict[str, Any] = {}
    if grid and axis not in grid.swept:
        learners = list(session.experiment.learner)
        if grid.axis in grid.swept:
            if grid.axis in AXES:
                session.sweeps[grid.axis] = session.text(grid.axis)
            held = written(coordinates(grid.where).get(grid.axis, grid.x))
            changes = _setting(grid.axis, held, learners)
        changes |= _setting(axis, _sweep(session, axis), changes.get("learner", learners))
        session.change(**changes)
        session.cursor = grid.where
    session.display = replace(session.display, against=axis)
    said = "; ".join(f"{symbol(key)} to {session.text(key)}" for key in changes)
    return f"Set {said}." if changes else ""


def _sweep(session: Session, axis: str) -> str:
    if axis in AXES:
        return (_SWEEPS | session.sweeps).get(axis, session.point.problem.distribution.dimensions)
    sweeps = (point.learner.sweeps() for point in session.experiment.points)
    return next(each[axis] for each in sweeps if axis in each)


def _setting(axis: str, text: str, learners: list[str]) -> dict[str, Any]:
    """The change that gives an axis these values."""
    if axis in AXES:
        return {axis: text}
    parts = map(specs.split, learners)
    changed = (
        specs.join(name, keys | {axis: text} if axis in keys else keys) for name, keys in parts
    )
    return {"learner": list(dict.fromkeys(changed))}
