"""The application: it wires the main screen to the engine, and ends both cleanly."""

import asyncio
import signal
from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tuiexplore.engine.background import Background
from tuiexplore.engine.pools import Processes
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.screen import Delivered, MainScreen
from tuiexplore.tui.session import Session


class Explorer(App[None]):
    TITLE = "tuiexplore"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    main: MainScreen

    def __init__(self, session: Session, workers: int) -> None:
        super().__init__()
        self.session = session
        self.animation_level = "none"
        self._engine = Background(
            Processes(workers), lambda news: self.main.post_message(Delivered(news))
        )

    def get_default_screen(self) -> Screen[None]:
        self.main = MainScreen(self.session, self._engine)
        return self.main

    def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)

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
