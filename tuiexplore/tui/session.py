"""What the explorer is looking at, and every way to change it. It knows nothing of widgets.

A change either succeeds whole or raises InputError and leaves everything as it was.
"""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tuiexplore.core.claims import Claim
from tuiexplore.core.display import Display, axes, view_of
from tuiexplore.core.errors import InputError
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.facts import NotApplicable
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.numbers import round_steps, written
from tuiexplore.core.point import Point
from tuiexplore.core.rows import Report, Where
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.studies import Study
from tuiexplore.engine.background import Findings, Update
from tuiexplore.engine.stream import Progress
from tuiexplore.files.presets import Step
from tuiexplore.files.tables import Table
from tuiexplore.tui.smaller import smaller_problem
from tuiexplore.views.commands import compact
from tuiexplore.views.grid import START, Grid, coordinates, distance
from tuiexplore.views.pages import VIEWS, study
from tuiexplore.views.printout import brief
from tuiexplore.views.text import symbol


class Session:
    def __init__(self, settings: Mapping[str, Any], display: Display) -> None:
        self.settings = dict(settings)
        """As the user gave them. What is absent follows the rest."""
        self.experiment = Experiment(**settings)
        self.display = display
        self.cursor = START
        self.stopped = False
        self.report: Report | None = None
        """Always of the present experiment."""
        self.progress: Progress | None = None
        self.stalled = False
        self.findings: Findings | None = None
        self._shown: dict[str, tuple[str, ...] | None] = {}
        self.sweeps: dict[str, str] = {}
        """For each setting that has left the x axis, the values that it had there."""
        self.larger: tuple[dict[str, Any], Where] | None = None
        """While on a small problem: the settings that it replaced, and the cursor there."""
        self.saved: Report | None = None
        """A result from a file, which is shown until it is run again or changed."""
        self.table: tuple[Table, Report] | None = None
        """A step's own table and its entropies, shown in place of the view."""
        self.copied: list[str] = []
        self._obstacle: InputError | None = None

    @classmethod
    def of_result(cls, report: Report, display: Display) -> "Session":
        """It opens even if its plugin or its data are gone. It then cannot be run again."""
        settings = {k: compact(v) for k, v in report.experiment.items() if k in SETTINGS}
        try:
            session = cls(settings, display)
        except InputError as error:
            session = cls({"learner": "constant", "trials": 0}, display)
            plugins = "".join(f" --plugin {file}" for file in report.about.get("plugins", []))
            advice = InputError(f"It needs its learner: reopen it with{plugins}.")
            session.settings, session._obstacle = settings, advice if plugins else error
        session.saved = session.report = report.as_run()
        session.stopped = True
        return session

    @property
    def resolved(self) -> dict[str, Any]:
        return self.saved.experiment if self.saved else self.experiment.resolved()

    def toggle_stopped(self) -> None:
        if self._obstacle:
            raise InputError(f"This result cannot be run again. {self._obstacle}")
        if self.saved:
            self.saved = self.report = None
        self.stopped = not self.stopped

    def set_claim(self, text: str) -> None:
        """Moves to the view that can draw it."""
        claim = Claim.read(text) if text else None
        if claim:
            claim.check(self.report.points if self.report else ())
            swept = self.display.view if VIEWS[self.display.view].sweeps else "gap"
            self.switch_view(view_of(next(iter(claim.ids), None)) or swept)
        self.display = replace(self.display, claim=claim)

    def receive(self, update: Update) -> bool:
        """Take an update, unless it is of an experiment that has been left behind."""
        if self.saved or update.experiment != self.experiment:
            return False
        self.report, self.progress = update.report, update.progress
        return True

    def grid(self) -> Grid | None:
        if self.report is None:
            return None
        grid = Grid(self.report, self.display.against, self.cursor)
        if (wanted := self.study) and self.findings and self.findings.key == wanted.key:
            grid.findings = self.findings.found
        elif self._obstacle:
            grid.findings = NotApplicable(f"This view needs to run again. {self._obstacle}")
        return grid

    @property
    def settled(self) -> bool:
        """Whether all that the view can show has arrived."""
        wanted, found = self.study, self.findings
        answered = wanted is None or (found is not None and found.key == wanted.key)
        return answered and self.progress is not None and self.progress.finished

    @property
    def study(self) -> Study | None:
        return None if self._obstacle else study(self.point, self.display)

    @property
    def point(self) -> Point:
        return min(self.experiment.points, key=lambda point: distance(point.where, self.cursor))

    def text(self, name: str) -> str:
        """A setting as its field shows it."""
        value, typed = self.resolved[name], self.settings.get(name)
        if SETTINGS[name].allowed is None:
            named = typed or value
            return named if isinstance(named, str) else ", ".join(named)
        if isinstance(typed, str) or (typed is None and name == "m"):
            return typed or SETTINGS[name].default
        return ",".join(map(written, value if isinstance(value, list) else [value]))

    def change(self, **changes: Any) -> None:
        """None returns a setting to its default."""
        settings = {k: v for k, v in (self.settings | changes).items() if v is not None}
        self._adopt(settings, self.display.claim)

    def choose(self, name: str, value: Any, *, movable: tuple[str, ...]) -> str:
        """Set a learner, distribution or target, moving as few others as will make it work."""
        before, errors = self.experiment, []
        for repair in self._repairs(movable):
            try:
                self.change(**repair, **{name: value})
            except InputError as error:
                errors.append(error)
            else:
                moved = [
                    f"{symbol(key)} to {brief(getattr(self.experiment, key))}"
                    for key in SETTINGS
                    if key != name and getattr(self.experiment, key) != getattr(before, key)
                ]
                return f"Moved {' and '.join(moved)}, to suit." if moved else ""
        raise errors[0]

    def open(self, step: Step) -> None:
        self._adopt(step.settings, claim=None)
        self.larger, self.table, self._shown = None, step.table, {}
        self.display, self.cursor = Display.read(step.display), Where(**START._asdict() | step.at)
        self.stopped = bool(self.saved)

    def toggle_smaller(self) -> str:
        """To a problem where information can be enumerated, or back. Other changes are kept."""
        if self.larger:
            replaced, cursor = self.larger
            self.larger = None
            self.change(**replaced)
            self.cursor = cursor
            return "Back on the larger problem."
        grid, before = self.grid(), self.settings
        held = None if grid is None or {*grid.swept} <= {"m", "n"} else self.point.m
        wanted = smaller_problem(before, self.experiment, held)
        moved = [key for key in wanted if wanted[key] != before.get(key)]
        self.change(**wanted)
        self.larger = {key: before.get(key) for key in moved}, self.cursor
        sizes = f"n = {brief(self.experiment.n)}, m = {brief(self.experiment.m)}"
        return f"A small problem: {sizes}. Press i to go back."

    def switch_view(self, view: str) -> None:
        self._shown[self.display.view], self.table = self.display.show, None
        self.display = replace(self.display, view=view, show=self._shown.get(view))

    def nudge(self, name: str, direction: int) -> None:
        """Raise or lower n, ε or δ. Where it is a list, move along the list instead."""
        values, where = getattr(self.experiment, name), self.point.where
        now = getattr(where, name)
        if len(values) > 1:
            index = min(max(values.index(now) + direction, 0), len(values) - 1)
            self.cursor = where._replace(**{name: values[index]})
        elif name == "n" and now + direction <= 20:
            self.change(n=now + direction)
        else:
            steps = (
                round_steps(now, now * 11) if direction > 0 else round_steps(now / 11, now)[::-1]
            )
            self.change(**{name: written(steps[0])})

    def _repairs(self, movable: tuple[str, ...]) -> Iterator[dict[str, Any]]:
        options: dict[str, list[Any]] = {
            "target": [None],
            "distribution": [None],
            "n": [None, 6, 4, 3, 2, 1],
            "learner": list(LEARNERS.by_name),
            "noise": [None],
            "m": [None, "10..1000"],
        }
        names = [name for name in options if name in movable]
        for count in range(len(names) + 1):
            for chosen in itertools.combinations(names, count):
                for values in itertools.product(*(options[name] for name in chosen)):
                    yield dict(zip(chosen, values, strict=True))

    def _adopt(self, settings: dict[str, Any], claim: Claim | None) -> None:
        try:
            experiment = Experiment(**settings)
        except InputError:
            if self._obstacle and settings.get("learner") == self.settings["learner"]:
                raise self._obstacle from None
            raise
        if claim:
            claim.check(point.where for point in experiment.points)
        self.settings, self.table = dict(settings), None
        if experiment == self.experiment and not self._obstacle:
            return
        self.saved = self._obstacle = None
        if _names(experiment) != _names(self.experiment):
            self.display, self._shown = replace(self.display, show=None), {}
        # An axis that is no longer swept gives way to one that is.
        against = self.display.against
        places = {coordinates(point.where).get(against or "") for point in experiment.points}
        if against not in axes(experiment) or len(places) < 2:
            self.display = replace(self.display, against=None)
        self.experiment, self.report, self.progress, self.stopped = experiment, None, None, False


def _names(experiment: Experiment) -> set[str]:
    return {point.learner.name for point in experiment.points}
