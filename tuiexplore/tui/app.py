"""The application: it wires the main screen to the engine, and ends both cleanly."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.events import Event, Key
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widgets import OptionList

from tuiexplore.engine.background import Background
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.pools import Pool
from tuiexplore.files.home import Look, remember_look, remembered_look
from tuiexplore.files.plugin_files import PluginFile
from tuiexplore.files.presets import Preset
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.authoring import Author
from tuiexplore.tui.leaving import leave_when_told
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.look import filters
from tuiexplore.tui.screen import Delivered, MainScreen
from tuiexplore.tui.session import Session
from tuiexplore.tui.typing_ahead import pass_on_in_turn
from tuiexplore.views.display import GLYPHS


class Explorer(App[None]):
    """The Textual application, which owns the engine, the main screen and the look."""

    TITLE = "tuiexplore"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    main: MainScreen

    def __init__(
        self,
        session: Session,
        pool: Pool,
        preset: Preset | None = None,
        present: bool = False,
        *,
        step: int = 0,
        glyphs: str | None = None,
        ascii_only: bool = False,
        plugins: Sequence[PluginFile] = (),
        cache: Cache | None = None,
    ) -> None:
        """Set up the explorer on a session, with a pool of workers and perhaps a lecture.

        `glyphs` is a set that the user has just asked for, which is remembered. `ascii_only` says
        that the terminal can show only ASCII.
        """
        # In true colour, Textual would answer NO_COLOR with greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.session, self._asked = session, glyphs
        self._pool, self._ascii_only, self._plugins = pool, ascii_only, list(plugins)
        self.author = Author(session, preset and Lecture(preset, session, step), present)
        look = remembered_look(present)
        self.look = look._replace(glyphs=glyphs or session.state.display.glyphs or look.glyphs)
        if glyphs:
            remember_look(self.look, present)
        self.theme = self._theme_of(self.look)
        self.animation_level = "none"
        self._keys = asyncio.Queue[Key]()
        self._engine = Background(
            pool, lambda event: self.main.post_message(Delivered(event)), cache
        )

    def get_default_screen(self) -> Screen[None]:
        self.main = MainScreen(self.session, self._engine, self.author)
        if lecture := self.main.board.lecture:
            lecture.go(0)
        self.main.board.glyphs = self._drawn(self.look).glyphs
        return self.main

    def on_mount(self) -> None:
        self.main.follow_files(self._plugins)
        self.run_worker(pass_on_in_turn(self, self._keys, super().on_event))

    async def on_event(self, event: Event) -> None:
        """Queue keys so that they are handled in turn, except Ctrl-C and a headless test's keys."""
        waits = isinstance(event, Key) and event.key != "ctrl+c" and not self.is_headless
        if waits and isinstance(event, Key) and not event.is_forwarded:
            self._keys.put_nowait(event)
        else:
            await super().on_event(event)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*filters(self._drawn(self.look)), *super().get_line_filters()]

    def _drawn(self, look: Look) -> Look:
        return look._replace(glyphs="ascii") if self._ascii_only else look

    def _theme_of(self, look: Look) -> str:
        return f"{'ansi' if self.no_color else 'textual'}-{look.theme}"

    def _apply_look(self, look: Look) -> None:
        self.look, self.main.board.glyphs = look, self._drawn(look).glyphs
        self.theme = self._theme_of(look)
        self.main.board.paint()
        for widget in self.main.query("*"):
            widget.refresh()

    def _choose(self, look: Look) -> None:
        remember_look(look, bool(self.main.board.lecture))
        self._apply_look(look)

    def on_main_screen_mode_changed(self) -> None:
        look = remembered_look(bool(self.main.board.lecture))
        self._apply_look(look._replace(glyphs=self._asked or look.glyphs))

    def action_next_theme(self) -> None:
        self._choose(self.look._replace(theme="light" if self.look.theme == "dark" else "dark"))

    def action_next_glyphs(self) -> None:
        self._asked = None
        self._choose(self.look._replace(glyphs=GLYPHS[GLYPHS.index(self.look.glyphs) - 2]))

    async def run_async(self, **options: Any) -> None:
        """Run the application, and end it and its workers on a signal or a hang-up."""
        leave_when_told(lambda status: self.exit(return_code=status), self._pool.kill)
        await super().run_async(**options)

    def on_key(self, event: Key) -> None:
        """Ignore keys that arrive during exit, and make the page keys jump to a list's ends."""
        if not self.screen_stack:  # Typed after q, and arriving as the app closes.
            event.prevent_default()
        elif event.key in ("pageup", "pagedown") and isinstance(
            options := self.focused, OptionList
        ):
            # Textual's own paging crashes on a key that was typed before the list was drawn.
            event.prevent_default()
            (options.action_first if event.key == "pageup" else options.action_last)()

    def on_unmount(self) -> None:
        self._engine.close()

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.main:
            for action in ACTIONS:
                if "command_palette" not in action.action:
                    run = partial(self.main.run_action, action.action)
                    yield SystemCommand(action.title, f"key {action.cap}", run)
