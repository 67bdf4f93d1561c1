"""Keys that arrive together, as they do over a slow connection, are handled one after another.

Textual sends each key to whatever has the focus as it arrives, so those typed just after a key
that opens a dialog would miss the dialog.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.events import Key

_TIMEOUT_SECONDS = 0.5


async def pass_on_in_turn(
    app: App[Any], keys: asyncio.Queue[Key], pass_on: Callable[[Key], Awaitable[None]]
) -> None:
    """Pass on each queued key, waiting until it is handled and any new dialog is drawn."""
    while (key := await keys.get()) and app.screen_stack:
        screen, path = app.screen, (app.focused or app.screen).ancestors_with_self
        await pass_on(key)
        with suppress(TimeoutError):  # A widget that is removed never answers.
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                for pump in path:
                    await _reached(pump.call_later)
                while app.screen_stack and app.screen is not screen:
                    screen = app.screen
                    await _reached(screen.call_after_refresh)


async def _reached(schedule: Callable[[Callable[[], None]], bool]) -> None:
    done = asyncio.Event()
    if schedule(done.set):
        await done.wait()
