"""The explorer's present state, and what has been computed for it. It knows nothing of widgets."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.background import Advance, Findings, Update
from tuiexplore.engine.stream import Progress, Wanted
from tuiexplore.tui.changes import Change, differences
from tuiexplore.tui.claim_search import ClaimSearch
from tuiexplore.tui.state import State
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.wording import symbol

_UNDO_LIMIT = 200


class Export(NamedTuple):
    """A file of rows, and the state that it was asked for in."""

    format: str
    path: Path
    state: State


class Session:
    """The current state, its undo history, and the results and progress computed for it."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.report: Report | None = state.saved
        """The latest report, which is always of the current experiment."""
        self.stopped = bool(state.saved)
        self.progress: Progress | None = None
        self.wanted: Wanted = None
        """The rows that the engine was last asked for."""
        self._answered: Wanted = None
        self.many_fits = ""
        self.exports: list[Export] = []
        """The files that are to be written again once they can hold every row."""
        self.stalled = False
        self.findings: Findings | None = None
        self.search: ClaimSearch | None = None
        self.copied: list[str] = []
        self._past: list[State] = []
        self._future: list[State] = []
        self.fault = ""
        """What is wrong with a plugin, until it is fixed."""
        self._last_good: tuple[Report | None, Progress | None] | None = None

    @property
    def state(self) -> State:
        """The current state, which only the session's own methods replace."""
        return self._state

    def apply(self, change: Change) -> str:
        """Make a change, and return its notice. Moving only the cursor adds nothing to undo."""
        if replace(change.state, cursor=self._state.cursor) != self._state:
            self._past, self._future = [*self._past[-_UNDO_LIMIT:], self._state], []
        return self._become(change)

    def undo(self) -> str:
        """Go back to the previous state, and return a notice of what changed."""
        return self._travel(self._past, self._future, "undo", "Undone")

    def redo(self) -> str:
        """Restore the state that was last undone, and return a notice of what changed."""
        return self._travel(self._future, self._past, "redo", "Redone")

    def forget_history(self) -> None:
        """Clear the undo and redo history."""
        self._past, self._future = [], []

    def _travel(self, source: list[State], other: list[State], verb: str, done: str) -> str:
        if not source:
            return f"There is nothing to {verb}."
        other.append(before := self._state)
        self._become(Change(source.pop()))
        moved = differences(before, self._state).items()
        return f"{done}{': ' if moved else ''}{', '.join(f'{symbol(k)} is {v}' for k, v in moved)}."

    def _become(self, change: Change) -> str:
        """Switch to the new state, and drop stale results. Only this method changes the state."""
        before, (self._state, notice) = self._state, change
        if self._state.experiment != before.experiment or self._state.saved is not before.saved:
            self.report, self.progress = self._state.saved, None
            self.stopped, self._last_good = bool(self._state.saved), None
            self.fault, self.exports = "", []
        if self.search and not self.search.is_for(self._state):
            self.search = None
        return notice

    def reloaded(self, change: Change) -> str:
        """Apply a plugin's reload, keeping the last good result in case the new code fails."""
        good = self._last_good or (self.report, self.progress)
        notice, self.search, self.fault = self.apply(change), None, ""
        self.forget_history()  # Those states hold the old code.
        self._last_good, self.stopped = good, bool(self.state.saved)
        return notice

    def fail(self, error: Exception) -> None:
        """Stop after an error, and restore any result from before a plugin was reloaded."""
        self.stopped, self.fault = True, f"Stopped: {error}"
        if self._last_good:
            self.report, self.progress = self._last_good
            self.fault = f"{error} Shown: the last good result."

    def toggle_stopped(self) -> None:
        """Stop or resume computing. A saved result is run again."""
        if self.state.obstacle:
            raise InputError(f"This result cannot be run again. {self.state.obstacle}")
        if self.state.saved:
            self.apply(Change(replace(self.state, saved=None)))
        else:
            self.stopped, self.fault = not self.stopped, ""

    def is_current(self, experiment: Experiment) -> bool:
        """Whether this is the current experiment.

        Just after a reload it must be the same object, since the old code's experiment is equal.
        """
        now = self.state.experiment
        return experiment is now or (experiment == now and not self._last_good)

    def receive(self, update: Update | Advance) -> bool:
        """Take an update, unless it is of an experiment that has been left behind."""
        if self.state.saved or not self.is_current(update.experiment):
            return False
        if self._last_good and self.fault:
            return False
        if update.progress.finished:
            self._last_good = None
        if isinstance(update, Update):
            self.report, self._answered = update.report, update.wanted
            self.many_fits = update.many_fits
        self.progress = update.progress
        return True

    @property
    def has_every_row(self) -> bool:
        """Whether the report holds all that a saved result does, or ever will."""
        return bool(self.state.saved) or (self.has_wanted_rows and self.wanted is None)

    def grid(self) -> Grid | None:
        """The report arranged as curves, with the study's result, or None if there is no report."""
        if self.report is None:
            return None
        state = self.state
        grid = Grid(self.report, state.display.against, state.cursor)
        if (wanted := state.study) and self.findings and self.findings.key == wanted.key:
            grid.findings = self.findings.found
        elif state.obstacle:
            grid.findings = NotApplicable(f"This view needs to run again. {state.obstacle}")
        return grid

    @property
    def settled(self) -> bool:
        """Whether all that the view can show has arrived."""
        wanted, found = self.state.study, self.findings
        answered = wanted is None or (found is not None and found.key == wanted.key)
        return answered and self.has_wanted_rows

    @property
    def has_wanted_rows(self) -> bool:
        """Whether the engine has finished the rows that it was last asked for."""
        return bool(self.progress and self.progress.finished and self._answered == self.wanted)
