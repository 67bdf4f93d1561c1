"""Ends the explorer on a signal or a hang-up, without waiting on the terminal.

Textual queues only a few writes. Once the terminal is gone or stalled, its event loop blocks on
the next one, and would never hear a request to exit.
"""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from tuiexplore import operating_system

_GRACE_SECONDS = 2


def leave_when_told(ask: Callable[[int], object], end_workers: Callable[[], object]) -> None:
    """Install handlers that end the explorer on a signal or a hang-up.

    Call this on the event loop, before the terminal's modes are changed. `ask` gets the exit
    status, and should exit cleanly. If the process is still running soon after, it is ended by
    force.
    """
    loop, terminal = asyncio.get_running_loop(), sys.__stdin__
    assert terminal is not None
    restore_modes = operating_system.remember_modes(terminal)

    def force(status: int) -> None:
        try:
            end_workers()
            restore_modes()
        finally:
            operating_system.exit_at_once(status)

    def leave(number: int, frame: object = None) -> None:
        timer = threading.Timer(_GRACE_SECONDS, force, [128 + number])
        timer.daemon = True
        timer.start()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(ask, 128 + number)

    def await_hang_up() -> None:
        if operating_system.await_hang_up(terminal):
            leave(operating_system.HANG_UP)

    # These handlers run even while the main thread waits for a lock, and the loop's would not.
    for number in operating_system.ENDING_SIGNALS:
        signal.signal(number, leave)
    threading.Thread(target=await_hang_up, daemon=True).start()
