"""What the explorer is looking at. It never changes: `changes` makes a new one from it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import written
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.core.specs.spec import Spec
from tuiexplore.files.tables.table import CellTable
from tuiexplore.views.command_line import compact
from tuiexplore.views.display import Display
from tuiexplore.views.pages import study, wanted_rows
from tuiexplore.views.parts.charts.grid import START

_OF_TRIALS = frozenset({"risk"})


@dataclass(frozen=True, eq=False)
class Pin:
    """A result that is kept for comparison, and the state that showed it."""

    state: "State"
    report: Report


@dataclass(frozen=True)
class State:
    """The explorer's settings, display choices and cursor, at one moment."""

    settings: Mapping[str, Any]
    """The settings as the user gave them. An absent one takes a default that suits the rest."""
    experiment: Experiment
    display: Display
    cursor: Where = START
    shown: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    """The curves that each other view was left with."""
    sweeps: Mapping[str, str] = field(default_factory=dict)
    """For each setting that has left the x axis, the values that it had there."""
    larger: tuple[dict[str, Any], Where] | None = None
    """While on a small problem: the settings that it replaced, and the cursor there."""
    table: tuple[CellTable, Report] | None = None
    """A step's own table and its entropies, shown in place of the view."""
    words: str | None = None
    """A step's own text, shown in place of the view."""
    automatic: frozenset[str] = frozenset()
    """The settings that the explorer chose to suit another, and so may choose again."""
    remembered: Mapping[tuple[str, str], list[str]] = field(default_factory=dict)
    """The SPECs that each learner, distribution and target was last left with."""
    pin: Pin | None = None
    saved: Report | None = None
    """A result from a file, which is shown until it is run again or changed."""
    obstacle: str | None = None
    """Why the saved result cannot be run again. The experiment is then only a stand-in."""

    @classmethod
    def of(cls, settings: Mapping[str, Any], display: Display, cursor: Where = START) -> "State":
        """Build a fresh state from settings, or raise InputError if they are invalid."""
        return cls(dict(settings), Experiment(**settings), display, cursor)

    @classmethod
    def of_result(cls, report: Report, display: Display) -> "State":
        """Build the state that shows a saved result, even if its plugin or its data are gone."""
        settings = {k: compact(v) for k, v in report.experiment.items() if k in SETTINGS}
        try:
            return cls(settings, Experiment(**settings), display, saved=report.as_run())
        except InputError as error:
            plugins = "".join(f" --plugin {file}" for file in report.about.get("plugins", []))
            obstacle = f"It needs your code: reopen it with{plugins}." if plugins else str(error)
        stand_in = Experiment(learner="constant", trials=0)
        return cls(settings, stand_in, display, saved=report.as_run(), obstacle=obstacle)

    @property
    def resolved(self) -> dict[str, Any]:
        """The settings with their defaults filled in, as a result records them."""
        return self.saved.experiment if self.saved else self.experiment.resolved()

    @cached_property
    def point(self) -> Point:
        """The experiment's point that is nearest to the cursor."""
        return min(self.experiment.points, key=lambda point: point.where.distance(self.cursor))

    @property
    def study(self) -> Study | None:
        """The study that the view needs at the chosen point, or None."""
        return None if self.obstacle else study(self.point, self.display)

    def wanted_rows(
        self, listed: Collection[str] = (), beside: Sequence[Display] = ()
    ) -> dict[Where, frozenset[str]]:
        """The rows that the view needs at each point, and the risk.

        The risk brings the trials, from which other views open at once. `listed` are further rows
        for the table, and `beside` are displays that share the view's axes.
        """
        tabled, wanted = [self.point.where], dict.fromkeys(self.experiment.places, _OF_TRIALS)
        for display in (self.display, *beside):
            for where, ids in wanted_rows(self.experiment, display, tabled, listed).items():
                wanted[where] |= ids
        return wanted

    def specs(self, part: str) -> list[Spec]:
        """The SPECs of the learners, distributions or targets, as `part` says."""
        if self.obstacle:
            texts = self.resolved[part]
            return [*map(Spec.read, [texts] if isinstance(texts, str) else texts)]
        return list(dict.fromkeys(getattr(where, part) for where in self.experiment.places))

    def text(self, name: str) -> str:
        """A setting as its field shows it."""
        value, typed = self.resolved.get(name), self.settings.get(name)
        if value is None:
            return SETTINGS[name].default
        if SETTINGS[name].allowed is None:
            named = typed or value
            return named if isinstance(named, str) else ", ".join(named)
        if isinstance(typed, str) or (typed is None and name == "m"):
            return typed or SETTINGS[name].default
        return ",".join(map(written, value if isinstance(value, list) else [value]))
