"""Everything that differs between POSIX and Windows. A missing feature is skipped."""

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
    """Return the numbers of those named signals that exist on this system."""
    return tuple(getattr(signal, name) for name in names if hasattr(signal, name))


ENDING_SIGNALS = _signals("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_TO_THE_WHOLE_GROUP = _signals("SIGINT", "SIGHUP", "SIGBREAK")
HANG_UP = 1
MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize
"""The most worker processes that one pool can have."""
exit_at_once = os._exit
"""The real os._exit, kept here because loading a plugin replaces it."""


def usable_cores() -> int:
    """Return the number of cores that this process is allowed to run on."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def can_fork() -> bool:
    """Return whether forking is safe: this is Linux, and the process has only one thread.

    Threads that C code started count too. A forked copy of the process would keep for ever any lock
    that another thread held.
    """
    threads = Path("/proc/self/task")
    is_linux = sys.platform == "linux" and hasattr(os, "fork")
    return is_linux and threads.is_dir() and len(list(threads.iterdir())) == 1


@contextmanager
def group_signals_held() -> Iterator[None]:
    """Block the signals that a terminal sends to its process group, such as Ctrl-C.

    Child processes that start inside the `with` block inherit this, and never get those signals.
    """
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
    """Lower a worker's priority, so the screen stays responsive, and leave Ctrl-C to its parent."""
    for number in _TO_THE_WHOLE_GROUP:
        signal.signal(number, signal.SIG_IGN)
    if nice := getattr(os, "nice", None):
        nice(10)


def flush_c_streams() -> None:
    """Flush the C library's output buffers, which Python's own `flush` does not reach."""
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)


def remember_modes(terminal: IO[str]) -> Callable[[], object]:
    """Return a function that restores the terminal's current modes, such as echo."""
    if sys.platform == "win32":
        return lambda: None
    import termios

    modes = termios.tcgetattr(terminal)
    return lambda: termios.tcsetattr(terminal, termios.TCSANOW, modes)


def await_hang_up(terminal: IO[str]) -> bool:
    """Wait until the terminal hangs up and return True, or return False if that cannot be seen.

    SIGHUP is not enough: it goes to the session's leader, which need not pass it on.
    """
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return False
    watch = select.poll()
    watch.register(terminal, select.POLLHUP)
    return bool(watch.poll()[0][1] & select.POLLHUP)
