"""A preset's steps, and the place among them."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.background import Request
from tuiexplore.files.disk import stamp
from tuiexplore.files.last_experiment import LecturePlace
from tuiexplore.files.presets import Preset, Step, read_preset
from tuiexplore.tui import changes
from tuiexplore.tui.session import Session
from tuiexplore.views.display import Display
from tuiexplore.views.display_options import read_display
from tuiexplore.views.page import Page
from tuiexplore.views.parts.overlays.slides import SlideLook, slide


class Lecture:
    """An open lecture: its steps, which one is current, and how to move between them."""

    def __init__(self, preset: Preset, session: Session, index: int = 0) -> None:
        self._session, self.index = session, index
        self._script: object = None
        self.answered = False
        """Whether the present step's answer is shown, if it has one."""
        self.ahead: Request | None = None
        """What the next step will ask the engine for."""
        self.take(preset)

    def take(self, preset: Preset) -> None:
        """Switch to an edited version of the lecture, keeping the step's index if possible."""
        self.preset, self.steps = preset, preset.steps or (preset.base,)
        self.index = min(max(self.index, 0), len(self.steps) - 1)
        self._stamp = _stamp_of(preset.path)
        vars(self).pop("_displays", None)

    def edited_elsewhere(self) -> Preset | None:
        """Read the lecture's file again if it has changed, and otherwise return None.

        This may take long, so call it on a thread.
        """
        if (now := _stamp_of(self.preset.path)) in (None, self._stamp):
            return None
        self._stamp = now
        return read_preset(self.preset.path)

    @property
    def step(self) -> Step:
        """The current step."""
        return self.steps[self.index]

    @property
    def on_script(self) -> bool:
        """Whether the screen is still as the step set it up, apart from the cursor and any pin."""
        return self._script == self._state()

    def place(self, presenting: bool) -> LecturePlace:
        """The lecture's file and current step, to remember for the next start."""
        return LecturePlace(str(self.preset.path.absolute()), self.index, presenting)

    @property
    def is_asking(self) -> bool:
        """Whether the current step is a question whose answer is still hidden."""
        return bool(self.step.answer) and not self.answered

    def turn(self, by: int) -> str | None:
        """Go one step on or back. A question's answer comes between it and the next step."""
        if self.step.answer and by == (-1 if self.answered else 1):
            self.go(0)
            self.answered = by > 0
            return None
        was = self.index
        notice = self.go(by)
        self.answered = by < 0 if self.index != was else self.answered
        return notice

    def go(self, by: int) -> str | None:
        """Move by so many steps, and show that step as written, dropping the user's changes.

        Returns a notice if the user tries to go past the last step.
        """
        wanted, strayed = self.index + by, not self.on_script
        index = min(max(wanted, 0), len(self.steps) - 1)
        self._session.apply(changes.open_step(self._session.state, self.steps[index]))
        self._session.forget_history()
        self.answered = self.answered and index == self.index
        self._session.stopped, self.index = False, index
        self._script, self.ahead = self._state(), self._next_request()
        if wanted >= len(self.steps) and not strayed:
            return "That was the last step. P leaves for the explorer, and q quits."
        return None

    def slide(self, page: Page, step: Step) -> Page:
        """Reduce a page to what a step shows.

        In another view than the step's own, only its rows and the hiding of an answer apply.
        """
        is_same_view = self._session.state.display.view == self._displays[self.index].view
        look = step.look(answered=self.answered or step is not self.step)
        return slide(page, look if is_same_view else SlideLook(step.rows, asking=look.asking))

    def reveals(self) -> list[tuple[Step, Display]]:
        """The run of steps, this one among them, that draw more and more of one chart."""

        def chart(index: int) -> object:
            step, shown = self.steps[index], self._displays[index]
            axes = shown.view, shown.against, shown.unit, shown.scale
            return step.settings, axes, step.table is None, step.text

        first = last = self.index
        while first and chart(first - 1) == chart(self.index):
            first -= 1
        while last + 1 < len(self.steps) and chart(last + 1) == chart(self.index):
            last += 1
        is_same_view = self._session.state.display.view == self._displays[self.index].view
        run = range(first, last + 1) if first < last and is_same_view else ()
        return [(self.steps[index], self._displays[index]) for index in run]

    @cached_property
    def _displays(self) -> list[Display]:
        return [read_display(step.display) for step in self.steps]

    def _state(self) -> object:
        state = self._session.state
        return state.experiment, state.display, state.table, state.words

    def _next_request(self) -> Request | None:
        for step in self.steps[self.index + 1 : self.index + 2]:
            with suppress(InputError):  # A file has gone. The step itself will say so.
                later = changes.open_step(self._session.state, step).state
                wanted = later.wanted_rows(step.rows)
                return Request(later.experiment, False, later.study, wanted=wanted)
        return None


def _stamp_of(path: Path) -> object:
    """The file's stamp, which changes with an edit, or None while an editor is replacing it."""
    with suppress(InputError):
        return stamp(path)
    return None
