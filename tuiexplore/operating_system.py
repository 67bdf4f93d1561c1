"""All that differs between POSIX and Windows. Where a feature is missing, its use is skipped."""

import ctypes
import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


def _signals(*names: str) -> tuple[int, ...]:
    return tuple(getattr(signal, name) for name in names if hasattr(signal, name))


ENDING_SIGNALS = _signals("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_TO_THE_WHOLE_GROUP = _signals("SIGINT", "SIGHUP", "SIGBREAK")
HANG_UP = 1
MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize
"""In one pool."""
exit_at_once = os._exit
"""Loading a plugin replaces os._exit."""


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def can_fork() -> bool:
    """Whether this is Linux and the process has one thread, counting those that C code started.

    A copy of the process would keep for ever any lock that another thread held.
    """
    threads = Path("/proc/self/task")
    is_linux = sys.platform == "linux" and hasattr(os, "fork")
    return is_linux and threads.is_dir() and len(list(threads.iterdir())) == 1


@contextmanager
def group_signals_held() -> Iterator[None]:
    """Children that start meanwhile never get the signals that a terminal sends to its group."""
    if not (mask := getattr(signal, "pthread_sigmask", None)):
        yield
        return
    constants: Any = signal
    before = mask(constants.SIG_BLOCK, _TO_THE_WHOLE_GROUP)
    try:
        yield
    finally:
        mask(constants.SIG_SETMASK, before)


def keep_in_the_background() -> None:
    """For a worker: it yields to the screen, and leaves Ctrl-C to its parent."""
    for number in _TO_THE_WHOLE_GROUP:
        signal.signal(number, signal.SIG_IGN)
    if nice := getattr(os, "nice", None):
        nice(10)


def flush_c_streams() -> None:
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)


def remember_modes(terminal: IO[str]) -> Callable[[], object]:
    """It gives a function that puts the terminal back as it is now."""
    if sys.platform == "win32":
        return lambda: None
    import termios

    modes = termios.tcgetattr(terminal)
    return lambda: termios.tcsetattr(terminal, termios.TCSANOW, modes)


def await_hang_up(terminal: IO[str]) -> bool:
    """Whether it has hung up. SIGHUP goes to the session's leader, which need not pass it on."""
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return False
    watch = select.poll()
    watch.register(terminal, select.POLLHUP)
    return bool(watch.poll()[0][1] & select.POLLHUP)
