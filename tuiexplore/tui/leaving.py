"""Ends the explorer on a signal or a hang-up, without waiting on the terminal.

Textual queues only a few writes. Once the terminal is gone or stalled, its event loop blocks on
the next one, and would never hear a request to exit.
"""

import asyncio
import posix
import select
import signal
import sys
import termios
import threading
from collections.abc import Callable
from contextlib import suppress

_PATIENCE_SECONDS = 2


def leave_when_told(ask: Callable[[int], object], end_workers: Callable[[], object]) -> None:
    """Call it on the event loop, before the terminal's modes are changed.

    `ask` gets the exit status. If the process is still there soon after, it is ended.
    """
    loop, terminal = asyncio.get_running_loop(), sys.__stdin__
    assert terminal is not None
    modes = termios.tcgetattr(terminal)

    def force(status: int) -> None:
        try:
            end_workers()
            termios.tcsetattr(terminal, termios.TCSANOW, modes)
        finally:
            posix._exit(status)  # Loading a plugin replaces os._exit.

    def leave(number: int, frame: object = None) -> None:
        timer = threading.Timer(_PATIENCE_SECONDS, force, [128 + number])
        timer.daemon = True
        timer.start()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(ask, 128 + number)

    def await_hang_up() -> None:
        """SIGHUP goes to the session's leader, which need not pass it on."""
        watch = select.poll()
        watch.register(terminal, select.POLLHUP)
        if watch.poll()[0][1] & select.POLLHUP:
            leave(signal.SIGHUP)

    # These handlers run even while the main thread waits for a lock, and the loop's would not.
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, leave)
    threading.Thread(target=await_hang_up, daemon=True).start()
