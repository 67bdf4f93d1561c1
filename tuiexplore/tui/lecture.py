"""A preset's steps, and the place among them."""

from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError
from tuiexplore.engine.background import Wish
from tuiexplore.files.presets import Preset, Step
from tuiexplore.tui.session import Session


class Lecture:
    def __init__(self, preset: Preset, session: Session) -> None:
        self.title, self.steps = preset.title, preset.steps or (preset.base,)
        self._session, self.index = session, 0
        self._script: object = None
        self.ahead: Wish | None = None
        """What the next step will ask the engine for."""

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def on_script(self) -> bool:
        return self._script == self._state()

    def go(self, by: int) -> str | None:
        """Whatever was changed since, the step is shown as it is written."""
        wanted, strayed = self.index + by, not self.on_script
        self.index = min(max(wanted, 0), len(self.steps) - 1)
        self._session.open(self.step)
        self._script, self.ahead = self._state(), self._next_wish()
        if wanted >= len(self.steps) and not strayed:
            return "That was the last step. P leaves for the explorer, and q quits."
        return None

    def _state(self) -> object:
        session = self._session
        return session.experiment, session.display, session.table

    def _next_wish(self) -> Wish | None:
        for step in self.steps[self.index + 1 : self.index + 2]:
            try:
                later = Session(step.settings, Display())
                later.open(step)
            except InputError:  # A file has gone. The step itself will say so.
                break
            return Wish(later.experiment, False, later.study)
        return None
